"""Rule 3.2, the four scenarios as the rulebook prints them, and what is drawn at random."""

from collections import Counter

import pytest

import labsim
from labsim.games.labyrinth.data import COUNTRIES
from tests.labyrinth.rules.support import (
    CHANCE_SAMPLES,
    MUSLIM,
    SCHENGEN,
    Scripted,
    assert_chance,
    holds,
    opening,
    position,
)

IN_2001 = """libya poor adversary; syria fair adversary; iraq poor adversary
    ; saudi-arabia poor ally troops=2; gulf-states fair ally troops=2; pakistan fair neutral
    ; afghanistan islamist adversary sleepers=4; somalia unmarked besieged
    ; map troops=4 cells=4 besieged=1; prestige=7 funding=9 events.count=0"""
PRINTED = {
    "lets-roll": f"{IN_2001} us_posture=hard; map hard=2 soft=0",
    "call-me-al": f"{IN_2001} us_posture=soft; map hard=1 soft=1",
    "anaconda": """libya poor adversary; syria fair adversary; iraq poor adversary
    ; saudi-arabia poor ally troops=2; gulf-states fair ally troops=2; pakistan poor ally cells>0
    ; afghanistan poor ally troops=6 cells>0 tan; somalia besieged; central-asia poor ally
    ; map troops=10 sleepers=5 actives=0; united-states cells=0
    ; prestige=8 funding=6 us_posture=hard events~fata events~patriot-act events.count=2""",
    "mission-accomplished": """libya poor adversary; syria fair adversary sleepers=1
    ; iraq poor ally troops=6 sleepers=3 tan; iran sleepers=1; saudi-arabia poor ally sleepers=1
    ; gulf-states fair ally troops=2; pakistan fair ally sleepers=1; somalia unmarked besieged
    ; afghanistan poor ally troops=5 sleepers=1 tan; central-asia fair neutral
    ; indonesia-malaysia fair neutral sleepers=1; philippines soft troops=2 sleepers=1
    ; united-kingdom hard; map troops=15 cells=10; prestige=3 funding=5 us_posture=hard
    ; events~enhanced-measures events~renditions events~wiretapping events~patriot-act
    ; events~nest events~fata events~abu-sayyaf events.count=7""",
}


@pytest.mark.parametrize(
    ("name", "removed", "hands", "totals"),
    [
        ("lets-roll", [], (9, 9), (1, 3, 4)),
        ("call-me-al", [78], (9, 9), (1, 3, 4)),
        ("anaconda", [43, 109], (8, 8), (0, 2, 6)),
        ("mission-accomplished", [5, 37, 43, 57, 109, 116], (7, 8), (0, 5, 4)),
    ],
)
def test_3_2_m8_m9_the_printed_set_ups(name, removed, hands, totals):
    start = opening(name)
    assert holds(start, PRINTED[name])
    assert sorted(start["removed"]) == removed
    assert (len(start["hands"]["us"]), len(start["hands"]["jihadist"])) == hands
    assert holds(start, "discard.count=0 to_move=jihadist cards_played=0 wmd_available=0")
    assert holds(start, "this_phase.improved.count=0 last_phase.improved.count=0")

    printed = labsim.show(name)["countries"]
    levels = Counter(printed[country]["governance"] for country in MUSLIM)
    islamist = sum(COUNTRIES[c]["resources"] for c in MUSLIM if printed[c]["governance"][0] == "i")
    assert (islamist, levels["fair"], levels["poor"] + levels["islamist"]) == totals
    assert levels["good"] == 0


@pytest.mark.parametrize("players", [1, 2])
def test_s27_anaconda_scatters_cells_over_three_tested_countries(players):
    printed = labsim.show("anaconda")["countries"]
    reached = set()
    for start in labsim.resolve("anaconda", [], samples=150, set={"players": players}):
        added = {
            name: country
            for name, country in start["countries"].items()
            if country["sleepers"] != printed[name]["sleepers"]
        }
        assert len(added) == 3
        for name, country in added.items():
            assert name == "iran" or {country["alignment"], country["posture"]} != {"unmarked"}
        reached |= added.keys()
    assert reached == COUNTRIES.keys() - {"united-states"}


def test_m10_mission_accomplished_rolls_every_schengen_posture():
    starts = labsim.resolve("mission-accomplished", [], samples=100)
    postures = Counter(s["countries"][name]["posture"] for s in starts for name in SCHENGEN)
    assert postures["unmarked"] == 0
    assert_chance(postures["hard"], 700, 1 / 3, "Hard")


def test_m10_two_players_roll_one_of_them_again():
    class Softener(labsim.Policy):
        def choose(self, view, decision):
            assert sorted(option.id for option in decision.options) == sorted(SCHENGEN)
            return min(decision.options, key=lambda option: view.countries[option.id].posture)

    samples = 2 * CHANCE_SAMPLES
    starts = labsim.resolve(
        "mission-accomplished", [], samples=samples, jihadist=Softener(), set={"players": 2}
    )
    none_hard = (2 / 3) ** 7
    one_hard = 7 * (1 / 3) * (2 / 3) ** 6
    hits = sum(holds(start, "schengen soft=7") for start in starts)
    assert_chance(hits, samples, (none_hard + one_hard) * 2 / 3, "all Soft")


@pytest.mark.parametrize(
    ("side", "marker", "expected"),
    [("us", "aid", "pakistan aid=2; map aid=2"), ("jihadist", "besieged", "map besieged=3")],
)
def test_a_handicap_is_placed_by_its_side(side, marker, expected):
    bid = {"extends": "lets-roll", "handicap": {"side": side, "marker": marker, "count": 2}}
    policies = {"us": "random", "jihadist": "random", side: Scripted("pakistan")}
    start = opening(bid, **policies)
    assert holds(start, expected)
    assert start["countries"]["pakistan"][marker]


def association(card):
    return "us" if card <= 47 else "jihadist" if card <= 95 else "unassociated"


def test_9_2_s28_mini_decks_deal_each_association_in_turn():
    tops = set()
    for seed in range(8):
        hands = opening({"extends": "anaconda", "mini_decks": True}, seed=seed)["hands"]
        for hand in hands.values():
            assert Counter(map(association, hand)) == {"unassociated": 3, "jihadist": 3, "us": 2}
        tops.add(association(hands["jihadist"][0]))
    assert len(tops) > 1, "the Jihadist hand is shuffled"


@pytest.mark.parametrize(
    ("gone", "drawn"), [("", ["unassociated", "jihadist"]), ("96..120", ["jihadist", "us"])]
)
def test_9_2_s28_an_event_draws_from_the_first_mini_deck_that_has_cards(gone, drawn):
    start = position(f"mini_decks=true discard={gone}; pakistan poor ally sleepers=1")
    for result in labsim.resolve(start, ["us 115 event"], samples=10):
        assert Counter(map(association, result["hands"]["us"])) == Counter(drawn)


def test_s23_mini_decks_are_off_by_default():
    mixes = {
        sum(association(card) == "us" for card in opening("anaconda", seed=seed)["hands"]["us"])
        for seed in range(5)
    }
    assert mixes != {2}
