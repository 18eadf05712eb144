"""`make test-install`: each way of installing Ortona, from the start. See docs/install.md.

Compiling and unpacking torch take nearly all the time, so each installation serves many tests.
The optimised builds reuse the objects of build/, and the others reuse each other's.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from harness import CMAKE, ROOT, UNOPTIMISED, Shell
from requirements import EXTRAS, OLDEST_PYTHON, oldest_to_build, oldest_to_install


@pytest.fixture(scope="session")
def shell() -> Iterator[Shell]:
    # pytest would keep its own temporary folders, and a venv with torch takes gigabytes.
    with tempfile.TemporaryDirectory(prefix="ortona-install-") as folder:
        yield Shell.fresh(Path(folder))


@pytest.fixture(scope="session")
def builds() -> Iterator[Iterator[Path]]:
    """Empty build folders that git ignores, beside build/ so as to share its cached objects."""
    with ExitStack() as stack:

        def make() -> Path:
            folder = tempfile.TemporaryDirectory(prefix=".install_", suffix="_cache", dir=ROOT)
            return Path(stack.enter_context(folder))

        yield iter(make, None)


@pytest.fixture(scope="session")
def oldest(shell: Shell, builds: Iterator[Path]) -> Shell:
    """A plain install among the oldest releases that are allowed, torch's included.

    What those releases need in turn is the newest that they allow, as it would be for a user.
    """
    venv = shell.venv("oldest", OLDEST_PYTHON)
    venv.pip_install(*oldest_to_install())
    constraints = venv.folder / "build-tools.txt"
    constraints.write_text("\n".join(oldest_to_build()))
    venv.pip_install(
        f"{ROOT}[{','.join(it for it in EXTRAS if it != 'torch')}]",
        PIP_CONSTRAINT=str(constraints),
        PIP_BUILD_CONSTRAINT=str(constraints),  # Its name in newer releases of pip.
        CMAKE_EXECUTABLE=str(venv.site_packages() / "cmake/data/bin/cmake"),
        SKBUILD_BUILD_DIR=str(next(builds)),
        SKBUILD_CMAKE_DEFINE=UNOPTIMISED,
    )
    return venv


@pytest.fixture(scope="session")
def last_commit(shell: Shell) -> tuple[str, ...]:
    """Arguments with which pip caches the wheel that it builds, away from the user's cache."""
    cache = shell.folder / "cache"
    cache.mkdir()
    for name in ("http", "http-v2"):
        downloads = Path(shell.run(sys.executable, "-m", "pip", "cache", "dir").strip()) / name
        downloads.mkdir(parents=True, exist_ok=True)
        (cache / name).symlink_to(downloads)
    commit = shell.run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    # pip looks in its cache only if it is told the name of the package.
    return f"--cache-dir={cache}", f"git+{ROOT.as_uri()}@{commit}#egg=ortona"


@pytest.fixture(scope="session")
def from_git(shell: Shell, last_commit: tuple[str, ...]) -> Shell:
    """A plain install into an empty venv."""
    venv = shell.venv("from_git", OLDEST_PYTHON)
    # ccache serves any build whose folder lies directly under the sources.
    venv.pip_install(*last_commit, SKBUILD_BUILD_DIR="build", SKBUILD_CMAKE_DEFINE=UNOPTIMISED)
    return venv


def build_wheel(shell: Shell, build: Path, switch: str) -> Path:
    """In the development environment, which may be conda's."""
    options = ("--no-build-isolation", "--no-deps", f"--wheel-dir={build}", f"-Cbuild-dir={build}")
    # Another CMake would order the compiler's options differently, and ccache would miss.
    command = (sys.executable, "-m", "pip", "wheel", *options, ROOT)
    shell.run(*command, ORTONA_NEURAL=switch, CMAKE_EXECUTABLE=str(CMAKE))
    commands = (build / "compile_commands.json").read_text()
    assert "-O3" in commands
    assert not re.findall(r" -m(?:arch|cpu|avx|sse|fma|bmi|popcnt)\S*", commands)
    (built,) = build.glob("*.whl")
    return built


@pytest.fixture(scope="session")
def wheel(shell: Shell, builds: Iterator[Path]) -> Path:
    return build_wheel(shell, next(builds), "ON")


@pytest.fixture(scope="session")
def from_wheel(shell: Shell, wheel: Path) -> Shell:
    venv = shell.venv("from_wheel", sys.executable)
    venv.pip_install(f"{wheel}[torch]")
    return venv


@pytest.fixture(scope="session")
def without_torch(shell: Shell, builds: Iterator[Path]) -> Shell:
    venv = shell.venv("without_torch", sys.executable)
    venv.pip_install(f"{build_wheel(shell, next(builds), 'OFF')}[play]")
    return venv
