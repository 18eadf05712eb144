"""`ortona.dataset`."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Unpack

from ortona._arena.entrants import Player
from ortona._base.arguments import Part, PathLike
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.layout import Layout, LayoutOptions
from ortona._model.loading import as_game
from ortona._model.sources import generator_of
from ortona._research.dataset.reading import Dataset
from ortona._research.dataset.replaying import Decision
from ortona._research.dataset.rows import OptionsError, RowMaker, TooLargeError
from ortona._research.dataset.sources import Replays, listed, play
from ortona._research.dataset.writing import Writer, writing_to
from ortona._research.replay import Replay

Progress = Callable[[int, int], object]

_GAMES = 100
_HUMAN = "human"  # As the browser calls a person.


def dataset(
    out: PathLike,
    *,
    players: tuple[Player, Player] | None = None,
    scenario: Game | Part | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    replays: Replays | None = None,
    skip: bool = False,
    only: Player | None = None,
    arrays: Sequence[str] | None = None,
    progress: Progress | None = None,
    **layout: Unpack[LayoutOptions],
) -> Dataset:
    """Turns games into observations, masks, actions and returns, and streams them to a folder.

        data = ortona.dataset("data", players=("tactician", "greedy"), games=20)
        for batch in data.batches(256):
            learn(batch.observations, batch.masks, batch.actions, batch.returns)

    Args:
        out: A new or empty folder.
        players: Two players, who play the very games that `match` would.
        scenario: For `players`, as for `match`. By default "village".
        games: For `players`. By default 100.
        seed: For `players`. By default 0.
        threads: For `players`. By default, one for each core.
        replays: Instead of `players`: a replay, a saved game, a folder of them, or a list of those.
        skip: Whether to leave out a file that cannot be used, rather than to raise. It may be
            damaged, or too large for `pad_to`, or play differently under today's rules.
        only: Keeps one player's decisions. It is one of `players`, or a name in the replays.
        arrays: Keeps only these arrays of the observations.
        progress: Called after each game with the number done and the number in all.
        **layout: See `LayoutOptions`. A shortlist is refused.
    """
    if (players is None) == (replays is None):
        raise InputError("give a dataset either players or replays")
    report = progress or (lambda *_: None)
    if replays is not None:
        unused = {"scenario": scenario, "games": games, "seed": seed, "threads": threads}
        for name in (name for name, value in unused.items() if value is not None):
            raise InputError(f"{name} goes with players, and not with replays")
        if not isinstance(only, str | None):
            raise InputError(f'with replays, only takes a name such as "{_HUMAN}", not {only!r}')
        maker = RowMaker(Layout.of(layout), arrays, None)
        fill = functools.partial(_read, listed(replays), only, skip)
    else:
        if not isinstance(players, tuple | list) or len(players) != 2:
            raise InputError(f'players takes two, such as ("tactician", "greedy"), not {players!r}')
        is_kept = [only is None or only == player for player in players]
        if not any(is_kept):
            raise InputError(f"only must be one of the two players, not {only!r}")
        scenario = "village" if scenario is None else scenario
        is_generated = generator_of(scenario) is not None
        setting = scenario if is_generated else as_game(scenario)
        maker = RowMaker(Layout.of(layout), arrays, setting)
        fill = functools.partial(
            _play,
            players,
            is_kept,
            # An environment, too, passes over a generator's rare table that is beyond its bounds.
            skip or (is_generated and layout.get("pad_to") is None),
            scenario=setting,
            games=_GAMES if games is None else games,
            seed=0 if seed is None else seed,
            threads=threads,
        )
    with writing_to(Path(out)) as writer:
        fill(maker, writer, report)
        if writer.games == 0:
            reason = "".join(f". {it}" for it in writer.skipped[:1])
            raise InputError(f"these games hold no decisions to keep{reason}")
        writer.finish(maker.description)
    return Dataset.load(out)


def _play(
    players: tuple[Player, Player],
    is_kept: list[bool],
    skip: bool,
    maker: RowMaker,
    writer: Writer,
    report: Progress,
    **arguments: Any,  # noqa: ANN401
) -> None:
    def take(number: int, replay: Replay) -> None:
        try:
            # The first player is blue in every other game.
            writer.add(maker.rows_of(replay, lambda it: is_kept[it.state.to_move ^ number % 2]))
        except TooLargeError as error:
            if not skip:
                raise
            writer.skipped.append(str(error))
        report(number + 1, arguments["games"])

    play(players, take, writer.folder, **arguments)


def _read(
    replays: list[Path | Replay],
    only: str | None,
    skip: bool,
    maker: RowMaker,
    writer: Writer,
    report: Progress,
) -> None:
    names: set[str] = set()
    for done, item in enumerate(replays, 1):
        try:
            replay = item if isinstance(item, Replay) else Replay.load(item)
            names.update(map(str, replay.players))
            if only is None or only in replay.players:
                writer.add(maker.rows_of(replay, functools.partial(_is_by, only, replay)))
        except OptionsError:
            raise
        except InputError as error:
            if not skip:
                raise InputError(f"{error}\nTo leave out such files, use the option skip") from None
            writer.skipped.append(str(error))
        report(done, len(replays))
    if only is not None and names and only not in names:
        raise InputError(f"no game was played by {only!r}; their players are {sorted(names)}")


def _is_by(name: str | None, replay: Replay, decision: Decision) -> bool:
    """A person may leave deployment to the tactician, and other choices to standing answers."""
    is_theirs = replay.players[decision.state.to_move] == name
    return name is None or (is_theirs and (decision.by_hand or name != _HUMAN))
