"""The options that every environment takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ortona import _core
from ortona._base.arguments import checked_seed, one_of, whole
from ortona._errors import InputError
from ortona._model.layout import Layout, LayoutOptions

Side = int | Literal["blue", "red", "either"]

TRAINING_SEEDS = range(2**62)
TEST_SEEDS = range(2**62, 2**63)

RENDER_MODES = ["ansi", "rgb_array"]

EVENTS: tuple[str, ...] = (*_core.TALLIES, *_core.EVENT_KINDS)

_ARGUMENTS = ("scenario", "opponent", "num_envs", "threads", "autoreset_mode", "copy", "batch_size")
_QUICKEST_TURNOVER = 4


class Options(LayoutOptions, total=False):
    """The keywords that every environment takes, besides `ortona.LayoutOptions`.

    Attributes:
        reward: "outcome" is 1, 0 or -1 at the end. "shaped" adds the change in a potential.
        events: Whether `info["events"]` counts what has happened in each step. `EVENTS` names
            its columns.
        strict: Whether an illegal action raises `IllegalActionError`, rather than forfeits.
        pool_size: For "generated", how many boards are in use at one time.
        pool_turnover: For "generated", after how many episodes of the whole batch one of them
            is replaced. By default 4, or `num_envs / pool_size` if that is more.
        render_mode: "ansi" or "rgb_array".
    """

    reward: Literal["outcome", "shaped"]
    events: bool
    strict: bool
    pool_size: int
    pool_turnover: int | None
    render_mode: str | None


@dataclass(frozen=True, kw_only=True)
class Settings(Layout):
    """`Options`, checked and with their defaults."""

    reward: str = "outcome"
    events: bool = False
    strict: bool = False
    pool_size: int = 16
    pool_turnover: int | None = None
    render_mode: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("reward", self.reward, ("outcome", "shaped"))
        one_of("events", self.events, (True, False))
        one_of("render_mode", self.render_mode, (*RENDER_MODES, None))
        whole("pool_size", self.pool_size, 1, 4096)
        if self.pool_turnover is not None:
            whole("pool_turnover", self.pool_turnover, 1, 10**9)

    def turnover_for(self, games: int) -> int:
        """By default a pool lasts for an episode of every game, which bounds the boards in play."""
        return self.pool_turnover or max(_QUICKEST_TURNOVER, games // self.pool_size)


def sides_code(side: Side) -> int:
    """As the engine numbers them."""
    names = ("blue", "red", "either")
    one_of("side", side, (0, 1, *names))
    return names.index(side) if isinstance(side, str) else int(side)


def check_not_fixed(name: object) -> None:
    if name in _ARGUMENTS or name in Options.__annotations__:
        raise InputError(f"{name} is fixed when an environment is made: make another to change it")


def side_asked(options: Mapping[str, Any] | None) -> Any:  # noqa: ANN401
    """The "side" among a reset's options, or None. Names that mean nothing here are ignored."""
    for name in options or ():
        check_not_fixed(name)
        if name == "seed":
            raise InputError("a seed is not one of reset's options: call reset(seed=...)")
        if name == "reset_mask":
            raise InputError("reset_mask is an option of vector_env alone")
    return options.get("side") if options else None


def state_asked(options: Mapping[str, Any] | None) -> Any:  # noqa: ANN401
    return options.get("state") if options else None


def episode_seed(seed: int) -> int:
    """Some libraries draw 64 bits. A seed beyond the test seeds stands for a training seed."""
    seed = checked_seed(seed)
    return seed if seed < TEST_SEEDS.stop else seed % TRAINING_SEEDS.stop


def seeds_from(first: int, count: int) -> list[int]:
    """Counts up from `first`, and wraps round so as to stay among training or test seeds."""
    first = episode_seed(first)
    seeds = TEST_SEEDS if first in TEST_SEEDS else TRAINING_SEEDS
    return [seeds[(first + index) % len(seeds)] for index in range(count)]
