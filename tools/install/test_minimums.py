"""Ortona builds and works with the oldest release of everything that pyproject.toml allows."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import ROOT, Shell

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
EXTRAS = PROJECT["project"]["optional-dependencies"]
USES = Path(__file__).with_name("uses.py")


def minimums() -> list[str]:
    """Each requirement, pinned to its lower bound. One without a bound is an error."""
    (metadata,) = PROJECT["tool"]["dynamic-metadata"]
    cmake = re.findall(
        r"cmake_minimum_required\(VERSION (\S+)\)", (ROOT / "CMakeLists.txt").read_text()
    )
    requirements = [
        *PROJECT["build-system"]["requires"],
        *metadata["dependencies"],
        f"torch>={metadata['oldest-torch']}",
        f"cmake>={cmake[0]}",
        *(it for extra in EXTRAS.values() for it in extra if not it.startswith("ortona[")),
    ]
    assert [it for it in requirements if ">=" not in it] == []
    return sorted({it.partition(",")[0].replace(">=", "==") for it in requirements})


@pytest.fixture(scope="module")
def oldest(shell: Shell, builds: Iterator[Path]) -> Shell:
    """What those releases need in turn is the newest that they allow, as it would be for a user."""
    python = PROJECT["project"]["requires-python"].replace(">=", "python")
    venv = shell.venv("oldest", python)
    venv.pip_install(*minimums())
    # Unoptimised, since it plays few games.
    options = f"-Cbuild-dir={next(builds)}", "-Ccmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0"
    venv.pip_install("--no-build-isolation", "--no-index", *options, f"{ROOT}[{','.join(EXTRAS)}]")
    return venv


@pytest.mark.parametrize("use", ["commands", "torch", *EXTRAS])
def test_the_oldest_versions_work(oldest: Shell, use: str) -> None:
    oldest.run("python", USES, use)
