import json
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest
from safetensors.numpy import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import ortona
import ortona.nn

HEADER = 'kind = "recipe"\nversion = 1\n'


def weights_in(folder):
    return (folder / "latest.safetensors").read_bytes()


def metrics_in(folder):
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


def command(recipe, folder, *more):
    return [sys.executable, "-m", "ortona", "train", recipe, "--out", folder, *more]


@pytest.mark.parametrize("design", ["run", "first_run"])
def test_training_beats_the_untrained_network(design, request):
    run = request.getfixturevalue(design)
    trained, untrained = (
        f'policy:weights="{run / name}.safetensors"' for name in ("best", "initial")
    )
    assert ortona.match(trained, untrained, "skirmish", games=100).interval[0] > 0.5


def test_a_run_leaves_its_metrics_board_and_curve(run):
    rows = metrics_in(run)
    assert [row["round"] for row in rows] == list(range(7))
    assert [row["round"] for row in rows if "ratings" in row] == [0, 3, 6]
    board = EventAccumulator(str(run / "tensorboard")).Reload()
    assert board.Scalars("score/greedy")[-1].value == pytest.approx(
        rows[-1]["ratings"]["greedy"]["score"]
    )
    assert (run / "curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("is_broad", [False, True])
def test_the_first_network_goes_on_to_the_same_weights_unless_it_lists_more(
    first_recipe, first_run, tmp_path, is_broad
):
    ortona.train(first_recipe, tmp_path, rounds=4, threads=1)
    later = {"extend": first_recipe, "search": {"broad": is_broad}}
    ortona.train(later, tmp_path, rounds=6, resume=True)
    assert len(metrics_in(tmp_path)) == len(metrics_in(first_run))
    assert (weights_in(tmp_path) != weights_in(first_run)) == is_broad


def test_a_run_keeps_its_design_whatever_the_recipe_says(recipe, first_run, tmp_path):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    result = ortona.train(recipe, tmp_path, rounds=7, resume=True)
    assert type(ortona.nn.Network.load(result.latest)) is ortona.nn.Network


def test_the_second_network_clones_the_teacher_that_it_is_given(recipe, tmp_path):
    def clone_of(teacher):
        cloning = {"extend": recipe, "cloning": {"teacher": teacher}}
        return f'policy:weights="{ortona.train(cloning, tmp_path / teacher, rounds=3).latest}"'

    players = clone_of("greedy"), clone_of("random")
    assert ortona.match(*players, "skirmish", games=100).interval[0] > 0.5


def test_the_weights_depend_neither_on_threads_nor_on_stops(recipe, run, tmp_path):
    for rounds in (2, 4, 6):
        ortona.train(recipe, tmp_path, rounds=rounds, threads=1, resume=rounds > 2)
    assert weights_in(tmp_path) == weights_in(run)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_killed_goes_on_to_the_same_weights(recipe, run, tmp_path, how):
    metrics = tmp_path / "metrics.jsonl"
    with subprocess.Popen(command(recipe, tmp_path, "--rounds=6"), stderr=subprocess.PIPE) as child:
        while child.poll() is None and not (
            metrics.exists() and metrics.read_text().count("\n") > 2
        ):
            time.sleep(0.002)
        child.send_signal(how)
        assert b"Traceback" not in child.communicate()[1]
    assert child.returncode != 0
    ortona.train(recipe, tmp_path, rounds=6, resume=True)
    assert weights_in(tmp_path) == weights_in(run)
    assert [row["round"] for row in metrics_in(tmp_path)] == list(range(7))


@pytest.mark.parametrize("stops_at", ["samples", "checkpoint"])
def test_a_full_disk_leaves_the_last_checkpoint_whole(recipe, run, tmp_path, stops_at):
    ortona.train(recipe, tmp_path, rounds=2)
    checkpoint = tmp_path / "checkpoint.safetensors"
    before = checkpoint.read_bytes()
    most = 50_000 if stops_at == "samples" else len(before) - 1000
    # With hardly any samples, the checkpoint is the first file that does not fit.
    few = tmp_path / "few.toml"
    few.write_text(f'{HEADER}extend = "{recipe}"\ncloning = {{ games = 1, keep = 0.01 }}')

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    done = subprocess.run(
        command(recipe if stops_at == "samples" else few, tmp_path, "--resume"),
        preexec_fn=limit,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert stops_at in done.stderr.splitlines()[-1]
    assert "cannot write it" in done.stderr
    assert checkpoint.read_bytes() == before
    assert not list(tmp_path.rglob("*.partial"))
    ortona.train(recipe, tmp_path, rounds=6, resume=True)
    assert weights_in(tmp_path) == weights_in(run)


def test_a_run_is_never_overwritten(recipe, run, tmp_path, cli):
    assert "already holds a run" in cli("train", recipe, "--out", run, code=2)
    with pytest.raises(ortona.InputError, match=r"checkpoint\.safetensors: cannot read it"):
        ortona.train(recipe, tmp_path / "elsewhere", resume=True)


@pytest.mark.parametrize(
    "name", ["latest.safetensors", "metrics.jsonl", "curve.png", "past/round-000000.safetensors"]
)
def test_a_new_run_replaces_no_file(recipe, tmp_path, name):
    (tmp_path / "past").mkdir()
    (tmp_path / name).write_text("mine")
    with pytest.raises(ortona.InputError, match=f"{name}: training would replace"):
        ortona.train(recipe, tmp_path, rounds=0)
    assert (tmp_path / name).read_text() == "mine"


def test_only_the_runs_own_samples_are_swept_away(recipe, run, tmp_path):
    shutil.copytree(run, tmp_path, dirs_exist_ok=True)
    notes, stale = (
        tmp_path / "samples" / f"round-{it}" for it in ("3.txt", "000099-000.safetensors")
    )
    notes.touch()
    stale.touch()
    ortona.train(recipe, tmp_path, rounds=7, resume=True)
    assert (notes.exists(), stale.exists()) == (True, False)


def test_a_run_killed_as_it_starts_can_be_resumed(recipe, run, tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ortona.train(recipe, tmp_path, rounds=0, progress=stop)
    for file in tmp_path.rglob("*"):
        if file.is_file() and file.name != "checkpoint.safetensors":
            file.unlink()
    ortona.train(recipe, tmp_path, rounds=6, resume=True)
    assert weights_in(tmp_path) == weights_in(run)


def test_a_resumed_run_keeps_its_scenario_even_if_the_file_has_gone(recipe, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('kind = "scenario"\nversion = 1\nextend = "skirmish"\nmission.turns = 2')
    whole = ortona.train(recipe, tmp_path / "whole", rounds=3, scenario=mine)
    ortona.train(recipe, tmp_path / "broken", rounds=1, scenario=mine)
    mine.unlink()
    resumed = ortona.train(recipe, tmp_path / "broken", rounds=3, resume=True)
    assert resumed.latest.read_bytes() == whole.latest.read_bytes()
    assert (resumed.first_ratings, resumed.ratings) == (whole.first_ratings, whole.ratings)
    assert not list(tmp_path.glob("*/past/best-*"))


def test_a_resumed_run_takes_no_start_and_keeps_the_width_of_its_own(recipe, tmp_path):
    ortona.train(recipe, tmp_path, rounds=0, start="shipped")
    with pytest.raises(ortona.InputError, match="takes no start"):
        ortona.train(recipe, tmp_path, rounds=1, start="shipped", resume=True)
    assert ortona.train(recipe, tmp_path, rounds=1, resume=True).rounds == 1


@pytest.mark.parametrize(
    "rating", [{"opponents": ["tactician"]}, {"scenario": "generated_small"}, {"games": 12}]
)
def test_another_rating_starts_best_afresh_and_keeps_the_old(recipe, run, tmp_path, rating):
    shutil.copytree(run, tmp_path, dirs_exist_ok=True)
    shutil.copyfile(run / "initial.safetensors", tmp_path / "best.safetensors")
    result = ortona.train({"extend": recipe, "rating": rating}, tmp_path, rounds=6, resume=True)
    assert result.best.read_bytes() == weights_in(run)
    assert result.first_ratings == result.ratings
    kept = tmp_path / "past" / "best-until-round-000006.safetensors"
    assert kept.read_bytes() == (run / "initial.safetensors").read_bytes()


def test_the_weights_of_a_recipes_opponents_are_beside_it(recipe, run, tmp_path):
    shutil.copyfile(run / "best.safetensors", tmp_path / "rival.safetensors")
    rival = "zero:sims=2, Weights=rival.safetensors"
    mine = tmp_path / "mine.toml"
    mine.write_text(
        f'{HEADER}extend = "{recipe}"\ncloning.rounds = 0\n'
        f'rating.opponents = ["{rival}"]\nsearch.opponents = ["{rival}"]'
    )
    assert list(ortona.train(mine, tmp_path / "run", rounds=1).ratings) == [rival]


def test_fine_tuning_starts_from_the_shipped_weights(recipe, data, tmp_path, cli):
    changes = "--start", "shipped", "--scenario", data / "position.toml"
    report = cli("train", recipe, "--out", tmp_path, *changes, "--rounds", 2, "--json")
    shipped = ortona.nn.Network.load().token_in.weight.detach().numpy()
    assert (load_file(report["initial"])["token_in.weight"] == shipped).all()
    assert (load_file(report["latest"])["token_in.weight"] != shipped).any()


@pytest.mark.parametrize(
    "name", ["standard", "long", "broad", "city", "demo", "fine_tune", "first"]
)
def test_the_shipped_recipes_start(name, tmp_path):
    result = ortona.train({"extend": name, "rating": {"games": 2}}, tmp_path, rounds=0)
    assert result.ratings["tactician:v1"].games == 2


def test_the_learning_rate_cools_to_a_tenth_and_stays_there(recipe, tmp_path):
    changes = {
        "cloning": {"rounds": 1, "learning_rate": 0.005},
        "search": {"learning_rate": 0.001},
        "learning": {"halving": 3, "cooling": 2},
    }
    ortona.train({"extend": recipe, **changes}, tmp_path, rounds=5)
    assert [row["learning_rate"] for row in metrics_in(tmp_path)[1:]] == pytest.approx(
        [0.005, 0.001, 0.00075 * 0.55, 0.0006 * 0.1, 0.0005 * 0.1]
    )


def test_a_device_that_is_not_there_is_named(recipe, tmp_path):
    with pytest.raises(ortona.InputError, match="cannot train on the device 'cuda:99'"):
        ortona.train(recipe, tmp_path, device="cuda:99")
    assert not any(tmp_path.iterdir())
