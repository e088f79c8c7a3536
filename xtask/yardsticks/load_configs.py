"""Load YAML files with PyYAML's C loader, as Tensile does, passing over those that it refuses.

Usage: load_configs.py FILE...
"""

import contextlib
import sys
from pathlib import Path

import yaml


def load(paths: list[str]) -> None:
    for path in paths:
        with Path(path).open(encoding="utf-8") as file, contextlib.suppress(yaml.YAMLError):
            yaml.load(file, yaml.CSafeLoader)


if __name__ == "__main__":
    load(sys.argv[1:])
