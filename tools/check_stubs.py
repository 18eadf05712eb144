"""Fails if `_core.pyi` or `_neural.pyi` lacks a name that its extension has, or has one more.

The stubs are written by hand because many bindings return plain dicts and lists, whose types
pybind11-stubgen cannot see. stubtest cannot read the parameters of a compiled function.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# pybind11 gives every class its own metaclass, and a constructor that takes any arguments.
_EXPECTED = re.compile(r"metaclass differs|__init__ is inconsistent, stub does not have \*args")


def main() -> None:
    stubs = sorted(ROOT.glob("python/ortona/*.pyi"))
    command = [sys.executable, "-m", "mypy.stubtest", "--concise"]
    command += ["--mypy-config-file", "tools/stubtest.ini", *(f"ortona.{it.stem}" for it in stubs)]
    run = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode and not run.stdout:
        sys.exit("stubtest did not run")
    if faults := [line for line in run.stdout.splitlines() if not _EXPECTED.search(line)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
