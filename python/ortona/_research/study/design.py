"""What a study file asks for."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ortona import _core
from ortona._arena.entrants import Entrant, entrant
from ortona._arena.luck import LEAST_STEADY_GAMES
from ortona._arena.specs import is_neural
from ortona._base.arguments import CONFIGS, Part, checked_seed, to_json, whole
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._research.study.players import Player, located

_MOST_GAMES = 100_000
# Stands for the study's agents where variables choose both sides, so that none of those plays.
VARIED = Player("the varied agents", "")

_Locate = Callable[[str, str | None], Player]


@dataclass(frozen=True, kw_only=True)
class Arm:
    """One point of the grid."""

    name: str
    levels: tuple[int, ...]
    source: _core.GameSource
    is_generated: bool
    agents: tuple[Player | None, ...]  # Blue's and red's, in place of the study's.
    seed: int

    def game(self, pair: int, seed: int | None = None) -> Game:
        return Game(self.source.game_of_pair(self.seed if seed is None else seed, pair))

    def players(self, agent: Player) -> tuple[Player, Player]:
        return self.agents[0] or agent, self.agents[1] or agent


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    description: str
    pairs: int  # Of games, in each arm and for each agent.
    seed: int
    players: list[Player]
    watched: list[str]
    adapt: int
    steady: bool  # Whether luck is taken out of the scores.
    variables: dict[str, list[str]]  # With the labels of their values.
    arms: list[Arm]

    @property
    def agents(self) -> list[str]:
        return [it.name for it in self.players]

    def labels(self, arm: Arm) -> dict[str, str]:
        return _labels(self.variables, arm.levels)

    def contrasts(self, variable: str, level: int) -> list[tuple[int, int]]:
        """Each arm that has this value, after the baseline that is otherwise the same."""
        at = list(self.variables).index(variable)
        numbers = {arm.levels: number for number, arm in enumerate(self.arms)}
        return [
            (numbers[*levels[:at], 0, *levels[at + 1 :]], number)
            for levels, number in numbers.items()
            if levels[at] == level
        ]


def read_design(
    study: Part,
    games: int | None,
    seed: int | None,
    *,
    allow_code: bool,
    steady: bool,
    given: Mapping[str, Entrant],
) -> Design:
    locate = functools.partial(located, allow_code=allow_code, given=given)
    read = _core.read_study(CONFIGS, to_json(study), functools.partial(_fault_of, locate))
    games = read["games"] if games is None else whole("games", games, 4, _MOST_GAMES)
    whole("games", games, LEAST_STEADY_GAMES if steady else 0, _MOST_GAMES)
    seed = read["seed"] if seed is None else checked_seed(seed)
    arms = [_arm(cell, read["variables"], seed, locate) for cell in read["cells"]]
    players = [VARIED] if all(arms[0].agents) else [locate(*it) for it in read["agents"]]
    playing = [it.spec for arm in arms for agent in players for it in arm.players(agent)]
    if read["adapt"] and not any(map(is_neural, playing)):
        raise InputError("adapt fine-tunes a network, so it needs an agent such as policy or zero")
    shared = {key: read[key] for key in ("name", "description", "adapt", "variables")}
    watched = list(dict.fromkeys(read["watched"]))
    return Design(
        **shared,
        pairs=(games + 1) // 2,
        seed=seed,
        players=players,
        watched=watched,
        arms=arms,
        steady=steady,
    )


def _arm(cell: dict[str, Any], variables: dict[str, list[str]], seed: int, locate: _Locate) -> Arm:
    levels = tuple(cell["levels"])
    return Arm(
        name="; ".join(map(": ".join, _labels(variables, levels).items())) or "as given",
        levels=levels,
        source=cell["source"],
        is_generated=cell["is_generated"],
        agents=tuple(it and locate(*it) for it in cell["agents"]),
        # A varied seed still follows the study's own.
        seed=seed if cell["seed"] is None else (seed + (cell["seed"] << 32)) % 2**64,
    )


def _labels(variables: dict[str, list[str]], levels: tuple[int, ...]) -> dict[str, str]:
    return {name: labels[at] for (name, labels), at in zip(variables.items(), levels, strict=True)}


def _fault_of(locate: _Locate, name: str, file: str | None) -> str:
    try:
        player = locate(name, file)
        _ = player.given or entrant(player.spec)
    except InputError as error:
        return str(error)
    return ""
