"""Hold `estimate`, `narrow` and `rotating-overflow` to the records of real tuning runs.

Usage: replay_runs.py BINARIES RECORDS

BINARIES is the folder of our commands. RECORDS has `template.txt`, the config that all runs share;
`runs.jsonl`, with each run's values and times; and `timings.jsonl`, with the speed of every kernel
of some runs. A round of `narrow` is replayed by looking its kernels up there.
"""

import itertools
import json
import random
import statistics
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
# The values that a config lists, by parameter.
Lists = dict[str, list[Any]]

SETTLED = ["DepthU", "TransposeLDS", "DirectToLds", "1LDSBuffer", "ClusterLocalRead"]
# Upstream changes these three, so the records also have the configured values behind a kernel.
CHANGED = ["DirectToLds", "1LDSBuffer", "ClusterLocalRead"]
WINNER = 1000
RANDOM_SAMPLES = 50


@dataclass
class Kernel:
    values: dict[str, Any]
    sources: list[list[int]]
    figure: int

    def is_built_from(self, lists: Lists) -> bool:
        for name, value in self.values.items():
            if name not in [*CHANGED, "StaggerUStride"] and value not in lists[name]:
                return False
        least = 2 * self.values["DepthU"]
        strides = [max(stride, least) for stride in lists["StaggerUStride"]]
        if self.values["StaggerU"] and self.values["StaggerUStride"] not in strides:
            return False
        return any(
            all(value in lists[name] for name, value in zip(CHANGED, source))
            for source in self.sources
        )

    def solution(self) -> Record:
        nine = self.values["MatrixInstruction"]
        parts = {"MIBlock": nine[:5], "MIWaveTile": nine[5:7], "MIWaveGroup": nine[7:]}
        return {**self.values, **parts, "MatrixInstruction": nine[:4]}


def kernels_of(run: Record, timings: Record) -> Iterator[Kernel]:
    for (tile, *settled), sources, figures in timings["kernels"]:
        shared = {"MatrixInstruction": run["tiles"][tile], "StreamK": 3}
        shared.update(zip(SETTLED, settled))
        least = 2 * shared["DepthU"]
        strides = [stride for stride in (64, 128, 256) if stride >= least]
        staggers = [(0, least), *itertools.product((8, 16), strides)]
        fine = itertools.product((0, 4), (0, 1), staggers, (1, 8))
        for (d, b, (stagger, stride), xcc), figure in zip(fine, figures.split()):
            values = {**shared, "NonTemporalD": d, "NonTemporalB": b, "WorkGroupMappingXCC": xcc}
            values.update(StaggerU=stagger, StaggerUStride=stride)
            yield Kernel(values, sources, int(figure))


class Bench:
    def __init__(self, binaries: Path, template: str, scratch: Path) -> None:
        self.binaries = binaries
        self.template = string.Template(template)
        self.scratch = scratch

    def run(self, program: str, *arguments: str, text: str = "") -> str:
        command = [str(self.binaries / program), *arguments, "--quiet"]
        done = subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE)
        return done.stdout

    def config(self, run: Record) -> str:
        a, b = (letter == "T" for letter in run["transposes"])
        return self.template.substitute(run, transpose_a=a, transpose_b=b)

    def estimate(self, run: Record) -> Record:
        arguments = ["estimate", "-", "--arch", "mi350x", "--format", "json"]
        return dict(json.loads(self.run("tensile-expand", *arguments, text=self.config(run))))

    def warns_of_overflow(self, run: Record) -> bool:
        path = self.scratch / "config.yaml"
        path.write_text(self.config(run))
        return "rotating-overflow" in self.run("gfxspec", "check", str(path), "--format", "json")

    def narrow(self, whole: str, *flags: str) -> tuple[Lists, bool]:
        """The values that remain, and whether every comment does."""
        narrowed = self.run("tensile-expand", "narrow", "-", *flags, text=whole)
        arguments = ["narrow", "-", *flags, "--format", "json"]
        dropped = json.loads(self.run("tensile-expand", *arguments, text=whole))["groups"][0]
        lists = {}
        for axis in self.summary(whole)["axes"]:
            lost = dropped["dropped"].get(axis["parameter"], [])
            lists[axis["parameter"]] = [value for value in axis["values"] if value not in lost]
        return lists, comments(narrowed) == comments(whole)

    def summary(self, config: str) -> Record:
        answer = json.loads(self.run("tensile-expand", "-", "--format", "json", text=config))
        return dict(answer["groups"][0])

    def write_results(self, run: Record, kernels: list[Kernel]) -> str:
        name = self.summary(self.config(run))["problem_type"]
        path = self.scratch / f"{name}_00.csv"
        size = ", ".join(map(str, run["size"]))
        headings = ", ".join(f"k{column}" for column in range(len(kernels)))
        figures = ", ".join(str(kernel.figure) for kernel in kernels)
        path.write_text(
            f"GFlops, SizeI, SizeJ, SizeK, SizeL, TotalFlops, {headings}\n0, {size}, 0, {figures}\n"
        )
        lines = [f"- {json.dumps(kernel.solution())}\n" for kernel in kernels]
        path.with_suffix(".yaml").write_text("".join(lines))
        return str(path)


def comments(config: str) -> list[str]:
    return [line.partition("#")[2] for line in config.splitlines() if "#" in line]


def loss(kernels: list[Kernel]) -> float:
    return 1 - max(kernel.figure for kernel in kernels) / WINNER


def holds(what: str, share: float, least: float = 0, most: float = 1) -> bool:
    is_met = least <= share <= most
    print(f"{what}: {share:.2%}" + ("" if is_met else f", outside {least:.1%} to {most:.1%}"))
    return is_met


def check_estimates(bench: Bench, runs: list[Record]) -> list[bool]:
    errors = []
    inside = []
    for run in runs:
        if run["seconds"] is not None:
            estimate = bench.estimate(run)
            errors.append(abs(estimate["seconds"] / run["seconds"] - 1))
            inside.append(estimate["low"] <= run["seconds"] <= estimate["high"])
    print(f"estimate, on {len(errors)} complete runs")
    return [
        holds("  median error", statistics.median(errors), most=0.12),
        holds("  90th percentile", statistics.quantiles(errors, n=10)[-1], most=0.25),
        holds("  inside the range", statistics.mean(inside), least=0.9),
    ]


def check_rounds(bench: Bench, runs: list[Record], sweeps: list[Record]) -> list[bool]:
    by_id = {run["id"]: run for run in runs}
    dice = random.Random(0)
    shares, losses, random_losses, kept_comments = [], [], [], []
    for sweep in sweeps:
        run = by_id[sweep["id"]]
        kernels = list(kernels_of(run, sweep))
        lists, kept_first = bench.narrow(bench.config(run), "--coarse")
        first = [kernel for kernel in kernels if kernel.is_built_from(lists)]
        results = bench.write_results(run, first)
        lists, kept_second = bench.narrow(bench.config(run), "--results", results)
        second = [kernel for kernel in kernels if kernel.is_built_from(lists)]

        timed = len(first) + len(second)
        shares.append(timed / len(kernels))
        losses.append(loss(second))
        kept_comments.append(kept_first and kept_second)
        for _ in range(RANDOM_SAMPLES):
            random_losses.append(loss(dice.sample(kernels, min(timed, len(kernels)))))
    at_random = statistics.mean(random_losses)
    print(f"narrow, on {len(sweeps)} sweeps; as many kernels at random lose {at_random:.2%}")
    return [
        holds("  kernels timed", statistics.mean(shares), most=0.08),
        holds("  mean loss", statistics.mean(losses), most=min(0.003, at_random / 4)),
        holds("  worst loss", max(losses), most=0.05),
        holds("  within 1%", statistics.mean(lost < 0.0105 for lost in losses), least=0.9),
        holds("  with every comment", statistics.mean(kept_comments), least=1),
    ]


def read_lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    records = Path(sys.argv[2])
    runs = read_lines(records / "runs.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(sys.argv[1]), (records / "template.txt").read_text(), Path(scratch))
        met = check_estimates(bench, runs)
        met += check_rounds(bench, runs, read_lines(records / "timings.jsonl"))
        right = [bench.warns_of_overflow(run) == (run["rotating"] >= 2048) for run in runs]
        met.append(holds("rotating-overflow is right on", statistics.mean(right), least=1))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
