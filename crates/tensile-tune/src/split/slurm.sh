#!/usr/bin/env bash
#SBATCH --job-name=tensile
#SBATCH --array=0-@LAST@
#SBATCH --gres=gpu:1
#SBATCH --output=shard-%a.log
# Submit this from the folder of the shards. TENSILE names the tuner (default: Tensile).
set -eu
shard=shard-$SLURM_ARRAY_TASK_ID
mkdir -p results
exec "${TENSILE:-Tensile}" "$shard.yaml" "results/$shard"
