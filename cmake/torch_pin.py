"""Makes a wheel require the torch that it is built with. pyproject.toml names this module.

The environment variable ORTONA_NEURAL=OFF leaves torch out, here and in CMakeLists.txt.
"""

import importlib.metadata
import os
from collections.abc import Mapping
from typing import Any

from packaging.version import Version

_WITHOUT = "To build without torch, set the environment variable ORTONA_NEURAL=OFF."


def wants_torch() -> bool:
    value = os.environ.get("ORTONA_NEURAL") or "ON"
    if value.upper() not in ("ON", "OFF"):
        raise SystemExit(f"ORTONA_NEURAL is ON or OFF, not {value!r}.")
    return value.upper() == "ON"


def installed_torch(oldest: str) -> str:
    """Its version, less any label such as +cpu: those builds share one interface."""
    fix = f"Run: pip install 'torch>={oldest}'\n{_WITHOUT}"
    try:
        version = Version(importlib.metadata.version("torch"))
    except importlib.metadata.PackageNotFoundError:
        raise SystemExit(f"Ortona builds against torch, which is not installed. {fix}") from None
    if version.release < Version(oldest).release:
        raise SystemExit(f"Ortona needs torch {oldest} or later, not {version}. {fix}")
    return version.public


class Provider:
    """The hooks that scikit-build-core calls."""

    state = "wheel"

    def build_state(self, state: str) -> None:
        self.state = state

    def get_requires_for_dynamic_metadata(self, settings: Mapping[str, Any]) -> list[str]:
        return [f"torch>={settings['oldest-torch']}"] if wants_torch() else []

    def dynamic_metadata(
        self, settings: Mapping[str, Any], _project: Mapping[str, Any]
    ) -> dict[str, list[str]]:
        dependencies = list(settings["dependencies"])
        if self.state != "sdist" and wants_torch():
            dependencies.append(f"torch=={installed_torch(settings['oldest-torch'])}")
        return {"dependencies": dependencies}

    def dynamic_wheel(self, _settings: Mapping[str, Any]) -> dict[str, bool]:
        return {"dependencies": True}
