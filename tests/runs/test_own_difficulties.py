"""A designer's own difficulties: they play as their changes would, and are kept whole."""

import json
import tomllib

import jsonschema
import pytest

import labsim
from labsim.games.scenarios import load_scenario, to_toml
from tests.loading import ROOT

DESIGN = {
    "extends": "lets-roll",
    "rules": {"hand_war": 9, "hand_tight": 6},
    "difficulties": {
        "grim": {"extends": "potent", "rules": {"hand_war": 7}},
        "hopeless": {
            "extends": "grim",
            "prestige": 3,
            "countries": {"yemen": {"governance": "poor", "sleepers": 2}},
            "cards": {"london": {"like": "martyrdom-operation"}},
        },
        "gentle": {"before": "basic", "funding": 5},
    },
}
WAR = {
    "extends": "tw-historical",
    "difficulties": {"lean": {"extends": "rung-5", "options": {"income_delta": -2}}},
}
QUICK = {"us": "heuristic", "games": 20, "jobs": 1, "progress": False}


def at(difficulty, scenario=DESIGN, **changes):
    return load_scenario(scenario, {"difficulty": difficulty, **changes})[1]


def games(scenario, **options):
    table = labsim.simulate(scenario, **QUICK | options).games.collect()
    return table.select("game_id", "winner", "reason", "turns").rows()


def own(**difficulties):
    return {"extends": "lets-roll", "difficulties": difficulties}


def test_it_plays_as_the_printed_one_with_its_changes():
    same = games(DESIGN, difficulty="potent", set="rules.hand_war=7")
    assert games(DESIGN, difficulty="Grim") == same != games(DESIGN, difficulty="potent")
    same = games(WAR, difficulty="rung-5", set="options.income_delta=-2")
    assert games(WAR, difficulty="lean") == same != games(WAR, difficulty="rung-5")


def test_it_lies_over_the_scenario_and_under_set():
    assert [at(each)["rules"]["hand_war"] for each in ("potent", "grim", "hopeless")] == [9, 7, 7]
    assert at("hopeless")["rules"]["hand_tight"] == 6
    changed = at("hopeless", **{"rules.hand_war": 5})
    assert changed["rules"]["hand_war"] == load_scenario(changed)[1]["rules"]["hand_war"] == 5
    both = {"rules.hand_war": 5, "difficulties.grim.rules.hand_war": 6}
    assert at("grim", **both)["rules"]["hand_war"] == 6


def test_two_players_play_without_it():
    plain = games(DESIGN, jihadist="random")
    assert games(DESIGN, jihadist="random", difficulty="hopeless") == plain
    assert games({**DESIGN, "players": 2}, jihadist="flowchart", difficulty="grim") == games(
        DESIGN, difficulty="grim"
    )


@pytest.mark.parametrize(
    ("design", "here", "there"),
    [(DESIGN, "hopeless", "basic"), (DESIGN, "hopeless", "gentle"), (WAR, "lean", "rung-2")],
)
def test_a_spelled_out_scenario_loads_at_any_difficulty(design, here, there):
    written = tomllib.loads(to_toml(loaded := at(here, design)))
    assert load_scenario(written)[1] == loaded
    assert at(there, written) == at(there, design)
    schema = ROOT / f"schemas/{loaded['game']}-scenario.schema.json"
    for keys in (design, written):
        jsonschema.validate(keys, json.loads(schema.read_text("utf-8")))


def test_a_saved_position_keeps_the_rules_but_does_not_start_again(tmp_path):
    run = labsim.simulate(DESIGN, difficulty="hopeless", **QUICK)
    account = run.replay(0)
    play = next(n for n in range(account.plays) if account.position(n)["prestige"] != 3)
    position = labsim.replay(run, 0, at=play, save=tmp_path / "later.toml")
    assert labsim.show(tmp_path / "later.toml") == position
    assert (position["difficulty"], position["rules"]["hand_war"]) == ("hopeless", 7)
    eased = at("grim", tmp_path / "later.toml", **{"cards.london.like": "martyrdom-operation"})
    assert eased["prestige"] == position["prestige"]


def test_all_has_each_scenarios_own_in_order():
    run = labsim.simulate(["anaconda", DESIGN], difficulty="all", **QUICK | {"games": 1})
    printed = ["basic", "coherent", "attractive", "potent", "infectious", "virulent"]
    order = ["gentle", *printed[:4], "grim", "hopeless", *printed[4:]]
    assert run.matchups["difficulty"].to_list() == [*printed, *order]
    assert run.difficulty_steps()["harder"].to_list() == [*printed[1:], *order[1:]]
    assert labsim.list("difficulties", DESIGN)["id"].to_list() == order
    swept = labsim.sweep(DESIGN, vary="difficulty=all", **QUICK | {"games": 1})
    assert swept["difficulty"].to_list() == order


def test_a_changed_definition_does_not_resume_a_run(tmp_path):
    labsim.simulate(own(grim={"prestige": 3}), difficulty="grim", out=tmp_path, **QUICK)
    with pytest.raises(labsim.BadInput, match=r"difficulties\.grim\.prestige: the run has 3"):
        labsim.simulate(own(grim={"prestige": 4}), difficulty="grim", out=tmp_path, **QUICK)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (own(a={"extends": "b"}, b={"extends": "a"}), "a.extends: makes a loop, a → b → a"),
        (own(a={"before": "b"}, b={"extends": "a"}), "a.before: makes a loop"),
        (own(Potent={}), 'is printed; give yours another name, with extends = "potent"'),
        (own(all={}), "another meaning"),
        (own(grim={"extends": "potnet"}), "grim.extends: unknown difficulty 'potnet'; did you m"),
        (own(grim={"rule": {}}), "grim.rule: unknown key; did you mean rules"),
        (own(grim={"hand_war": 7}), "grim.hand_war: unknown key; write rules.hand_war"),
        (own(grim={"rules": {"hand_wra": 7}}), "grim.rules.hand_wra: unknown rule; did you mean"),
        (own(grim={"decks": 2}), "grim.decks: is not for a difficulty, which may change rules"),
        (own(grim={"rules": {"cells": 3}}), r"\(at the difficulty grim\)"),
        ({**own(grim={}), "difficulty": "grin"}, "unknown difficulty 'grin'; did you mean grim"),
    ],
)
def test_check_names_the_mistake(design, message):
    with pytest.raises(labsim.BadInput, match=message):
        labsim.check(design)
