"""Positions, written and read."""

import tomllib
from collections import Counter
from contextlib import suppress

import pytest

import labsim
from labsim.core.fast.random_streams import Stream
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.scenarios import to_toml
from labsim.games.terror_war.rules.match import GameOver
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.sequence import play_step
from labsim.games.terror_war.scenario_files.describe import changes, describe
from labsim.games.terror_war.scenario_files.position import read_position, write_position
from labsim.games.terror_war.seating import Seating
from tests.sizes import size
from tests.terror_war.files.loading import BUILT_IN, fields, load, refusal

OPTIONS = ("uncertain_bin_laden", "demobilization", "full_intel")


def begun(scenario, game_id=0, us="random"):
    seating = Seating(scenario, 1)
    game = seating.match(GAMES["terror-war"].policy("us", us, {}))
    seating.opening.begin(game, seating.key, game_id)
    return game


def start(keys=None, game_id=0, source="tw-historical"):
    scenario = load(keys, source)
    return write_position(begun(scenario, game_id), scenario)


def steps(game):
    yield
    while game.ending < 0:
        with suppress(GameOver):
            play_step(game)
        yield


@pytest.mark.parametrize("game_id", range(size(3, 100)))
def test_every_position_of_a_game_loads_as_the_same_state(game_id):
    options = {option: game_id >> i & 1 for i, option in enumerate(OPTIONS)}
    options["diplomacy"] = ("roll", "plus", "minus")[game_id % 3]
    scenario = load({"options": options}, BUILT_IN[game_id % 4])
    game = begun(scenario, game_id, "random" if game_id % 3 else "heuristic")
    for _ in steps(game):
        position = write_position(game, scenario)
        assert load(source=position) == position
        opening = read_position(position, game.rules)
        assert fields(opening.state) == fields(game.state)
        assert not any(value for key, value in fields(opening).items() if key != "state")
    assert load(source=tomllib.loads(to_toml(position))) == position
    assert position["reason"] in describe(position)


def test_a_hidden_position_tells_nothing_that_is_face_down_and_plays():
    scenario = load({"options.uncertain_bin_laden": True}, "tw-small-axis")
    game, stream, secrets = begun(scenario), Stream(), 0
    stream.seed(1, 2, 3)
    for step, _ in zip(range(120), steps(game), strict=False):
        seen, whole = write_position(game, scenario, True), write_position(game, scenario)
        redeal(game.state, stream)
        assert write_position(game, scenario, True) == seen
        secrets += write_position(game, scenario)["counters"] != whole["counters"]
        if step % 10 == 0:
            assert write_position(begun(load(source=seen)), scenario, True) == seen
    assert secrets


def test_unknown_insurgents_take_either_nation_and_any_strength():
    counters = {"aq-weak-1": "pakistan", "taliban-weak-1": "afghanistan"}
    keys = {"from_set_up": False, "counters": counters, "unknown": list(counters)}
    drawn = [start(keys, game_id)["counters"] for game_id in range(40)]
    assert all(sorted(id_[:2] for id_ in each) == ["aq", "ta"] for each in drawn)
    in_pakistan = {id_.split("-")[0] for each in drawn for id_ in each if each[id_] == "pakistan"}
    assert in_pakistan == {"aq", "taliban"}
    assert any("taliban-strong" in each for each in drawn)


def test_a_scenario_without_position_keys_is_the_set_up_drawn_for_each_game():
    starts = [start(game_id=game_id) for game_id in range(30)]
    assert {position["iran_bomb"] for position in starts} == {True, False}
    assert len({tuple(position["face_up"]) for position in starts}) > 3
    first = starts[0]
    assert (first["year"], first["ep"], first["street"], first["al_qaeda_ep"]) == (2001, 5, 4, 3)
    assert (first["bin_laden"], first["bin_laden_found"]) == ("tora-bora", False)
    assert sorted(first["counters"][id_] for id_ in first["face_up"]) == ["kabul", "tora-bora"]


def test_one_key_changes_only_itself():
    usual, changed = start(), start({"street": 6})
    assert {key for key in usual if usual[key] != changed[key]} == {"street"}
    assert start({"difficulty": "rung-6"})["street"] == 6
    assert start({"difficulty": "rung-6", "street": 1})["street"] == 1


def test_a_status_brings_what_goes_with_it():
    scenario = load({"countries.iraq": "pacified", "countries.gulf-states.status": "insurgency"})
    state, position = begun(scenario).state, write_position(begun(scenario), scenario)
    assert state.conquered == state.garrisoned == state.pacified == state.named == 1 << 3
    assert position["counters"]["iraq-army-1"] == "gone"
    assert position["countries"]["gulf-states"] == {"status": "insurgency", "base": False}
    assert start({"countries.iraq.status": "invaded"}, source=start())["countries"]["iraq"] == {
        "status": "invaded"
    }


def test_a_named_insurgent_is_added_to_those_of_the_set_up():
    places = Counter(start({"counters.AQ weak 1": "Pakistan"})["counters"].values())
    assert (places["pakistan"], places["tora-bora"]) == (1, 1)


def test_a_written_position_follows_a_new_difficulty():
    position = start({"difficulty": "rung-3"})
    assert begun(position).state.extra_dos == 1
    assert begun(load({"difficulty": "rung-5"}, position)).state.extra_dos == -1


def test_cases_that_a_position_does_not_fit_drop_out():
    position = start({"counters.us-regular-6": "us-box"})
    cases = {case.id: case for case in GAMES["terror-war"].cases(position)}
    assert (cases["us-forces"].low, bool(cases["us-forces"].high)) == (None, True)


def test_a_finished_game_loads_but_is_not_played():
    finished = {"extends": "tw-historical", "winner": "terror", "reason": "wmd"}
    with pytest.raises(BadInput, match=r"is over \(wmd\)"):
        labsim.play(finished, us="random")


def test_changes_are_told_in_words():
    before = start()
    keys = {"ep": 2, "countries.iraq": "hostile", "bin_laden": "dead", "wmd": True}
    after = start({**keys, "counters.us-82nd": "kuwait"}, source=before)
    assert changes(before, after) == [
        "EP 5 \u2192 2",
        "Iraq: Neutral \u2192 Hostile",
        "US 82nd: US box \u2192 Kuwait",
        "Bin Laden: dead",
        "Al Qaeda's WMD begins",
    ]
    text = describe(load({"economy.ep_cap": 6}))
    assert "Kabul: Taliban; Tora Bora: al Qaeda" in text
    assert "economy.ep_cap = 6 (usually 8)" in text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"street": 11}, "street: must be from 0 to 10"),
        ({"ep": 9}, "ep: must be from 0 to 8"),
        ({"strategy": "withdrawal"}, "cannot open with Withdrawal"),
        ({"strategy": "total-war", "year": 2008}, "ends with 2007"),
        ({"step": "diplomcy"}, "did you mean diplomacy"),
        ({"countries.jordan": "hostile"}, "it cannot be Hostile"),
        ({"countries.iraq": "allied"}, "only Iran"),
        ({"countries.iraq.abandoned": True}, "has not conquered it"),
        ({"countries.iraq.base": True}, "no airbase"),
        ({"counters.us-82nd": "mosul"}, "which the US has not invaded"),
        ({"counters.us-82nd": "basra", "countries.iraq": "invaded"}, "cannot share Basra"),
        ({"counters.us-5th-fleet": "kabul"}, "us-5th-fleet: cannot be at kabul"),
        ({"counters.taliban-strong": "iraq"}, "cannot be at iraq"),
        ({"counters.us-air-4": "us-box"}, "units.us_air.count is 3"),
        ({"counters.iraq-army-1": "basra", "countries.iraq": "pacified"}, "must be gone"),
        ({"counters.bin-laden": "pakistan"}, "as bin_laden"),
        ({"bin_laden": "iraq"}, "unknown place for bin Laden"),
        ({"upgraded": ["us-ranger"]}, "has no upgrade"),
        ({"face_up": ["us-82nd"]}, "is not an insurgent"),
        ({"iran_bomb_known": True}, "needs iran_bomb"),
        ({"winner": "us", "reason": "wmd"}, "must be terror"),
        (
            {"setup.placements": [{"unit": "us_air", "at": "tehran"}]},
            "setup.placements: us-air-1 cannot be at tehran",
        ),
    ],
)
def test_a_senseless_position_is_refused_with_its_cause(keys, words):
    assert words in refusal(keys)
