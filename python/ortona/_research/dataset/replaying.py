"""Playing a recorded game again, and making sure that it is the game that was played."""

from collections.abc import Iterator
from dataclasses import dataclass

from ortona._base.scene import SIDES, Scene
from ortona._errors import InputError
from ortona._model.game import State
from ortona._research.replay import Replay

# What the replays of every release say of a moment. Prices are left out, since they decide nothing.
_OF_THE_GAME = ("turn", "bag", "outcome")
_OF_A_UNIT = (
    *("figures", "weapons", "pins", "order", "places", "facing"),
    *("immobilised", "aboard", "exited", "aim"),
)


@dataclass(frozen=True)
class Decision:
    state: State
    action: int  # The state's own id.
    by_hand: bool  # A person made it in the browser, and no standing answer did.


class Rerun:
    """Iterate over it once. It then holds the `last` state, and a count of `corrections`."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._states = replay.states()
        with replay._checking():
            self.last = next(self._states)
        self.corrections = 0

    def __iter__(self) -> Iterator[Decision]:
        """The steps at which there was a choice. A correction made by hand is not one."""
        data = self._replay._data
        with self._replay._checking():
            recorded = Scene(data["facts"], data["scene"])
            self._compare(recorded, 0)
            for number, (step, after) in enumerate(
                zip(data["steps"], self._states, strict=True), 1
            ):
                before, self.last = self.last, after
                recorded = recorded.changed(step["scene"])
                self._compare(recorded, number)
                if "state" in step:
                    self.corrections += 1
                elif step["side"] != SIDES[before.to_move]:
                    raise self._differs(number, "the other side makes it")
                elif len(before.legal_actions()) > 1:
                    action = before._action_id(step["action"])
                    yield Decision(before, action, bool(step.get("by_hand")))

    def _compare(self, recorded: Scene, number: int) -> None:
        then, now = recorded.now, self.last._native.scene()
        for key in _OF_THE_GAME:
            if then[key] != now[key]:
                raise self._differs(number, f"it gives another {key}")
        for was, unit in zip(then["units"], now["units"], strict=True):
            for key in _OF_A_UNIT:
                if was[key] != unit[key]:
                    raise self._differs(number, f"{unit['id']} differs in {key}")

    def _differs(self, number: int, how: str) -> InputError:
        what = f"decision {number} does not play" if number else "the game does not begin"
        return InputError(f"{self._replay._source}: {what} as recorded: by today's rules, {how}")
