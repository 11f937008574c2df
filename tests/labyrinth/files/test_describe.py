"""Positions in words, and the lists of components."""

import re

import pytest

from labsim.errors import BadInput
from labsim.games.labyrinth.scenario_files.describe import changes, describe
from labsim.games.labyrinth.scenario_files.listing import listing
from tests.loading import load


def lines(scenario):
    return [re.sub(r"  +", ": ", line) for line in describe(scenario).splitlines()]


def test_lets_roll_reads_as_the_rulebook_sets_it_up():
    told = lines(load("lets-roll"))
    assert set(told) >= {
        "Prestige: 7 (High)",
        "Funding: 9 (Ample)",
        "GWOT: US Hard, world Hard 1",
        "Troops: 11 on the track (Low Intensity)",
        "Resources: 0 Good, 1 Islamist Rule",
        "Countries: 3 Fair or Good, 4 Poor or Islamist Rule",
        "Afghanistan: Islamist Rule Adversary, 4 Sleeper cells",
        "Somalia: Besieged Regime",
    }
    assert not any(line.startswith("Egypt") for line in told)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({"us_posture": "soft"}, "GWOT: US Soft, world Hard 1, penalty 1"),
        ({"countries.france.posture": "soft"}, "GWOT: US Hard, world even"),
        ({"countries.iraq.troops": 10}, "Troops: 5 on the track (War)"),
        ({"countries.iraq.troops": 11}, "Troops: 4 on the track (Overstretch)"),
        (
            {"countries.iraq.governance": "good", "events": ["oil-price-spike"]},
            "Resources: 4 Good, 0 Islamist Rule",
        ),
        (
            {"countries.iraq": {"actives": 1, "plots": [2, "wmd"], "markers": ["sadr"]}},
            "Iraq: 1 Active cell, plot 2, WMD plot, Sadr",
        ),
        ({"hands.us": [43, "unknown"]}, "US hand: Patriot Act (43), unknown"),
        ({"discard": ["quagmire", "nato"]}, "Discard pile: NATO (41), Quagmire (90)"),
        ({"hands.us": []}, "US hand: empty"),
        ({"cards.fata.event": False}, "Card: fata: event = false"),
        ({"rules.cells": 20}, "Rule: cells = 20 (printed: 15)"),
        ({"players": 2, "winner": "us"}, "Two players, deck 1 of 1, turn 1. The US wins."),
    ],
)
def test_describe(keys, line):
    assert line in lines(load(keys))


@pytest.mark.parametrize(
    ("keys", "phrases"),
    [
        ({"countries.pakistan.governance": "poor"}, ["Pakistan: Fair > Poor"]),
        ({"countries.pakistan.alignment": "ally"}, ["Pakistan: Neutral > Ally"]),
        ({"countries.egypt.governance": "poor"}, ["Egypt: Unmarked > Poor Neutral"]),
        ({"countries.france.posture": "soft"}, ["France: Unmarked > Soft"]),
        ({"us_posture": "soft"}, ["US posture Hard > Soft"]),
        ({"prestige": 6, "reserves.us": 1}, ["Prestige 7 > 6", "US Reserves 0 > 1"]),
        ({"countries.iraq.sleepers": 3}, ["Iraq: Sleeper cells 0 > 3"]),
        ({"countries.somalia.besieged": False}, ["Somalia: Besieged Regime removed"]),
        ({"countries.iraq.regime_change": "green"}, ["Iraq: Regime Change placed"]),
        (
            {"countries.syria.plots": [1, 1]},
            ["Syria: plot 2 removed", "Syria: plot 1 placed (2 times)"],
        ),
        ({"countries.iraq.markers": ["nato"]}, ["Iraq: NATO placed"]),
        ({"events": ["nest"]}, ["Renditions ends", "NEST takes effect", "NEST leaves the game"]),
        ({"events": [], "flipped": ["renditions"]}, ["Renditions flipped by Leak"]),
        ({"winner": "jihadist", "reason": "wmd"}, ["The Jihadists win (wmd)"]),
        ({"to_move": "us", "cards_played": 1, "discard": [1], "hands.us": [2], "turn": 2}, []),
    ],
)
def test_changes(keys, phrases):
    before = load("lets-roll", {"events": ["renditions"], "countries.syria.plots": [2]})
    assert changes(before, load(before, keys)) == [p.replace(">", "\u2192") for p in phrases]


def test_cards_are_listed_with_a_scenarios_changes():
    printed = listing("cards")
    assert [row["number"] for row in printed] == list(range(1, 121))
    assert (printed[5]["id"], printed[5]["settings"]) == ("sanctions", {"funding": -2})
    added = listing("cards", load({"cards.embargo": {"like": "sanctions", "funding": -4}}))[120]
    assert (added["name"], added["side"], added["like"]) == ("Embargo", "us", "sanctions")
    assert added["settings"] == {"funding": -4}


def test_countries_are_listed_with_the_ruling_on_the_united_kingdom():
    rows = listing("Countries", load({"rulings.M1": 3}))
    assert (len(rows), sum(row["resources"] for row in rows)) == (38, 34)
    assert (listing("countries")[2]["recruit"], rows[2]["recruit"]) == (2, 3)


def test_each_listed_rule_can_be_set_by_its_key():
    rows = listing("rules")
    lowest = {row["key"]: re.split(r"\.\.|,", row["allowed"])[0] for row in rows}
    changed = listing("rules", load({}, lowest))
    assert {row["key"]: str(row["value"]) for row in changed} == lowest
    assert {"rules.major_jihad_margin", "rulings.M7"} <= lowest.keys()


def test_an_unknown_topic_gets_the_nearest():
    with pytest.raises(BadInput, match="did you mean cards"):
        listing("card")
