"""The examples in README.md and docs/ work.

A page's blocks run from top to bottom in a temporary folder, which holds the files that the docs
show. Its Python blocks share a namespace. Its TOML and CSV blocks are loaded.

Of its shell blocks, each `ortona` command is run, except `play`, which never ends, and any with a
placeholder. Long commands are scaled down: a match, tournament or study plays four games, and
`train` does one more round of its recipe, with a handful of games. `exploit` does one round,
and a question plays the fewest games that it can.

With ORTONA_DOCS=FOLDER, it runs the examples of another checkout, such as an earlier release.
"""

import os
import re
import runpy
import shlex
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import ortona

OTHER_CHECKOUT = os.environ.get("ORTONA_DOCS")
ROOT = Path(OTHER_CHECKOUT or Path(__file__).parents[2]).resolve()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
NOT_RUN = re.compile(r"ortona play|\.\.\.|my_package|new\.safetensors")
FEW_GAMES = """
kind = "recipe"
version = 1
extend = "{}"
cloning = {{ batches = 1, games = 4, keep = 1, steps = 2 }}
search = {{ batches = 1, games = 2, steps = 2 }}
rating.games = 2
"""
# The docs of 0.1.0 give their blocks no titles, and use these names for them.
UNTITLED = {
    "scenario": "mine.toml",
    "position": "door.toml",
    "ruleset": "house.toml",
    "study": "guns.toml",
}


class Block(NamedTuple):
    language: str
    title: str | None
    text: str
    line: int


def blocks_of(page):
    text = page.read_text()
    return [
        Block(*found.groups(), line=text.count("\n", 0, found.start(3)))
        for found in FENCE.finditer(text)
        if found[1] in ("python", "sh", "toml", "csv")
    ]


def file_name(block):
    if OTHER_CHECKOUT and block.language == "toml" and not block.title:
        return UNTITLED.get(tomllib.loads(block.text).get("kind"))
    return block.title


def command(*arguments):
    """Runs `ortona` in this process, which saves importing torch for each command."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["ortona", *arguments])
        with pytest.raises(SystemExit) as stop:
            runpy.run_module("ortona", run_name="__main__")
    assert not stop.value.code, f"ortona {shlex.join(arguments)} failed"


def scaled_down(arguments):
    if arguments[0] in ("match", "tournament", "study"):
        return [*arguments, "--games", "20" if "--steady" in arguments else "4"]
    if arguments[0] in ("compare", "improve", "price", "balance"):
        return [*arguments, "--games", "1", "--agent", "greedy"]
    if arguments[0] == "exploit":
        return [*arguments, "--games", "4", "--minutes", "0"]
    if arguments[0] == "train":
        Path("few_games.toml").write_text(FEW_GAMES.format(arguments[1]))
        run = Path(arguments[arguments.index("--out") + 1])
        rounds = 1 + len(list(run.glob("samples/round-*")))
        return ["train", "few_games.toml", *arguments[2:], "--rounds", str(rounds)]
    return arguments


def run_commands(text):
    for line in text.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if words and Path(words[0]).name == "ortona" and not NOT_RUN.search(line):
            command(*scaled_down(words[1:]))


def load_file(name, kind, page):
    match kind:
        case "study" if f"\nortona study {name}" in page.read_text():
            return  # The page runs it, and once is enough.
        case "study":
            command(*scaled_down(["study", name]))
        case "recipe":
            command(*scaled_down(["train", name, "--out", f"{name}.run"]))
        case "ruleset":
            ortona.load("village", rules=name)
        case "mission":
            ortona.load("village", mission=name)
        case _:
            command("check", name)


def load_fragment(table):
    """Loads a few keys as part of the map, army, scenario or ruleset that they belong in."""
    if table.keys() & {"buildings", "terrain"}:
        ortona.load("village", map={"width": 72, "depth": 48} | table)
    elif "units" in table:
        ortona.load("village", armies=(table, "german"))
    elif table.keys() & {"map", "mission", "rules", "blue", "red"}:
        ortona.load({"extend": "village"} | table)
    else:
        ortona.load("village", rules=table)


def run_page(page, namespace):
    for block in blocks_of(page):
        if block.language == "python":
            # The blank lines make a traceback point at the right line of the page.
            exec(compile("\n" * block.line + block.text, page, "exec"), namespace)
        elif block.language == "sh":
            run_commands(block.text)
        elif block.language == "csv":
            Path("example.csv").write_text(block.text)
            command("check", "example.csv")
        elif "kind" in (table := tomllib.loads(block.text)):
            load_file(file_name(block), table["kind"], page)
        else:
            load_fragment(table)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])  # Loading a bot adds its folder.
    for name in ("examples", "experiments"):
        Path(name).symlink_to(ROOT / name)
    for block in (block for page in PAGES for block in blocks_of(page)):
        if name := file_name(block):
            with Path(name).open("x") as file:
                file.write(block.text)
    return tmp_path


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.name)
def test_the_examples_of_a_page_work(page):
    namespace = {"__name__": page.stem}
    if OTHER_CHECKOUT:  # Some examples of 0.1.0 take these names as given.
        namespace |= {"ortona": ortona, "np": np, "state": ortona.load("skirmish").new_state()}
    run_page(page, namespace)


@pytest.mark.parametrize(
    ("language", "text", "error"),
    [
        ("python", "import ortona\nortona.load('nowhere')", ortona.InputError),
        ("sh", "ortona match tactician nobody", AssertionError),
        ("toml", 'units = [{ from = "shermann" }]', ortona.InputError),
        ("csv", "Unit\nShermann", AssertionError),
    ],
    ids=["python", "sh", "toml", "csv"],
)
def test_a_broken_example_fails(folder, language, text, error):
    page = folder / "page.md"
    page.write_text(f"```{language}\n{text}\n```\n")
    with pytest.raises(error):
        run_page(page, {})
