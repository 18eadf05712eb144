"""The options that every environment takes."""

from dataclasses import dataclass, fields
from typing import Literal, Self, TypedDict

from ortona._arguments import one_of, whole
from ortona._errors import InputError

Observation = Literal["flat", "units", "planes", "shortlist"]
Side = int | Literal["blue", "red", "either"]

TRAINING_SEEDS = range(2**62)
TEST_SEEDS = range(2**62, 2**63)
RENDER_MODES = ["ansi", "rgb_array"]


class Options(TypedDict, total=False):
    """The keywords that every environment takes.

    Attributes:
        observation: "flat" is one vector, "units" a dict of arrays with a row for each thing,
            and "planes" that dict with images of the table too. "shortlist" is one vector of
            the shortlist's rows alone, and is the default in that mode. Otherwise "flat" is.
        reward: "outcome" is 1, 0 or -1 at the end. "shaped" adds the change in a potential.
        shortlist: If set, an action picks among this many whole activations.
        strict: Whether an illegal action raises `IllegalActionError`, rather than forfeits.
        pool_size: For "generated", how many boards are in use at one time.
        pool_turnover: For "generated", after how many episodes one of them is replaced.
        render_mode: "ansi" or "rgb_array".
    """

    observation: Observation | None
    reward: Literal["outcome", "shaped"]
    shortlist: int | None
    strict: bool
    pool_size: int
    pool_turnover: int
    render_mode: str | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`Options`, checked and with their defaults."""

    observation: Observation | None = None
    reward: str = "outcome"
    shortlist: int | None = None
    strict: bool = False
    pool_size: int = 16
    pool_turnover: int = 4
    render_mode: str | None = None

    @classmethod
    def of(cls, options: Options) -> Self:
        for key in options:
            one_of("an option", key, [field.name for field in fields(cls)])
        return cls(**options)

    def __post_init__(self) -> None:
        one_of("observation", self.layout, ("flat", "units", "planes", "shortlist"))
        one_of("reward", self.reward, ("outcome", "shaped"))
        one_of("render_mode", self.render_mode, (*RENDER_MODES, None))
        whole("pool_size", self.pool_size, 1, 4096)
        whole("pool_turnover", self.pool_turnover, 1, 10**9)
        if self.shortlist is not None:
            whole("shortlist", self.shortlist, 2, 64)
        elif self.layout == "shortlist":
            raise InputError('observation="shortlist" needs that mode, such as shortlist=8')

    @property
    def layout(self) -> Observation:
        return self.observation or ("flat" if self.shortlist is None else "shortlist")


def sides_code(side: Side) -> int:
    """As the engine numbers them."""
    names = ("blue", "red", "either")
    one_of("side", side, (0, 1, *names))
    return names.index(side) if isinstance(side, str) else int(side)
