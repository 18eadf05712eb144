"""Each C++ folder includes only those before it, so none are in a circle."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RULES = "kernel movement morale buildings shooting artillery reactions assault abilities missions"
AGENTS = "api features entities search scripted inference second arena rl"
ORDER = [
    *("env/base", "env/board", "env/model"),
    *(f"env/rules/{name}" for name in [*RULES.split(), "orders"]),
    *("env/play", "env/analysis", "env/observe", "env/io/document", "env/generate"),
    *("env/io/scenario", "env/io/records", "env/io"),
    *(f"agents/{name}" for name in AGENTS.split()),
    *("agents/training/self_play", "agents/training", "agents/training/libtorch"),
]
FILES = sorted(
    file.relative_to(ROOT)
    for top in ("env", "agents")
    for file in (ROOT / top).rglob("*")
    if file.suffix in {".h", ".cc"}
)


def includes(file):
    return re.findall(r'^#include ["<](.+)[">]', (ROOT / file).read_text(), re.MULTILINE)


def test_the_order_lists_every_folder():
    assert {str(file.parent) for file in FILES} == set(ORDER)


@pytest.mark.parametrize("folder", ORDER)
def test_a_folder_includes_none_that_comes_after_it(folder):
    later = ORDER[ORDER.index(folder) + 1 :]
    files = [file for file in FILES if str(file.parent) == folder]
    found = [(file, it) for file in files for it in includes(file)]
    assert [(file, it) for file, it in found if str(Path(it).parent) in later] == []


def test_search_knows_only_the_api():
    found = {it for file in FILES if file.parent.name == "search" for it in includes(file)}
    assert {it.split("/")[1] for it in found if it.startswith("agents/")} == {"api", "search"}


def test_only_training_includes_libtorch():
    users = [f for f in FILES if any(re.match("(torch|ATen|c10)/", it) for it in includes(f))]
    assert {str(file.parent) for file in users} == {"agents/training/libtorch"}
