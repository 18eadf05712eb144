"""The Python package, however it was installed. conftest.py makes the installations."""

import importlib.metadata
import json
import re
import sys
from pathlib import Path

import pytest
from harness import ROOT, USES, Shell
from requirements import OLDEST_PYTHON, OLDEST_TORCH

OWN_TORCH = importlib.metadata.version("torch").partition("+")[0]
WITH_TORCH = ["oldest", "from_git", "from_wheel"]
ALL = [*WITH_TORCH, "without_torch"]
BRIEF_RECIPE = """
kind = "recipe"
version = 1
extend = "demo"
minutes = 10
scenarios = ["skirmish"]
network = { design = "first", width = 16 }
cloning = { rounds = 1, batches = 1, games = 4, keep = 1, steps = 10 }
search = { batches = 1, games = 2, steps = 5, dice = 2 }
rating.games = 2
"""


@pytest.fixture
def venv(request: pytest.FixtureRequest) -> Shell:
    found: Shell = request.getfixturevalue(request.param)
    return found


@pytest.fixture
def recipe(tmp_path: Path) -> Path:
    (tmp_path / "brief.toml").write_text(BRIEF_RECIPE)
    return tmp_path / "brief.toml"


def package_of(venv: Shell) -> Path:
    package = Path(venv.python("import ortona; print(ortona.__file__)")).parent
    assert package.is_relative_to(venv.folder)
    return package


@pytest.mark.parametrize("venv", ALL, indirect=True)
def test_a_match_is_played(venv: Shell) -> None:
    for agent in ("tactician", "mcts:sims=4", "policy"):
        assert venv.games_played(agent) == 2


@pytest.mark.parametrize("venv", WITH_TORCH, indirect=True)
def test_a_network_is_trained_and_plays(venv: Shell, recipe: Path) -> None:
    report = venv.run("ortona", "train", recipe, "--out", "run", "--rounds", "2", "--json")
    assert json.loads(report)["steps"] > 0
    assert venv.games_played("policy:weights=run/best.safetensors") == 2


@pytest.mark.parametrize("venv", ["from_git", "from_wheel"], indirect=True)
@pytest.mark.parametrize(
    "imports",
    [
        "import torch, ortona; train()",
        "import ortona, torch; train()",
        "import ortona; train(); import torch",
    ],
    ids=["torch first", "ortona first", "training first"],
)
def test_torch_is_imported_before_or_after(venv: Shell, imports: str, recipe: Path) -> None:
    program = f"""
def train():
    global steps
    steps = ortona.train({str(recipe)!r}, {str(recipe.with_name("run"))!r}, rounds=2).steps
{imports}
print(steps > 0, int(torch.ones(3).sum()))
"""
    assert venv.python(program).splitlines()[-1] == "True 3"


def test_an_empty_venv_gets_the_newest_torch(from_git: Shell) -> None:
    newest = from_git.run("pip", "index", "versions", "torch").splitlines()[0]
    assert newest == f"torch ({from_git.torch_version()})"


def test_the_extra_brings_the_torch_of_a_wheel(from_wheel: Shell) -> None:
    assert from_wheel.torch_version() == OWN_TORCH
    from_wheel.run("python", USES, "torch")


def test_a_cached_wheel_leaves_another_torch_alone_and_only_training_stops(
    shell: Shell, from_git: Shell, oldest: Shell, last_commit: tuple[str, ...]
) -> None:
    venv = shell.venv("mismatch", OLDEST_PYTHON)
    packages = venv.site_packages()
    for path in oldest.site_packages().iterdir():  # Quicker than unpacking that torch again.
        if not path.name.startswith("ortona") and not (packages / path.name).exists():
            (packages / path.name).symlink_to(path)
    assert "Using cached ortona" in venv.pip_install(*last_commit)
    assert venv.torch_version() == f"{OLDEST_TORCH}.0"

    message = venv.refusal_to_train()
    assert f"built with torch {from_git.torch_version()}, not {OLDEST_TORCH}" in message
    assert f"pip install torch=={from_git.torch_version()}" in message
    assert "--no-cache-dir" in message
    assert "symbol" not in message
    assert venv.games_played("policy") == 2


def test_a_missing_torch_stops_only_what_needs_it(shell: Shell, wheel: Path) -> None:
    venv = shell.venv("missing", sys.executable)
    venv.pip_install("--no-deps", wheel)
    required = venv.python(
        "import importlib.metadata as m; print(*m.requires('ortona'), sep='\\n')"
    )
    venv.pip_install(*(it for it in required.splitlines() if it != "torch" and "extra" not in it))
    assert f"pip install torch=={OWN_TORCH}" in venv.refusal_to_train()
    assert "torch" in venv.run("python", "-c", "import ortona.nn", code=1).splitlines()[-1]
    assert venv.games_played("policy") == venv.games_played("zero:sims=4") == 2


@pytest.mark.parametrize("venv", ALL, indirect=True)
def test_configs_and_type_stubs_are_included(venv: Shell) -> None:
    package = package_of(venv)
    configs = venv.run("git", "-C", ROOT, "ls-files", "configs").split()
    assert "configs/weights/default.safetensors" in configs
    names = [*configs, "_core.pyi", "_neural.pyi", "py.typed"]
    assert [name for name in names if not (package / name).is_file()] == []


@pytest.mark.parametrize("venv", ALL, indirect=True)
def test_nothing_leads_back_to_the_machine_of_the_build(venv: Shell) -> None:
    package = package_of(venv)
    (core,) = package.glob("_core.*.so")
    for library in package.rglob("*.so*"):
        dynamic = venv.run("readelf", "--dynamic", library)
        for paths in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", dynamic):
            assert all(path.startswith("$ORIGIN") for path in paths.split(":")), library
        assert not re.findall(r"\(NEEDED\).*/.*", dynamic)
    for found in re.findall(r"libabsl_\S+ => (\S+)", venv.run("ldd", core)):
        assert Path(found).is_relative_to(package)
