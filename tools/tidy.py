"""Runs clang-tidy on every file of a build, skipping those that passed as they are.

A pass is remembered under a hash of the tool's version, its settings, the compile command and
every file that the compiler read. So it holds in any clone, and a full run is seldom needed.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "ortona", "tidy")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def files_read(build: Path) -> dict[Path, list[Path]]:
    """For each object file, its source and headers."""
    found = {}
    for block in output_of("ninja", "-C", str(build), "-t", "deps").strip().split("\n\n"):
        heading, *names = block.splitlines()
        found[build / heading.partition(": #deps")[0]] = [build / name.strip() for name in names]
    return found


def check(build: Path, entry: dict[str, str], inputs: list[Path], version: str) -> bool:
    source = Path(entry["file"])
    settings = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    key = hashlib.sha256((version + entry["command"].replace(str(ROOT), "")).encode())
    for path in [source, *inputs, *filter(Path.exists, settings)]:
        key.update(digest(path))
    stamp = PASSES / key.hexdigest()
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", "-p", str(build), str(source)]
    run = subprocess.run(command, check=False, capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: Path) -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    inputs = files_read(build)
    version = output_of("clang-tidy", "--version")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(
            pool.map(lambda one: check(build, one, inputs[build / one["output"]], version), entries)
        )
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
