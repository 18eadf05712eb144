"""One game against an opponent, for Gymnasium, with text for observations and actions."""

import secrets
import string
from typing import Any

import gymnasium

from ortona._base.arguments import one_of
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import State
from ortona.rl._dialogue import Asking
from ortona.rl._games import Opponent, Scenarios
from ortona.rl._options import (
    RENDER_MODES,
    TEST_SEEDS,
    TRAINING_SEEDS,
    Side,
    episode_seed,
    side_asked,
    sides_code,
    state_asked,
)
from ortona.rl._render import Renderer
from ortona.rl._text_episode import Episode, Fixtures

_LONGEST_PROMPT = 1_000_000
_LONGEST_ANSWER = 100_000
_MOST_EMPTY_EPISODES = 100


class AnyText(gymnasium.spaces.Text):
    """It holds text in any script, since names may be. Its samples are ASCII."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: object) -> bool:
        """Whether `x` is text that is short enough."""
        return isinstance(x, str) and len(x) <= self.max_length


class TextEnv(gymnasium.Env[str, Any]):
    """Get one from `text_env`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenarios,
        opponent: Opponent,
        side: Side,
        asking: Asking,
        *,
        strict: bool,
        render_mode: str | None,
    ) -> None:
        one_of("render_mode", render_mode, (*RENDER_MODES, None))
        self._asking = asking
        self._usual_sides = self._sides = sides_code(side)
        self._fixtures = Fixtures(scenario, opponent)
        self._strict = strict
        self._seeds: range | None = None  # Those of later episodes, once it has been given one.
        self._episode: Episode | None = None
        self.observation_space = AnyText(_LONGEST_PROMPT)
        self.action_space = AnyText(_LONGEST_ANSWER)
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """The option "state" starts this episode from a copy of that `State`, of any game.

        The option "side" holds until a reset gives another, or a seed.
        """
        start, side = _asked(options or {})
        if seed is not None:
            seed = episode_seed(seed)
            self._seeds = TEST_SEEDS if seed in TEST_SEEDS else TRAINING_SEEDS
            self._sides = self._usual_sides
        self._sides = self._sides if side is None else side
        super().reset(seed=seed)
        self._episode = None
        for attempt in range(_MOST_EMPTY_EPISODES):
            own = self._later_seed() if seed is None or attempt else seed
            episode = Episode(self._fixtures, self._asking, own, self._sides, start)
            if episode.question is not None:
                self._episode = episode
                return self._observed(episode)
        raise InputError("these games end before the learner has a choice to make")

    def step(self, action: Any) -> tuple[str, float, bool, bool, dict[str, Any]]:  # noqa: ANN401
        """Plays an answer: a number in the list, an entry's text, or the name of an action."""
        episode, reward = self._current(), 0
        if episode.question is not None:
            try:
                first = episode.dialogue.take(episode.question, action)
            except IllegalActionError as error:
                if self._strict:
                    raise
                episode.question, episode.refusal = None, str(error)
            else:
                self._episode = None  # In case the opponent raises an error.
                episode.play(first)
                self._episode = episode
            reward = episode.outcome
        observation, info = self._observed(episode)
        return observation, float(reward), episode.question is None, False, info

    def game_state(self) -> State:
        """A copy of the game as it stands."""
        return self._current().state.copy()

    def render(self) -> Any:  # noqa: ANN401
        """Text or an RGB array, as `render_mode` says."""
        return self._renderer(self._current().state)

    def _current(self) -> Episode:
        if self._episode is None:
            raise InputError("call reset first, and again after a step that was cut short")
        return self._episode

    def _later_seed(self) -> int:
        if self._seeds is None:
            return secrets.choice(TRAINING_SEEDS)
        return int(self.np_random.integers(self._seeds.start, self._seeds[-1]))

    @staticmethod
    def _observed(episode: Episode) -> tuple[str, dict[str, Any]]:
        question = episode.question
        info = {
            "options": tuple(entry.text for entry in question.entries) if question else (),
            "side": episode.side,
            "outcome": episode.outcome,
            "illegal_action": episode.refusal is not None,
            "error": episode.refusal or "",
            **episode.drawn,
        }
        if question:
            return question.prompt, info
        ending = f"\n\nYou have forfeited: {episode.refusal}." if episode.refusal else ""
        return episode.state.describe(episode.side) + ending, info


def _asked(options: dict[str, Any]) -> tuple[State | None, int | None]:
    """The state and the side. Names that mean nothing here are ignored, as a wrapper's."""
    if "ask" in options:
        raise InputError("ask is fixed when an environment is made: make another to change it")
    start, side = state_asked(options), side_asked(options)
    if not isinstance(start, State | None):
        raise InputError(f"an episode starts from a State, not from {start!r}")
    if start is not None and start.is_over:
        raise InputError("an episode cannot start from a game that is over")
    return start, None if side is None else sides_code(side)
