"""A worked case for each effect. The set-up has 5 EP, al Qaeda 3, and the Street at 4."""

from fractions import Fraction

import pytest

from labsim.games.terror_war.events.effects import COUNTRY_EFFECTS, EFFECTS
from labsim.games.terror_war.rules.board import IRAQ
from labsim.games.terror_war.scenario_files import event_phrases, event_words
from tests.terror_war.events.own import changes, game_with, played
from tests.terror_war.rules.support import odds

OIL = {"iran", "iraq", "saudi-arabia", "kuwait"}


def of(*effects, trial, **keys):
    """The exact odds of what `trial` finds after the event."""
    own = changes(effects=list(effects), **keys)
    return odds(lambda game: trial(game.event("mine")), changes=own)


def test_every_effect_has_a_primitive_and_a_phrase():
    assert {*EFFECTS} == {*event_words.EFFECTS} == {*event_phrases.EFFECTS}
    assert {*COUNTRY_EFFECTS} == {*event_words.COUNTRY_EFFECTS} == {*event_phrases.COUNTRY_EFFECTS}


@pytest.mark.parametrize(
    ("word", "change", "expected"),
    [
        *(("ep", change, ep) for change, ep in ((2, 7), (4, 8), (-2, 3), (-9, 0))),
        *(("street", change, at) for change, at in ((2, 6), (9, 10), (-9, 0))),
        *(("al_qaeda_ep", change, ep) for change, ep in ((1, 3), (-1, 2), (-9, 0))),
        *(("dos", change, dos) for change, dos in ((2, 2), (-1, 0))),
    ],
)
def test_a_track_moves_within_its_ends(word, change, expected):
    assert getattr(played({word: change}).state, word) == expected


def test_extra_ep_and_do_come_with_every_later_income():
    game = played({"extra_ep": -2, "extra_dos": 2})
    for year in (2002, 2003):
        game.set(year=year, ep=0).play("income")
        usual = played().set(year=year, ep=0).play("income").state
        assert (game.state.ep, game.state.dos) == (usual.ep - 2, usual.dos + 2)


def test_corruption_lasts_its_turns_and_is_never_cut_short():
    assert played({"corruption": 3}, {"corruption": 1}).state.corruption_until == 2004


@pytest.mark.parametrize(
    "word",
    [
        *("broken_force", "must_change", "crisis_pending", "crisis_survived", "offensive", "wmd"),
        *("pakistan_collapsed", "syrian_war", "peace_accord", "iran_facility", "iran_bomb"),
    ],
)
def test_a_marker_is_set_and_lifted(word):
    for first, then in ((False, True), (True, False)):
        game = game_with({word: first}, {word: then}).luck().event("mine")
        assert getattr(game.state, word.removeprefix("iran_")) == then


def test_markers_bring_what_they_bring_in_print():
    assert played({"crisis_pending": True}).state.crisis_survived
    assert played({"iran_bomb": True}).state.bomb_known
    assert played({"syrian_war": True}).countries("hostile_by_event") == {"syria"}
    assert not game_with({"syrian_war": True}).conquer("syria").event("mine").state.syrian_war
    collapsed = game_with({"pakistan_collapsed": True}).luck().event("mine")
    assert len(collapsed.within("pakistan")) == 1
    assert collapsed.state.wmd_check_due


def test_only_possible_enemies_turn_hostile():
    game = game_with({"each": {}}, {"hostile": True}).conquer("iraq").set(iran_allied=True)
    assert game.event("mine").countries("hostile") == {"afghanistan", "pakistan", "syria"}


def test_peace_sends_the_invaders_home():
    game = game_with({"country": "iraq"}, {"hostile": False}).invade("iraq").put("iraq", "us-82nd")
    game.event("mine")
    assert "iraq" not in game.countries("hostile") | game.countries("invaded")
    assert game.where("us-82nd") == "us-box"


def test_insurgency_rises_in_allies_and_conquests_and_closes_a_base():
    game = game_with({"each": {}}, {"insurgency": True}).pacify("iraq").event("mine")
    assert game.countries("insurgency") == {"iraq", "egypt", "saudi-arabia", "gulf-states"}
    assert not game.countries("pacified")
    assert "gulf-states" not in game.countries("bases")


def test_a_country_is_pacified_once_marker_and_insurgents_are_gone():
    def pacified(*effects):
        game = game_with({"country": "iraq"}, *effects).conquer("iraq").put("iraq", "aq-strong-1")
        return game.event("mine").countries("pacified")

    assert pacified({"insurgency": False}) == pacified({"al_qaeda": -1}) == set()
    assert pacified({"insurgency": False}, {"al_qaeda": -1}) == {"iraq"}
    assert pacified({"al_qaeda": -1}, {"insurgency": False}) == {"iraq"}


def test_civil_wars_stop_at_two_markers_and_can_be_ended():
    three = {"each": {"id": ["jordan", "kuwait", "turkey"]}}
    assert played(three, {"civil_war": True}).countries("civil_war") == {"jordan", "kuwait"}
    ended = played(three, {"civil_war": True}, {"civil_war": False})
    assert (ended.countries("civil_war"), ended.state.civil_wars) == (set(), 2)


def test_bases_open_only_where_there_is_one_and_close_on_their_guests():
    opened = game_with({"each": {}}, {"base": True}).set(restive="gulf-states", bases=0)
    assert opened.event("mine").countries("bases") == {"turkey", "stans"}
    game = game_with({"country": "turkey"}, {"base": False}).set(bases="turkey")
    assert game.put("turkey", "us-air-1").event("mine").where("us-air-1") == "us-box"


def test_oil_is_lost_only_where_there_is_some_and_for_its_turns():
    assert sum(played({"each": {}}, {"oil_down": 1}).state.oil_down) == len(OIL)
    game = played({"country": "iraq"}, {"oil_down": 3}, {"oil_down": -1})
    assert game.state.oil_down[IRAQ] == 2
    for year in (2002, 2003, 2004):
        game.set(year=year).play("income")
    assert game.tally("ep_lost_oil") == 2


def test_an_army_loses_and_regains_no_more_than_it_has():
    def army(*numbers):
        game = game_with({"country": "syria"}, *({"army": n} for n in numbers))
        return len(game.answer(event_takes=min).event("mine").within("syria"))

    assert [army(-1), army(-9), army(-2, 1), army(-1, 9)] == [2, 0, 2, 3]


def test_insurgents_come_from_the_pool_to_their_havens():
    def count(word, country, prepare=lambda game: game):
        game = game_with({"country": country}, {word: 2}).luck()
        before = len(prepare(game).within(country))
        return len(game.event("mine").within(country)) - before

    assert count("al_qaeda", "pakistan") == count("taliban", "pakistan") == 2
    assert count("al_qaeda", "iraq") == count("al_qaeda", "israel") == 0
    assert count("al_qaeda", "iraq", lambda game: game.invade("iraq")) == 2
    assert count("taliban", "iraq", lambda game: game.invade("iraq")) == 0
    assert count("al_qaeda", "pakistan", lambda game: game.pacify("pakistan")) == 1  # 7.6.2
    left = played({"country": "afghanistan"}, {"taliban": -5})
    assert (left.at("kabul"), len(left.at("tora-bora"))) == (set(), 1)


def test_the_dice_choose_evenly_among_the_countries_that_fit():
    def struck(game):
        return list(game.state.oil_down).index(1)

    chances = of({"choose": {"oil": True}}, {"oil_down": 1}, trial=struck)
    assert list(chances.values()) == [Fraction(1, len(OIL))] * len(OIL)


def test_a_first_choice_with_no_country_voids_the_event():
    nowhere = {"civil_war": True}
    assert played({"ep": 1}, {"choose": nowhere}).fate == "void"
    assert played({"choose_if_any": nowhere}, {"base": True}, {"ep": 1}).state.ep == 6


def test_a_roll_has_its_odds_and_the_street_shifts_only_with_an_effect():
    roll = {"roll": {"1..2": [{"ep": -2}], "6": [{"roll": {"4..6": [{"ep": 1}]}}]}}
    assert of(roll, street=1, trial=lambda game: (game.state.ep, game.state.street)) == {
        (3, 5): Fraction(1, 3),
        (6, 5): Fraction(1, 12),
        (5, 4): Fraction(7, 12),
    }
    assert played(street=-2).state.street == 2


def test_if_sees_earlier_effects():
    fork = {"if": {"ep": ">= 6"}, "then": [{"street": 1}], "else": [{"street": -1}]}
    assert (played(fork).state.street, played({"ep": 1}, fork).state.street) == (3, 5)


def test_where_splits_the_countries_and_a_place_ends_with_its_list():
    split = {"where": {"id": "iraq"}, "then": [{"oil_down": 2}], "else": [{"oil_down": 1, "ep": 1}]}
    inner = {"if": {}, "then": [{"country": "jordan"}]}
    state = played({"each": {"oil": True}}, inner, split).state
    assert (state.oil_down[IRAQ], sum(state.oil_down), state.ep) == (2, 5, 6)


def test_a_regime_change_marker_or_irans_alliance_spares_a_country():
    effects = ({"country": "iran"}, {"hostile": True}, {"ep": -1})
    marked = game_with(*effects).set(regime_change="iran").event("mine")
    assert (marked.fate, marked.state.ep, marked.state.regime_change) == ("cancelled", 5, 0)
    assert game_with(*effects).set(iran_allied=True).event("mine").fate == "void"
    every = game_with({"each": {"oil": True}}, {"oil_down": 1}).set(regime_change="iraq")
    assert sum(every.event("mine").state.oil_down) == len(OIL) - 1


def test_the_flags_work_as_on_a_printed_event():
    assert played({"ep": 1}, once=True).event("mine").state.ep == 6
    assert game_with(involves=["israel"]).set(peace_accord=True).event("mine").fate == "void"

    def fate(game):
        return game.set(dos=1).answer(cancel_event="yes").event("mine").fate

    assert odds(fate, changes=changes(underlined=True))["cancelled"] == Fraction(1, 2)  # 9.10
