"""The package's modules import one another in one direction only.

Imports inside functions, under TYPE_CHECKING and through importlib all count.
"""

import ast
import graphlib
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "python"

# Each part of `ortona` may import only those before it.
ORDER = [
    "_errors",
    "_text",
    "_core",
    "_neural",
    "_base",
    "_render",
    "_model",
    "_lists",
    "_arena",
    "_training",
    "_research",
    "rl",
    "nn",
    "_web",
    "notebook",
    "__init__",
    "_cli",
    "__main__",
]


def name_of(file):
    return ".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


FILES = {name_of(file): file for end in ("py", "pyi") for file in SOURCE.glob(f"ortona/**/*.{end}")}


def imported_by(source):
    """The modules of Ortona that some source imports."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                found |= {alias.name for alias in names}
            case ast.ImportFrom(module=module, names=names, level=level):
                assert level == 0, "imports are absolute"
                wanted = (f"{module}.{alias.name}" for alias in names)
                found |= {name if name in FILES else module for name in wanted}
            case ast.Call(func=ast.Attribute(attr="import_module"), args=[ast.Constant(name)]):
                found.add(name)
    return {name for name in found if name.partition(".")[0] == "ortona"}


GRAPH = {name: imported_by(file.read_text(encoding="utf-8")) for name, file in FILES.items()}


def part_of(module):
    return f"{module}.__init__".split(".")[1]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import json, ortona", {"ortona"}),
        ("from ortona import _core, load", {"ortona._core", "ortona"}),
        ("def f():\n    from ortona._model.game import Game", {"ortona._model.game"}),
        ("if TYPE_CHECKING:\n    from ortona._model import dice", {"ortona._model.dice"}),
        ("importlib.import_module('ortona.rl')", {"ortona.rl"}),
    ],
)
def test_every_form_of_import_is_seen(source, expected):
    assert imported_by(source) == expected


def test_every_imported_module_exists():
    assert set().union(*GRAPH.values()) <= set(FILES)


def test_no_modules_import_each_other_in_a_circle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) == set(FILES)


def test_every_part_has_a_place_in_the_order():
    assert set(map(part_of, FILES)) == set(ORDER)


def test_each_part_imports_only_those_before_it():
    backwards = [
        f"{module} imports {used}"
        for module, imports in GRAPH.items()
        for used in imports
        if ORDER.index(part_of(used)) > ORDER.index(part_of(module))
    ]
    assert backwards == []
