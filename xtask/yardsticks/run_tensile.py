"""Have an existing checkout of Tensile plan a config, or list its fork permutations too.

Usage: run_tensile.py plan|list CHECKOUT CONFIG

Tensile's probes of the toolchain and the GPU are left out, so this is less than a real start costs.
"""

import sys
from importlib import import_module


def run(work: str, checkout: str, config: str) -> None:
    sys.path.insert(0, checkout)
    import_module("Tensile.Tensile")
    structs = import_module("Tensile.BenchmarkStructs")
    document = import_module("Tensile.LibraryIO").readYAML(config)
    for problem_type, *groups in document["BenchmarkProblems"]:
        for group in groups:
            process = structs.BenchmarkProcess(problem_type, group)
            if work == "list":
                step = process[0]
                print(len(structs.constructForkPermutations(step.forkParams, step.paramGroups)))


if __name__ == "__main__":
    run(*sys.argv[1:])
