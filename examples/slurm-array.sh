#!/usr/bin/env bash
# slurm-array.sh SHARDS [OPTIONS OF run]
# Submits an array with a task for each shard, and a job that merges their reports once all have
# ended. clblast-conform must be on PATH. Choose the nodes with Slurm's own variables:
#   SBATCH_PARTITION=gpu SBATCH_GPUS=1 slurm-array.sh 8 --tier full --device gpu
set -euo pipefail

case ${1:?usage: slurm-array.sh SHARDS [OPTIONS OF run]} in
--task)
    # A cache for each shard, since nodes do not lock a shared folder against one another.
    export POCL_CACHE_DIR=$PWD/kernel-cache/$SLURM_ARRAY_TASK_ID/pocl
    export CUDA_CACHE_PATH=$PWD/kernel-cache/$SLURM_ARRAY_TASK_ID/cuda
    mkdir -p "$POCL_CACHE_DIR" "$CUDA_CACHE_PATH"
    exec clblast-conform run --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
        --junit "shards-$SLURM_ARRAY_JOB_ID/$SLURM_ARRAY_TASK_ID.xml" "${@:2}"
    ;;
--merge)
    exec clblast-conform merge "shards-$2"/*.xml --junit conformance.xml --html conformance.html
    ;;
*)
    # SIGTERM a minute before the time limit leaves a report that marks what did not run.
    # A shard of `--as-device all` that is requeued goes on where it stopped.
    job=$(sbatch --parsable --array="1-$1" --requeue --open-mode=append --signal=B:TERM@60 \
        "$0" --task "${@:2}")
    sbatch --dependency="afterany:${job%%;*}" "$0" --merge "${job%%;*}"
    ;;
esac
