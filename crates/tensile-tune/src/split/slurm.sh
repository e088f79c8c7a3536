#!/usr/bin/env bash
#SBATCH --job-name=tensile
#SBATCH --array=0-@LAST@
#SBATCH --gres=gpu:1
#SBATCH --output=slurm-%A_%a.out
# Submit this from the folder of the shards. Submitted again, it skips what is done.
#   TENSILE  the tuner, perhaps with arguments (default: Tensile)
set -u

@SHARD@
shard=shard-$SLURM_ARRAY_TASK_ID
if [[ ! -f $shard.yaml ]]; then
    echo "$PWD has no $shard.yaml: submit this from the folder of the shards" >&2
    exit 2
fi
run_shard "$shard"
