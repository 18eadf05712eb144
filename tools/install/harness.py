"""Running commands as a user would, away from the checkout and its environment."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEVELOPMENT_BIN = Path(sys.executable).parent
CMAKE = DEVELOPMENT_BIN / "cmake"
USES = Path(__file__).with_name("uses.py")
# For builds that play few games. They all take this one setting, so as to share ccache's objects.
UNOPTIMISED = "CMAKE_CXX_FLAGS_RELEASE=-O0"


@dataclass(frozen=True)
class Shell:
    folder: Path
    path: str

    @classmethod
    def fresh(cls, folder: Path) -> "Shell":
        """Of the development tools it keeps only those that make a build quicker."""
        for tool in ("ccache", "ninja"):
            if found := shutil.which(tool):
                (folder / tool).symlink_to(found)
        others = [entry for entry in os.get_exec_path() if Path(entry) != DEVELOPMENT_BIN]
        return cls(folder, os.pathsep.join([str(folder), *others]))

    def variables(self) -> dict[str, str]:
        hidden = ("PYTHONPATH", "LD_LIBRARY_PATH", "CONDA_PREFIX", "ORTONA_NEURAL")
        kept = {name: value for name, value in os.environ.items() if name not in hidden}
        return kept | {"PATH": self.path}

    def run(self, *command: str | Path, code: int = 0, **variables: str) -> str:
        """Checks the exit code. Gives the output, or after a failure the errors too."""
        environment = self.variables() | variables
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == code, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout if code == 0 else done.stdout + done.stderr

    def venv(self, name: str, python: str = "python3") -> "Shell":
        """Makes a venv, and gives a shell in which it is active."""
        folder = self.folder / name
        self.run(python, "-m", "venv", folder)
        return Shell(folder, f"{folder / 'bin'}{os.pathsep}{self.path}")

    def python(self, program: str) -> str:
        return self.run("python", "-c", program).strip()

    def pip_install(self, *arguments: str | Path, code: int = 0, **variables: str) -> str:
        return self.run("pip", "install", "--no-compile", *arguments, code=code, **variables)

    def site_packages(self) -> Path:
        return Path(self.python("import sysconfig; print(sysconfig.get_path('platlib'))"))

    def torch_version(self) -> str | None:
        """That of the torch that pip has installed."""
        listed = json.loads(self.run("pip", "list", "--format", "json"))
        return next((it["version"] for it in listed if it["name"] == "torch"), None)

    def games_played(self, agent: str) -> int:
        """Asks for two."""
        options = ("--scenario", "skirmish", "--games", "2", "--json")
        result = json.loads(self.run("ortona", "match", agent, "random", *options))
        return int(result["wins"] + result["draws"] + result["losses"])

    def refusal_to_train(self) -> str:
        return self.run("ortona", "train", "first", "--out", "refused", code=2)
