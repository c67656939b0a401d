"""The package can be read from top to bottom, and needs only the standard library."""

import ast
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "knn_from_scratch"
READING_ORDER = [
    *("distance", "knn", "scaling", "ols", "metrics", "splitting", "bias_variance"),
    *("cross_validation", "fast", "tables", "figures", "study", "lecture", "course", "oracle"),
    "cli",
]
TEST_TOOLS = {"pytest", "_pytest", "hypothesis"}


def imports_of(part):
    """The parts of the package, and the outside modules, that one part imports."""
    inside, outside = set(), set()
    for file in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/*.py")]:
        depth = len(file.relative_to(PACKAGE).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                outside |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
                names = [node.module] if node.module else [alias.name for alias in node.names]
                (inside if node.level else outside).update(name.split(".")[0] for name in names)
    return {name for name in inside if not name.startswith("_")}, outside


@pytest.mark.parametrize("part", READING_ORDER)
def test_a_part_imports_only_earlier_parts(part):
    assert imports_of(part)[0] <= set(READING_ORDER[: READING_ORDER.index(part)])


@pytest.mark.parametrize("part", [*READING_ORDER, "_*"])
def test_only_the_standard_library_is_needed(part):
    allowed = TEST_TOOLS if part in ("course", "oracle") else set()
    assert imports_of(part)[1] - sys.stdlib_module_names <= allowed


def test_the_oracle_does_not_rest_on_fast():
    reached = ["oracle"]
    for part in reached:
        reached += imports_of(part)[0] - set(reached)
    assert "knn" in reached
    assert "fast" not in reached


def test_every_folder_is_shipped():
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    folders = {file.parent.relative_to(ROOT) for file in PACKAGE.rglob("*.py")}
    assert {".".join(folder.parts) for folder in folders} <= set(
        setup["options"]["packages"].split()
    )
