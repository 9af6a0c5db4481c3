#!/bin/bash
# Start a one-node SLURM cluster on loopback, run the study on it, and stop it.
#
#     sudo env PATH="$PATH" profiles/slurm/one-node.sh [Snakemake's arguments]
#
# It is for testing the profile, as root, on a machine with no SLURM set up. It needs `warmdense` on the PATH, and
#     apt-get install --no-install-recommends slurmctld slurmd slurm-client munge
# MIN_JOB_AGE sets the seconds for which SLURM remembers a job that has ended.
set -euo pipefail

fail() { echo "one-node.sh: $1" >&2; exit 1; }

# The executor clears SLURM_CONF before it calls srun, so the file must be in the usual place.
link=/etc/slurm/slurm.conf
[[ $EUID == 0 ]] || fail "run this as root"
for program in warmdense munged slurmctld slurmd sbatch; do
    command -v $program > /dev/null || fail "$program is not on the PATH"
done
[[ ! -e $link && ! -L $link ]] || fail "$link exists: this machine has a cluster, or a killed run left the link"
[[ $(hostname -i) =~ ^(127\.|::1) ]] || fail "the daemons would listen on $(hostname -i), which is not loopback"

folder=$(mktemp -d)
daemons=()
stop() {
    ((${#daemons[@]} < 3)) || timeout 10 scancel --user=root || true
    kill "${daemons[@]}" 2> /dev/null || true
    wait
    rm -rf "$link" "$folder"
}
trap stop EXIT

chmod 755 "$folder"
mkdir -p "$folder/state" "$folder/spool" "$(dirname $link)"
cat > "$folder/slurm.conf" << EOF
ClusterName=local
SlurmctldHost=localhost
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
MinJobAge=${MIN_JOB_AGE:-43200}
NodeName=localhost CPUs=$(nproc) RealMemory=$(awk '/MemTotal/ {print int($2 / 1024)}' /proc/meminfo)
PartitionName=main Nodes=localhost Default=YES State=UP
EOF
ln -s "$folder/slurm.conf" $link

mungekey --create --keyfile="$folder/munge.key"
munged --foreground --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" &>> "$folder/log" &
daemons+=($!)
sleep 1
slurmctld -D &>> "$folder/log" &
daemons+=($!)
slurmd -D -N localhost &>> "$folder/log" &
daemons+=($!)

until [[ $(sinfo --noheader --format=%t 2> /dev/null) == idle ]]; do
    ((SECONDS < 60)) || { cat "$folder/log" >&2; fail "the node did not come up"; }
    sleep 1
done

# A shared cluster should be asked less often; this one is ours.
status=0
warmdense run --profile "$(dirname "$(realpath "$0")")" --cores "$(nproc)" \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2 "$@" || status=$?
echo "Submissions by final state:"
squeue --noheader --states=all --format=%T | sort | uniq -c
exit $status
