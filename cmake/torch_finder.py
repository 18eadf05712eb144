"""Chooses the torch to build against: the user's own, or the newest if there is none.

pyproject.toml names `Provider`, which writes the package's requirements. torch.cmake runs this file
as a script. The environment variable ORTONA_NEURAL=OFF leaves torch out of both.
"""

import os
import re
import runpy
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

OLDEST = "2.7"

_WITHOUT = "To install all of Ortona but training, set the environment variable ORTONA_NEURAL=OFF."
_LOCATE = "import importlib.util as u; s = u.find_spec('torch'); print(s and s.origin or '')"
# The name of a function in c10 that takes a std::string of the old ABI, which is mangled as Ss.
_OLD_ABI_SYMBOL = re.compile(rb"\0_ZN3c10\w*RKSs\0")


class Torch(NamedTuple):
    folder: Path
    version: str


def wants_torch() -> bool:
    value = os.environ.get("ORTONA_NEURAL") or "ON"
    if value.upper() not in ("ON", "OFF"):
        raise SystemExit(f"ORTONA_NEURAL is ON or OFF, not {value!r}.")
    return value.upper() == "ON"


def find_torch() -> Torch | None:
    """Looks in the environment being installed into, and then among the build's requirements."""
    environments = [dict(os.environ)]
    if "pip-build-env-" in os.environ.get("PYTHONPATH", ""):
        # pip builds with the user's own Python, and hides its packages with these two variables.
        hiding = ("PYTHONPATH", "PYTHONNOUSERSITE")
        environments.insert(0, {name: it for name, it in os.environ.items() if name not in hiding})
    for environment in environments:
        command = [sys.executable, "-P", "-c", _LOCATE]
        # Only the last line: a .pth file may print as Python starts.
        origin = subprocess.check_output(command, env=environment, text=True).splitlines()[-1]
        if origin:
            return _checked(Path(origin).parent)
    return None


def require_torch() -> Torch:
    if torch := find_torch():
        return torch
    raise SystemExit(
        "Ortona's training is built against torch, which is not installed. "
        f"Run: pip install torch\n{_WITHOUT}"
    )


def _checked(folder: Path) -> Torch:
    """Reads torch's files, since importing it takes seconds."""

    def refusal(fault: str, fix: str) -> SystemExit:
        return SystemExit(
            f"The torch in {folder} {fault}. It has been left as it is.\n"
            f"To replace it, run: pip install {fix} torch\n{_WITHOUT}"
        )

    try:
        version = str(runpy.run_path(str(folder / "version.py"))["__version__"])
        has_old_abi = _OLD_ABI_SYMBOL.search((folder / "lib/libc10.so").read_bytes())
    except FileNotFoundError as error:
        raise refusal(f"lacks {error.filename}", "--force-reinstall") from None
    if _release(version) < _release(OLDEST):
        raise refusal(f"is {version}, and training needs {OLDEST} or later", "--upgrade")
    if has_old_abi:
        raise refusal("uses the old C++ ABI, which Ortona cannot link with", "--force-reinstall")
    return Torch(folder, version)


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]


class Provider:
    """The hooks that scikit-build-core calls."""

    state = "wheel"

    def build_state(self, state: str) -> None:
        self.state = state

    def get_requires_for_dynamic_metadata(self, _settings: Mapping[str, Any]) -> list[str]:
        return [f"torch>={OLDEST}"] if wants_torch() and not find_torch() else []

    def dynamic_metadata(
        self, settings: Mapping[str, Any], _project: Mapping[str, Any]
    ) -> dict[str, list[str]]:
        dependencies = list(settings["dependencies"])
        if self.state != "sdist" and wants_torch():
            # Labels such as +cpu are dropped, since the builds of a release share one interface.
            release = require_torch().version.partition("+")[0]
            # Only the extra names a version. A wheel may be installed anywhere, even from pip's
            # cache, and pip would replace a torch that did not meet the requirement.
            dependencies += ["torch", f"torch=={release}; extra == 'torch'"]
        return {"dependencies": dependencies}

    def dynamic_wheel(self, _settings: Mapping[str, Any]) -> dict[str, bool]:
        return {"dependencies": True}


if __name__ == "__main__":
    print(*require_torch(), sep=";", end="")
