"""The Python package: from git, as a wheel, and without torch."""

import importlib.metadata
import json
import re
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import ROOT, Shell

REPOSITORY = f"git+{ROOT.as_uri()}"
OWN_TORCH = importlib.metadata.version("torch").partition("+")[0]
WITH_TORCH = ["from_git", "from_wheel"]
ALL = [*WITH_TORCH, "without_torch"]
BRIEF_RECIPE = """
kind = "recipe"
version = 1
extend = "demo"
minutes = 0.2
scenarios = ["skirmish"]
network.width = 16
cloning = { rounds = 2, batches = 1, games = 4, keep = 1, steps = 10 }
search = { batches = 1, games = 2, steps = 5, dice = 2 }
rating.games = 4
"""


@pytest.fixture(scope="module")
def from_git(shell: Shell) -> Shell:
    venv = shell.venv("from_git")
    venv.pip_install(REPOSITORY)
    return venv


@pytest.fixture(scope="module")
def wheel(shell: Shell, builds: Iterator[Path]) -> Path:
    """Built against a torch that is already there: the development environment's."""
    build = next(builds)
    options = ("--no-build-isolation", "--no-deps", "--wheel-dir", "dist", f"-Cbuild-dir={build}")
    shell.run(sys.executable, "-m", "pip", "wheel", *options, ROOT)
    commands = (build / "compile_commands.json").read_text()
    assert "-O3" in commands
    assert not re.findall(r" -m(?:arch|cpu|avx|sse|fma|bmi|popcnt)\S*", commands)
    (built,) = (shell.folder / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="module")
def from_wheel(shell: Shell, wheel: Path) -> Shell:
    venv = shell.venv("from_wheel", sys.executable)
    venv.pip_install(wheel)
    return venv


@pytest.fixture(scope="module")
def without_torch(shell: Shell) -> Shell:
    venv = shell.venv("without_torch")
    log = venv.pip_install("--verbose", REPOSITORY, ORTONA_NEURAL="OFF")
    assert "Collecting torch" not in log
    return venv


@pytest.fixture
def venv(request: pytest.FixtureRequest) -> Shell:
    found: Shell = request.getfixturevalue(request.param)
    return found


def package_of(venv: Shell) -> Path:
    package = Path(venv.python("import ortona; print(ortona.__file__)")).parent
    assert package.is_relative_to(venv.folder)
    return package


def torch_requirements(venv: Shell) -> list[str]:
    program = "import importlib.metadata as m; print(*m.requires('ortona'), sep='\\n')"
    return [line for line in venv.python(program).splitlines() if line.startswith("torch")]


def games_played(venv: Shell, agent: str) -> int:
    options = ("--scenario", "skirmish", "--games", "2", "--json")
    result = json.loads(venv.run("ortona", "match", agent, "random", *options))
    return int(result["wins"] + result["draws"] + result["losses"])


@pytest.mark.parametrize("venv", ALL, indirect=True)
def test_a_match_is_played(venv: Shell) -> None:
    assert games_played(venv, "tactician") == games_played(venv, "mcts:sims=4") == 2


@pytest.mark.parametrize("venv", WITH_TORCH, indirect=True)
def test_a_network_is_trained_and_plays(venv: Shell) -> None:
    (venv.folder / "brief.toml").write_text(BRIEF_RECIPE)
    report = venv.run("ortona", "train", "brief.toml", "--out", "run", "--json")
    assert json.loads(report)["steps"] > 0
    assert games_played(venv, "policy:weights=run/best.safetensors") == 2


@pytest.mark.parametrize("venv", WITH_TORCH, indirect=True)
@pytest.mark.parametrize(
    "imports",
    [
        "import torch, ortona; agent = ortona.agent('policy')",
        "import ortona, torch; agent = ortona.agent('policy')",
        "import ortona; agent = ortona.agent('policy'); import torch",
    ],
    ids=["torch first", "ortona first", "network first"],
)
def test_torch_is_imported_before_or_after(venv: Shell, imports: str) -> None:
    use = """
state = ortona.load("skirmish").new_state()
print(agent.act(state) in state.legal_actions(), int(torch.ones(3).sum()))
"""
    assert venv.python(imports + use) == "True 3"


@pytest.mark.parametrize("venv", WITH_TORCH, indirect=True)
def test_the_torch_of_the_build_is_required(venv: Shell) -> None:
    built_with = venv.python("from ortona import _core; print(_core.TORCH_VERSION)")
    assert torch_requirements(venv) == [f"torch=={built_with.partition('+')[0]}"]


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


def test_without_torch_none_is_required_and_training_says_how_to_get_it(
    without_torch: Shell,
) -> None:
    assert torch_requirements(without_torch) == []
    assert "torch" not in without_torch.run("pip", "freeze", "--exclude", "ortona")
    message = without_torch.run("ortona", "train", "demo", "--out", "run", code=2)
    assert "built without it" in message
    assert "pip install --no-build-isolation" in message


def test_a_missing_torch_and_another_torch_are_each_told_the_fix(shell: Shell, wheel: Path) -> None:
    venv = shell.venv("mismatch", sys.executable)
    venv.pip_install("chardet", "numpy", "rich", "typer")
    venv.pip_install("--no-deps", wheel)
    fix = f"pip install torch=={OWN_TORCH}"
    assert fix in venv.run("ortona", "match", "policy", "random", code=2)

    venv.pip_install(f"torch!={OWN_TORCH}")
    message = venv.run("ortona", "match", "policy", "random", code=2)
    assert f"built with torch {OWN_TORCH}, not " in message
    assert fix in message
    assert "symbol" not in message
    assert games_played(venv, "tactician") == 2


@pytest.mark.parametrize(
    ("option", "switch", "cause"),
    [
        ("--no-build-isolation", "ON", "torch, which is not installed"),
        ("--no-build-isolation", "maybe", "ORTONA_NEURAL is ON or OFF, not 'maybe'"),
        ("-Ccmake.define.ORTONA_NEURAL=ON", "OFF", "an environment variable, not a CMake option"),
    ],
    ids=["no torch", "bad switch", "switch as an option"],
)
def test_a_build_that_cannot_work_says_why(
    shell: Shell, option: str, switch: str, cause: str
) -> None:
    venv = shell.venv("refused")
    venv.pip_install("scikit-build-core", "pybind11")
    assert cause in venv.pip_install(option, REPOSITORY, code=1, ORTONA_NEURAL=switch)


def test_a_source_archive_leaves_the_choice_of_torch_to_its_build(shell: Shell) -> None:
    program = f"""
import os, scikit_build_core.build as backend
os.chdir({str(ROOT)!r})
print(backend.build_sdist({str(shell.folder)!r}))
"""
    name = shell.run(sys.executable, "-c", program).split()[-1]
    with tarfile.open(shell.folder / name) as archive:
        member = archive.extractfile(name.removesuffix(".tar.gz") + "/PKG-INFO")
        assert member is not None
        metadata = member.read().decode()
    assert "Dynamic: Requires-Dist" in metadata
    assert "Requires-Dist: torch" not in metadata
