# shellcheck shell=bash
# What the benchmarks share: the program, a scratch folder with empty kernel caches, a timer.
# CONFORM_PROGRAM names an installed clblast-conform, for a machine that cannot build one.
[[ -x /usr/bin/time ]] || { echo "The benchmarks need GNU time (Debian: time)." >&2; exit 2; }
[[ ${CONFORM_PROGRAM:-} ]] || "${root:?}/scripts/setup" run
export program=${CONFORM_PROGRAM:-${CONFORM_BUILD:-$root/build}/clblast-conform}
# A run then says how long its data, references and judging took.
export G_MESSAGES_DEBUG=clblast-conform
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A command that was cut short has no time worth showing.
trap 'exit 130' INT

# use_caches NAME: PoCL and NVIDIA keep their compiled kernels in a folder of that name.
use_caches() {
    export POCL_CACHE_DIR=$scratch/$1/pocl CUDA_CACHE_PATH=$scratch/$1/nvidia CUDA_CACHE_MAXSIZE=4000000000
    mkdir -p "$POCL_CACHE_DIR" "$CUDA_CACHE_PATH"
}

# timed COMMAND...: its output goes to $scratch/log. Sets wall and cpu (seconds), kibibytes and status.
timed() {
    /usr/bin/time --quiet --output "$scratch/time" --format '%e %U %S %M %x' "$@" &>"$scratch/log" || true
    read -r wall cpu kibibytes status < <(awk '{print $1, $2 + $3, $4, $5}' "$scratch/time")
}

# show LABEL: the figures of the latest command.
show() { echo "$1: $wall s, $cpu s of CPU, largest process $((kibibytes / 1024)) MiB, exit status $status"; }

# calculate FORMAT EXPRESSION
calculate() { awk "BEGIN {printf \"$1\n\", $2}"; }

# After a cold and a warm run of ours: where the time went. The argument is the cold run's CPU time.
show_shares() {
    local oracle tests
    oracle=$(awk '/judging took/ {n += $(NF - 1)} END {print n / 1000}' "$scratch/log")
    tests=$(grep -o '<testsuite [^>]*' "$scratch/report.xml" | sed 's/.* time="\([^"]*\).*/\1/' | paste -sd +)
    calculate "cold: the driver's compiler takes %.0f%% of the CPU time" "100 * (1 - $cpu / $1)"
    calculate "warm: data, references and judging take %.0f%% of the tests' time" "100 * $oracle / ($tests)"
}

use_caches ours
