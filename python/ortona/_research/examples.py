"""The example games of a report."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from ortona._research import viewer
from ortona._research.replay import Replay
from ortona._research.review import Review


def example(play: Callable[..., object], game: int, name: str) -> tuple[bytes, str]:
    """The replay of one of the games that `play(replays=FOLDER)` saves, and its page.

    The page has no review, and says how to get one from the file `name`.json.
    """
    with tempfile.TemporaryDirectory() as folder:
        play(replays=folder)
        path = sorted(Path(folder).iterdir())[game]
        hint = f"For winning chances: ortona replay {name}.json --html OUT"
        return path.read_bytes(), viewer.page(Replay.load(path)._data, Review("", {}, hint))
