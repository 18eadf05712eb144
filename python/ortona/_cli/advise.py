"""`ortona advise`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._base.outputs import PICTURE
from ortona._base.scene import SIDES
from ortona._cli import options
from ortona._cli.output import say, say_json, say_unmodelled


def advise(
    position: Annotated[
        str, typer.Argument(help="A position file, or a game saved from the browser.")
    ],
    side: Annotated[
        str | None,
        typer.Option(metavar="blue|red", help="Whose die is drawn, unless the file says."),
    ] = None,
    adviser: options.Adviser = None,
    count: Annotated[int, typer.Option(help="How many activations to list.")] = 5,
    samples: Annotated[int, typer.Option(help="The sets of dice that each is tried on.")] = 128,
    seed: options.Seed = 0,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw them here.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank the best activations in a position, with winning chances."""
    state = _drawn(_state_in(position), side and side.lower())
    advice = ortona.advise(state, adviser=adviser, count=count, samples=samples, seed=seed)
    if svg is not None:
        PICTURE.write(svg, advice.to_svg(), source=position)
    if as_json:
        say_json(
            {
                "side": SIDES[state.to_move],
                "adviser": advice.adviser,
                "options": list(map(dataclasses.asdict, advice.options)),
                "unmodelled": state.game.unmodelled,
            }
        )
        return
    say(*str(advice).split("\n"))
    say_unmodelled(state.game.unmodelled)


def _state_in(file: str) -> ortona.State:
    if file.lower().endswith(".json"):
        return ortona.Replay.load(file)._last_state()
    state = ortona.load(file).new_state()
    if state.turn == 0:
        raise ortona.InputError(f"{file}: this is a scenario, and advice needs a position in one")
    return state


def _drawn(state: ortona.State, side: str | None) -> ortona.State:
    if side is not None and side not in SIDES:
        raise ortona.InputError(f"--side is blue or red, not {side!r}")
    if state.choice == "begin":
        if side is None and all(state.bag):
            raise ortona.InputError("say whose die is drawn, with --side or the key to_move")
        if not any(state.bag):
            raise ortona.InputError("every unit has its order, so there is no die to draw")
        roll = 1 + SIDES.index(side) if side else 1
        state.step("begin", ortona.Dice(rolls=[roll] * 99))
    if side is not None and not state.is_over and SIDES[state.to_move] != side:
        raise ortona.InputError(f"the next order in this position is not {side}'s")
    return state
