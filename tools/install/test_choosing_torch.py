"""Which torch a build takes, and what it requires. Nothing of Ortona is compiled."""

import json
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import ROOT, Shell
from requirements import OLDEST_TORCH

C10 = "#include <string>\nnamespace c10 { void Warn(const std::string&) {} }\n"


@pytest.fixture(scope="module")
def build_tools(shell: Shell) -> Shell:
    venv = shell.venv("choosing")
    venv.pip_install("scikit-build-core", "pybind11")
    return venv


@pytest.fixture
def venv(build_tools: Shell) -> Iterator[Shell]:
    """Has no torch at first."""
    yield build_tools
    for folder in build_tools.site_packages().glob("torch*"):
        shutil.rmtree(folder)


def add_torch(venv: Shell, version: str, *compiler_options: str) -> Path:
    """Installs a stand-in that has what the build looks for."""
    packages = venv.site_packages()
    metadata = f"Metadata-Version: 2.1\nName: torch\nVersion: {version}"
    files = {
        f"torch-{version}.dist-info/METADATA": metadata,
        "torch/__init__.py": "",
        "torch/version.py": f"__version__ = {version!r}",
        "torch/include/ATen/ATen.h": "",
        "torch/lib/libtorch_cpu.so": "",
        "torch/lib/c10.cc": C10,
    }
    for name, text in files.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_text(text)
    lib = packages / "torch/lib"
    venv.run("g++", "-shared", "-fPIC", *compiler_options, lib / "c10.cc", "-o", lib / "libc10.so")
    return packages / "torch"


def plan(venv: Shell, switch: str = "") -> tuple[list[str], list[str]]:
    """The packages that a plain install would add, and what Ortona would require of torch."""
    report = venv.folder / "report.json"
    log = venv.pip_install("--dry-run", "--verbose", "--report", report, ROOT, ORTONA_NEURAL=switch)
    assert "Collecting torch" not in log
    added = {it["metadata"]["name"]: it for it in json.loads(report.read_text())["install"]}
    required = added["ortona"]["metadata"]["requires_dist"]
    return list(added), [it for it in required if it.startswith("torch")]


def call_backend(venv: Shell, call: str) -> str:
    program = f"import os, scikit_build_core.build as b; os.chdir({str(ROOT)!r}); print(b.{call})"
    return venv.python(program).splitlines()[-1]


@pytest.mark.parametrize("version", ["2.10.0+cpu", "3.0.0a0+git1234567"])
def test_the_users_torch_is_neither_fetched_nor_replaced(venv: Shell, version: str) -> None:
    add_torch(venv, version)
    added, required = plan(venv)
    assert "torch" not in added
    assert required == ["torch", f'torch=={version.partition("+")[0]}; extra == "torch"']


def test_an_isolated_build_uses_the_users_torch_where_it_lies(venv: Shell, tmp_path: Path) -> None:
    torch = add_torch(venv, "2.8.0+cpu")
    # Asking for a target that does not exist ends the build once it is configured.
    options = (f"-Cbuild-dir={tmp_path}", "-Cbuild.targets=nothing")
    assert f"against torch 2.8.0+cpu in {torch}" in venv.pip_install(*options, ROOT, code=1)
    assert f"-isystem {torch}/include" in (tmp_path / "compile_commands.json").read_text()
    assert f"{torch}/lib/libc10.so" in (tmp_path / "build.ninja").read_text()


def test_with_no_torch_the_build_asks_for_the_newest(venv: Shell) -> None:
    assert f"'torch>={OLDEST_TORCH}'" in call_backend(venv, "get_requires_for_build_wheel()")


def test_the_switch_leaves_torch_out(venv: Shell) -> None:
    added, required = plan(venv, "OFF")
    assert "torch" not in added
    assert required == []


@pytest.mark.parametrize(
    ("version", "abi", "cause"),
    [
        ("2.6.0", 1, f"is 2.6.0, and training needs {OLDEST_TORCH} or later"),
        ("2.8.0", 0, "uses the old C++ ABI"),
    ],
)
def test_an_unfit_torch_is_kept_and_the_user_is_told_what_to_do(
    venv: Shell, version: str, abi: int, cause: str
) -> None:
    add_torch(venv, version, f"-D_GLIBCXX_USE_CXX11_ABI={abi}")
    message = venv.pip_install(ROOT, code=1)
    assert cause in message
    assert "To replace it, run: pip install" in message
    assert "ORTONA_NEURAL=OFF" in message
    assert venv.torch_version() == version


@pytest.mark.parametrize(
    ("option", "switch", "cause"),
    [
        ("--no-deps", "ON", "torch, which is not installed"),
        ("--no-deps", "maybe", "ORTONA_NEURAL is ON or OFF, not 'maybe'"),
        ("-Ccmake.define.ORTONA_NEURAL=ON", "OFF", "an environment variable, not a CMake option"),
    ],
    ids=["no torch", "bad switch", "switch as an option"],
)
def test_a_build_that_cannot_work_says_why(
    venv: Shell, option: str, switch: str, cause: str
) -> None:
    arguments = ("--no-build-isolation", option, ROOT)
    assert cause in venv.pip_install(*arguments, code=1, ORTONA_NEURAL=switch)


def test_a_source_archive_leaves_the_choice_of_torch_to_its_build(venv: Shell) -> None:
    add_torch(venv, "2.8.0")
    name = call_backend(venv, f"build_sdist({str(venv.folder)!r})")
    top = name.removesuffix(".tar.gz")
    with tarfile.open(venv.folder / name) as archive:
        assert f"{top}/cmake/torch_finder.py" in archive.getnames()
        member = archive.extractfile(f"{top}/PKG-INFO")
        assert member is not None
        metadata = member.read().decode()
    assert "Dynamic: Requires-Dist" in metadata
    assert "Requires-Dist: torch" not in metadata
