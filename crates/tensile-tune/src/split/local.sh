#!/usr/bin/env bash
# Runs the shards on this machine, one at a time on each GPU.
#   TENSILE  the tuner (default: Tensile)
#   GPUS     the devices, as in 0,1,2 (default: HIP_VISIBLE_DEVICES, or one for each shard)
set -u
tuner=${TENSILE:-Tensile}
[[ $tuner == [!/]*/* ]] && tuner=$PWD/$tuner
cd "$(dirname "$0")" || exit
mkdir -p results
IFS=, read -ra gpus <<<"${GPUS:-${HIP_VISIBLE_DEVICES:-@DEVICES@}}"

run_every_nth_from() {
    local status=0 shard
    for ((shard = $1; shard < @SHARDS@; shard += ${#gpus[@]})); do
        if ! HIP_VISIBLE_DEVICES=${gpus[$1]} "$tuner" "shard-$shard.yaml" \
            "results/shard-$shard" >"results/shard-$shard.log" 2>&1; then
            echo "shard-$shard failed: see $PWD/results/shard-$shard.log" >&2
            status=1
        fi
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
exit $status
