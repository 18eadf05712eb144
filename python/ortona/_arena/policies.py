"""Calling a user's policy, which may be a PyTorch module."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ortona._arena.evaluators import as_array, evaluating, is_module
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import State
from ortona._model.layout import Flags, Floats, Layout, Observed, Parts

# From a batch of observations and their masks to an action, or to logits, for each.
Policy = Callable[..., Any]
Wholes = NDArray[np.int64]

_WHOLE = np.dtype(np.int64)


def is_policy(player: object) -> bool:
    return callable(player) and not isinstance(player, type) and not is_bot(player)


def is_bot(player: object) -> bool:
    return callable(getattr(player, "act", None))


def name_of(code: object) -> str:
    return getattr(code, "__name__", type(code).__name__)


def as_actions(actions: ArrayLike, count: int) -> Wholes:
    array = actions if type(actions) is np.ndarray else as_array(actions)
    if array.size != count or array.dtype.kind not in "iu":
        raise InputError(
            f"expected {count} whole-number action{'s' * (count != 1)}, "
            f"not {array.dtype} of shape {array.shape}"
        )
    return array if array.ndim == 1 and array.dtype == _WHOLE else array.astype(_WHOLE).ravel()


def are_illegal(actions: Wholes, masks: Flags, rows: NDArray[np.intp]) -> Flags:
    """For each action, which is for that one of the masks' `rows`."""
    within = actions.clip(0, masks.shape[1] - 1)
    wrong: Flags = (actions != within) | ~masks[rows, within]
    return wrong


class Caller:
    """Gives a policy the arguments that it takes, and makes actions of its answer."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.name = name_of(policy)
        try:
            signature = inspect.signature(policy.forward if is_module(policy) else policy)
        except ValueError:  # It is compiled.
            self._takes_games, self._takes_masks = False, True
            return
        self._takes_games = "games" in signature.parameters
        keywords = {"games": None} if self._takes_games else {}
        counts = [count for count in (2, 1) if _can_take(signature, count, keywords)]
        if not counts:
            raise InputError(
                f"a policy takes (observations, masks), and may take games too; {self.name} takes "
                f"{signature}"
            )
        self._takes_masks = counts[0] == 2

    def __call__(self, observations: Observed, masks: Flags, games: Wholes) -> Wholes:
        given: list[Any] = [observations, masks, games]
        if is_module(self.policy):
            from ortona._arena.tensors import tensors

            others = tensors({"action_mask": masks, "game_links": games}, self.policy)
            given = [tensors(observations, self.policy), *others.values()]
        with evaluating(self.policy):
            keywords = {"games": given[2]} if self._takes_games else {}
            try:
                answer = self.policy(*given[: 1 + self._takes_masks], **keywords)
            except AttributeError as error:
                if error.obj is given[0] and hasattr(State, error.name or ""):
                    error.add_note("A policy is given arrays. For a State, write a bot: see Bot.")
                raise
        if isinstance(answer, tuple) and answer and getattr(answer[0], "ndim", 0) > 0:
            answer = answer[0]  # The rest are values, or the like.
        array = as_array(answer)
        if array.dtype.kind != "f" or array.shape != masks.shape:
            return as_actions(array, len(masks))
        if np.isnan(array[masks]).any():
            raise InputError(f"{self.name} gave NaN for a legal action")
        lowest = np.finfo(array.dtype).min
        best: Wholes = np.where(masks, np.maximum(array, lowest), -np.inf).argmax(axis=1)
        return best

    def play(
        self, layout: Layout, parts: Parts, rows: Floats, masks: Flags, games: Wholes
    ) -> Wholes:
        """As the engine calls it, which takes only legal actions."""
        actions = self(layout.arrange(parts, rows), masks.copy(), games)
        wrong = actions[are_illegal(actions, masks, np.arange(len(masks)))]
        if len(wrong) > 0:
            raise IllegalActionError(f"{self.name} chose action {wrong[0]}, which its mask forbids")
        return actions


def _can_take(signature: inspect.Signature, count: int, keywords: dict[str, None]) -> bool:
    try:
        signature.bind(*range(count), **keywords)
    except TypeError:
        return False
    return True
