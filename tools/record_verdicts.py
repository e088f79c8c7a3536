"""Have a checkout of Tensile judge a spread of a config's candidates, for the screener's tests.

Usage: record_verdicts.py CHECKOUT CONFIG > VERDICTS

CHECKOUT is ROCm/Tensile, or the folder tensilelite of ROCm/hipBLASLt of 2024. The config names its
GPU in `ArchitectureName`, and has no `Groups`. A line is printed for each candidate: its problem,
its index, and then the bytes of LDS of its kernel, or `rejected`. Where upstream crashes, none is.
"""

import contextlib
import io
import math
import random
import sys
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from typing import Any

CANDIDATES_PER_PROBLEM = 400

Isa = tuple[int, int, int]


def isa_of(gpu: str) -> Isa:
    return (int(gpu[3:-2]), int(gpu[-2], 16), int(gpu[-1], 16))


def use_cached_capabilities(isa: Isa) -> None:
    """Classic Tensile ships the results of its probes."""
    common = import_module("Tensile.Common")
    rocm = common.SemanticVersion(6, 3, 0)
    assembler = import_module("Tensile.AsmCaps").getCapabilitiesCache(rocm)
    hardware = {isa: common.GetArchCaps(isa)}
    common.globalParameters.update(CurrentISA=isa, AsmCaps=assembler, ArchCaps=hardware)


def probe_without_assembler(isa: Isa) -> None:
    """TensileLite asks an assembler. In its place, every probe but those for WMMA succeeds."""
    if isa != (9, 4, 2):
        sys.exit("TensileLite can be asked only about gfx942")
    base: Any = import_module("Tensile.TensileInstructions.Base")
    base._tryAssembler = lambda _isa, _path, code, *_rest: "wmma" not in code
    gpu = base.TensileInstructions()
    gpu.init(isa, "assembler", False)
    import_module("Tensile.Common").globalParameters.update(
        CurrentISA=isa, AsmCaps={isa: gpu.getAsmCaps()}, ArchCaps={isa: gpu.getArchCaps()}
    )


def permutation(axes: dict[str, list[Any]], index: int) -> dict[str, Any]:
    """The first axis turns fastest."""
    values = {}
    for name, listed in axes.items():
        index, position = divmod(index, len(listed))
        values[name] = deepcopy(listed[position])
    return values


def verdict(process: Any, values: dict[str, Any]) -> str | None:
    generate = import_module("Tensile.BenchmarkProblems").generateForkedSolutions
    try:
        solutions = generate(process.problemType, process[0].constantParams, [values])
    except (Exception, SystemExit):
        return None
    if not solutions:
        return "rejected"
    solution = solutions[0]
    if "LdsNumBytes" in solution:
        return str(int(solution["LdsNumBytes"]))
    return str(int(solution["LdsNumElements"] * solution["ProblemType"]["DataType"].numBytes()))


def record(checkout: str, config: str) -> list[str]:
    sys.path.insert(0, checkout)
    document = import_module("Tensile.LibraryIO").readYAML(config)
    isa = isa_of(document["LibraryLogic"]["ArchitectureName"])
    if Path(checkout, "Tensile", "AsmCaps.py").exists():
        use_cached_capabilities(isa)
    else:
        probe_without_assembler(isa)

    lines = []
    for problem, (problem_type, group) in enumerate(document["BenchmarkProblems"]):
        structs = import_module("Tensile.BenchmarkStructs")
        process = structs.BenchmarkProcess(deepcopy(problem_type), deepcopy(group))
        axes = process[0].forkParams
        count = math.prod(len(listed) for listed in axes.values())
        dice = random.Random(problem)
        for index in sorted({dice.randrange(count) for _ in range(CANDIDATES_PER_PROBLEM)}):
            said = verdict(process, permutation(axes, index))
            if said is not None:
                lines.append(f"{problem} {index} {said}")
    return lines


if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()):
        recorded = record(*sys.argv[1:])
    print("\n".join(recorded))
