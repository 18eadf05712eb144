"""Loading the half of the engine that needs torch."""

import importlib

from ortona import _core
from ortona._errors import InputError

_NEEDS = "policy, zero and training need"
_REBUILD = "pip install --no-build-isolation --force-reinstall --no-deps PATH/TO/ORTONA"


def import_neural() -> None:
    """Makes `ortona._neural` ready to use. libtorch's interface changes with every release."""
    built_with = _core.TORCH_VERSION.partition("+")[0]
    if not built_with:
        raise InputError(
            f"{_NEEDS} torch, and this Ortona was built without it. "
            f"Install torch, and then run: {_REBUILD}"
        )
    fix = f"Run: pip install torch=={built_with}"
    try:
        # First, so that the extension finds the libtorch that Python's torch loaded.
        found = str(importlib.import_module("torch").__version__)
    except ImportError as error:
        raise InputError(f"{_NEEDS} torch: {error}. {fix}") from None
    fix += f"\nOr, to keep your torch, build Ortona against it: {_REBUILD}"
    if found.partition("+")[0] != built_with:
        raise InputError(f"this Ortona was built with torch {built_with}, not {found}. {fix}")
    try:
        importlib.import_module("ortona._neural")
    except ImportError as error:
        raise InputError(
            f"this Ortona was built with another build of torch {built_with} than yours. "
            f"Build it against yours: {_REBUILD}"
        ) from error
