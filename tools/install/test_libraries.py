"""Fetching missing libraries. Each archive is a local stand-in, so these builds only configure."""

import hashlib
import shutil
from pathlib import Path

import pytest
from harness import CMAKE, ROOT, Shell

PACKAGES = {
    "ABSEIL": ("libabsl-dev", "libabseil", "abseil"),
    "TOML": ("libtomlplusplus-dev", "tomlplusplus", "tomlplusplus"),
    "JSON": ("nlohmann-json3-dev", "nlohmann_json", "nlohmann-json"),
}
ABSEIL_STAND_IN = """
foreach(name statusor strings)
  add_library(absl::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(absl::${name} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
endforeach()
"""


@pytest.fixture
def configure(tmp_path: Path) -> list[str | Path]:
    """A command that finds no library installed, and fetches TMP_PATH/KEY.tar.gz for each."""
    source = tmp_path / "source"
    (source / "release/include").mkdir(parents=True)
    (source / "release/CMakeLists.txt").write_text(ABSEIL_STAND_IN)
    command: list[str | Path] = [CMAKE, "-S", ROOT, "-B", tmp_path / "build"]
    for kind in ("PACKAGE", "INCLUDE"):
        command.append(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY")
    command.append(f"-DCMAKE_FIND_ROOT_PATH={tmp_path / 'nothing'}")
    for key in PACKAGES:
        archive = Path(shutil.make_archive(str(tmp_path / key), "gztar", source, "release"))
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        command += [f"-DORTONA_{key}_URL={archive.as_uri()}", f"-DORTONA_{key}_SHA256={digest}"]
    return command


def test_missing_libraries_are_fetched_once(
    shell: Shell, configure: list[str | Path], tmp_path: Path
) -> None:
    assert shell.run(*configure).count("Fetching") == len(PACKAGES)
    commands = (tmp_path / "build/compile_commands.json").read_text()
    for key in PACKAGES:
        assert f"_deps/{key.lower()}/source/release/include" in commands
    assert "Fetching" not in shell.run(*configure)


@pytest.mark.parametrize("key", PACKAGES)
def test_a_failed_fetch_names_the_packages(
    shell: Shell, configure: list[str | Path], tmp_path: Path, key: str
) -> None:
    (tmp_path / f"{key}.tar.gz").unlink()
    message = shell.run(*configure, code=1)
    assert message.count("CMake Error") == 1
    assert "could not be fetched" in message
    for command, package in zip(("install", "conda-forge", "install"), PACKAGES[key], strict=True):
        assert f"{command} {package}\n" in message


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("-DORTONA_ABSEIL_SHA256=0123", "not 0123"),
        ("-DORTONA_LIBRARIES=installed", "apt-get install libtomlplusplus-dev"),
        ("-DORTONA_LIBRARIES=some", "auto, installed or fetched, not 'some'"),
    ],
)
def test_a_fetch_is_refused(
    shell: Shell, configure: list[str | Path], option: str, cause: str
) -> None:
    assert cause in shell.run(*configure, option, code=1)
