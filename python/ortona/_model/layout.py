"""How a state is shown to a learner: the same for environments, states, policies and datasets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Protocol, Self, TypedDict, get_args

import numpy as np
from numpy.typing import NDArray

from ortona import _core
from ortona._base.arguments import checked_side, one_of, whole
from ortona._errors import InputError
from ortona._model.sources import Padding, padding_for

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
# One vector, or a dict of arrays.
Observed = Any
# The name of each array, where it starts in a row, and its shape.
Parts = Sequence[tuple[str, int, tuple[int, ...]]]

Observation = Literal["flat", "units", "planes", "shortlist", "entities"]

ENTITY_FEATURES: dict[str, list[str]] = _core.entity_features()


class LayoutOptions(TypedDict, total=False):
    """The keywords that say what a learner is shown.

    Attributes:
        observation: "flat" is one vector. "entities" is a dict of tables with all that a player
            may know. "units" is a smaller dict, and "planes" that with images of the table too.
            "shortlist" is one vector of the shortlist's rows alone, and is the default in that
            mode. Otherwise "flat" is.
        shortlist: If set, an action picks among this many whole activations.
        actions: With "entities", whether there is a row of features for each legal action.
        turned: With "entities", whether the table is turned so that the viewer's edge is south.
        complete: Whether "flat" ends with the entities. By default it does unless every game is
            of one scenario.
        pad_to: A scenario, or a list of them. Shapes and action ids are then as in an
            environment of that.
    """

    observation: Observation | None
    shortlist: int | None
    actions: bool
    turned: bool
    complete: bool | None
    pad_to: object


@dataclass(frozen=True, kw_only=True)
class Layout:
    """`LayoutOptions`, checked and with their defaults."""

    observation: Observation | None = None
    shortlist: int | None = None
    actions: bool = False
    turned: bool = False
    complete: bool | None = None
    pad_to: object = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        for key in options:
            one_of("an option", key, [field.name for field in fields(cls)])
        return cls(**options)

    def __post_init__(self) -> None:
        one_of("observation", self.kind, get_args(Observation))
        one_of("complete", self.complete, (True, False, None))
        if self.shortlist is not None:
            whole("shortlist", self.shortlist, 2, 64)
        elif self.kind == "shortlist":
            raise InputError('observation="shortlist" needs that mode, such as shortlist=8')
        for name in ("actions", "turned"):
            one_of(name, getattr(self, name), (True, False))
            if getattr(self, name) and self.kind != "entities":
                raise InputError(f'{name}=True needs observation="entities"')
        if self.actions and self.shortlist:
            raise InputError("a shortlist has its own rows for actions: leave out actions=True")

    @property
    def kind(self) -> Observation:
        return self.observation or ("flat" if self.shortlist is None else "shortlist")

    def padding(self, usual: Padding | None) -> Padding | None:
        return usual if self.pad_to is None else padding_for(self.pad_to)

    def native(self, *, is_varied: bool) -> _core.LayoutOptions:
        is_complete = is_varied if self.complete is None else bool(self.complete)
        return _core.LayoutOptions(
            self.kind not in ("entities", "shortlist"),
            self.kind == "planes",
            self.shortlist or 0,
            self.kind == "entities" or (self.kind == "flat" and is_complete),
            bool(self.actions),
            bool(self.turned),
        )

    def arrange(self, parts: Parts, rows: Floats) -> Observed:
        """Views of one row or of several."""
        if self.kind in ("flat", "shortlist"):
            return rows
        return {
            name: rows[..., at : at + math.prod(shape)].reshape(rows.shape[:-1] + shape)
            for name, at, shape in parts
        }

    def encoder(self, scenario: object) -> "Encoder":
        """For the states of a scenario or a list of them, or else of `pad_to`."""
        return Encoder(self, padding_for(scenario if self.pad_to is None else self.pad_to))


class _State(Protocol):
    _native: _core.State


class Encoder:
    """Shows single states as an environment would."""

    def __init__(self, layout: Layout, padding: Padding) -> None:
        self._layout = layout
        self._native = _core.Encoder(padding.frame, layout.native(is_varied=padding.is_varied))
        self._parts = self._native.parts
        self.num_actions = self._native.num_actions

    def encode(self, state: _State, side: int | None = None) -> tuple[Observed, Flags]:
        """The observation and the mask of `side`, or else of the side to move."""
        viewer = state._native.to_move if side is None else checked_side(side)
        row, mask = self._native.encode(state._native, viewer)
        return self._layout.arrange(self._parts, row), mask

    def action_id(self, state: _State, action: int) -> int:
        """The place in a mask of one of the state's own ids."""
        return self._native.action_id(state._native, action)
