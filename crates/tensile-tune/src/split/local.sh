#!/usr/bin/env bash
# Runs the shards on this machine, one at a time on each GPU. Started again, it skips what is done.
#   TENSILE  the tuner, perhaps with arguments (default: Tensile)
#   GPUS     the devices, as in 0,1,2 (default: HIP_VISIBLE_DEVICES, or one for each shard)
set -u

@SHARD@
folder=$(dirname "$0")
cd "$folder" || exit
IFS=', ' read -ra gpus <<<"${GPUS:-${HIP_VISIBLE_DEVICES:-@DEVICES@}}"

run_every_nth_from() {
    local status=0 shard
    export HIP_VISIBLE_DEVICES=${gpus[$1]}
    for ((shard = $1; shard < @SHARDS@; shard += ${#gpus[@]})); do
        run_shard "shard-$shard" || status=1
    done
    return $status
}

# Each worker gets a process group, so that a signal ends its tuner too, and nothing else.
set -m
workers=()
trap 'kill -- "${workers[@]/#/-}" 2>/dev/null; exit 130' INT TERM HUP
for slot in "${!gpus[@]}"; do
    run_every_nth_from "$slot" </dev/null &
    workers+=($!)
done
set +m
status=0
for worker in "${workers[@]}"; do
    wait "$worker" || status=1
done
printf 'Next: tensile-expand status %q\n' "$folder"
exit $status
