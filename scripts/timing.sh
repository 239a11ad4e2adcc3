# shellcheck shell=bash
# What the benchmarks share: the built program, a scratch folder with empty kernel caches, a timer.
[[ -x /usr/bin/time ]] || { echo "The benchmarks need GNU time (Debian: time)." >&2; exit 2; }
"${root:?}/scripts/setup" run
export program=${CONFORM_BUILD:-$root/build}/clblast-conform
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# use_caches NAME: PoCL and NVIDIA keep their compiled kernels in a folder of that name.
use_caches() {
    export POCL_CACHE_DIR=$scratch/$1/pocl CUDA_CACHE_PATH=$scratch/$1/nvidia CUDA_CACHE_MAXSIZE=4000000000
    mkdir -p "$POCL_CACHE_DIR" "$CUDA_CACHE_PATH"
}

# timed LABEL COMMAND...: its output goes to $scratch/log, and one line of figures to $scratch/time.
timed() {
    /usr/bin/time --quiet --output "$scratch/time" \
        --format "$1: %e s, %U s user, %S s system, largest process %M KiB, exit status %x" \
        "${@:2}" &>"$scratch/log" || true
}

use_caches ours
