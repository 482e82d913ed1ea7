#!/usr/bin/env bash
# Starts or stops a Slurm of one node on loopback, with all its files in FOLDER.
# Its clients need SLURM_CONF=FOLDER/slurm.conf. If nobody stops it, it ends after two minutes.
# Usage: one_node_slurm.sh usable | start FOLDER | stop FOLDER
set -euo pipefail
PATH=$PATH:/usr/sbin
daemons=(slurmd slurmctld munged)
host=$(hostname -s)
# The daemons listen on the address of the host's name.
address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }' || true)

free_ports() {
  python3 -c 'import socket
ends = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(end.getsockname()[1] for end in ends))'
}

launch() {
  timeout --kill-after=5 120 "$@" >"$folder/$1.log" 2>&1 &
  echo $! >"$folder/$1.launched"
}

# Tries a command for 30 seconds.
await() {
  for _ in {1..150}; do
    "$@" && return
    sleep 0.2
  done
  tail "$folder"/*.log >&2
  return 1
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
has_ended() { [[ $(ps -o state= -p "$1") != [RSD] ]]; }

start() {
  local controller_port node_port
  read -r controller_port node_port < <(free_ports)
  mkdir -p "$folder"/{state,spool}
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host($address)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$folder/munge.sock
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
NodeName=$host NodeAddr=$address CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
  mungekey --create --keyfile="$folder/munge.key"
  launch munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munge.seed"
  await test -S "$folder/munge.sock"
  launch slurmctld -D
  launch slurmd -D
  await node_is_idle
}

stop() {
  local daemon process
  for daemon in "${daemons[@]}"; do
    [[ -f $folder/$daemon.launched ]] || continue
    process=$(<"$folder/$daemon.launched")
    kill "$process" || continue
    await has_ended "$process"
  done
}

if [[ $1 == usable ]]; then
  if ! type "${daemons[@]}" sbatch &>/dev/null; then
    echo "Slurm is not installed; scripts/setup.sh slurm installs it"
    exit 1
  elif [[ $address != 127.* ]]; then
    echo "Slurm would not stay on loopback; give $host a 127.x address in /etc/hosts"
    exit 1
  fi
else
  folder=$2
  export SLURM_CONF=$folder/slurm.conf
  if [[ $1 == start ]]; then start; else stop; fi
fi
