"""Tests of extract_table.py, on sets of values and on made-up checkouts."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from extract_table import describe_values

SCRIPT = Path(__file__).with_name("extract_table.py")

COMMON = """
print("a greeting")
globalParameters = {"Repeats": 3, "Folder": "/home/someone"}
validParameters = {"Free": -1, "Depth": [16, 8], "Pad": range(9)}
defaultBenchmarkCommonParameters = [{"Pad": [0]}, {"Hidden": [1]}, {"Depth": [8]}]
defaultProblemType = {"DataType": 0, "Batched": False}
validGEMMTypes = [("Q", "Q", "Q"), ("Q", "Q", "Q"), ("R", "R", "R")]
typesUsingNewNaming = []
"""

DATA_TYPE = """
class DataType:
    properties = [{"char": "Q", "reg": 0.125}]
    lookup = {"q": 0, "quarter": 0}
"""

CLASSIC = {
    "Tensile/__init__.py": "__version__ = '4.50.1'",
    "Tensile/Common.py": COMMON,
    "Tensile/DataType.py": DATA_TYPE,
}


def run(files: dict[str, str], *arguments: str) -> subprocess.CompletedProcess[str]:
    """Runs the script on a checkout of these files, and asserts that it adds none."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        command = [sys.executable, str(SCRIPT), folder, *arguments]
        outcome = subprocess.run(command, capture_output=True, text=True, check=False)
        assert sum(path.is_file() for path in Path(folder).rglob("*")) == len(files)
    return outcome


def table_of(files: dict[str, str], *arguments: str) -> Any:
    """The table that the script prints."""
    outcome = run(files, *arguments)
    assert outcome.returncode == 0, outcome.stderr
    return json.loads(outcome.stdout)


class Values(unittest.TestCase):
    """How a list of valid values is described."""

    def check(self, values: object, expected: object) -> None:
        """Compares as JSON, in which `true` is not 1."""
        self.assertEqual(json.dumps(describe_values(values)), json.dumps(expected))

    def test_long_runs_become_ranges(self) -> None:
        self.check([9, 1, 2, 3, 4, 5], [{"from": 1, "to": 5}, 9])
        self.check([1, 2, 3, 4], [1, 2, 3, 4])
        self.check(list(range(0, 60, 10)), [{"from": 0, "to": 50, "step": 10}])

    def test_booleans_stay_booleans(self) -> None:
        self.check([False, True], [False, True])

    def test_hundredths_must_have_no_gap(self) -> None:
        self.check([count / 100 for count in range(1, 9)], [{"hundredths": [1, 8]}])
        self.check([0.01, 0.02, 0.03, 0.04, 0.06], [0.01, 0.02, 0.03, 0.04, 0.06])

    def test_a_tuple_cannot_be_spelt(self) -> None:
        self.check([(9, 0, 10)], [])

    def test_lists_are_one_pattern_only_if_every_combination_is_there(self) -> None:
        pairs = [[m, n] for m in range(1, 6) for n in range(1, 6)]
        side = [{"from": 1, "to": 5}]
        self.check(pairs, [{"each": [side, side]}])
        self.check(pairs[1:], pairs[1:])

    def test_work_groups_are_held_to_their_product(self) -> None:
        sides = range(1, 65)
        groups = [[m, n, k] for m in sides for n in sides for k in (1, 2) if m * n * k in (32, 64)]
        side = [{"from": 1, "to": 64}]
        self.check(groups, [{"each": [side, side, [1, 2]], "product": [32, 64]}])
        self.check(groups[1:], groups[1:])


class Checkouts(unittest.TestCase):
    """What is read from a checkout."""

    def test_parameters_come_in_the_order_of_their_defaults(self) -> None:
        expected = [
            {"name": "Pad", "default": 0, "valid": [{"from": 0, "to": 8}]},
            {"name": "Depth", "default": 8, "valid": [8, 16]},
            {"name": "Free", "valid": "any"},
        ]
        self.assertEqual(table_of(CLASSIC)["parameters"], expected)

    def test_no_path_of_the_machine_is_kept(self) -> None:
        expected = [{"name": "Repeats", "default": 3}, {"name": "Folder"}]
        self.assertEqual(table_of(CLASSIC)["globals"], expected)

    def test_types_have_whole_bytes_and_combinations_only_known_types(self) -> None:
        table = table_of(CLASSIC)
        self.assertEqual(table["data_types"][0]["bytes"], 1)
        self.assertEqual(table["combinations"], ["Q Q Q"])

    def test_the_behaviour_is_told_from_the_checkout_unless_it_is_named(self) -> None:
        joining = {**CLASSIC, "Tensile/Common.py": COMMON + "defaultJoinParameters = []"}
        self.assertEqual(table_of(CLASSIC)["like"], "classic")
        self.assertEqual(table_of(joining)["like"], "legacy")
        self.assertEqual(table_of(joining, "--like", "classic")["like"], "classic")

    def test_a_folder_of_common_modules_gives_typed_parameters_alone(self) -> None:
        table = table_of(
            {
                "tensilelite/Tensile/__init__.py": "__version__ = '5.1.0'",
                "tensilelite/Tensile/Activation.py": "",
                "tensilelite/Tensile/Common/ValidParameters.py": COMMON,
                "tensilelite/Tensile/Common/GlobalParameters.py": COMMON,
            }
        )
        self.assertEqual(list(table), ["format", "like", "source", "version", "parameters"])
        self.assertEqual(table["like"], "lite-2026")
        self.assertEqual(table["parameters"][0]["types"], ["int"])

    def test_a_checkout_that_cannot_be_read_gives_a_reason_and_no_table(self) -> None:
        for files, reason in [
            ({"README.md": ""}, "holds no Tensile/Common.py"),
            ({**CLASSIC, "Tensile/Common.py": "import absent"}, "No module named 'absent'"),
            ({**CLASSIC, "Tensile/Common.py": ""}, "does not keep its tables"),
        ]:
            outcome = run(files)
            self.assertEqual((outcome.returncode, outcome.stdout), (2, ""))
            self.assertIn(reason, outcome.stderr)
