"""The table as a widget: from Python, and in a real JupyterLab."""

import json
import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import ortona
from ortona.notebook import Table

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
CELLS = [
    """
import ortona
from ortona.notebook import Table

class Idle:
    def act(self, state):
        return state.legal_actions()[-1]

game = ortona.load("skirmish")
table = Table(game, red=Idle, seed=1, height=520)
table
""",
    """
units = {"blue:1st Squad": {"at": (23, 17)}, "blue:MMG team": {"at": (5, 5)}}
units["red:1st Gruppe"] = {"at": (7, 31)}
table.state = game.position(units, turn=4, to_move="blue", others="lost")
""",
    'print("order:", table.state.unit("blue:1st Squad").order, table.state.choice)',
    'viewer = Table(ortona.record("greedy", "random", "skirmish"), height=520)\nviewer',
    'print("moment:", viewer.moment, sum(bool(it.position) for it in viewer.state.units))',
]


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook, on a server that has only this test's folders."""
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"id": f"c{at}", "source": it.strip()} for at, it in enumerate(CELLS)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    (tmp_path / "game.ipynb").write_text(json.dumps(notebook))
    for plugin, settings in SETTINGS.items():
        file = tmp_path / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))
    folders = {
        f"JUPYTER_{it.upper()}_DIR": str(tmp_path / it) for it in ("config", "data", "runtime")
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=18943", "--ServerApp.port_retries=200"]
    command += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | folders | {"IPYTHONDIR": str(tmp_path / "ipython")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        found = (re.search(r"(http://127.0.0.1:\d+/lab)(\?token=\w+)", it) for it in server.stderr)
        address, token = next(filter(None, found)).groups()
        yield f"{address}/tree/game.ipynb{token}"
        server.terminate()
        server.communicate()


def test_in_jupyterlab_it_plays_follows_python_and_steps_through_a_replay(lab, chromium):
    page = chromium.new_page(viewport={"width": 1440, "height": 1000}, reduced_motion="reduce")
    page.set_default_timeout(60_000)
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)

    def run(number):
        cell = page.locator(".jp-CodeCell").nth(number)
        cell.locator(".cm-content").focus()
        expect(cell).to_have_class(re.compile("jp-mod-active"))
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{number + 1}]:", timeout=40_000)
        return cell

    frame = run(0).frame_locator("iframe")
    frame.get_by_role("button", name="Deploy the rest for me").click()
    expect(frame.locator("#log")).to_contain_text("Red 1st Gruppe deploys")
    expect(frame.locator("#prompt")).to_have_attribute("data-choice", "unit")
    run(1)
    expect(frame.locator("#standings")).to_contain_text("Turn 4")
    frame.locator('#prompt [data-action="blue:1st Squad"]').click()
    frame.locator('#prompt [data-action="run"]').click()
    expect(frame.locator("#prompt")).to_have_attribute("data-choice", "destination")
    expect(run(2)).to_contain_text("order: run destination")

    frame = run(3).frame_locator("iframe")
    for moment in ("1", "2", "3"):
        frame.get_by_label("Next activation").click()
        expect(frame.get_by_label("Activation", exact=True)).to_have_value(moment)
    expect(frame.locator("#board [data-unit]")).to_have_count(2)
    expect(run(4)).to_contain_text("moment: 3 2")
    page.close()


def test_the_state_is_read_and_set_and_the_replay_goes_on_from_it():
    table = Table("skirmish", seed=1)
    state = list(ortona.record("greedy", "greedy", "village").states())[150]
    table.state = state
    assert table.state == state
    assert list(table.replay.states())[-1] == state
    with pytest.raises(ortona.InputError, match="expected a State"):
        table.state = "village"


def test_a_replay_is_stepped_from_python():
    replay = ortona.record("greedy", "random", "skirmish")
    table = Table(replay)
    assert (table.moment, table.state) == (0, next(replay.states()))
    table.moment = 12
    assert table.state.turn == 1
    table.moment = None
    assert table.state.is_over
    with pytest.raises(ortona.InputError, match="moment"):
        table.moment = 1000
