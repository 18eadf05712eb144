"""A wheel that was built with ORTONA_NEURAL=OFF, in a venv that has no torch."""

import random
import re
import runpy
import shutil
import subprocess
from collections.abc import Iterator

import pytest
from harness import ROOT, Shell
from playwright.sync_api import sync_playwright

Table = runpy.run_path(str(ROOT / "tests/python/web/conftest.py"))["Table"]


@pytest.fixture
def url(without_torch: Shell) -> Iterator[str]:
    command = ["ortona", "play", "--no-browser", "--port", "0", "--games", "kept"]
    with subprocess.Popen(
        command,
        cwd=without_torch.folder,
        env=without_torch.variables(),
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout is not None
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


def test_none_is_installed_and_training_says_how_to_get_it(without_torch: Shell) -> None:
    assert without_torch.torch_version() is None
    message = without_torch.refusal_to_train()
    assert "built without it" in message
    assert "pip install" in message


@pytest.mark.parametrize("agent", ["zero:sims=4", "easy", "normal", "hard", "best"])
def test_the_networks_play(without_torch: Shell, agent: str) -> None:
    assert without_torch.games_played(agent) == 2


def test_a_whole_game_against_best_in_the_browser(url: str) -> None:
    errors: list[str] = []
    chooser = random.Random(1)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1440, "height": 900})
        page.on("pageerror", lambda error: errors.append(error.message))
        table = Table(page, url)
        table.start("skirmish", opponent="best")
        while table.asked() != "over":
            if places := table.lit():
                table.click(chooser.choice(places))
            else:
                table.answer(chooser.choice(table.buttons()))
        assert "Gruppe:" in table.log()  # An order that `best` gave.
        assert "Review the game" in table.prompt.inner_text()
    assert errors == []
