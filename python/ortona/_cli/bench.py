"""`ortona bench`."""

from typing import Annotated

import typer

import ortona
from ortona import _core
from ortona._base.arguments import checked_seed
from ortona._cli import options
from ortona._cli.output import say, say_json, say_table, say_unmodelled


def bench(
    scenario: options.Scenario = "village",
    seconds: Annotated[float, typer.Option(min=0, max=60, help="How long to play.")] = 3.0,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Measure random play on one core, with legal actions and an observation at each decision."""
    game = ortona.load(scenario)
    speed = _core.bench(game._native, seconds, checked_seed(seed))
    if as_json:
        say_json({"scenario": game.name} | speed | {"unmodelled": game.unmodelled})
        return
    say(f"Random play on {game.name}, one core")
    say_table(
        [
            ("Decisions a second", f"{speed['steps_per_s']:,.0f}"),
            ("Activations a second", f"{speed['activations_per_s']:,.0f}"),
            ("Games a second", f"{speed['games_per_s']:,.0f}"),
            ("Copying a state", f"{speed['copy_ns']:.0f} ns"),
            ("Filling the tables first", f"{speed['precompute_ms']:.0f} ms"),
        ]
    )
    say_unmodelled(game.unmodelled)
