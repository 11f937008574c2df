"""What a position is filled in with, and which positions are refused."""

import json

import pytest

from tests.loading import ROOT, load, refusal


def test_every_rule_case_loads_and_loads_again():
    lines = (ROOT / "tests/labyrinth/cases.jsonl").read_text("utf-8").splitlines()
    assert len(lines) >= 243
    for line in lines:
        position = load(json.loads(line)["position"])
        assert load(position) == position


def at(scenario, key):
    for part in key.split("."):
        scenario = scenario[part]
    return scenario


NEW_CARD = {"cards.London Bombings.like": 87}
SPIKES = ["oil-price-spike"] * 2


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {"name": "Custom position", "difficulty": "basic", "arsenal": True, "prestige": 7}),
        ({}, {"hands": {"us": None, "jihadist": None}, "wmd_in_box": None, "rulings.M1": 2}),
        ({}, {"countries.israel.posture": "hard", "countries.iran.governance": "fair"}),
        ({"players": 2, "difficulty": "potent"}, {"difficulty": None}),
        ({"countries.egypt.governance": "poor"}, {"countries.egypt.alignment": "neutral"}),
        (
            {"countries.pakistan.governance": "islamist"},
            {"countries.pakistan.alignment": "adversary", "arsenal": False},
        ),
        ({"us_posture": "soft"}, {"countries.united-states.posture": "soft"}),
        ({"countries.USA.posture": "soft"}, {"us_posture": "soft"}),
        ({"first_plot_card": "quagmire"}, {"first_plot_card": 90, "first_plot": True}),
        (
            {"events": ["gtmo", "fata", "patriot-act"]},
            {"events": ["patriot-act", "fata", "gtmo"], "removed": [43], "discard": [80]},
        ),
        ({"events": ["gtmo"], "hands.us": [114]}, {"lapsing": []}),
        ({"events": SPIKES}, {"events": SPIKES, "lapsing": [117, 118]}),
        ({"events": SPIKES[:1], "lapsing": [118]}, {"lapsing": [118]}),
        ({"events": ["The door of Itjihad was closed"]}, {"lapsing": [47]}),
        ({"events": ["fata"], "in_deck": ["fata"]}, {"discard": [], "in_deck": [80]}),
        ({"extends": "anaconda", "hands.us": ["fata"]}, {"hands.us": [80], "in_deck": []}),
        ({"flipped": ["renditions"]}, {"discard": [44]}),
        (
            {"countries.iraq.markers": ["nato", "sadr"], "countries.russia.markers": ["ctr"]},
            {"discard": [3, 41], "removed": [54]},
        ),
        (
            {"removed": ["predator"], "hands.us": ["predator", "unknown", 23], "shown": "predator"},
            {"removed": [24], "hands.us": [25, "unknown", 23], "shown": [23]},
        ),
        (
            {**NEW_CARD, "cards.london-bombings.name": "7/7", "hands.jihadist": ["7/7"]},
            {"hands.jihadist": [121], "cards.london-bombings.like": "martyrdom-operation"},
        ),
        ({"cards.camp.like": "gtmo", "events": ["gtmo"], "lapsing": [121]}, {"lapsing": [121]}),
        ({"cards.6": {"copies": 3, "funding": "-3"}}, {"cards.sanctions.funding": -3}),
        ({"extends": "anaconda", "cards.tora-bora.copies": 0}, {"removed": [43]}),
        ({"countries.iraq.sleepers": 20, "rules.cells": 20}, {"countries.iraq.sleepers": 20}),
    ],
)
def test_what_is_filled_in(keys, expected):
    scenario = load(keys)
    assert {key: at(scenario, key) for key in expected} == expected
    assert load(scenario) == scenario


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"us_posture": "soft"}, {"countries.united-states.posture": "soft"}),
        ({"countries.united-states.posture": "soft"}, {"us_posture": "soft"}),
        ({"players": 1}, {"difficulty": "basic"}),
        ({"countries.egypt.governance": "fair"}, {"countries.egypt.alignment": "neutral"}),
        ({"countries.iraq.governance": "good"}, {"countries.iraq.alignment": "adversary"}),
        ({"countries.iraq.governance": "unmarked"}, {"countries.iraq.alignment": "unmarked"}),
        ({"countries.iraq.plots": []}, {"countries.iraq.backlash": []}),
        ({"countries.pakistan.governance": "islamist"}, {"arsenal": False}),
        ({"first_plot": False}, {"first_plot": False, "first_plot_card": None}),
        ({"wmd_available": 0}, {"plots_set_aside": None}),
        ({"hands.us": "dealt"}, {"hands": {"us": None, "jihadist": [2]}}),
        ({"hands.us": "none"}, {"hands.us": []}),
    ],
)
def test_changes_to_a_written_position(changes, expected):
    keys = {
        "players": 2,
        "countries.iraq": {"plots": [1], "plots_seen": ["value"], "backlash": [1]},
        "first_plot_card": 90,
        "wmd_available": 1,
        "plots_set_aside": [1],
        "hands": {"us": [1], "jihadist": [2]},
    }
    scenario = load(load("lets-roll", keys), changes)
    assert {key: at(scenario, key) for key in expected} == expected


def test_us_posture_wins_in_a_written_position():
    scenario = load(load("lets-roll") | {"us_posture": "soft"})
    assert scenario["us_posture"] == scenario["countries"]["united-states"]["posture"] == "soft"


@pytest.mark.parametrize(
    "keys",
    [
        {"countries.egypt": {"sleepers": 8, "actives": 7, "cadre": True, "plots": [1, 1, 1]}},
        {"countries.egypt": {"aid": 4, "besieged": True, "troops": 15}},
        {"countries.egypt": {"governance": "islamist", "alignment": "ally", "aid": 1}},
        {"countries.philippines": {"troops": 2, "markers": ["nato"]}},
        {"countries.egypt.plots": ["unknown"] * 7, "wmd_available": 1},
        {"wmd_available": 6, "arsenal": True},
        {"hands.us": list(range(1, 41))},
        {"winner": "us", "reason": "good-resources"},
    ],
)
def test_the_merely_unlikely_is_kept(keys):
    scenario = load(keys)
    for key, value in keys.items():
        found = at(scenario, key)
        assert found == (found | value if isinstance(value, dict) else value)


@pytest.mark.parametrize(
    ("keys", "key", "advice"),
    [
        ({"prestge": 1}, "prestge", "did you mean prestige"),
        ({"extend": "anaconda"}, "extend", "did you mean extends"),
        ({"games": 100}, "games", "study file"),
        ({"major_jihad_margin": 4}, "major_jihad_margin", "rules.major_jihad_margin"),
        ({"prestige": 13}, "prestige", "from 1 to 12"),
        ({"game": "chess"}, "game", "labyrinth"),
        ({"difficulty": "potant"}, "difficulty", "did you mean potent"),
        ({"deck": 2}, "deck", "raise decks"),
        ({"reserves.us": 3}, "reserves.us", "from 0 to 2"),
        ({"rules.cels": 3}, "rules.cels", "did you mean cells"),
        ({"rulings.M1": 4}, "rulings.M1", "2, 3"),
        ({"handicap": {"side": "us", "marker": "aid"}}, "handicap.count", "missing"),
        ({"countries.pakistn.aid": 1}, "countries.pakistn", "did you mean pakistan"),
        ({"countries.iraq.cells": 1}, "countries.iraq.cells", "sleepers and actives"),
        ({"countries.iraq.funding": 1}, "countries.iraq.funding", "top of the file"),
        ({"countries.iraq": {"sleepers": 8, "actives": 8}}, "countries", "16 cells"),
        ({"extends": "lets-roll", "countries.iraq.troops": 12}, "countries", "16 troops"),
        ({"countries.iraq.plots": [3, 3]}, "countries.iraq.plots", "box holds 1"),
        ({"countries.iraq.plots": [3], "plots_set_aside": [3]}, "plots_set_aside", "holds 1"),
        ({"countries.iraq.plots": ["unknown"] * 7}, "countries.iraq.plots", "number 6"),
        ({"countries.iraq.plots": ["wmd"], "wmd_available": 6}, "wmd_available", "7 WMD"),
        ({"wmd_in_box": 4}, "wmd_in_box", "from 0 to 3"),
        ({"countries.iraq.backlash": [1]}, "countries.iraq.backlash", "among"),
        ({"countries.iraq.plots_seen": ["value"]}, "countries.iraq.plots_seen", "each of 0"),
        ({"countries.iraq.alignment": "ally"}, "countries.iraq.alignment", "needs a governance"),
        ({"countries.iraq.posture": "hard"}, "countries.iraq.posture", "no posture"),
        ({"countries.iran.posture": "hard"}, "countries.iran.posture", "no posture"),
        ({"countries.israel.posture": "soft"}, "countries.israel.posture", "always hard"),
        ({"countries.france.governance": "poor"}, "countries.france.governance", "always good"),
        ({"countries.iran.alignment": "ally"}, "countries.iran.alignment", "Muslim"),
        ({"countries.france.aid": 1}, "countries.france.aid", "Muslim"),
        ({"countries.india.besieged": True}, "countries.india.besieged", "Muslim"),
        ({"countries.iran.troops": 1}, "countries.iran.troops", "Philippines"),
        ({"countries.iraq.regime_change": "tan"}, "countries.iraq.regime_change", "poor or fair"),
        ({"countries.iraq.regime_change": True}, "countries.iraq.regime_change", "green"),
        ({"countries.syria.markers": ["sadr"]}, "countries.syria.markers", "only in iraq"),
        ({"countries.china.markers": ["ctr"]}, "countries.china.markers", "russia"),
        ({"countries.china.markers": ["nato"]}, "countries.china.markers", "Muslim"),
        (
            {"countries.syria.markers": ["nato"], "countries.iraq.markers": ["nato"]},
            "countries.iraq.markers",
            "is in syria",
        ),
        (
            {"us_posture": "soft", "countries.united-states.posture": "hard"},
            "countries.united-states.posture",
            "keep only us_posture",
        ),
        ({"events": ["patriot"]}, "events", "did you mean patriot-act"),
        ({"events": ["nato"]}, "events", "markers"),
        ({"events": ["predator"]}, "events", "no lasting effect"),
        ({"events": ["al-anbar", "anbar-awakening"]}, "events", "R9"),
        ({"events": ["renditions"], "flipped": ["renditions"]}, "flipped", "also in events"),
        ({"flipped": ["fata"]}, "flipped", "renditions"),
        ({"discard": [43], "hands.us": [43]}, "hands.us", "Patriot Act (43) is also in discard"),
        ({"discard": [43, 43]}, "discard", "one place"),
        ({"discard": ["sanctions"] * 3}, "discard", "Sanctions (6, 7)"),
        ({"discard": [90], "removed_add": [90]}, "removed_add", "one place"),
        ({"discard": [121]}, "discard", "highest is 120"),
        ({"discard": ["unknown"]}, "discard", "only a hand"),
        ({"discard": ["The door of Itjihad was closed"]}, "discard", "itjihad-us or itjihad-j"),
        ({"discard": [7], "cards.sanctions.copies": 1}, "discard", "not in the deck"),
        ({"hands.us": list(range(1, 42))}, "hands.us", "at most 40"),
        ({"hands.us": ["unknown"], "discard": range(1, 121)}, "hands", "has 0 left"),
        ({"shown": [3]}, "shown", "neither"),
        ({"cards.quagmir.ops": 2}, "cards.quagmir", "did you mean quagmire"),
        ({"cards.quagmire.ops": 4}, "cards.quagmire.ops", "from 1 to 3"),
        ({"cards.quagmire.cells": 2}, "cards.quagmire.cells", "discards, max_prestige"),
        ({"cards.quagmire.like": "fata"}, "cards.quagmire.like", "new card"),
        ({"cards.new.like": "fatta"}, "cards.new.like", "did you mean"),
        ({f"cards.new-{n}.ops": 1 for n in range(5000)}, "cards", "at most 250"),
        ({"cards.fata.copies": 100, "cards.leak.copies": 100}, "cards.leak", "at most 130"),
    ],
)
def test_the_impossible_is_refused_with_its_key_and_a_cure(keys, key, advice):
    message = refusal(keys)
    assert message.startswith(f"scenario: {key}: ")
    assert advice in message
