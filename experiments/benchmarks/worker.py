"""One loop in a process of its own, on one core, so that builds or libraries can take turns.

Run as a program, it measures its loop once for each line that it reads.
"""

import importlib
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from timing import Measure


@contextmanager
def worker(module: str, name: str, build: Path | None = None) -> Iterator[Measure]:
    """For `module.LOOPS[name]`. `build` is a folder that has another Ortona installed in it."""
    # Without `site`, an editable installation cannot come before that one.
    python = [sys.executable] if build is None else [sys.executable, "-S"]
    paths = {} if build is None else {"PYTHONPATH": os.pathsep.join([str(build), *sys.path])}
    with subprocess.Popen(
        [*python, __file__, module, name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | paths,
        text=True,
    ) as process:

        def measure() -> float:
            assert process.stdin is not None
            assert process.stdout is not None
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        measure()  # The next worker must not start while this one warms up.
        yield measure


def serve(module: str, name: str) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    measure = importlib.import_module(module).LOOPS[name]()
    for _ in sys.stdin:
        print(measure(), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
