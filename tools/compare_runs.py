"""Compare the kernels that `tensile-expand screen` counts with those that real runs logged.

Usage: compare_runs.py TENSILE_EXPAND RUNS

RUNS has a JSON object for each run: a `config`, by its path from that file, an `arch`, and
`groups`. A group has its `problem`, its `group`, and the `kernels` of the log's line
"after SolutionStructs".
"""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Kernels = dict[tuple[int, int], int]


def kernels_by_group(groups: Iterable[dict[str, Any]]) -> Kernels:
    return {(group["problem"], group["group"]): group["kernels"] for group in groups}


def counted(program: str, config: Path, arch: str) -> Kernels:
    command = [program, "screen", str(config), "--arch", arch, "--summary", "--format", "json"]
    output = subprocess.run([*command, "--quiet"], check=True, stdout=subprocess.PIPE).stdout
    return kernels_by_group(json.loads(output))


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program = sys.argv[1]
    path = Path(sys.argv[2])
    runs = [json.loads(line) for line in path.read_text().splitlines()]
    wrong = 0
    for run in runs:
        logged = kernels_by_group(run["groups"])
        ours = counted(program, path.parent / run["config"], run["arch"])
        if ours != logged:
            print(f"{run['config']}: the run logged {logged}, and screen counts {ours}")
            wrong += 1
    print(f"{len(runs) - wrong} of {len(runs)} runs get their logged number of kernels")
    return 1 if wrong or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
