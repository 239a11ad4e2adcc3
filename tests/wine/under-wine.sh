#!/usr/bin/env bash
# tests/wine/under-wine.sh BUILD [TEST-GLOB]
# Unpacks the zip that scripts/package-windows left in BUILD into a new Wine prefix, and tests it there
# on the JOCLBlast jar's DLLs and conda-forge's JDK for Windows. Wine passes OpenCL on to this machine's.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
build=$(realpath "${1:?usage: $0 BUILD [TEST-GLOB]}")
name=clblast-conform-windows-x86_64 jdk=$build/windows/jdk
[[ -d $jdk ]] || micromamba create --quiet --yes --no-rc --prefix "$jdk" --platform win-64 -c conda-forge openjdk

export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset LANG # as on Windows
WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
wineserver --persistent
wine winecfg -v win10

export ZIP_FOLDER="$WINEPREFIX/drive_c/Jürgen's 工具/$name" DLL_FOLDER=$WINEPREFIX/drive_c/dlls
unzip -q "$build/$name.zip" -d "${ZIP_FOLDER%/*}"
unzip -qj "$ZIP_FOLDER"/jars/jocl-blast-*.jar '*/clblast.dll' -d "$DLL_FOLDER"
unzip -p "$ZIP_FOLDER"/jars/jocl-2*.jar '*-windows-x86.dll' >"$DLL_FOLDER/32-bit.dll"
{
    echo EXPORTS CLBlastSswap
    x86_64-w64-mingw32-objdump -p "$DLL_FOLDER/clblast.dll" |
        sed -nE '/CLBlastSswap$/d; s/.*\] (CLBlast\w+)$/\1 = clblast.\1/p'
} >"$DLL_FOLDER/faulty.def"
x86_64-w64-mingw32-gcc -Wall -Wextra -Werror -shared -o "$DLL_FOLDER/faulty.dll" "$here/windows/faulty.c" \
    "$DLL_FOLDER"/{faulty.def,clblast.dll}

# The variables that the suite sets for PoCL stay on Wine's side, so these take their place.
export POCL_WORK_GROUP_SPECIALIZATION=0 POCL_DEVICES='pthread pthread pthread'
JAVA_HOME=Z:$jdk/Library/lib/jvm "$build/tests/wine/test_zip" "${2:-*}"
