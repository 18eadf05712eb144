"""`ortona.study`: reads a design, plays it, and writes the results."""

import contextlib
import dataclasses
import json
import shlex
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ortona._arena.cluster import Address, connected
from ortona._arena.entrants import Entrant
from ortona._base.arguments import Part, PathLike, checked_threads, one_of, to_json
from ortona._base.extras import needing
from ortona._base.folders import locked
from ortona._base.version import __version__
from ortona._research.study.design import Design, read_design
from ortona._research.study.folder import StudyFolder
from ortona._research.study.players import with_players_named
from ortona._research.study.results import StudyResult
from ortona._research.study.running import Runner


def study(
    file: Part,
    out: PathLike | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    tables: str = "csv",
    allow_code: bool = False,
    steady: bool = False,
    threads: int | None = None,
    ray: Address = False,
    progress: Callable[[str, int, int], object] | None = None,
) -> StudyResult:
    """Plays every arm of a study with the same dice, and measures what each change does.

    The result is the same at any number of threads, on Ray, and after a kill.

    Args:
        file: The path of a study file, or a dict of what one would hold. In a dict, an agent may
            be any player that `match` takes.
        out: A folder for the report, tables and example replays. Games that it already holds
            are not played again. One that holds another study's results is refused.
        games: For each arm and agent, in place of the file's.
        seed: In place of the file's.
        tables: "csv" or "parquet".
        allow_code: Whether a study file may name bots, whose Python then runs. A dict always may.
        steady: Whether to take the luck of the dice out of the scores, as `match` does.
        threads: By default, one for each core.
        ray: True to play on a Ray cluster of this machine, or the address of one.
        progress: Called now and then with what is being done, how much is, and of how much.
    """
    one_of("tables", tables, ("csv", "parquet"))
    threads = checked_threads(threads)
    with needing("study"):
        from ortona._research.study import report, verdicts
        from ortona._research.study.effects import Outcomes
        from ortona._research.study.tables import encoded, tabulate
    given: dict[str, Entrant] = {}
    file = with_players_named(file, given)
    source = file if isinstance(file, Mapping) else Path(file)
    design = read_design(source, games, seed, allow_code=allow_code, steady=steady, given=given)
    with contextlib.ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()) if out is None else out)
        stack.enter_context(locked(path, "running a study"))
        folder = StudyFolder(
            path, design.name, source if isinstance(source, Path) else None, tables
        )
        cluster = stack.enter_context(connected(ray, threads))
        runner = Runner(design, folder, threads, cluster, progress or (lambda *_: None))
        played = runner.play()
        outcomes = {agent: Outcomes(design, arms) for agent, arms in played.items()}
        parts = [part for arms in played.values() for arm in arms for part in arm]
        frames = tabulate(design, played, outcomes)
        examples = None if out is None else folder
        result = StudyResult(
            name=design.name,
            verdicts=tuple(verdicts.judge(design, outcomes, runner.runs, examples)),
            report=None if out is None else path / "report.html",
            unmodelled=tuple(dict.fromkeys(rule for part in parts for rule in part["unmodelled"])),
            **frames,
        )
        method = _method(file, design, allow_code=allow_code)
        result = dataclasses.replace(result, _page=report.page(design, result, method))
        if out is not None:
            for name, frame in frames.items():
                folder.write(f"{name}.{tables}", encoded(frame, tables))
            folder.write("method.json", json.dumps(method, indent=2))
            folder.write("report.html", result._page)
    return result


def _method(file: Part, design: Design, *, allow_code: bool) -> dict[str, Any]:
    """How to repeat it, and the hashes that show whether a repeat had the same set-up."""
    games, seed = 2 * design.pairs, design.seed
    if isinstance(file, Mapping):
        options = f"games={games}, seed={seed}" + ", allow_code=True" * allow_code
        options += ", steady=True" * design.steady
        command = f"ortona.study({json.loads(to_json(file))!r}, {options})"
    else:
        options = f"--games {games} --seed {seed}" + " --allow-code" * allow_code
        options += " --steady" * design.steady
        command = f"ortona study {shlex.quote(str(file))} {options}"
    return {
        "kind": "study_method",
        "version": 1,
        "ortona": __version__,
        "command": command,
        "agents": design.agents,
        "adapt": design.adapt,
        "setups": {arm.name: arm.game(0).setup_hash for arm in design.arms},
    }
