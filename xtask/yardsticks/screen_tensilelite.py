"""Have an existing checkout of the 2024 TensileLite judge a config's candidates for gfx942.

Usage: screen_tensilelite.py CHECKOUT CONFIG

It prints how many are accepted, and last the CPU seconds of the judging alone. In place of an
assembler, every probe but those for WMMA succeeds.
"""

import sys
import time
from importlib import import_module

GFX942 = (9, 4, 2)


def assembles(_isa: object, _path: object, code: str, *_rest: object) -> bool:
    return "wmma" not in code


def run(checkout: str, config: str) -> None:
    sys.path.insert(0, checkout)
    common = import_module("Tensile.Common")
    base = import_module("Tensile.TensileInstructions.Base")
    structs = import_module("Tensile.BenchmarkStructs")
    problems = import_module("Tensile.BenchmarkProblems")
    vars(base)["_tryAssembler"] = assembles
    gpu = base.TensileInstructions()
    gpu.init(GFX942, "assembler", False)
    common.globalParameters.update(
        CurrentISA=GFX942, AsmCaps={GFX942: gpu.getAsmCaps()}, ArchCaps={GFX942: gpu.getArchCaps()}
    )

    seconds = 0.0
    document = import_module("Tensile.LibraryIO").readYAML(config)
    for problem_type, *groups in document["BenchmarkProblems"]:
        for group in groups:
            process = structs.BenchmarkProcess(problem_type, group)
            step = process[0]
            permutations = structs.constructForkPermutations(step.forkParams, step.paramGroups)
            start = time.process_time()
            accepted = problems.generateForkedSolutions(
                process.problemType, step.constantParams, permutations
            )
            seconds += time.process_time() - start
            print(f"\n{len(accepted)} of {len(permutations)}")
    print(seconds)


if __name__ == "__main__":
    run(*sys.argv[1:])
