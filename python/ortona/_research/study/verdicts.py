"""Each comparison in words, with how far to trust it."""

from __future__ import annotations

import functools
import itertools
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ortona._research.examples import example
from ortona._research.study import parts
from ortona._research.study.design import VARIED
from ortona._research.study.effects import Estimate
from ortona._research.study.results import Verdict

if TYPE_CHECKING:
    from ortona._research.study.design import Design
    from ortona._research.study.effects import Outcomes
    from ortona._research.study.folder import StudyFolder
    from ortona._research.study.running import Run

_RARE = 0.1
_AGREEMENTS = {
    "alone": "Only one agent played, so this may be its habit and not the game.",
    "agree": "The agents agree.",
    "partly": "The effect is clear for some agents only, though they do not clearly differ.",
    "disagree": "The agents disagree, so the effect depends on how the game is played.",
}


def judge(
    design: Design,
    outcomes: dict[str, Outcomes],
    runs: dict[str, list[Run]],
    folder: StudyFolder | None,
) -> list[Verdict]:
    """Leaves a game of each comparison in `folder`, as played with and without the change."""
    verdicts = []
    first = design.agents[0]
    # Two names for one agent are not two opinions.
    is_alone = all(it.has_the_games_of(outcomes[first]) for it in outcomes.values())
    for variable, (baseline, *labels) in design.variables.items():
        for level, label in enumerate(labels, 1):
            gains = {
                agent: it.differences(variable, level, "score") for agent, it in outcomes.items()
            }
            effects = {
                agent: Estimate.of(it, "score", steady=design.steady) for agent, it in gains.items()
            }
            diverged = float(np.mean([it.diverged(variable, level) for it in outcomes.values()]))
            differ = any(
                Estimate.of(a - b, "score", steady=design.steady).sign
                for a, b in itertools.combinations(gains.values(), 2)
            )
            signs = [it.sign for it in effects.values()]
            agreement = "alone" if is_alone else _agreement(signs, differ)
            # There is nothing to agree on if no game changed, or if variables chose every agent.
            is_compared = diverged > 0 and design.players != [VARIED]
            sentences = [
                *itertools.starmap(_finding, effects.items()),
                *([_AGREEMENTS[agreement]] if is_compared else []),
                _exposure(diverged),
                *(_watched(it, variable, level, outcomes) for it in design.watched),
            ]
            examples: tuple[Path, ...] = ()
            if folder is not None and outcomes[first].diverged(variable, level).any():
                arms, game = _telling_game(design, outcomes[first], variable, level, effects[first])
                examples = tuple(_example(runs[first][arm], arm, game, folder) for arm in arms)
            verdicts.append(
                Verdict(
                    variable=variable,
                    baseline=baseline,
                    value=label,
                    diverged=diverged,
                    agreement=agreement,
                    text=" ".join(sentences),
                    examples=examples,
                )
            )
    return verdicts


def _agreement(signs: list[int], differ: bool) -> str:
    if len(set(signs)) == 1:
        return "agree"
    return "disagree" if differ or {1, -1} <= set(signs) else "partly"


def _finding(agent: str, effect: Estimate) -> str:
    change = {1: "rises", -1: "falls", 0: "shows no clear change"}[effect.sign]
    size = f"{100 * effect.mean:+.1f} points, {100 * effect.low:+.1f} to {100 * effect.high:+.1f}"
    return f"With {agent}, blue's score {change} ({size})."


def _exposure(diverged: float) -> str:
    if diverged == 0:
        return "The change never came into play: every game went exactly as before."
    warning = ", so few games bear on it" if diverged < _RARE else ""
    return f"The change altered the course of {diverged:.1%} of games{warning}."


def _watched(kind: str, variable: str, level: int, outcomes: dict[str, Outcomes]) -> str:
    rates = [it.compared(variable, level, kind) for it in outcomes.values()]
    before, after = np.mean(rates, axis=(0, 2))
    return f"A game has {after:.2f} {kind} events, against {before:.2f}."


def _telling_game(
    design: Design, played: Outcomes, variable: str, level: int, effect: Estimate
) -> tuple[tuple[int, int], int]:
    """The first game whose result moved furthest in the way of the effect, and its two arms."""
    contrasts = design.contrasts(variable, level)
    before, after = played.values["score"][np.array(contrasts).T]
    merit = (after - before) * np.sign(effect.mean) + 4 * played.diverged(variable, level)
    contrast, game = np.unravel_index(merit.argmax(), merit.shape)
    return contrasts[contrast], int(game)


def _example(run: Run, arm: int, game: int, folder: StudyFolder) -> Path:
    name = f"arm-{arm + 1}-game-{game}"
    pair = range(game // 2, game // 2 + 1)
    play = functools.partial(parts.play, run.seating, run.arm.seed, pair)
    replay, page = example(play, game % 2, name)
    folder.write(f"replays/{name}.json", replay)
    return folder.write(f"replays/{name}.html", page)
