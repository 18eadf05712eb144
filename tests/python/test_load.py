import pickle

import pytest

import ortona

HEADER = 'kind = "scenario"\nversion = 1\nextend = "skirmish"\n'
ARMIES = "[[armies]]\nextend = 'us'\n[[armies]]\n[[armies.units]]\n"


def write(folder, text, name="mine.toml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


def test_village_is_the_standard_scenario(cli):
    report = cli("check", "village", "--json")
    assert report["table"] == [72, 48]
    assert min(report["dice"]) >= 10
    assert report["buildings"] >= 6
    assert report["objectives"] == 3
    assert all(950 <= points <= 1050 for points in report["points"])


def test_parts_are_replaced_by_name_path_or_table(tmp_path):
    text = 'kind = "army"\nversion = 1\nunits = [{ from = "tiger", count = 2 }]'
    mine = write(tmp_path, text, "my list.toml")
    game = ortona.load("village", armies=("us_patrol", mine), map="farmstead", mission={"turns": 2})
    assert [unit.id for unit in game.new_state().units][-2:] == ["red:Tiger", "red:Tiger 2"]
    assert "Farmhouse" in game.new_state().to_svg()
    assert ortona.record("random", "random", game).events[-1]["event"] == "end"
    mine.unlink()
    assert pickle.loads(pickle.dumps(game)).setup_hash == game.setup_hash


def test_the_setup_hash_follows_the_content():
    plain = ortona.load("village").setup_hash
    assert ortona.load("village", rules={"to_hit.down": -1.0}).setup_hash == plain
    assert ortona.load("village", rules={"to_hit": {"down": -2}}).setup_hash != plain


def test_files_refer_to_each_other_from_where_they_are(tmp_path):
    (tmp_path / "lists").mkdir()
    catalogue = (
        "[weapon.musket]\nrange = 12\n[unit.line]\nfigures = [{count = 30, weapon = 'musket'}]"
    )
    write(tmp_path, f'kind = "catalogue"\nversion = 1\n{catalogue}', "lists/1740.toml")
    army = "include = '1740.toml'\nunits = [{ from = 'line' }]"
    write(tmp_path, f'kind = "army"\nversion = 1\n{army}', "lists/army.toml")
    game = ortona.load(write(tmp_path, HEADER + "armies = ['lists/army.toml', 'us']"))
    assert game.new_state().units[0].weapons == (("musket", 30),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_notepad(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_text(HEADER + 'Name = "Città 村"\nmission = "Attrition"\n', encoding, newline="\r\n")
    assert ortona.load(path).name == "Città 村"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("name = ", 4, "expected value"),
        ("nmae = 'x'", 4, 'unknown key "nmae"; did you mean "name"?'),
        ("map = 'vilage'", 4, 'unknown map "vilage"; did you mean "village"?'),
        ("map = 'gone.toml'", 4, "there is no file"),
        ("rules = 'mine.toml'", 4, "extends or includes itself"),
        ("armies = ['us']", 4, "at least 2"),
        ("[rules.to_hit]\ndown = 'two'", 5, 'expected a number, found "two"'),
        ("[rules]\narmour_pins = 'never'", 5, "choose from any, can_damage"),
        ("[rules.pins]\nshed_by_rally = '6D'", 5, "expected dice"),
        ("[rules.trait.x]\nroll = 'save'\nextra_dice = 1", 6, "only the rolls hit and assault"),
        ("[rules.weapon.rifle]\nrange = nan", 5, "finite"),
        ("[mission]\nturns = 31", 5, "from 1 to 29"),
        ("[map]\nwidth = 98", 5, "from 8 to 96 inches"),
        ("[map]\nobjectives = [{at = [1,5, 2]}]", 5, "not a comma"),
        ("[map]\nbuildings = [\n{rect = [2, 14, 4, 4]},\n{rect = [5, 15, 4, 4]}]", 7, "overlaps"),
        ("[map]\nbuildings = [{rect = [0, 0, 36, 36]}]", 5, "nobody can get in"),
        ("[map]\nbuildings = [{rect = [2, 2, 4, 4], storeys = 9}]", 5, "from 1 to 8"),
        (ARMIES + "from = 'shermann'", 8, 'did you mean "sherman"?'),
        (ARMIES + "from = 'sherman'\nat = [99, 1]", 9, "off the table"),
        (ARMIES + "from = 'sherman'\nat = [12, 12]", 9, "Sherman cannot stand here"),
        (ARMIES + "from = 'jeep'\ncount = 2\nat = [1, 1]", 10, "already stands here"),
        (ARMIES + "from = 'jeep'\nshield = true", 9, 'unknown key "shield"'),
        (ARMIES + "figures = [{weapon = 'rifel'}]", 8, 'did you mean "rifle"?'),
        (ARMIES + "figures = [{weapon = 'rifle', count = 32}]\ncount = 16", 7, "512 figures"),
        (ARMIES + "from = 'light_mortar'\ncount = 17\nspotter = true", 7, "32 units"),
        ("a" + ".a" * 100_000 + " = 1", 4, "dots in one line"),
        pytest.param("a = " + "[" * 50_000, 4, "nested", id="deep"),
        pytest.param("a = [" + "1," * 200_000 + "]", 4, "more than 100000 values", id="long"),
        ("a = [}", 4, "Error while parsing"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_gets_its_name_line_and_cause(tmp_path, text, line, cause):
    path = write(tmp_path, HEADER + text + "\n")
    with pytest.raises(ortona.InputError) as refusal:
        ortona.load(path)
    assert str(refusal.value).startswith(f"{path}:{line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = 'x'", 'must start with kind = "scenario" and version = 1'),
        ("kind = 'army'\nversion = 1", 'expected a file of kind "scenario"'),
        ("kind = 'scenario'\nversion = 2", "up to version 1"),
        (HEADER + "#" * (4 << 20), "larger than the limit of 4 MB"),
    ],
    ids=["headless", "kind", "version", "size"],
)
def test_a_file_of_another_sort_is_refused(tmp_path, text, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.load(write(tmp_path, text))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": {"to_hit.dwon": -2}}, 'rules.to_hit.dwon: unknown key "dwon"; did you mean'),
        ({"rules": {"fubar": 1, "fubar.x": 2}}, "both as a value and as a table"),
        ({"rules": {"fubar": object()}}, "is not text"),
        ({"armies": "us"}, "two armies"),
        ({"map": {"objectives": []}}, "needs a map with objectives"),
    ],
)
def test_bad_arguments_name_their_cause(changes, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.load("village", **changes)
