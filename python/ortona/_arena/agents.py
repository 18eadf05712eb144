"""The built-in agents, and agents made of a user's policy or model."""

from __future__ import annotations

import functools
import reprlib
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ortona import _core
from ortona._arena.bot_names import Named
from ortona._arena.evaluators import values_of
from ortona._arena.policies import Caller, Policy, is_policy, name_of
from ortona._arena.specs import is_neural, is_v1, option_of, weights_of, without_option
from ortona._base.arguments import CONFIGS, checked_seed
from ortona._errors import InputError
from ortona._model.game import State
from ortona._model.layout import Floats, Layout, LayoutOptions

if TYPE_CHECKING:
    from collections.abc import Callable

    from ortona._model.sources import Padding

    Evaluator = Callable[[Floats], Any]

DEFAULT_WEIGHTS = str(Path(CONFIGS, "weights", "default.safetensors"))

_FIRST_WEIGHTS = Path(CONFIGS, "weights", "first.safetensors")


def weights_played_by(spec: str) -> Path:
    """For an agent that has a network."""
    return weights_of(spec) or (_FIRST_WEIGHTS if is_v1(spec) else Path(DEFAULT_WEIGHTS))


class Agent:
    """A player. It is never given the dice. Get one from `agent`.

    A copy or a pickle of it goes on exactly as it would, even part-way through an activation.
    """

    def __init__(
        self,
        spec: str | Policy,
        seed: int,
        evaluator: Evaluator | None = None,
        model: object = None,
        layout: Layout | None = None,
    ) -> None:
        self._spec, self._evaluator, self._model, self._layout = spec, evaluator, model, layout
        if isinstance(spec, str):
            self._name = spec if model is None else f"{spec} with {name_of(model)}"
            self._maker = self._built_in(spec)
        elif not is_policy(spec):
            raise InputError(
                f'expected the name of an agent, such as "tactician", or a policy, not {spec!r}'
            )
        elif evaluator is not None or model is not None:
            raise InputError('a policy does not search: give a model to an agent such as "zero"')
        else:
            self._name = name_of(spec)
            self._maker = self._maker_for(None)
        self._native = _core.Agent(self._maker, checked_seed(seed))

    def act(self, state: State) -> int:
        """Chooses one of the state's legal actions, and leaves the state as it is."""
        if not isinstance(state, State):
            raise InputError(f"an agent acts on a State, not on {reprlib.repr(state)}")
        return self._native.act(state._native)

    @property
    def _is_policy(self) -> bool:
        return not isinstance(self._spec, str)

    @property
    def _runs_code(self) -> bool:
        """Whether more than its name and weights decides how it plays."""
        if not isinstance(self._spec, str):
            return True
        return any(it is not None for it in (self._evaluator, self._model)) or bool(
            option_of(self._spec, "model")
        )

    def _maker_for(self, usual: Padding | None) -> _core.AgentMaker:
        """For games that an environment would pad in that way."""
        if isinstance(self._spec, str):
            return self._maker
        layout = self._layout or Layout()
        frame, is_varied = layout.padding(usual) or (None, False)
        play = functools.partial(Caller(self._spec).play, layout)
        return _core.policy_agent(play, layout.native(is_varied=is_varied), frame)

    def _built_in(self, spec: str) -> _core.AgentMaker:
        if self._layout is not None:
            raise InputError(f"only a policy takes the options of a layout, and {spec} is not one")
        if self._evaluator is not None:
            if not callable(self._evaluator):
                raise InputError(f"an evaluator is a function, not {self._evaluator!r}")
            if self._model is not None:
                raise InputError("give an evaluator or a model, but not both")
            return _core.AgentMaker.search_with(spec, functools.partial(values_of, self._evaluator))
        if self._model is None and option_of(spec, "model") is None:
            return _core.AgentMaker(spec, DEFAULT_WEIGHTS)
        return self._with_model(spec)

    def _with_model(self, spec: str) -> _core.AgentMaker:
        if not is_neural(spec):
            raise InputError(f"a model is for an agent such as zero or policy, not for {spec}")
        from ortona._arena import models

        named = option_of(spec, "model")
        if named is not None and self._model is not None:
            raise InputError(f"{spec} names a model already")
        model = models.checked_model(self._model if named is None else Named(named).found)
        rest = without_option(without_option(spec, "model"), "weights")
        if weights := weights_of(spec):
            model = models.with_arrays(model, _core.read_model(str(weights)), str(weights))
        if named is None:  # A copy then needs no file.
            self._spec, self._model = rest if weights else spec, model
        return _core.model_agent(rest, functools.partial(models.answer, model))

    def __reduce__(self) -> tuple[object, ...]:
        arguments = self._spec, 0, self._evaluator, self._model, self._layout
        return Agent, arguments, self._native.save()

    def __setstate__(self, memory: list[int]) -> None:
        self._native.restore(memory)

    def __repr__(self) -> str:
        return f"<Agent {self._name}>"


def agent(
    spec: str | Policy,
    *,
    seed: int = 0,
    evaluator: Evaluator | None = None,
    model: object = None,
    **layout: Unpack[LayoutOptions],
) -> Agent:
    """Makes an agent: random, greedy, tactician, shortlist, mcts, policy, zero, or your own policy.

    easy, normal, hard and best are levels of difficulty.

    Args:
        spec: Its name. Options follow a colon, as in "mcts:sims=400" or
            "zero:weights=best.safetensors,sims=64". Or else a policy: a function or PyTorch module
            from a batch of observations and their masks to an action, or to logits, for each.
        seed: Decides its own randomness.
        evaluator: For mcts, in place of playouts: a function or PyTorch module from a batch of
            flat observations to a value for each, from -1 to 1 for the side to move.
        model: For zero, policy and the levels, in place of Ortona's network: a PyTorch module
            from a dict of entities and candidates to logits and values. With the option
            `weights`, a copy of it plays with those.
        **layout: For a policy, what it is shown. See `LayoutOptions`.
    """
    return Agent(spec, seed, evaluator, model, Layout.of(layout) if layout else None)
