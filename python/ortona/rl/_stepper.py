"""A step of a batch, or of a part of one, with its results as Gymnasium wants them."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from ortona._model.layout import Flags, Floats, Observed
from ortona.rl._buffers import Recycler
from ortona.rl._episodes import EpisodeTotals
from ortona.rl._games import Games

Info = dict[str, Any]
Result = tuple[Observed, Floats, Flags, Flags, Info]


class Stepper:
    def __init__(
        self, games: Games, totals: EpisodeTotals, mode: AutoresetMode, *, copies: bool
    ) -> None:
        self.games = games
        self.copies = copies
        self._totals = totals  # Blue's, in self-play.
        self._mode = mode
        self._recycler = Recycler()
        self._all = np.ones(games.size, np.bool_)
        self._movers, self._acted = games.viewers.copy(), ~games.over  # In the step under way.

    def part(self, which: slice) -> "Stepper":
        games, totals = self.games.part(which), self._totals.part(which)
        return Stepper(games, totals, self._mode, copies=self.copies)

    def after_reset(self, which: Flags) -> Result:
        self._totals.take(which)
        games = self.games
        games.copies = None
        rewards, over, truncated, info = self._report(
            np.zeros(games.size, np.float32), games.viewers
        )
        observations, position = self._shown()
        return observations, rewards, over, truncated, _with_masks(info | position, which)

    def step(self, actions: ArrayLike) -> Result:
        self._begin()
        return self._end(self.games.step(actions, restarts=self._mode is AutoresetMode.NEXT_STEP))

    def send(self, actions: ArrayLike) -> None:
        self._begin()
        self.games.send(actions)

    def receive(self) -> Result:
        return self._end(self.games.receive())

    def _begin(self) -> None:
        games = self.games
        self._movers, self._acted = games.viewers.copy(), ~games.over
        # The engine copies each row while that is in the cache, if every game is to be stepped.
        if self.copies and self._mode is not AutoresetMode.DISABLED:
            rows = self._recycler.empty_like(games.rows)
            games.copies = rows, np.empty(games.masks.shape, np.bool_)

    def _end(self, blue: Floats) -> Result:
        games = self.games
        rewards, over, truncated, result = self._report(blue, self._movers)
        ends: Info = {}
        if games.is_self_play:
            self._totals.add(blue, self._acted)
            if np.count_nonzero(ended := over & self._acted):
                ends = {"episode": self._totals.take(ended), "_episode": ended}
        if self._mode is AutoresetMode.SAME_STEP and over.any():
            ends |= self._final(result, over)
            games.reset(over)
        observations, position = self._shown()
        return (
            observations,
            rewards,
            over,
            truncated,
            _with_masks(result | position, self._all) | ends,
        )

    def _report(self, blue: Floats, movers: NDArray[np.int8]) -> tuple[Floats, Flags, Flags, Info]:
        rewards, over, truncated, both, outcomes, forfeited = self.games.report(blue, movers)
        info = {"rewards": both, "outcome": outcomes, "illegal_action": forfeited}
        return rewards, over, truncated, info | self.games.details(movers)

    def _final(self, result: Info, over: Flags) -> Info:
        """The last observation and info of each game that is over. The other rows are empty."""
        games = self.games
        observations = np.full(games.size, None, object)
        for index in np.flatnonzero(over):
            observations[index] = games.arrange(games.rows[index].copy())
        info = {key: rows.copy() for key, rows in (result | self._position(games.masks)).items()}
        for rows in info.values():
            rows[~over] = 0
        final = {"final_obs": observations, "final_info": _with_masks(info, over)}
        return _with_masks(final, over)

    def _shown(self) -> tuple[Observed, Info]:
        games = self.games
        copies, games.copies = games.copies, None
        if copies is None and self.copies:
            copies = games.rows.copy(), games.masks.copy()
        rows, masks = copies or (games.rows, games.masks)
        return games.arrange(rows), self._position(masks)

    def _position(self, masks: Flags) -> Info:
        whose = "to_move" if self.games.is_self_play else "side"
        return {"action_mask": masks.view(np.int8), whose: self.games.viewers.copy()}


def _with_masks(info: Info, which: Flags) -> Info:
    """Gymnasium marks the games that each key holds for, under that key with an underscore."""
    return info | {"_" + key: which.copy() for key in info}
