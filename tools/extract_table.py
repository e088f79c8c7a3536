#!/usr/bin/env python3
"""Writes the table of a Tensile or TensileLite checkout, for gfxspec's --table.

It imports the checkout's Python modules, and so runs their code: name only a checkout that you
would run. It needs the packages that they import, but no GPU and no ROCm.
"""

from __future__ import annotations

import argparse
import contextlib
import importlib
import json
import math
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

FORMAT = 1
VERSIONS = ("legacy", "classic", "lite-2024", "lite-2026")

# Fewer consecutive numbers than this read better as a list than as a range.
SHORTEST_RANGE = 5
SHORTEST_RANGE_WITH_STEP = 6
# The same, for lists that are every combination of their items.
FEWEST_COMBINATIONS = 20
# A matrix instruction starts with its shape: M, N, K and the count of blocks.
SHAPE_LENGTH = 4

# TensileLite reads these keys of a problem type, although its defaults do not list them.
UNLISTED_LITE_PROBLEM_KEYS = ("ActivationType", "ActivationComputeDataType", "BiasDataTypeList")

TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "bool",
    int: "int",
    float: "float",
    str: "string",
    list: "list",
    dict: "map",
}

Entry = dict[str, Any]


class UnusableCheckoutError(Exception):
    """The checkout is not one that a table can be made from."""


# Sets of values. Upstream lists every valid value, for some parameters over a million.


def describe_values(values: object) -> str | list[Any]:
    """A parameter's `valid`, from upstream's list of values or its -1 for any."""
    if not isinstance(values, (list, range)):
        return "any"
    # Upstream compares with ==, so no YAML value equals a tuple or one of its own objects.
    spellable = [value for value in values if type(value) in TYPE_NAMES]
    lists = [value for value in spellable if isinstance(value, list)]
    scalars = [value for value in spellable if not isinstance(value, (list, dict))]
    return describe_scalars(scalars) + describe_lists(lists)


def describe_scalars(values: Sequence[Any]) -> list[Any]:
    """Numbers in order and in ranges, after booleans and texts as they were listed."""
    integers = sorted({value for value in values if type(value) is int})
    floats = sorted({value for value in values if type(value) is float})
    others = [value for value in values if type(value) not in (int, float)]
    return list(dict.fromkeys(others)) + describe_integers(integers) + describe_floats(floats)


def describe_integers(numbers: Sequence[int]) -> list[Any]:
    """Sorted numbers, with each long run of evenly spaced ones as a range."""
    patterns: list[Any] = []
    start = 0
    while start < len(numbers):
        run = even_run(numbers[start:])
        step = run[1] - run[0] if len(run) > 1 else 1
        if len(run) < (SHORTEST_RANGE if step == 1 else SHORTEST_RANGE_WITH_STEP):
            patterns.append(numbers[start])
            start += 1
            continue
        pattern = {"from": run[0], "to": run[-1]}
        if step != 1:
            pattern["step"] = step
        patterns.append(pattern)
        start += len(run)
    return patterns


def even_run(numbers: Sequence[int]) -> Sequence[int]:
    """The first numbers, as far as they are evenly spaced."""
    for end in range(2, len(numbers)):
        if numbers[end] - numbers[end - 1] != numbers[1] - numbers[0]:
            return numbers[:end]
    return numbers


def describe_floats(numbers: list[float]) -> list[Any]:
    """Sorted floats, as one range if they are consecutive hundredths."""
    if len(numbers) >= SHORTEST_RANGE:
        first = round(numbers[0] * 100)
        last = round(numbers[-1] * 100)
        if numbers == [count / 100 for count in range(first, last + 1)]:
            return [{"hundredths": [first, last]}]
    return numbers


def describe_lists(lists: Sequence[list[Any]]) -> list[Any]:
    """Values that are lists, by length, and matrix instructions also by shape."""
    families: dict[tuple[Any, ...], list[tuple[int, ...]]] = {}
    patterns: list[Any] = []
    for value in lists:
        if not all(type(item) is int for item in value):
            patterns.append(value)
            continue
        shape = value[:SHAPE_LENGTH] if len(value) > SHAPE_LENGTH else []
        families.setdefault((len(value), *shape), []).append(tuple(value))
    for family in families.values():
        patterns += describe_family(list(dict.fromkeys(family)))
    return patterns


def describe_family(rows: Sequence[tuple[int, ...]]) -> list[Any]:
    """Distinct lists of one length, as one pattern if that takes exactly the same lists."""
    if len(rows) >= FEWEST_COMBINATIONS:
        columns = [sorted({row[at] for row in rows}) for at in range(len(rows[0]))]
        if math.prod(len(column) for column in columns) == len(rows):
            return [{"each": [describe_integers(column) for column in columns]}]
        if pattern := describe_work_groups(rows, columns):
            return [pattern]
    return [list(row) for row in rows]


def describe_work_groups(
    rows: Sequence[tuple[int, ...]], columns: Sequence[list[int]]
) -> Entry | None:
    """Every way to share some counts of threads among two free sides and a listed third."""
    if len(columns) != 3 or min(column[0] for column in columns) < 1:
        return None
    totals = sorted({math.prod(row) for row in rows})
    ways = 0
    for total in totals:
        for third in columns[2]:
            ways += sum(total % (side * third) == 0 for side in range(1, total + 1))
    if ways != len(rows):
        return None
    any_side = [{"from": 1, "to": totals[-1]}]
    return {
        "each": [any_side, any_side, describe_integers(columns[2])],
        "product": describe_integers(totals),
    }


# The sections of a table.


def parameters(valid: dict[str, Any], defaults: Sequence[dict[str, Any]], like: str) -> list[Entry]:
    """In the order of upstream's defaults, which is the order in which they fork."""
    entries: dict[str, Entry] = {}
    for item in defaults:
        for name, values in item.items():
            # A config cannot set a name that only has a default.
            if name in valid:
                entries[name] = {"name": name, "default": values[0]}
    for name in valid:
        entries.setdefault(name, {"name": name})
    for name, entry in entries.items():
        values = valid[name]
        if like == "lite-2026" and isinstance(values, (list, range)):
            # That edition wants a value to have the type of one that it lists.
            types = {TYPE_NAMES[type(value)] for value in values if type(value) in TYPE_NAMES}
            if types:
                entry["types"] = sorted(types)
        if like.startswith("lite") and name == "MatrixInstruction" and isinstance(values, list):
            # TensileLite lists the four-number form, but crashes on it.
            values = [value for value in values if len(value) != SHAPE_LENGTH]
        entry["valid"] = describe_values(values)
    return list(entries.values())


def global_parameters(defaults: dict[str, Any]) -> list[Entry]:
    """With the defaults that are numbers or booleans. Many others are paths of this machine."""
    entries: list[Entry] = []
    for name, default in defaults.items():
        if isinstance(default, (bool, int, float)):
            entries.append({"name": name, "default": default})
        else:
            entries.append({"name": name})
    return entries


def problem_keys(defaults: dict[str, Any], like: str) -> list[Entry]:
    """Data types get no default, since upstream works theirs out from `DataType`."""
    entries: list[Entry] = []
    for name, default in defaults.items():
        if "DataType" in name or name == "F32XdlMathOp":
            entries.append({"name": name})
        else:
            entries.append({"name": name, "default": default})
    if like.startswith("lite"):
        entries += [{"name": name} for name in UNLISTED_LITE_PROBLEM_KEYS if name not in defaults]
    return entries


def data_types(data_type: Any) -> list[Entry]:
    """By type number, from upstream's class of that name."""
    entries: list[Entry] = []
    for number, properties in enumerate(data_type.properties):
        entries.append(
            {
                "letters": properties["char"],
                # Upstream counts in registers of four bytes.
                "bytes": math.ceil(properties["reg"] * 4),
                "spellings": [word for word, found in data_type.lookup.items() if found == number],
            }
        )
    return entries


def combinations(rows: Sequence[Sequence[str]], types: Sequence[Entry]) -> list[str]:
    """Upstream's lists have repeats, and may name a type that it cannot read."""
    letters = {entry["letters"] for entry in types}
    return list(dict.fromkeys(" ".join(row) for row in rows if letters.issuperset(row)))


def shapes_by_input(shapes: dict[str, Any], types: Sequence[Entry]) -> dict[str, Any]:
    """Upstream keeps helper lists among the types, and gfx90a's bfloat16 shapes as `B1k`."""
    letters = {entry["letters"] for entry in types}
    by_input = {name: listed for name, listed in shapes.items() if name in letters}
    if "B1k" in shapes:
        by_input["B"] = by_input["B"] + shapes["B1k"]
    return by_input


def activations(activation_type: Any) -> list[str]:
    """Upstream takes the names of a second list too, which it keeps for its own tests."""
    return [*activation_type.lookup, *getattr(activation_type, "lookupVeri", {})]


def names(keys: dict[str, Any]) -> list[Entry]:
    """A section of names alone."""
    return [{"name": name} for name in keys]


# Reading a checkout.


def find_package(checkout: Path) -> Path:
    """The folder `Tensile` of a checkout of Tensile or hipBLASLt, or of its `tensilelite`."""
    for package in (checkout / "Tensile", checkout / "tensilelite" / "Tensile", checkout):
        has_common = (package / "Common.py").is_file() or (package / "Common").is_dir()
        if package.name == "Tensile" and has_common:
            return package
    raise UnusableCheckoutError(
        f"{checkout} holds no Tensile/Common.py and no Tensile/Common/; "
        "in rocm-libraries, name shared/tensile or projects/hipblaslt"
    )


def load(name: str) -> ModuleType:
    """Imports one of the checkout's modules."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnusableCheckoutError(
            f"cannot import {name}: {error}; use the Python that you run this Tensile with"
        ) from error


def guess_like(package: Path, version: Sequence[int]) -> str:
    """The built-in version that behaves most like the checkout."""
    if (package / "Activation.py").is_file():
        return "lite-2026" if version[0] >= 5 else "lite-2024"
    has_multi_step_plans = hasattr(load("Tensile.Common"), "defaultJoinParameters")
    return "legacy" if has_multi_step_plans else "classic"


def sections_of_one_module(package: Path, like: str) -> Entry:
    """The sections of a release that keeps its tables in Common.py."""
    common = load("Tensile.Common")
    is_split_out = (package / "TensileInstructions" / "DataType.py").is_file()
    module = load("Tensile.TensileInstructions.DataType" if is_split_out else "Tensile.DataType")
    types = data_types(module.DataType)
    defaults = common.defaultBenchmarkCommonParameters
    sections: Entry = {
        "parameters": parameters(common.validParameters, defaults, like),
        "globals": global_parameters(common.globalParameters),
        "problem_keys": problem_keys(common.defaultProblemType, like),
    }
    if like.startswith("lite"):
        sections["library_logic"] = names(common.defaultAnalysisParameters)
        sections["internal_support"] = names(getattr(common, "defaultInternalSupportParams", {}))
    sections["data_types"] = types
    sections["combinations"] = combinations(common.validGEMMTypes, types)
    long_names = getattr(common, "HPATypes", None) or common.typesUsingNewNaming
    sections["long_names"] = combinations(long_names, types)
    if like.startswith("lite"):
        # In order, the lines of two editions' tables can be compared.
        sections["globals"].sort(key=lambda entry: entry["name"])
        for entry in types:
            entry["spellings"].sort()
        sections["activations"] = activations(load("Tensile.Activation").ActivationType)
    if like != "legacy":
        sections["wmma_shapes"] = getattr(common, "validWMMA", [])
        sections["dense_shapes"] = shapes_by_input(getattr(common, "validMFMA", {}), types)
        sections["sparse_shapes"] = shapes_by_input(getattr(common, "validSMFMA", {}), types)
    return sections


def sections_of_package(like: str) -> Entry:
    """Of a release with a folder Common/, only the parameters are tables. The rest is code."""
    valid = load("Tensile.Common.ValidParameters").validParameters
    defaults = load("Tensile.Common.GlobalParameters").defaultBenchmarkCommonParameters
    print(f"note: only the parameters are read; the rest will be that of {like}", file=sys.stderr)
    return {"parameters": parameters(valid, defaults, like)}


def commit_of(package: Path) -> str | None:
    """The commit that is checked out, if git can tell."""
    command = ["git", "-C", str(package), "log", "-1", "--abbrev=9", "--format=%h (%cs)"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return answer.stdout.strip()


def extract(checkout: Path, like: str | None) -> Entry:
    """The whole table of a checkout."""
    package = find_package(checkout.resolve())
    sys.path.insert(0, str(package.parent))
    # The checkout is left as it was found.
    sys.dont_write_bytecode = True
    try:
        version = [int(number) for number in load("Tensile").__version__.split(".")]
        like = like or guess_like(package, version)
        if (package / "Common").is_dir():
            sections = sections_of_package(like)
        else:
            sections = sections_of_one_module(package, like)
    except AttributeError as error:
        raise UnusableCheckoutError(
            f"this release does not keep its tables where `{like}` does: {error}"
        ) from error
    program = "TensileLite" if like.startswith("lite") else "Tensile"
    commit = commit_of(package)
    source = f"Extracted from {program}" + (f", commit {commit}." if commit else ".")
    return {"format": FORMAT, "like": like, "source": source, "version": version, **sections}


def to_json(table: Entry) -> str:
    """One entry on each line, so that two tables compare well."""
    fields = []
    for name, value in table.items():
        if isinstance(value, dict) and value:
            lines = [f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items()]
            text = "{\n    " + ",\n    ".join(lines) + "\n  }"
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            text = "[\n    " + ",\n    ".join(json.dumps(entry) for entry in value) + "\n  ]"
        else:
            text = json.dumps(value)
        fields.append(f"  {json.dumps(name)}: {text}")
    return "{\n" + ",\n".join(fields) + "\n}\n"


def main() -> int:
    """Prints the table, or says why there is none."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of Tensile or of hipBLASLt")
    parser.add_argument(
        "--like",
        choices=VERSIONS,
        help="the built-in version whose behaviour it has (default: told from the checkout)",
    )
    arguments = parser.parse_args()
    try:
        # What upstream prints as it is imported must not end up in the table.
        with contextlib.redirect_stdout(sys.stderr):
            table = extract(arguments.checkout, arguments.like)
    except UnusableCheckoutError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    sys.stdout.write(to_json(table))
    return 0


if __name__ == "__main__":
    sys.exit(main())
