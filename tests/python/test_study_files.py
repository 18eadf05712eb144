"""What a study reuses, what it may run, and what it may replace."""

import shutil

import pytest

import ortona
from ortona._research.study import report, running

HEADER = 'kind = "study"\nversion = 1\nscenario = "skirmish"\ngames = 4\n'
BOT = """from pathlib import Path
here = Path(__file__).parent
(here / "ran").touch()
class Bot:
    def act(self, state):
        return state.legal_actions()[int((here / "choice").read_text())]
"""


@pytest.fixture(autouse=True)
def quick_report(monkeypatch):
    monkeypatch.setattr(report, "page", lambda design, *_: design.name)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def parts_in(folder):
    return (folder / "journal.jsonl").read_text().count("\n") - 1


def test_every_generated_table_counts_and_not_only_the_first(tmp_path):
    def study(crew, seed):
        rules = {"unit": {"mmg_team": {"crew": crew}}}
        scenario = {"extend": "generated_small", "rules": rules}
        return {"scenario": scenario, "agents": ["greedy"], "games": 24, "seed": seed}

    def first_table(design):
        return ortona.match("random", "random", design["scenario"], games=1, seed=design["seed"])

    seed = next(it for it in range(99) if first_table(study(3, it)) == first_table(study(9, it)))
    small, large = (ortona.study(study(crew, seed), tmp_path).games for crew in (3, 9))
    assert not large.equals(small)
    assert large.equals(ortona.study(study(9, seed)).games)
    vary = [{"key": "rules.unit.mmg_team.crew", "values": [3, 9]}]
    assert ortona.study(study(3, seed) | {"vary": vary}, tmp_path).verdicts[0].diverged > 0
    assert parts_in(tmp_path) == 2


def test_another_build_plays_the_games_again(tmp_path, monkeypatch):
    file = write(tmp_path / "mine.toml", HEADER)
    for _ in range(2):
        ortona.study(file, tmp_path)
    assert parts_in(tmp_path) == 1
    monkeypatch.setattr(running, "engine_digest", lambda: "other rules")
    ortona.study(file, tmp_path)
    assert parts_in(tmp_path) == 2


def test_a_study_keeps_to_the_army_that_it_began_with(tmp_path):
    army = 'kind = "army"\nversion = 1\nunits = [{{ from = "rifle_squad", count = {} }}]'
    file = write(tmp_path / "army.toml", army.format(2))
    study = {"scenario": {"extend": "generated_small", "blue": file}, "agents": ["random"]}
    undisturbed = ortona.study(study, games=60)
    edited = ortona.study(study, games=60, progress=lambda *_: write(file, army.format(3)))
    assert edited.games.equals(undisturbed.games)


def test_weights_are_beside_the_study_and_known_by_what_they_hold(run, tmp_path):
    file = write(tmp_path / "a, b" / "mine.toml", HEADER + 'agents = ["policy:weights=net"]')
    for name, parts in (("initial", 1), ("initial", 1), ("latest", 2)):
        shutil.copyfile(run / f"{name}.safetensors", file.with_name("net"))
        assert list(ortona.study(file, tmp_path).arms["agent"]) == ["policy:weights=net"]
        assert parts_in(tmp_path) == parts


def test_a_bots_games_are_reused_only_under_its_cache_key(tmp_path):
    def play(choice, more=""):
        write(tmp_path / "choice", str(choice))
        bot = write(tmp_path / "bot.py", BOT + more)
        study = {"scenario": "skirmish", "games": 4, "agents": [f"{bot}:Bot"]}
        return ortona.study(study, tmp_path).games

    first, last = play(0), play(-1)
    assert not first.equals(last)
    assert play(0, "    cache_key = 1").equals(first)
    assert play(-1, "    cache_key = 1").equals(first)
    assert play(-1, "    cache_key = 1  # Edited.").equals(last)


@pytest.mark.parametrize(
    "naming",
    [
        'agents = ["bot.py:Bot"]',
        'agents = ["bot:Bot"]',
        'vary = [{ key = "opponent", values = ["random", "bot.py:Bot"] }]',
    ],
)
def test_only_the_caller_can_let_a_file_run_python(tmp_path, naming):
    write(tmp_path / "bot.py", BOT)
    write(tmp_path / "choice", "0")
    file = write(tmp_path / "mine.toml", HEADER + naming)
    for study in (file, {"extend": file}):
        with pytest.raises(ortona.InputError, match=r"mine\.toml:5: .* --allow-code"):
            ortona.study(study)
    assert not (tmp_path / "ran").exists()
    assert len(ortona.study(file, allow_code=True).games) >= 4
    assert (tmp_path / "ran").exists()


def test_the_command_can_allow_it_too(cli, tmp_path):
    write(tmp_path / "bot.py", BOT)
    write(tmp_path / "choice", "0")
    file = write(tmp_path / "mine.toml", HEADER + 'agents = ["bot.py:Bot"]')
    cli("study", file, "--out", tmp_path, "--allow-code")
    assert "--allow-code" in (tmp_path / "method.json").read_text()


@pytest.mark.parametrize(
    "name",
    ["units.csv", "report.html", "method.json", "journal.jsonl", "replays/arm-1-game-0.json"],
)
def test_a_study_replaces_no_file_of_the_users(tmp_path, name):
    mine = write(tmp_path / name, "mine")
    with pytest.raises(ortona.InputError, match=f"{name}: .*move it"):
        ortona.study(write(tmp_path / "mine.toml", HEADER), tmp_path, progress=pytest.fail)
    assert mine.read_text() == "mine"


def test_nor_one_of_its_own_that_has_been_edited(tmp_path):
    file = write(tmp_path / "mine.toml", HEADER)
    ortona.study(file, tmp_path)
    write(tmp_path / "arms.csv", (tmp_path / "arms.csv").read_text() + "my notes")
    with pytest.raises(ortona.InputError, match=r"arms\.csv: the study would replace"):
        ortona.study(file, tmp_path)


@pytest.mark.parametrize("has_record", [True, False])
def test_a_folder_belongs_to_one_study_wherever_that_moves(tmp_path, has_record):
    first, second = (write(tmp_path / it / "mine.toml", HEADER) for it in ("first", "second"))
    out = tmp_path / "out"
    ortona.study(first, out)
    if not has_record:
        (out / ".ortona-study.json").unlink()
    with pytest.raises(ortona.InputError, match=r"another study, .*first/mine\.toml"):
        ortona.study(second, out)
    assert list(
        ortona.study(first.rename(tmp_path / "moved.toml"), out, games=6).arms["games"]
    ) == [6]


def test_a_folder_takes_one_study_at_a_time(tmp_path):
    file = write(tmp_path / "mine.toml", HEADER)
    with pytest.raises(ortona.InputError, match="another process is running a study"):
        ortona.study(file, tmp_path, progress=lambda *_: ortona.study(file, tmp_path))
