"""Files that the user names for an output, and folders of replays."""

import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ortona


@pytest.fixture(scope="module")
def replay(skirmish):
    return ortona.record("random", "random", skirmish)


@pytest.fixture(scope="module")
def saved(replay, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "game.json"
    replay.save(path)
    return path.read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "check scenario.toml --svg scenario.toml",
        "check scenario.toml --svg army.csv",
        "check scenario.toml --svg link.svg",
        "check ./scenario.svg --svg scenario.svg",
        "replay replay.json --adviser mcts:sims=2 --html replay.json",
        "advise saved_game.json --adviser mcts:sims=2 --samples 2 --svg saved_game.json",
        "odds --weapon rifle --plot link.svg",
    ],
)
def test_no_output_replaces_what_the_user_wrote(cli, data, tmp_path, monkeypatch, words):
    monkeypatch.chdir(shutil.copytree(data / "formats", tmp_path, dirs_exist_ok=True))
    shutil.copyfile("scenario.toml", "scenario.svg")
    (tmp_path / "link.svg").symlink_to("map.toml")
    output = tmp_path / words.split()[-1]
    before = output.read_bytes()
    assert "choose another name" in cli(*words.split(), code=2)
    assert output.read_bytes() == before


def test_a_saved_game_is_not_cut_down_to_its_replay(data, tmp_path):
    path = shutil.copyfile(data / "formats" / "saved_game.json", tmp_path / "game.json")
    with pytest.raises(ortona.InputError, match="this is the input"):
        ortona.Replay.load(path).save(path)


@pytest.mark.parametrize("name", ["game.json", "no suffix"])
def test_an_output_replaces_an_earlier_one_and_keeps_its_mode(replay, saved, tmp_path, name):
    path = tmp_path / name
    ortona.record("greedy", "random", "skirmish").save(path)
    path.chmod(0o660)
    neighbour = tmp_path / f"{name}.1.partial"
    neighbour.write_text("mine")
    replay.save(path)
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (saved, 0o660)
    assert (neighbour.read_text(), len(list(tmp_path.iterdir()))) == ("mine", 2)


def test_an_output_goes_through_links_even_to_a_file_that_is_not_there(replay, saved, tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "first").symlink_to("far/second")
    (tmp_path / "far" / "second").symlink_to("real.json")
    for _ in range(2):
        replay.save(tmp_path / "first")
        assert (tmp_path / "far" / "real.json").read_bytes() == saved
        assert (tmp_path / "first").is_symlink()


def test_an_output_goes_down_a_pipe(replay, saved, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(replay.save, pipe)
        assert pipe.read_bytes() == saved
    writing.result()
    assert pipe.is_fifo()


def test_a_picture_can_share_standard_output_with_the_report(tmp_path):
    (tmp_path / "link").symlink_to("/proc/self/fd/1")
    command = [sys.executable, "-m", "ortona", "check", "skirmish", "--svg", tmp_path / "link"]
    with (tmp_path / "both").open("w") as both:
        subprocess.run(command, stdout=both, check=True)
    picture, report = (tmp_path / "both").read_text().rsplit("</svg>", 1)
    assert picture.startswith("<svg")
    assert "Blue" in report


def test_a_match_that_starts_during_another_takes_later_numbers(skirmish, tmp_path):
    class Interrupter:
        has_played = False

        def act(self, state):
            if not self.has_played:
                self.has_played = True
                ortona.match("greedy", "greedy", skirmish, games=2, replays=tmp_path)
            return state.legal_actions()[0]

    ortona.match(Interrupter(), "random", skirmish, games=2, replays=tmp_path)
    blues = [ortona.Replay.load(file).players[0] for file in sorted(tmp_path.iterdir())]
    assert blues == ["Interrupter", "random", "greedy", "greedy"]


def test_matches_that_start_together_lose_no_replay(skirmish, tmp_path):
    def play(seed):
        ortona.match("random", "random", skirmish, games=2, seed=seed, replays=tmp_path)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(play, range(8)))
    assert len({file.read_bytes() for file in tmp_path.iterdir()}) == 16
