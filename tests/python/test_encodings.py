"""Names come through whatever saved the file, and whichever way it comes in."""

import json
import os
import subprocess
import sys

import pytest

import ortona
import ortona.rl

WESTERN = """Müller, Weiß, Großdeutschland, Fallschirmjäger, Königstiger, Österreich, Hélène, André,
Légion étrangère, 1ère section, Équipe, Cœur, Île, Noël, Brûlé, Garçon, Città, Forlì, Niccolò, Più,
São João, Camões, Peña, Nuñez, 1ª Compañía, Álvarez, Bjørn, Ålesund, Kjær, Jääkäri, Guðmundur,
O\N{RIGHT SINGLE QUOTATION MARK}Brien, “Tiger”, 1st \N{EN DASH} 2nd, £5 squad, ½ squad, 88° Rgt"""
FORMS = {
    "short.csv": "Unit;Name\r\nRifle squad;{}",
    "long.csv": "Patrol\nNation,german\n\nUnit,Name,Quality,Notes\nRifle squad,{},Veteran,new\n",
    "army.toml": 'kind = "army"\nversion = 1\nunits = [{{ from = "rifle_squad", name = "{}" }}]\n',
}
RUSSIAN = "Unit;Name\r\nMedic;Санитар Петров\r\nJeep;Машина командира\r\n".encode("cp1251")


def names_in(path):
    game = ortona.load("skirmish", armies=(path, "german_patrol"))
    return [unit.name for unit in game.new_state().units if unit.side == 0]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", FORMS)
def test_a_single_accented_name(tmp_path, file, encoding):
    for name in map(str.strip, WESTERN.split(",")):
        (tmp_path / file).write_bytes(FORMS[file].format(name).encode(encoding))
        assert names_in(tmp_path / file) == [name]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Błyskawica", "Sierżant Wałęsa"]),
        ("cp1250", ["Poručík Dvořák", "První četa"]),
        ("cp1251", ["Санитар Петров", "Машина командира"]),
        ("cp1253", ["Πρώτη ομάδα", "Λοχαγός"]),
        ("cp932", ["衛生兵の山田", "第二小隊"]),
        ("cp949", ["제1분대", "김소위"]),
        ("gb18030", ["第一步兵班", "王少尉"]),
        ("mac-roman", ["Légion étrangère", "Équipe Hélène"]),
        ("mac-roman", ["Gruppe Müller", "Leutnant Weiß"]),
    ],
)
def test_the_code_page_of_a_local_excel(tmp_path, encoding, names):
    text = "Unit;Name\r\nMedic;{}\r\nJeep;{}\r\n".format(*names)
    (tmp_path / "army.csv").write_bytes(text.encode(encoding))
    assert names_in(tmp_path / "army.csv") == names


def test_an_accent_at_the_end_of_a_long_file(tmp_path):
    text = "# A long preface.\n" * 20_000 + FORMS["army.toml"].format("Müller")
    (tmp_path / "army.toml").write_text(text, "utf-8")
    assert names_in(tmp_path / "army.toml") == ["Müller"]


def test_files_that_are_extended_and_included(tmp_path, cli):
    (tmp_path / "list.csv").write_bytes(RUSSIAN)
    catalogue = 'kind = "catalogue"\nversion = 1\nunit.jeep.unmodelled = ["Geländegängig"]\n'
    (tmp_path / "kit.toml").write_text(catalogue, "cp1252")
    army = 'kind = "army"\nversion = 1\nextend = "list.csv"\ninclude = "kit.toml"\n'
    (tmp_path / "army.toml").write_text(army, "utf-16")
    report = cli("check", tmp_path / "army.toml", "--json")
    assert report["unmodelled"] == ["list, Машина командира: Geländegängig"]


def test_tables_generated_on_other_threads_need_the_file_no_more(tmp_path):
    (tmp_path / "list.csv").write_bytes(RUSSIAN)
    scenario = {"extend": "generated_small", "blue": tmp_path / "list.csv"}
    env = ortona.rl.vector_env(scenario, num_envs=8, threads=2)
    (tmp_path / "list.csv").unlink()
    env.reset(seed=1)
    assert len(env.step(env.sample_actions())[1]) == 8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_replay_saved_again_by_an_editor(data, tmp_path, encoding):
    stored = data / "formats" / "replay.json"
    text = json.dumps(json.loads(stored.read_bytes()), ensure_ascii=False)
    (tmp_path / "replay.json").write_text(text, encoding)
    again = ortona.Replay.load(tmp_path / "replay.json")
    assert again.commentary() == ortona.Replay.load(stored).commentary()


def test_a_terminal_that_lacks_a_letter_still_gets_the_report(data):
    command = [sys.executable, "-m", "ortona", "check", data / "formats" / "scenario.toml"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert rb"Patrouille M\xfcller" in done.stdout
