"""Load each group file of a catalog with PyYAML's safe_load, after the definitions.

Usage: load_catalog.py FOLDER
"""

import sys
from pathlib import Path

import yaml


def load(folder: Path) -> None:
    definitions = (folder / "definitions.yaml").read_text()
    for path in sorted(folder.rglob("*.yaml")):
        if path.name not in ("definitions.yaml", "test_categories.yaml"):
            lines = path.read_text().splitlines(keepends=True)
            # A document marker would cut the group off from the anchors.
            yaml.safe_load(definitions + "".join(line for line in lines if line.strip() != "---"))


if __name__ == "__main__":
    load(Path(sys.argv[1]))
