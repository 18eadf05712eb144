"""The notebooks run from top to bottom, on a small budget."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "experiments" / "notebooks"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives all that a notebook prints, and how many pictures it draws."""
    monkeypatch.setenv("ORTONA_BUDGET", "0.05")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))

    def execute(name):
        notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert [output.text for output in outputs if output.get("name") == "stderr"] == []
        text = "".join(output.get("text", "") for output in outputs)
        return text, sum("image/svg+xml" in output.get("data", {}) for output in outputs)

    return execute


def percent(label, text):
    return float(re.search(rf"^{label}.*?([\d.]+)%", text, re.MULTILINE)[1])


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_stored_without_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [
        link for link in re.findall(r"\]\((.*?)\)", prose) if not (FOLDER / link).exists()
    ] == []


def test_first_game(run):
    text, pictures = run("first_game")
    assert pictures == 4
    assert "red:1st Gruppe: cover hard" in text
    assert "red:2nd Gruppe: cover none" in text
    assert percent("tactician against random", text) > 80


def test_write_a_bot(run):
    text, pictures = run("write_a_bot")
    assert pictures == 2
    assert percent("Soldier against random", text) > percent("Dither against random", text)
    assert percent("Search against greedy", text) > percent("Dither against greedy", text)


def test_train_with_your_own_library(run):
    text, pictures = run("train_with_your_own_library")
    assert pictures == 1
    assert percent("Trained", text) > percent("Untrained", text)
    assert text.count("in 20 games, 0 forfeited") == 3


def test_imitation(run):
    text, _ = run("imitation")
    assert percent("Trained agrees", text) > percent("Untrained agrees", text) + 15
    assert percent("Trained against random", text) > percent("Untrained against random", text)
    assert percent("Trained against random", text) > 70


def test_your_own_network(run):
    text, _ = run("your_own_network")
    assert percent("Keen against random", text) > 60
    assert percent("Trained against greedy", text) > percent("Untrained against greedy", text)
    assert "zero:sims=24 with Model" in text


def test_a_study(run):
    text, _ = run("a_study")
    assert "five rifles: With tactician, blue's score falls" in text
