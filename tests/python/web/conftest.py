import base64
import re
import shutil
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from ortona._web.app import make_app

expect.set_options(timeout=30_000)


class Server:
    """`ortona play`, in another process."""

    def __init__(self, games, options=()):
        self.games, self._options = games, options
        self._start(0)

    def _start(self, port):
        command = [sys.executable, "-m", "ortona", "play", "--no-browser"]
        command += ["--port", str(port), "--games", str(self.games), *self._options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.port = re.search(
            r"(http://.*:(\d+)/)", self._process.stdout.readline()
        ).groups()

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def restart(self):
        self.kill()
        self._start(self.port)


class Table:
    """The page, as a player uses it."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.prompt = page.locator("#prompt")

    def start(self, scenario, mode="ai", seed=1, **fields):
        """`scenario` is a shipped name, or the path of a file to upload."""
        page = self.page
        page.goto(self.url)
        expect(page.locator("#about h2")).to_be_visible()
        page.locator(f"label:has([name=mode][value={mode}])").click()
        if mode == "dice":
            fields = {"rolling": "every"} | fields
        if isinstance(scenario, str):
            page.select_option("[name=scenario]", scenario)
        else:
            page.set_input_files("#files", scenario)
            expect(page.locator("[name=scenario]")).to_have_value(scenario.name)
        self.begin(seed, **fields)

    def begin(self, seed, **fields):
        page = self.page
        page.get_by_text("Set-up and house rules").click()
        page.fill("[name=seed]", str(seed))
        for name, value in fields.items():
            page.select_option(f"#setup [name={name}]", value)
        page.click("#start")
        expect(self.prompt).to_contain_text(re.compile("."))
        page.click("#tabs [value=settings]")
        page.select_option("#pace", "0")
        page.locator("#tabs button:visible").first.click()
        self.wait()

    def wait(self):
        """Until a person is wanted."""
        self.page.wait_for_selector(
            "#game:not([aria-busy=true]) #prompt[data-kind]:not(:has(.thinking))"
        )

    def asked(self):
        return self.prompt.get_attribute("data-choice") or self.prompt.get_attribute("data-kind")

    def revision(self):
        return self.prompt.get_attribute("data-revision")

    def doing(self, act):
        before = self.revision()
        act()
        expect(self.prompt).not_to_have_attribute("data-revision", before)
        self.wait()

    def press(self, name):
        self.doing(self.page.get_by_role("button", name=name).first.click)

    def answer(self, action):
        self.doing(self.prompt.locator(f'[data-action="{action}"]').click)

    def buttons(self):
        return self._actions("#prompt [data-action]:not([aria-disabled])")

    def lit(self, kind="spot"):
        return self._actions(f"#board .legal.{kind}")

    def centre(self, action):
        box = self.page.locator(f'#board [data-action="{action}"]').first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, action):
        self.doing(lambda: self.page.mouse.click(*self.centre(action)))

    def choose_anything(self, chooser):
        if places := self.lit():
            self.click(chooser.choice(places))
        else:
            self.answer(chooser.choice(self.buttons()))

    def point(self, x, y, board="#board"):
        """Where a place on the table is on the screen."""
        script = """(svg, [x, y]) => {
            const at = new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM());
            return [at.x, at.y];
        }"""
        return self.page.locator(f"{board} svg.table").evaluate(script, [x, y])

    def middle(self, selector):
        box = self.page.locator(selector).last.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def log(self):
        return self.page.locator("#log").text_content()

    def _actions(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(it => it.dataset.action)")


@pytest.fixture
def client(tmp_path):
    return TestClient(make_app(tmp_path / "games", ["testserver"]))


@pytest.fixture
def keep(client):
    """Adds a file to the client's library."""

    def added(name, content, **more):
        encoded = base64.b64encode(content.encode() if isinstance(content, str) else content)
        return client.post("/api/library", json={"name": name, "content": encoded.decode()} | more)

    return added


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"))
    yield server
    server.kill()


@pytest.fixture
def table_with(open_page, tmp_path):
    """A table on a server of its own, which is given these options."""
    servers = []

    def opened(*options):
        servers.append(Server(tmp_path / "games", options))
        return Table(open_page(), servers[-1].url), servers[-1]

    yield opened
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(chromium):
    """A script error on any of its pages fails the test."""
    contexts, errors = [], []

    def opened(**options):
        usual = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
        contexts.append(chromium.new_context(**usual | options))
        contexts[-1].set_default_timeout(30_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def open_table(open_page, server):
    shutil.rmtree(server.games / "library", ignore_errors=True)
    return lambda **options: Table(open_page(**options), server.url)


@pytest.fixture
def table(open_table):
    return open_table()
