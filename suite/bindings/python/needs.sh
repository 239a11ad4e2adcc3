# shellcheck shell=bash
# For scripts/setup: pyclblast comes as source, and gets a virtual environment of its own.
has_python_headers() {
    [[ -f $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]]
}

needs_of_python() {
    optional g++ program c++ g++ clang++
    optional python3-dev has_python_headers
    optional python3-venv python3 -c 'import ensurepip'
}

# It takes the folder of the worker. An environment that is left half made is removed.
prepare_python() {
    local folder=$1/python log=$1/../../pip.log wanted=(numpy pyopencl pyclblast==1.4.0)
    [[ -x $folder/bin/python && -f $folder/complete ]] && return
    say "installing with pip, in $folder: ${wanted[*]}"
    rm -rf "$folder"
    if { python3 -m venv "$folder" && "$folder/bin/python" -m pip install "${wanted[@]}"; } &>"$log"; then
        : >"$folder/complete"
    else
        rm -rf "$folder"
        go_without "pip could not supply pyclblast (see $(realpath -m "$log"))"
    fi
}
