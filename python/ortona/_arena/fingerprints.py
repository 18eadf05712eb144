"""Hashes of what games depend on, to tell whether stored results still hold."""

import functools
import hashlib
import inspect
import json
import secrets
from pathlib import Path

from ortona import _core
from ortona._arena.agents import weights_played_by
from ortona._arena.bots import Bots
from ortona._arena.entrants import Entrant
from ortona._arena.specs import is_neural
from ortona._base.arguments import CONFIGS
from ortona._base.version import __version__

_ENGINE = Path(_core.__file__)
_LOADED_ENGINE_TIME = _ENGINE.stat().st_mtime_ns


def digest(facts: object) -> str:
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=8).hexdigest()


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@functools.cache
def engine_digest() -> str:
    """Of Ortona's own code, since rules and agents can change while the version stays."""
    if _ENGINE.stat().st_mtime_ns != _LOADED_ENGINE_TIME:
        return secrets.token_hex(8)  # The files are no longer the code that is running.
    files = [
        *sorted(_ENGINE.parent.glob("*.so")),
        *sorted(Path(__file__).parents[1].rglob("*.py")),
        *sorted(Path(CONFIGS, "recipes").glob("*.toml")),
    ]
    return digest([__version__, *map(file_digest, files)])


def weights_digest(spec: str) -> str:
    """Empty for an agent with no network."""
    return file_digest(weights_played_by(spec)) if is_neural(spec) else ""


def bot_digest(bot: object) -> str | None:
    """None unless the class has a `cache_key`: a bot may read anything, so only its author can
    say when it plays as before."""
    key = getattr(bot, "cache_key", None)
    file = getattr(inspect.getmodule(bot), "__file__", None)
    return None if key is None else digest([str(key), file and file_digest(Path(file))])


def mind_digest(player: Entrant) -> str | None:
    """Of what decides its play besides its name. None if that is not known."""
    if isinstance(player.source, Bots):
        return bot_digest(player.source.bot)
    is_code = player.named is not None or player.source._runs_code
    return None if is_code else weights_digest(player.name)
