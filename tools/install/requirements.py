"""What the project says that it needs."""

import re
import runpy
import tomllib

from harness import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
EXTRAS: dict[str, list[str]] = _PROJECT["project"]["optional-dependencies"]
OLDEST_PYTHON: str = _PROJECT["project"]["requires-python"].replace(">=", "python")
OLDEST_TORCH: str = runpy.run_path(str(ROOT / "cmake/torch_finder.py"))["OLDEST"]


def oldest_to_build() -> list[str]:
    return _at_lower_bounds(_PROJECT["build-system"]["requires"])


def oldest_to_install() -> list[str]:
    (metadata,) = _PROJECT["tool"]["dynamic-metadata"]
    (cmake,) = re.findall(
        r"minimum_required\(VERSION (\S+)\)", (ROOT / "CMakeLists.txt").read_text()
    )
    extras = [it for extra in EXTRAS.values() for it in extra if not it.startswith("ortona[")]
    return _at_lower_bounds(
        [*metadata["dependencies"], *extras, f"torch>={OLDEST_TORCH}", f"cmake>={cmake}"]
    )


def _at_lower_bounds(requirements: list[str]) -> list[str]:
    assert [it for it in requirements if ">=" not in it] == [], "Each needs a lower bound."
    return sorted({it.partition(",")[0].replace(">=", "==") for it in requirements})
