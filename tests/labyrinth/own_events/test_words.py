"""Worked cases for every word, in the notation of tests/labyrinth/cards/support.py.

In cases.txt a heading gives the side and the keys of a new card, whose value is 1.
"""

import re
from pathlib import Path

import pytest

import labsim
from labsim.games.labyrinth.scenario_files.event_words import WORDS
from labsim.input import event_grammar as grammar
from labsim.input.field_types import Choice, Either
from tests.labyrinth.cards.support import Card, Case, check, play

NEW = Card("new", (121,), "us", 1, frozenset())
TABLE = Path(__file__).with_name("cases.txt").read_text("utf-8")


def case(side, keys, name, given, moves, outcome=""):
    words = " ".join(f"cards.new.{key.replace(' ', '')}" for key in keys.split(";"))
    return Case(
        NEW, name, f"{given}; cards.new.side={side} cards.new.ops=1 {words}", moves, outcome
    )


def cases():
    for line in filter(None, TABLE.splitlines()):
        cells = [cell.strip() for cell in line.removeprefix("==").split("|")]
        if line.startswith("=="):
            card = cells
        else:
            yield case(*card, *cells)


@pytest.mark.parametrize("worked", list(cases()), ids=lambda worked: worked.name)
def test_an_effect_does_what_the_rules_say(worked):
    check(worked, samples=2)


# Conditions, a position in which they hold, and one in which they do not
CONDITIONS = [
    ('side = "us"', "", None),
    ('side = "jihadist"', None, ""),
    ('to_move = "us"', "", None),
    ("cards_played = 1", "to_move=us cards_played=1", "to_move=us"),
    ('turn = "> 2"', "turn=3", "turn=2"),
    ("deck = 2", "decks=2 deck=2", "decks=2"),
    ('decks = "2..3"', "decks=3", ""),
    ("players = 1", "solo", ""),
    ('difficulty = "potent"', "solo difficulty=potent", "solo difficulty=virulent"),
    ('difficulty = "!= basic"', "", "solo"),
    ('prestige = ">= 4"', "prestige=4", "prestige=3"),
    ('prestige = "< 4"', "prestige=3", "prestige=4"),
    ("funding = [1, 9]", "funding=9", "funding=8"),
    ('funding = "!= 5"', "funding=4", ""),
    ('reserves = { us = ">= 1" }', "reserves.us=1", "reserves.jihadist=1"),
    ("reserves = { us = 0, jihadist = 2 }", "reserves.jihadist=2", "reserves.jihadist=1"),
    ('us_posture = "soft"', "soft", ""),
    ('world_posture = "<= -1"', "france soft; spain soft", "france soft"),
    ("gwot_penalty = 1", "soft", ""),
    ("good_resources = 4", "egypt good; jordan good", "egypt good; jordan fair"),
    ("islamist_resources = 4", "+oil-price-spike; iraq islamist", "iraq islamist"),
    ("troops_on_track = 13", "iraq poor troops=2 nato", "iraq poor nato"),
    ('troop_commitment = "war"', "iraq poor troops=6", "iraq poor troops=5"),
    ('troop_commitment = "overstretch"', "iraq poor troops=11", "iraq poor troops=10"),
    ("cells_available = 9", "", "funding=7"),
    ("opponent_hand_size = 2", "jihadist=66,67", "us=66,67"),
    ("deck_size = 118", "discard=1,2", "discard=1"),
    ("first_plot = true", "first_plot=true", ""),
    ("arsenal = false", "pakistan islamist", ""),
    ("wmd_in_box = 2", "wmd_available=1", ""),
    ("wmd_in_play = 2", "wmd_available=1; iran plots=wmd", "wmd_available=1"),
    ('flipped = "renditions"', "flipped=renditions", "flipped=wiretapping"),
    ('flipped = "!= enhanced-measures"', "flipped=renditions", "flipped=enhanced-measures"),
    ('event = ["fata", "oil-price-spike"]', "+oil-price-spike", "+pirates"),
    ('events = "fata"', "+fata", "+pirates"),
    ('no_event = ["fata", "nest"]', "+pirates", "+nest"),
    ("any_country = { aid = 1, besieged = true }", "iraq poor aid=1 besieged", "iraq poor aid=1"),
    ('no_country = { governance = "islamist" }', "", "iraq islamist"),
    ("countries = { iraq = { aid = 1 }, syria = { aid = 0 } }", "iraq poor aid=1", "libya aid=1"),
    ('any_of = [{ prestige = 1 }, { event = "fata" }]', "+fata", ""),
    ('prestige = 5, event = "fata"', "+fata", "prestige=6 +fata"),
]


@pytest.mark.parametrize(("words", "holds", "fails"), CONDITIONS, ids=lambda text: text)
def test_a_condition_decides_whether_the_event_is_playable(words, holds, fails):
    keys = f"effects = []; requires = {{ {words} }}"
    if holds is not None:
        play(case("us", keys, "", holds, "us # event"), samples=1)
    if fails is not None:
        check(case("us", keys, "", fails, "us # event", "refused"))


BOARD = (
    "solo +oil-price-spike this_phase.disrupted=spain last_phase.improved=jordan; "
    "iraq poor ally troops=1 nato sleepers=1 actives=1 sadr green; jordan fair neutral aid=2; "
    "afghanistan poor adversary tan troops=4 besieged; spain soft cadre plots=1,2; russia ctr"
)
# A country's conditions, and every country of BOARD that fits them
FITTING = [
    ('id = ["iran", "spain"]', "iran spain"),
    ('name = ["Iraq", "Iran"]', "iraq iran"),
    ('kind = "iran"', "iran"),
    ('muslim = false, id = ["iran", "spain", "iraq"]', "iran spain"),
    ('oil = true, governance = "!= unmarked", muslim = true', "iraq"),
    ('schengen = true, posture = "!= unmarked"', "spain"),
    ('posture_box = false, kind = "non-muslim"', "united-states israel"),
    ('resources = 4, kind = "shia-mix"', "iraq saudi-arabia gulf-states"),
    ('adjacent = "israel"', "egypt jordan lebanon"),
    ('adjacent = "!= israel", alignment = "!= unmarked"', "iraq afghanistan"),
    ("near = { besieged = true }", "afghanistan pakistan iran central-asia"),
    ('governance = ["poor", "islamist"]', "iraq afghanistan"),
    ('alignment = "neutral"', "jordan"),
    ('posture = "hard"', "united-states israel"),
    ("troops = 3", "iraq"),
    ("cells = 3", "iraq"),
    ("sleepers = 1, actives = 1", "iraq"),
    ("cadre = true", "spain"),
    ('aid = "> 1"', "jordan"),
    ("regime_change = true", "iraq afghanistan"),
    ('regime_change = "tan"', "afghanistan"),
    ("plots = 2", "spain"),
    ('markers = ["ctr", "sadr"]', "russia iraq"),
    ('markers = "!= nato", troops = ">= 1"', "afghanistan"),
    ('recently = "disrupted"', "spain"),
    ('recently = "improved"', "jordan"),
    ("any_of = [{ aid = 2 }, { troops = 4 }]", "jordan afghanistan"),
]


@pytest.mark.parametrize(("words", "countries"), FITTING, ids=lambda text: text)
def test_a_countrys_conditions_pick_the_countries(words, countries):
    """India is offered too, so that there is always a choice."""
    keys = f'effects = [{{ choose = {{ any_of = [{{ id = "india" }}, {{ {words} }}] }} }}]'
    check(case("us", keys, "", BOARD, "us # event", f"asks us: india {countries}"))


def test_the_cases_cover_every_word():
    def used(texts):
        return set(re.findall(r"(\w+) = ", " ".join(texts)))

    assert {*WORDS.conditions, *grammar.CONDITION_WORDS} <= used(row[0] for row in CONDITIONS)
    assert {*WORDS.country_conditions, *grammar.COUNTRY_WORDS} <= used(row[0] for row in FITTING)
    assert {*grammar.PLACES, *grammar.BRANCHES} <= used([TABLE])
    for name, (kind, _) in {**WORDS.effects, **WORDS.country_effects}.items():
        words = kind.words if isinstance(kind, Either) else ()
        words = kind.choices if isinstance(kind, Choice) else words
        steps = [w for w in words if w not in ("hard", "poor", "fair", "good", "ally", "neutral")]
        assert name in used([TABLE])
        assert [word for word in steps if f'{name} = "{word}"' not in TABLE] == []


def test_the_manual_gives_every_word():
    page = (Path(labsim.__file__).parents[1] / "docs/reference/labyrinth/cards.md").read_text(
        "utf-8"
    )
    tables = [WORDS.conditions, WORDS.country_conditions, WORDS.effects, WORDS.country_effects]
    tables += [grammar.CONDITION_WORDS, grammar.COUNTRY_WORDS, grammar.PLACES, grammar.BRANCHES]
    assert [word for table in tables for word in table if not re.search(f"`{word}\\b", page)] == []
