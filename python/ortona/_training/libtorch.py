"""Loading the first network's trainer, which is the one part of the engine that needs torch."""

import importlib

from ortona import _core
from ortona._errors import InputError

_NEEDS = "training needs torch"
_REBUILD = (
    "\n  pip install torch scikit-build-core pybind11 cmake ninja"
    "\n  pip install --no-build-isolation --no-cache-dir --force-reinstall --no-deps PATH/TO/ORTONA"
)


def import_neural() -> None:
    """Makes `ortona._neural` ready to use. libtorch's interface changes with every release."""
    built_with = _core.TORCH_VERSION.partition("+")[0]
    if not built_with:
        raise InputError(f"{_NEEDS}, and this Ortona was built without it. Run:{_REBUILD}")
    fix = f"Run: pip install torch=={built_with}"
    try:
        # First, so that the extension finds the libtorch that Python's torch loaded.
        found = str(importlib.import_module("torch").__version__)
    except (ImportError, OSError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "torch":
            raise InputError(f"{_NEEDS}, which is not installed. {fix}") from None
        raise InputError(
            f"{_NEEDS}, which fails to load: {error}. "
            f"Run: pip install --force-reinstall torch=={built_with}"
        ) from None
    if found.partition("+")[0] != built_with:
        raise InputError(
            f"this Ortona was built with torch {built_with}, not {found}. {fix}\n"
            f"Or, to keep your torch, build Ortona against it:{_REBUILD}"
        )
    try:
        importlib.import_module("ortona._neural")
    except ImportError as error:
        # A mangled name would tell the user nothing, but a missing library would.
        cause = "" if "symbol" in str(error).lower() else f" ({error})"
        raise InputError(
            f"this Ortona was built with another build of torch {built_with} than yours{cause}. "
            f"Build it against yours:{_REBUILD}"
        ) from None
