"""A worked case for each condition: the set-up on one side of it, a change on the other."""

import pytest

from labsim.games.terror_war.events.facts import COUNTRY_FACTS, FACTS
from labsim.games.terror_war.scenario_files import event_phrases, event_words
from tests.terror_war.events.own import changes, game_with
from tests.terror_war.rules.support import Game


def setting(**fields):
    return lambda game: game.set(**fields)


FLAGS = (
    *("broken_force", "must_change", "crisis_pending", "crisis_survived", "offensive", "wmd"),
    *("pakistan_collapsed", "syrian_war", "peace_accord"),
)
POSITION = {
    "year": ("2005..2007", setting(year=2007)),
    "strategy": (["withdrawal", 5], lambda game: game.adopt("freedom-fighters")),
    "ep": ("< 5", setting(ep=4)),
    "dos": (2, setting(dos=2)),
    "street": (">= 5", setting(street=5)),
    "al_qaeda_ep": ("!= 3", setting(al_qaeda_ep=0)),
    "al_qaeda_units": ("> 1", lambda game: game.put("pakistan", "aq-strong-1")),
    "taliban_units": (0, Game.without_insurgents),
    "energy_payments": ([1, 3], setting(energy_payments=3)),
    "conquests_owed": (0, lambda game: game.adopt("global-posture")),
    "civil_wars": (1, setting(civil_wars=1)),
    "years_since_gulf_war": ("<= 60", setting(gulf_war_year=2001)),
    "years_since_arab_israeli_war": (2, setting(year=2004, arab_israeli_war_year=2002)),
    "bin_laden": ("dead", setting(bin_laden="gone")),
    "iran_facility": (False, setting(facility=False)),
    "iran_bomb_known": (True, setting(bomb=True, bomb_known=True)),
    "iran_bomb_barred": (True, setting(bomb_barred=True)),
    **{flag: (True, setting(**{flag: True})) for flag in FLAGS},
}
COUNTRY = {
    "status": ("iraq", "pacified", lambda game: game.pacify("iraq")),
    "troops": ("kuwait", 2, lambda game: game.put("kuwait", "us-82nd")),
    "insurgents": ("afghanistan", "< 2", Game.without_insurgents),
    "army": ("syria", 2, lambda game: game.put("lost", "syria-army-1")),
    "hostile": ("iran", True, lambda game: game.declare("iran")),
    "invaded": ("iran", True, lambda game: game.invade("iran")),
    "conquered": ("iraq", True, lambda game: game.conquer("iraq")),
    "israeli_conquest": ("syria", True, setting(israeli_conquests="syria")),
    "insurgency": ("egypt", True, setting(insurgency="egypt")),
    "friendly_insurgency": ("iran", True, setting(friendly_insurgency="iran")),
    "civil_war": ("egypt", True, setting(civil_war="egypt")),
    "base": ("stans", True, setting(bases="stans")),
    "supplied": ("afghanistan", False, lambda game: game.declare("pakistan")),
    "garrison_short": ("iraq", True, lambda game: game.conquer("iraq")),
}


def holds(requires, change=lambda game: game):
    return change(game_with(requires=requires)).event("mine").fate == "applied"


@pytest.mark.parametrize("word", POSITION)
def test_a_condition_on_the_position(word):
    allowed, change = POSITION[word]
    game = game_with(requires={word: allowed})
    assert game.event("mine").fate == "void"
    assert change(game).event("mine").fate == "applied"


@pytest.mark.parametrize("word", COUNTRY)
def test_a_condition_on_a_country(word):
    country, allowed, change = COUNTRY[word]
    game = game_with(requires={"countries": {country: {word: allowed}}})
    assert game.event("mine").fate == "void"
    assert change(game).event("mine").fate == "applied"


def test_every_condition_has_a_case_a_fact_and_a_phrase():
    assert {*POSITION} == {*FACTS} == {*event_words.CONDITIONS} == {*event_phrases.CONDITIONS}
    words = {*event_words.COUNTRY_CONDITIONS}
    assert {*COUNTRY, "oil"} == {*COUNTRY_FACTS} - {"id"} == words
    assert words == {*event_phrases.COUNTRY_CONDITIONS}


@pytest.mark.parametrize(
    ("requires", "expected"),
    [
        ({"any_country": {"oil": True, "troops": ">= 1"}}, True),  # Kuwait
        ({"any_country": {"oil": True, "troops": ">= 1", "id": "!= kuwait"}}, False),
        ({"no_country": {"oil": False, "id": ["iraq", "iran"]}}, True),
        ({"no_country": {"any_of": [{"civil_war": True}, {"id": "egypt"}]}}, False),
        ({"any_of": [{"ep": 4}, {"street": 4}]}, True),
        ({"any_of": [{"ep": 4}, {"street": 4, "year": 2002}]}, False),
        ({"ep": 5, "street": 5}, False),
    ],
)
def test_conditions_together(requires, expected):
    assert holds(requires) == expected


def test_an_event_can_follow_or_exclude_others():
    def boom(game):
        return game.event("economic-boom")

    after = {"event": ["Gulf War", "economic_boom"]}
    assert (holds(after), holds(after, boom)) == (False, True)
    before = {"no_event": after["event"]}
    assert (holds(before), holds(before, boom)) == (True, False)
    assert not holds({"no_event": "mine"}, lambda game: game.event("mine"))


def test_a_face_down_bomb_stays_secret():
    assert not holds({"iran_bomb_known": True}, setting(bomb=True))


def test_requires_adds_to_a_printed_condition_and_effects_drop_it():
    def fate(id_, keys, **fields):
        events = {"events": {**changes()["events"], id_.replace("-", "_"): keys}}
        return Game(changes=events).luck().set(**fields).event(id_).fate

    calm = {"requires": {"street": "<= 3"}}
    assert fate("wmd-attack", calm, wmd=True) == fate("wmd-attack", calm, street=3) == "void"
    assert fate("wmd-attack", calm, wmd=True, street=3) == "applied"
    assert fate("must-change-strategy", calm, street=3) == "void"
    assert fate("must-change-strategy", calm, street=3, year=2005) == "applied"
    assert fate("must-change-strategy", {"requires": {"year": 2001}}) == "applied"
    assert fate("wmd-attack", {"effects": [{"ep": 1}]}) == "applied"
    assert fate("economic-boom", {"event": False}) == "void"
