#!/usr/bin/env bash
# on-slurm.sh BUILD-FOLDER
# Starts a one-node Slurm in a temporary folder, runs examples/slurm-array.sh on it, kills and
# requeues one shard, and checks the merged report. It needs root, and stops all that it started.
set -euo pipefail
source=$(dirname "$(readlink -f "$0")")/../..
PATH=$(realpath "${1:?usage: on-slurm.sh BUILD-FOLDER}"):$PATH:/usr/sbin
selection=(--as-device all --routine "saxpy,sdot")
folder=$(mktemp -d)
chmod 755 "$folder"
cd "$folder"
export SLURM_CONF=$folder/slurm.conf

stop() {
    scancel --partition=only || true
    cat ./*.pid | xargs kill || true
    wait
    rm -rf "$folder"
}
trap stop EXIT

await() {
    for _ in {1..1200}; do
        ! "$@" || return 0
        sleep 0.25
    done
    echo "gave up waiting for: $*" >&2
    tail ./*.log ./slurm-*.out >&2
    return 1
}

is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
has_progress() { [[ $(cat shards-*/1.xml.progress 2>/dev/null | wc -l) -gt 20 ]]; }
is_merged() { [[ -z $(squeue --noheader) ]]; }
in_report() { xmllint --xpath "$1" conformance.xml; }

cat >slurm.conf <<CONF
ClusterName=conform
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=only Nodes=ALL Default=YES State=UP
CONF
mkdir state spool
mungekey --create --keyfile=munge.key
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" &>munged.log &
await test -S munge.socket
slurmctld -D &>slurmctld.log &
slurmd -D &>slurmd.log &
await is_idle

"$source/examples/slurm-array.sh" 2 "${selection[@]}"
await has_progress
array=$(basename shards-* | cut -d- -f2)
scontrol requeue "${array}_1"
await is_merged

grep '^Resuming' "slurm-${array}_1.out"
tail -n 3 "$(grep -l conformance.html slurm-*.out)"
expected=$(($(clblast-conform list "${selection[@]}" | wc -l) * $(clblast-conform devices --database | wc -l)))
[[ $(in_report 'count(//testcase)') == "$expected" ]]
[[ $(in_report 'count(//error | //failure)') == 0 ]]
# Each task was given one processor.
[[ $(in_report 'count(//property[@name = "jobs"][@value != 1])') == 0 ]]
echo "The merged report has all $expected tests."
