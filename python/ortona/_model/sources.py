"""Where an environment's games come from, and the sizes that they are padded to."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ortona import _core
from ortona._base.arguments import CONFIGS, to_json, weighted


class Padding(NamedTuple):
    frame: _core.Frame
    is_varied: bool  # It serves more than one table.


def generator_of(scenario: object) -> str | None:
    """For "generated", with or without changes, the document that each new game extends."""
    if _loaded(scenario) is not None:
        return None
    document = to_json(scenario if isinstance(scenario, Mapping) else {"extend": scenario})
    return document if _core.is_generated(document) else None


def source_for(scenario: Any) -> _core.GameSource:  # noqa: ANN401
    """For a `Game`, what `load` takes, a generator, or a function from a seed to one of those."""
    if callable(scenario):
        return _core.GameSource.function(functools.partial(_game_from, scenario))
    if generator := generator_of(scenario):
        return _core.GameSource.generated(CONFIGS, generator)
    return _core.GameSource.always(_game_of(scenario))


def padding_of(sources: Sequence[_core.GameSource]) -> Padding:
    frame = functools.reduce(_core.Frame.joined, (source.frame() for source in sources))
    return Padding(frame, len(sources) > 1 or not sources[0].is_one)


def padding_for(scenarios: object) -> Padding:
    """That of an environment of one scenario, or of a list of them."""
    if isinstance(scenarios, str) and scenarios.isidentifier():
        return _padding_of_shipped(scenarios)
    return padding_of(list(map(source_for, weighted("scenario", scenarios)[0])))


@functools.cache
def _padding_of_shipped(name: str) -> Padding:
    return padding_of([source_for(name)])


def _loaded(scenario: object) -> _core.Game | None:
    native = getattr(scenario, "_native", None)
    return native if isinstance(native, _core.Game) else None


def _game_of(scenario: object) -> _core.Game:
    return _loaded(scenario) or _core.load_game(CONFIGS, to_json(scenario))


def _game_from(function: Any, seed: int) -> _core.Game:  # noqa: ANN401
    scenario = function(seed)
    if generator := generator_of(scenario):
        return _core.GameSource.generated(CONFIGS, generator).game_of_pair(seed, 0)
    return _game_of(scenario)
