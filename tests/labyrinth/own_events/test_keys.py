"""What a scenario may say of a card, and what it is told when it is wrong."""

import tomllib

import pytest

import labsim
from labsim.games.labyrinth.data import CARDS, COUNTRIES
from labsim.games.labyrinth.data.deck import build_deck
from labsim.games.scenarios import load_scenario, to_toml
from tests.labyrinth.support import tables
from tests.labyrinth.test_invariants import inspect
from tests.test_manual import blocks

(EXAMPLE,) = map(tomllib.loads, blocks("docs/reference/labyrinth/cards.md", "toml"))
NEW = {"side": "us", "ops": 1}


def design(**cards):
    return {"extends": "lets-roll", "cards": {i.replace("_", "-"): c for i, c in cards.items()}}


def nested(depth):
    return [{"roll": {"1": nested(depth - 1)}}] if depth else [{"prestige": 1}]


def test_the_manuals_example_loads_back_equal_and_both_its_events_occur():
    _, scenario = load_scenario(EXAMPLE)
    assert load_scenario(tomllib.loads(to_toml(scenario)))[1] == scenario
    assert {121, 122} <= inspect(EXAMPLE, "random", "random", 20, 0)


def test_printed_cards_are_in_the_standard_spelling_and_play_the_same_when_copied():
    scripts = {card.id: card.script for card in build_deck({}).values()}
    copied = {
        id_: {key: value for key, value in script.items() if value not in (None, {})}
        for id_, script in scripts.items()
        if script["effects"] is not None
    }
    assert sum(len(CARDS[id_]["numbers"]) for id_ in copied) == 81
    assert load_scenario(design(**copied))[1]["cards"] == copied
    for us, jihadist in (("random", "flowchart"), ("random", "random")):
        printed, own = (tables("anaconda", us, jihadist, 5, cards=c) for c in ({}, copied))
        assert own == printed


def test_effects_on_a_printed_card_replace_its_condition_marker_and_removal():
    keys = design(abu_sayyaf={"effects": [{"funding": -1}]}) | {"events": ["moro-talks"]}
    (after,) = labsim.resolve(keys | {"players": 2}, "jihadist abu-sayyaf event")
    assert (after["funding"], after["events"], after["discard"]) == (8, ["moro-talks"], [57])
    assert after["countries"]["philippines"]["sleepers"] == 0


@pytest.mark.parametrize(("card", "given"), [("sanctions", "events"), ("ctr", "us_posture")])
def test_requires_alone_adds_to_the_printed_condition(card, given):
    keys = design(**{card: {"requires": {"prestige": 7}}})
    printed = {given: {"events": ["patriot-act"], "us_posture": "soft"}[given]}
    labsim.resolve(keys | printed, f"us {card} event")
    for position in ({}, printed | {"prestige": 6}):
        with pytest.raises(labsim.IllegalMove):
            labsim.resolve(keys | position, f"us {card} event")


def test_a_card_can_name_a_country_of_a_changed_map():
    keys = design(new=NEW | {"effects": [{"country": "Nigeria", "governance": "fair"}]})
    added = {"map.nigeria": {"kind": "sunni", "adjacent": ["sudan"]}}
    (after,) = labsim.resolve(keys, "us new event", set=added)
    assert after["countries"]["nigeria"]["governance"] == "fair"
    assert "nigeria" not in COUNTRIES
    with pytest.raises(labsim.BadInput, match="unknown country 'nigeria'"):
        labsim.check(keys)


MISTAKES = [
    ({"effects": [{"prestge": 1}]}, "effects.1.prestge", "did you mean prestige"),
    ({"effects": [{"funding": 1}, {"aid": 1}]}, "effects.2.aid", "no country to act in"),
    ({"effects": [{"country": "irak"}]}, "effects.1.country", "did you mean iraq"),
    ({"effects": [{"each": {"governance": "por"}}]}, "effects.1.each.governance", "poor"),
    ({"effects": [{"each": {"governance": "> fair"}}]}, "effects.1.each.governance", "list"),
    ({"effects": [{"each": {"prestige": 3}}]}, "effects.1.each.prestige", "requires"),
    ({"effects": [{"prestige": "__import__('os')"}]}, "effects.1.prestige", "whole number"),
    ({"effects": [{"prestige": 1.5}]}, "effects.1.prestige", "whole number"),
    ({"effects": [{"roll": {"0..2": []}}]}, "effects.1.roll", "no result of a die"),
    ({"effects": [{"roll": {"1..3": [], "3": []}}]}, "effects.1.roll.3", "overlaps 1..3"),
    ({"effects": [{"if": {"prestige": 1}}]}, "effects.1", "both halves"),
    ({"effects": [{"choose": {}, "each": {}}]}, "effects.1", "own entry"),
    ({"effects": [{}]}, "effects.1", "is empty"),
    ({"effects": "prestige"}, "effects", "must be a list"),
    ({"effects": nested(5)}, "effects" + ".1.roll.1" * 5, "nested 4 deep"),
    ({"effects": nested(500)}, "effects" + ".1.roll.1" * 5, "nested 4 deep"),
    ({"effects": [{"funding": 1}] * 31}, "effects", "at most 30"),
    ({"effects": [{"roll": {"1": [{"funding": 1}] * 30}}] * 4}, "effects", "100 effects"),
    ({"requires": {"cells": 1}}, "requires.cells", "any_country"),
    ({"requires": {"prestige": ">= four"}}, "requires.prestige", "whole number"),
    ({"requires": {"prestige": [">= 4", "<= 6"]}}, "requires.prestige", '"4..6"'),
    ({"requires": {"event": "patriot"}}, "requires.event", "did you mean patriot-act"),
    ({"requires": {"event": "new"}}, "requires.event", "give it `lasting`"),
    ({"requires": {"countries": {"irak": {}}}}, "requires.countries.irak", "iraq"),
    ({"lasting": {"rules": {"hand_war": 3}}}, "lasting.until", "is missing"),
    ({"lasting": {"until": "end-of-gam"}}, "lasting.until", "did you mean end-of-game"),
    (
        {"lasting": {"until": "end-of-game", "rules": {"cells": 9}}},
        "lasting.rules.cells",
        "mid-game",
    ),
    ({"side": "neutral"}, "side", "unassociated"),
    ({"effects": [], "funding": 2}, "funding", "in `effects`"),
]


@pytest.mark.parametrize(("card", "key", "advice"), MISTAKES, ids=[row[1][:30] for row in MISTAKES])
def test_a_mistake_names_the_card_the_key_and_a_way_out(card, key, advice):
    with pytest.raises(labsim.BadInput) as caught:
        labsim.check(design(new=NEW | card))
    (problem,) = caught.value.problems
    assert problem.key == f"cards.new.{key}"
    assert advice in problem.message


def test_all_problems_come_at_once():
    one = NEW | {"effects": [{"fundng": 1}, {"country": "irak"}], "requires": {"event": "fatta"}}
    with pytest.raises(labsim.BadInput) as caught:
        labsim.check(design(one=one, two={"side": "us"}, ctr={"side": "jihadist"}))
    assert {problem.key.removeprefix("cards.") for problem in caught.value.problems} == {
        *("one.effects.1.fundng", "one.effects.2.country", "one.requires.event"),
        *("two.ops", "ctr.side"),
    }


def test_only_so_many_events_can_last():
    lasting = NEW | {"lasting": {"until": "end-of-game"}}
    cards = {f"card-{n:02}": lasting for n in range(39)}
    with pytest.raises(labsim.BadInput, match=r"card-38.lasting: at most 38"):
        labsim.check(design(**cards))
    del cards["card-38"]
    assert labsim.resolve(design(**cards), "us card-37 event")[0]["events"] == ["card-37"]


GAIN = [{"prestige": 1}]
REMARKS = [
    ({"requires": {"prestige": "> 12"}, "effects": GAIN}, "never be played"),
    ({"requires": {"side": "jihadist"}, "effects": GAIN}, "never be played"),
    ({"requires": {"event": "fata", "no_event": "fata"}, "effects": GAIN}, "never be played"),
    ({"requires": {"countries": {"israel": {"posture": "soft"}}}}, "never be played"),
    ({"requires": {"no_country": {"governance": "good"}}}, "never be played"),
    ({"requires": {"any_country": {"aid": 1}, "no_country": {"aid": 1}}}, "never be played"),
    ({"effects": [{"choose": {"muslim": True, "posture": "hard"}}]}, "never be played"),
    ({"effects": [{"choose": {"cells": ">= 20"}}, *GAIN]}, "never be played"),
    ({"effects": [{"choose": {"governance": "good", "regime_change": True}}]}, "never be played"),
    ({"effects": [{"choose": {"cells": 0, "actives": ">= 1"}}]}, "never be played"),
    ({"effects": [{"each": {"governance": "good"}}, {"governance": "better"}]}, "has no effect"),
    ({"effects": [{"choose": {"cells": 0}}, {"cells": -1}]}, "has no effect"),
    ({"effects": []}, "has no effect"),
    ({"effects": [{"prestige": 0}, {"choose": {}}]}, "has no effect"),
    ({"effects": [{"country": "iran"}, {"governance": "poor"}]}, "has no effect"),
    ({"effects": [{"country": "egypt"}, {"posture": "soft"}, *GAIN]}, "effects.2.posture: does"),
    ({"effects": [{"if": {"funding": 0}, "then": GAIN}]}, "has no effect"),
    ({"lasting": {"until": "end-of-game"}}, "has no effect"),
    ({"lasting": {"until": "end-of-turn", "rules": {"hand_war": 9}}}, "lapse before"),
    ({"lasting": {"until": "end-of-game", "rules": {"hand_war": 8}}}, "8 already"),
]


@pytest.mark.parametrize(("card", "remark"), REMARKS)
def test_check_points_out_a_card_that_cannot_be_played_or_does_nothing(card, remark):
    lines = labsim.check(design(new=NEW | card)).splitlines()
    assert any("cards.new" in line and remark in line for line in lines)


def test_check_finds_no_fault_with_sound_cards():
    marker = NEW | {"lasting": {"until": "end-of-game"}}
    follower = NEW | {"requires": {"event": "marker"}, "effects": GAIN}
    copies = {f"copy-of-{id_}": {"like": id_} for id_ in CARDS}
    assert "\n" not in labsim.check(design(marker=marker, follower=follower, **copies))
    assert "\n" not in labsim.check(EXAMPLE)


def test_an_event_with_pieces_of_its_own_lasts_only_as_printed():
    same, other = ({"lasting": {"until": until}} for until in ("end-of-turn", "end-of-game"))
    (after,) = labsim.resolve(design(oil_price_spike=same), "us oil-price-spike event")
    assert after["events"] == ["oil-price-spike"]
    with pytest.raises(labsim.BadInput, match="use a new id"):
        labsim.check(design(oil_price_spike=other))
