"""An agent's name and options, as in "zero:weights=best.safetensors,sims=64"."""

import re
from collections.abc import Mapping
from pathlib import Path

_NEURAL_AGENTS = ("policy", "zero", "easy", "normal", "hard", "best")
_V1 = re.compile(r"(?<=[:,])\s*(edition\s*=\s*)?v1\s*(?=,|$)", re.IGNORECASE)


def is_neural(spec: str) -> bool:
    return spec.partition(":")[0].strip().lower() in _NEURAL_AGENTS


def is_v1(spec: str) -> bool:
    return _V1.search(spec) is not None


def is_second(notes: Mapping[str, str]) -> bool:
    """Whether weights or a checkpoint with this metadata are of the second network."""
    return "rounds_of_hearing" in notes


def option_of(spec: str, key: str) -> str | None:
    named = _pattern(key).search(spec)
    return named[1].replace('"', "").strip() if named else None


def with_option(spec: str, key: str, value: object) -> str:
    option = f'{key}="{value}"'
    if _pattern(key).search(spec):
        return _pattern(key).sub(lambda _: option, spec)
    return f"{spec},{option}" if spec.partition(":")[2].strip() else f"{spec.rstrip(': ')}:{option}"


def without_option(spec: str, key: str) -> str:
    return _pattern(key).sub("", spec)


def weights_of(spec: str) -> Path | None:
    """The file that it names, if it does."""
    named = option_of(spec, "weights")
    return None if named is None else Path(named)


def with_weights(spec: str, file: Path) -> str:
    return with_option(_V1.sub("", spec), "weights", file)


def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf'(?<=[:,])\s*{key}\s*=((?:"[^"]*"|[^,])*)', re.IGNORECASE)
