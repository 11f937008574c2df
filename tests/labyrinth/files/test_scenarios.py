"""The built-in scenarios, `extends` and `--set`."""

import copy

import pytest

from labsim.errors import BadInput
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.scenarios import MOST_EXTENDS, parse_setting, scenario_id
from tests.loading import load, refusal


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "tracks", "fair_good", "poor_islamist", "troops", "cells", "removed"),
    [
        ("lets-roll", (7, 9, "hard"), 3, 4, 4, 4, []),
        ("call-me-al", (7, 9, "soft"), 3, 4, 4, 4, [78]),
        ("anaconda", (8, 6, "hard"), 2, 6, 10, 2, [43, 109]),
        ("mission-accomplished", (3, 5, "hard"), 5, 4, 15, 10, [5, 37, 43, 57, 109, 116]),
    ],
)
def test_built_in_scenarios_agree_with_the_rulebook(
    name, tracks, fair_good, poor_islamist, troops, cells, removed
):
    scenario = load(name)
    countries = scenario["countries"].values()
    muslim = [c["governance"] for c in countries if c["alignment"] != "unmarked"]
    assert (scenario["prestige"], scenario["funding"], scenario["us_posture"]) == tracks
    assert muslim.count("fair") + muslim.count("good") == fair_good
    assert muslim.count("poor") + muslim.count("islamist") == poor_islamist
    assert sum(c["troops"] for c in countries) == troops
    assert sum(c["sleepers"] for c in countries) == cells
    assert (scenario["removed"], scenario["discard"]) == (removed, [])
    assert list(scenario["countries"]) == list(COUNTRIES)


@pytest.mark.parametrize("typed", ["Let's Roll!", "Let\u2019s Roll!", " LETS_ROLL "])
def test_a_built_in_goes_by_its_printed_name(typed):
    assert load(typed) == load({"extends": typed, "name": "Let's Roll!"}) | {
        "description": load("lets-roll")["description"]
    }
    assert scenario_id(typed) == "lets-roll"


def test_a_file_as_typed_in_notepad_gives_the_clean_result(tmp_path):
    clean = """name = "Brink"
extends = "lets-roll"
us_posture = "soft"
events = ["patriot-act", "gtmo"]
[hands]
us = [19, 22]
[countries.gulf-states]
governance = "islamist"
cadre = true
plots = [1, "wmd"]
[cards.quagmire]
ops = 2
[rulings]
M1 = 3
"""
    messy = """Name = " Brink "
EXTENDS = \u201cLet\u2019s Roll!\u201d
US-Posture = "SOFT "
Events = ["GTMO", 43]
[Hands]
US = ["19", "Mossad & Shin Bet"]
[Countries.Gulf States]
Governance = "Islamist Rule"
Cadre = true
Plots = ["1", "WMD"]
[Cards.90]
Ops = "2"
[Rulings]
m1 = "3"
"""
    (tmp_path / "messy.toml").write_bytes(messy.replace("\n", "\r\n").encode("utf-16"))
    assert load(tmp_path / "messy.toml") == load(write(tmp_path, "clean.toml", clean))


def test_tables_merge_and_lists_replace(tmp_path):
    write(tmp_path, "base/top.toml", 'extends = "anaconda"\nname = "Top"\ndescription = "x"')
    write(tmp_path, "base/mid.toml", 'extends = "top.toml"\nremoved_add = ["ksm", "tora-bora"]')
    keys = 'extends = "base/mid.toml"\nevents = ["gtmo"]\ncountries.pakistan.troops = 1'
    write(tmp_path, "leaf.toml", keys)
    scenario = load("leaf.toml", base=tmp_path)
    assert (scenario["name"], scenario["description"]) == ("leaf", "")
    assert (scenario["events"], scenario["removed"]) == (["gtmo"], [43, 109, 116])
    assert scenario["countries"]["pakistan"] == load("anaconda")["countries"]["pakistan"] | {
        "troops": 1
    }
    assert load("leaf", {"removed": [1]}, base=tmp_path)["removed"] == [1]


def test_a_path_with_backslashes_is_found(tmp_path):
    write(tmp_path, "variants/base.toml", "prestige = 2")
    assert load(write(tmp_path, "a.toml", r'extends = "variants\base.toml"'))["prestige"] == 2


def test_a_file_may_extend_the_built_in_of_its_own_name(tmp_path):
    path = write(tmp_path, "anaconda.toml", 'extends = "anaconda"\nfunding = 1')
    assert (load(path)["prestige"], load(path)["funding"]) == (8, 1)


def test_changes_are_dotted_or_nested_and_leave_their_input_alone():
    source = load("lets-roll")
    changes = {"countries": {"Iraq": {"aid": 1}}, "countries.iraq.plots": "1,2", "prestige": "5"}
    originals = copy.deepcopy((source, changes))
    scenario = load(source, changes)
    assert (scenario["name"], scenario["prestige"]) == ("Let's Roll!", 5)
    assert scenario["countries"]["iraq"] == source["countries"]["iraq"] | {
        "aid": 1,
        "plots": [1, 2],
    }
    assert (source, changes) == originals


def test_editing_a_loaded_scenario_does_not_reach_the_next():
    first = load({})
    first["countries"]["iraq"]["plots"].append(1)
    first["this_phase"]["disrupted"].append("iraq")
    second = load({})
    assert first["countries"]["syria"]["plots"] == second["countries"]["iraq"]["plots"] == []
    assert first["last_phase"]["disrupted"] == second["this_phase"]["disrupted"] == []


def test_a_loop_of_extends_is_shown(tmp_path):
    write(tmp_path, "b.toml", 'extends = "./a.toml"')
    message = refusal(write(tmp_path, "a.toml", 'extends = "b.toml"'))
    assert "b.toml: extends: makes a loop" in message
    assert message.count("a.toml") == 2


def test_extends_has_a_limit(tmp_path):
    write(tmp_path, "0.toml", "prestige = 2")
    for n in range(1, MOST_EXTENDS + 2):
        write(tmp_path, f"{n}.toml", f'extends = "{n - 1}.toml"')
    assert load(tmp_path / f"{MOST_EXTENDS}.toml")["prestige"] == 2
    assert "the limit is 32" in refusal(tmp_path / f"{MOST_EXTENDS + 1}.toml")


def test_problems_in_several_files_come_at_once_each_with_its_file(tmp_path):
    base = write(tmp_path, "base.toml", 'funding = 12\ndiscard = ["quagmir"]')
    keys = 'extends = "base.toml"\nprestge = 3\ncountries.iraq.sleepers = 16'
    top = write(tmp_path, "top.toml", keys)
    lines = refusal(top, {"deck": 2}).splitlines()
    assert [line.strip().split(": ")[:2] for line in lines[1:]] == [
        [str(base), "funding"],
        [str(top), "prestge"],
        [f"{top} (inherited from {base})", "discard"],
        [str(top), "countries"],
        [f"changes to {top}", "deck"],
    ]


def test_one_mistake_is_one_problem():
    keys = {"countries": {"egypt": {"governance": "god", "alignment": "ally"}}}
    assert refusal(keys).endswith("unknown governance 'god'; did you mean good?")


def test_sources_that_are_no_scenario(tmp_path):
    assert "did you mean anaconda?" in refusal("anakonda")
    assert "for the built-in scenario write anaconda" in refusal("anaconda.toml")
    assert "a name, a path or a dict" in refusal(None)
    assert "has no keys" in refusal(write(tmp_path, "empty.toml", "# nothing\n"))
    assert "extends: cannot be changed" in refusal("anaconda", {"extends": "lets-roll"})
    message = refusal({"extends": "lets-rol", "prestige": 0})
    assert "extends: unknown scenario 'lets-rol'" in message
    assert "prestige: must be" in message


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        (" prestige = 5", ("prestige", 5)),
        ("cards.quagmire.event=false", ("cards.quagmire.event", False)),
        ("discard=[1, 2]", ("discard", [1, 2])),
        ("events=gtmo,fata", ("events", "gtmo,fata")),
        ("us=invade:country=iraq", ("us", "invade:country=iraq")),
        ("name=2001-09-12", ("name", "2001-09-12")),
        ("name=1 # 2", ("name", "1 # 2")),
        ("events=", ("events", "")),
    ],
)
def test_parse_setting(text, setting):
    assert parse_setting(text) == setting


@pytest.mark.parametrize("text", ["prestige", "=5", ""])
def test_a_setting_needs_a_key_and_a_value(text):
    with pytest.raises(BadInput, match="KEY=VALUE"):
        parse_setting(text)


def test_scenario_ids(tmp_path):
    assert scenario_id(tmp_path / "brink.v2.toml") == scenario_id("brink.v2") == "brink.v2"
    assert scenario_id({"name": "On the brink", "extends": "anaconda"}) == "on-the-brink"
    assert scenario_id({"extends": "You Can Call Me Al"}) == "call-me-al"
    assert scenario_id(load("call-me-al")) == "call-me-al"
    assert scenario_id({}) == "custom"
