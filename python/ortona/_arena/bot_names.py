"""Finding the player or the model that "module:name" or "file.py:name" names."""

import hashlib
import importlib
import re
import sys
from pathlib import Path
from types import ModuleType

from ortona import _core
from ortona._errors import InputError

_NAME = re.compile(r"(.+\.py|\w+(\.\w+)*):[^\W\d]\w*|[^:]+\.py")


def is_class_name(spec: str) -> bool:
    """False for a built-in agent and its options."""
    return bool(_NAME.fullmatch(spec)) and spec.partition(":")[0].lower() not in _core.AGENTS


class Named:
    """Something in a user's code. It pickles as its name, so another process loads the file too."""

    def __init__(self, spec: str) -> None:
        home, _, name = spec.rpartition(":")
        if not home:
            raise InputError(f"name the bot's class too, as in {spec}:MyBot")
        path = Path(home).expanduser().resolve() if home.endswith(".py") else None
        self.found = getattr(_import(home) if path is None else _run(path, home), name, None)
        if not (callable(self.found) or hasattr(self.found, "act")):
            raise InputError(f"{home} has no class {name} with an act method, nor such a policy")
        self._spec = f"{path or home}:{name}"

    def __reduce__(self) -> tuple[object, ...]:
        return Named, (self._spec,)


def _import(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise InputError(f"{name} is neither an agent nor a Python module") from None


def _run(path: Path, given: str) -> ModuleType:
    """Runs each version of a file once. Like a script, it can import the files beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{given}: cannot read it: {error.strerror}") from None
    name = f"ortona_bot_{hashlib.blake2b(bytes(path) + source, digest_size=8).hexdigest()}"
    if name in sys.modules:
        return sys.modules[name]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    sys.modules[name] = module = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module
