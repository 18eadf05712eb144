"""What a training run records for people: JSON lines, TensorBoard and a learning curve."""

import importlib.util
import io
import itertools
import json
from pathlib import Path
from typing import Any

from ortona._base.outputs import write_file
from ortona._errors import InputError

Row = dict[str, Any]

_CURVES = ("policy_loss", "value_loss", "learning_rate")


class Metrics:
    """Keeps the rows of the first `rounds` rounds. Later ones had no checkpoint, and come again."""

    def __init__(self, folder: Path, rounds: int) -> None:
        self._folder = folder
        self._path = folder / "metrics.jsonl"
        self.rows: list[Row] = []
        self._board = _board(folder / "tensorboard", rounds + 1)
        with self._path.open("a+b") as file:
            file.seek(0)
            kept = 0
            for number, line in enumerate(file.read().splitlines(keepends=True), 1):
                if not line.endswith(b"\n") or (row := self._row(line, number))["round"] > rounds:
                    break
                self.rows.append(row)
                kept += len(line)
            file.truncate(kept)

    def _row(self, line: bytes, number: int) -> Row:
        try:
            row: Row = json.loads(line)
            return row | {"round": int(row["round"]), "seconds": float(row["seconds"])}
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._path}:{number}: damaged; mend or delete this line") from None

    def rated_by(self, rating_hash: str) -> list[Row]:
        """The rows with ratings, from when this way of rating last took over."""
        rated = (row for row in reversed(self.rows) if "ratings" in row)
        return list(itertools.takewhile(lambda it: it.get("rating_hash") == rating_hash, rated))[
            ::-1
        ]

    def add(self, row: Row) -> None:
        self.rows.append(row)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")
        if self._board is not None:
            scalars = {name: row[name] for name in _CURVES if row[name] is not None}
            scalars |= {f"score/{name}": it["score"] for name, it in row.get("ratings", {}).items()}
            for name, value in scalars.items():
                self._board.add_scalar(name, value, row["round"])
        if "ratings" in row and importlib.util.find_spec("matplotlib"):
            _plot(self.rows, self._folder / "curve.png")

    def close(self) -> None:
        if self._board is not None:
            self._board.close()


def _board(folder: Path, next_round: int) -> Any:  # noqa: ANN401
    if not importlib.util.find_spec("tensorboard"):
        return None
    from torch.utils.tensorboard import SummaryWriter

    writer: Any = SummaryWriter
    return writer(str(folder), purge_step=next_round, flush_secs=10)


def _plot(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.6), layout="constrained")
    scores, losses = figure.subplots(1, 2, sharex=True)
    for name in dict.fromkeys(name for row in rows for name in row.get("ratings", {})):
        rated = [row for row in rows if name in row.get("ratings", {})]
        minutes = [row["seconds"] / 60 for row in rated]
        low, high = (
            [100 * row["ratings"][name]["interval"][end] for row in rated] for end in (0, 1)
        )
        percent = [100 * row["ratings"][name]["score"] for row in rated]
        scores.plot(minutes, percent, marker="o", label=f"against {name}".replace("$", r"\$"))
        scores.fill_between(minutes, low, high, alpha=0.15)
    scores.axhline(50, color="grey", linewidth=0.8)
    for name in ("policy_loss", "value_loss"):
        learnt = [row for row in rows if row[name] is not None]
        losses.plot(
            [row["seconds"] / 60 for row in learnt],
            [row[name] for row in learnt],
            label=name.removesuffix("_loss"),
        )
    scores.set(title="Score in percent, with its 95% interval", xlabel="Minutes")
    losses.set(title="Loss", xlabel="Minutes")
    scores.legend()
    losses.legend()
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=110)
    write_file(path, stream.getvalue())
