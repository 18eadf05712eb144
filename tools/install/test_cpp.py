"""The C++ package, used from `find_package(ortona)`."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import CMAKE, ROOT, UNOPTIMISED, Shell

ASKS_FOR_NEURAL = """
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
find_package(ortona REQUIRED COMPONENTS neural)
add_executable(user user.cc)
target_link_libraries(user PRIVATE ortona::neural)
"""
USES_NEURAL = """
#include <iostream>
int main(int, char** argv) {
  const ortona::Learner learner(ortona::Network(2, 0), 0);  // Needs libtorch.
  std::cout << ortona::FindAgent("policy", argv[1]).status();
}
"""


def install(shell: Shell, cmake: str | Path, build: Path, name: str, *options: str) -> Path:
    """Gives the prefix, which it has moved since installing there."""
    compiler = os.environ.get("CXX", "g++")  # As pip names it, since ccache tells it from c++.
    shell.run(cmake, "-S", ROOT, "-B", build, "-G", "Ninja", *options, CXX=compiler)
    shell.run(cmake, "--build", build)
    shell.run(cmake, "--install", build, "--prefix", shell.folder / "unmoved")
    return (shell.folder / "unmoved").rename(shell.folder / name)


def build_against(shell: Shell, prefix: Path, source: Path, build: Path) -> None:
    shell.run(CMAKE, "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    shell.run(CMAKE, "--build", build)


@pytest.fixture(scope="module")
def prefix(shell: Shell, builds: Iterator[Path]) -> Path:
    """Built by the CMake that pip will find, so that the builds in venvs reuse its objects."""
    cmake = shutil.which("cmake", path=shell.path) or CMAKE
    return install(shell, cmake, next(builds), "prefix", f"-D{UNOPTIMISED}")


def test_the_example_plays_a_game(shell: Shell, prefix: Path, tmp_path: Path) -> None:
    build_against(shell, prefix, ROOT / "examples/cpp", tmp_path)
    assert re.fullmatch(r"Blue wins after \d+ turns\.\n", shell.run(tmp_path / "play"))
    assert "nowhere" in shell.run(tmp_path / "play", "nowhere", code=2)


def test_asking_for_missing_networks_names_the_option(
    shell: Shell, prefix: Path, tmp_path: Path
) -> None:
    (tmp_path / "CMakeLists.txt").write_text(ASKS_FOR_NEURAL)
    options = ("-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "-DORTONA_NEURAL=ON" in shell.run(CMAKE, "-S", tmp_path, *options, code=1)


def test_every_header_compiles_and_a_network_loads(
    shell: Shell, builds: Iterator[Path], tmp_path: Path
) -> None:
    options = ("-DORTONA_NEURAL=ON", f"-DPython_EXECUTABLE={sys.executable}")
    prefix = install(shell, CMAKE, next(builds), "neural_prefix", *options)
    folder = prefix / "include/ortona"
    includes = [f'#include "{path.relative_to(folder)}"' for path in sorted(folder.rglob("*.h"))]
    (tmp_path / "CMakeLists.txt").write_text(ASKS_FOR_NEURAL)
    (tmp_path / "user.cc").write_text("\n".join(includes) + USES_NEURAL)
    build_against(shell, prefix, tmp_path, tmp_path / "build")
    weights = prefix / "share/ortona/configs/weights/default.safetensors"
    assert shell.run(tmp_path / "build/user", weights) == "OK"
