"""What is assumed, and an owner's printed values."""

from collections import Counter

import pytest

import labsim
from labsim.games import GAMES
from labsim.games.terror_war.data import FOLDER
from labsim.games.terror_war.data.components import components
from tests.terror_war.files.loading import in_force, load, refusal

GAME = GAMES["terror-war"]
SHIPPED = (FOLDER / "components.toml").read_text("utf-8")


def sources(scenario):
    return {row["key"]: row["source"] for row in GAME.listing("rules", scenario)}


def tally(scenario):
    return Counter(source.split()[0] for source in sources(scenario).values())


@pytest.fixture
def with_file(tmp_path):
    def loaded(text):
        (tmp_path / "box.toml").write_text(text, "utf-8")
        return load({"printed": str(tmp_path / "box.toml")})

    return loaded


def test_322_of_1074_values_are_assumed():
    rows = GAME.listing("rules")
    assert tally(None) == {"assumed": 322, "rules": 1074 - 322}
    assert sum(row["assumed"] for row in rows) == 322
    assert all(row["meaning"] for row in rows)
    assert "322 of its 1,074" in GAME.notice(load())
    assert len(GAME.cases(load())) == 15


def test_a_row_says_where_its_value_comes_from():
    found = sources(load({"printed.units.iraq_army.cf": 1, "economy.ep_cap": 6}))
    assert found["units.iraq_army.cf"] == "printed"
    assert found["units.iraq_army.drm"] == "assumed"
    assert found["units.iraq_army.count"] == "rules 3.2"
    assert found["economy.ep_cap"] == "changed"


def test_every_listed_key_can_be_given_as_printed():
    rows = [row for row in GAME.listing("rules") if row["assumed"]]
    printed = {row["key"]: row["value"] for row in rows if ".placements." not in row["key"]}
    scenario = load({"printed": {**printed, "setup.placements": in_force()["setup"]["placements"]}})
    assert tally(scenario)["assumed"] == 0
    assert GAME.notice(scenario) is None
    assert components(scenario) == components({})


def test_an_unedited_copy_changes_nothing(with_file):
    assert with_file(SHIPPED) == load()


def test_an_edited_copy_gives_only_its_edits(with_file):
    army = 'iraq_army = { nation = "iraq", kind = "ground", count = 2, cf = '
    text = SHIPPED.replace(f"{army}1", f"{army}3")
    text = text.replace(
        'max = { value = 10, source = "assumed"', 'max = { value = 10, source = "map"'
    )
    scenario = with_file(text)
    assert scenario["printed"] == {"units": {"iraq_army": {"cf": 3}}, "street": {"max": 10}}
    assert "320 of its 1,074" in GAME.notice(scenario)


def test_an_edited_placement_leaves_the_others_assumed(with_file):
    missile = '"iraq_missile", count = 1, at = '
    scenario = with_file(SHIPPED.replace(f'{missile}"baghdad"', f'{missile}"basra"'))
    assert tally(scenario)["assumed"] == 321
    assert load(source=scenario) == scenario
    fewer = in_force({"units.syria_army.count": 1}, scenario)["setup"]["placements"]
    assert {"unit": "syria_army", "count": 1, "at": "damascus"} in fewer
    assert {"unit": "iraq_missile", "count": 1, "at": "basra"} in fewer


def test_a_case_drops_out_once_its_values_are_printed():
    def ends(printed):
        cases = GAME.cases(load({"printed": printed}))
        return {case.id: (bool(case.low), bool(case.high)) for case in cases}

    assert ends({"units.aq_weak.count": 4})["insurgent-mix"] == (True, True)
    assert "insurgent-mix" not in ends({"units.aq_weak.count": 4, "units.aq_strong.count": 2})
    assert ends({"rolls.wmd_acquire.max": 4})["wmd-access"] == (True, False)
    assert GAME.cases(load({"sensitivity": "us-forces-low"})) == ()


def test_a_path_starts_from_the_file_that_names_it(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/box.toml").write_text("units.iraq_army.cf = 2")
    (tmp_path / "box.toml").write_text("[units.iraq_army]\ncf = 3")
    (tmp_path / "mine/own.toml").write_text('extends = "tw-historical"\nprinted = "box.toml"')
    (tmp_path / "child.toml").write_text('extends = "mine/own.toml"')
    monkeypatch.chdir(tmp_path)
    assert load(source="child.toml")["printed"] == {"units": {"iraq_army": {"cf": 2}}}
    assert in_force({"printed": "box.toml"}, "mine/own.toml")["units"]["iraq_army"]["cf"] == 3
    assert labsim.show("child.toml", set="printed=none")["printed"] == {}
    (tmp_path / "mine/box.toml").unlink()
    assert "box.toml: no such file" in refusal(source="child.toml")


def test_a_mistake_names_the_printed_file(tmp_path):
    (tmp_path / "box.toml").write_text("units.iraq_army.cf = 20\nladder.1.options.full_intel = 0")
    message = refusal({"printed": str(tmp_path / "box.toml")})
    assert "box.toml: printed.units.iraq_army.cf: must be a whole number" in message
    assert "ladder: cannot be changed" in message
    (tmp_path / "box.toml").write_text("")
    assert "has no values" in refusal({"printed": str(tmp_path / "box.toml")})
