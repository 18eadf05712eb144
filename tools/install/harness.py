"""Running commands as a user would, away from the checkout and its environment."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEVELOPMENT_BIN = Path(sys.executable).parent
CMAKE = DEVELOPMENT_BIN / "cmake"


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

    def run(self, *command: str | Path, code: int = 0, **variables: str) -> str:
        """Checks the exit code. Gives the output, or after a failure the errors too."""
        hidden = ("PYTHONPATH", "LD_LIBRARY_PATH", "CONDA_PREFIX", "ORTONA_NEURAL")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        environment |= {"PATH": self.path, **variables}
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
        # ccache serves any build whose folder lies directly under the sources.
        variables["SKBUILD_BUILD_DIR"] = "build"
        return self.run("pip", "install", "--no-compile", *arguments, code=code, **variables)
