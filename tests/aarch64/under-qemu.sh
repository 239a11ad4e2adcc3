#!/usr/bin/env bash
# tests/aarch64/under-qemu.sh BUILD [COMMAND...]
# Cross-builds for aarch64 in BUILD, against Debian's arm64 packages, and tests that under qemu-user.
# With a command, it only configures, and runs the command where aarch64 programs work.
# The packages and qemu are added in namespaces of its own, which takes Linux 6.7 but not root.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
build=$(realpath -m "${1:?usage: $0 BUILD [COMMAND...]}")
shift
triplet=aarch64-linux-gnu tree=$build/packages jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# The machine's own sources are used, with a state apart from its dpkg's.
unpack_packages() {
    local state=$build/apt package
    local apt=(apt-get -qq -oAPT::Architecture{,s}"=arm64" -oDir::{State,Cache}"=$state"
        -oDir::State::status="$state/status" -oAPT::Sandbox::User="$(id -un)")
    rm -rf "$tree" && mkdir -p "$state"/{lists,archives}/partial "$tree"/usr/lib
    : >"$state/status"
    "${apt[@]}" update || echo "apt-get update failed; trying the lists at hand"
    "${apt[@]}" install --yes --download-only --no-install-recommends \
        "libstdc++-$(gcc -dumpversion)-dev" libblas3 ocl-icd-opencl-dev pocl-opencl-icd \
        lib{c6,clblast,cmocka,elf,ffi,glib2.0,jansson,openblas,xml2,yaml,zip}-dev
    ln -s usr/lib "$tree/lib"
    for package in "$state"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$tree"
    done
    # The links that update-alternatives would make, and the one name by which programs start.
    (cd "$tree/usr/lib/$triplet" && ln -sf openblas-pthread/libopenblas.so* .)
    ln -sf $triplet/ld-linux-aarch64.so.1 "$tree/usr/lib"
    # Where that link leads, the machine's own Clang would hide this one.
    cp --remove-destination "$tree"/usr/lib/llvm-*/lib/libclang-cpp.so.* "$tree/usr/lib/$triplet"
    : >"$tree/complete"
}

add_aarch64() {
    local magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
    local mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
    # PoCL links each kernel with /usr/bin/ld, which must then know aarch64.
    mkdir -p "$build/linker/bin" && ln -sf "$(command -v ld.lld)" "$build/linker/bin/ld"
    mount -t overlay overlay -o "lowerdir=$build/linker:/usr:$tree/usr" /usr
    mkdir -p "$build/binfmt" && mount -t binfmt_misc binfmt_misc "$build/binfmt"
    echo ":aarch64:M::$magic:$mask:$(command -v qemu-aarch64):P" >"$build/binfmt/register"
    export PKG_CONFIG_LIBDIR=/usr/lib/$triplet/pkgconfig:/usr/lib/$triplet/openblas-pthread/pkgconfig
    export QEMU_CPU=${QEMU_CPU:-neoverse-n1} POCL_CACHE_DIR=$build/kernels
    PKG_CONFIG_LIBDIR+=:/usr/share/pkgconfig
}

if [[ ${CONFORM_AARCH64-} != "$build" ]]; then
    [[ -f $tree/complete ]] || unpack_packages
    CONFORM_AARCH64=$build exec unshare --map-root-user --mount "$0" "$build" "$@"
fi
add_aarch64
[[ -f $build/build.ninja ]] || CC=clang CXX=clang++ LDFLAGS=-fuse-ld=lld cmake -S "$root" -B "$build" \
    -G Ninja --log-level WARNING -DCMAKE_{C,CXX}_COMPILER_TARGET=$triplet -DCLBLAST_CONFORM_JNI=OFF \
    -DCLBLAST_CONFORM_WERROR=ON
(($# == 0)) || exec "$@"

cmake --build "$build" --parallel "$jobs"
self_tests() { ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$jobs" -R "$1"; }
self_tests '^self\.reference_'
for core in ARMV8 CORTEXA{53,57,72,73} FALKOR THUNDERX{,2T99} TSV110 EMAG8180 NEOVERSE{N2,V1}; do
    echo "OpenBLAS's kernels for $core"
    QEMU_CPU=max,pauth=off OPENBLAS_CORETYPE=$core CONFORM_EVERY=13 \
        self_tests '^self\.reference_(examples|netlib)$'
done
"$build/clblast-conform" run --timeout 900 --junit "$build/quick.xml"
