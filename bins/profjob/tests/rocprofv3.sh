#!/bin/sh
# A stand-in for rocprofv3: it writes the `_config.json` that profjob reads, then runs the application.
config='"stand_in": true'
while [ "$1" != -- ]; do
    case $1 in
    -d) folder=$2 ;;
    -o) name=$2 ;;
    --kernel-trace) config="$config, \"kernel_trace\": true" ;;
    --hip-trace) config="$config, \"hip_runtime_api_trace\": true" ;;
    --pmc) config="$config, \"counter_collection\": true, \"counters\": [[\"$2\"]]" ;;
    esac
    shift
done
shift

mkdir -p "$folder"
cat >"$folder/${name}_config.json" <<JSON
{"rocprofiler-sdk-tool": [{"metadata": {
  "profile": {"threads": 1, "kernel_dispatch": {"count": 12}},
  "build_spec": {"version_major": 1, "version_minor": 0, "version_patch": 0, "git_revision": "stand-in"},
  "config": {$config}
}}]}
JSON
exec "$@"
