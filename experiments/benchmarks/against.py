"""Measures this build beside others, which `pip install --target FOLDER` has made.

python against.py FOLDER [FOLDER ...]
"""

import sys
from contextlib import ExitStack
from pathlib import Path

import training
from timing import medians, show
from worker import worker


def main(*folders: str) -> None:
    builds = {Path(folder).name: Path(folder).resolve() for folder in folders}
    for build in builds.values():
        if not (build / "ortona").is_dir():
            sys.exit(f"{build} has no Ortona installed in it")
    rows: list[list[str | float]] = []
    for name in training.LOOPS:
        with ExitStack() as stack:
            measures = {"": stack.enter_context(worker("training", name))}
            for title, build in builds.items():
                if not name.startswith("Entities") or (build / "ortona/_model/layout.py").exists():
                    measures[title] = stack.enter_context(worker("training", name, build))
            rates = medians(measures, rounds=7)
        rows.append([name, rates[""]])
        for title in builds:
            rows[-1] += [rates[title], rates[""] / rates[title]] if title in rates else ["", ""]
    headings = [heading for title in builds for heading in (title, f"/ {title}")]
    show("Steps a second, on one core", ["", "This build", *headings], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
