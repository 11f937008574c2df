"""Setting up (3.0), the scenarios and variants (14.0), and the optional rules that shape it."""

from collections import Counter
from fractions import Fraction

import pytest

from labsim.core.fast.random_streams import run_key
from tests.terror_war.rules.support import FIRST_STRATEGIES, Game, chance, odds

AL_QAEDA = {f"aq-weak-{n}" for n in (1, 2, 3, 4)} | {"aq-strong-1", "aq-strong-2"}
TALIBAN = {"taliban-weak-1", "taliban-weak-2", "taliban-strong"}


def kinds(names):
    return Counter(name.rstrip("0123456789").rstrip("-") for name in names)


def dealt(game, game_id=0):
    """With the draws of the set-up made."""
    game.opening.begin(game.match, run_key(1), game_id)
    return game


def drawn(game):
    """The same, where the dice are being enumerated: the stockpile has too many ways to fall."""
    game.opening.draws_bomb = False
    return dealt(game)


@pytest.mark.parametrize("strategy", FIRST_STRATEGIES)
def test_every_scenario_has_the_printed_set_up(strategy):
    game = Game(strategy)
    state = game.state
    assert (game.strategy, state.year) == (strategy, 2001)
    assert (state.ep, state.street, state.al_qaeda_ep) == (5, 4, 3)
    assert game.countries("bases") == {"turkey", "gulf-states"}
    assert not state.hostile
    assert game.at("us-box") == {
        *("us-bomber", "us-air-1", "us-air-2", "us-sof-1", "us-ranger", "us-4th-mech"),
        *("us-82nd", "us-1st-marine", "cia-1"),
    }
    assert game.at("indian-ocean") == {"us-5th-fleet"}
    assert game.at("kuwait") == {"us-3rd-mech", "kuwait-corps"}
    assert game.at("afghanistan") == {"northern-alliance", "warlords"}
    assert game.where("bin-laden") == "tora-bora"
    assert not state.bin_laden_found


@pytest.mark.parametrize(
    ("place", "counters"),
    [
        ("turkey", {"turkey-army": 2}),
        ("tehran", {"iran-army": 1, "iran-air": 1}),
        ("isfahan", {"iran-army": 1, "iran-missile": 1}),
        ("khorramshar", {"iran-army": 1}),
        ("hormuz", {"iran-army": 1}),
        ("basra", {"iraq-army": 1}),
        ("baghdad", {"iraq-army": 1, "iraq-missile": 1}),
        ("damascus", {"syria-army": 3}),
        ("beirut", {"hezbollah": 2, "hezbollah-missile": 1}),
        ("saudi-oil", {"saudi-army": 1}),
        ("riyadh", {"saudi-army": 1}),
        ("tel-aviv", {"israel-army": 2, "israel-air": 1, "israel-missile": 1, "israel-sof": 1}),
        ("cairo", {"egypt-army": 2}),
        ("jordan", {"jordan-army": 1}),
        ("karachi", {"pakistan-army": 2, "pakistan-air": 1}),
        ("islamabad", {"pakistan-army": 1, "pakistan-missile": 1}),
        ("kandahar", {}),
    ],
)
def test_the_other_armies_set_up(place, counters):
    assert kinds(Game().at(place)) == counters


def test_the_two_insurgents_are_drawn_evenly_and_lie_face_up():
    def pair(game):
        (taliban,), (al_qaeda,) = drawn(game).at("kabul"), game.at("tora-bora")
        assert game.state.face_up == game.units(taliban, al_qaeda)
        assert not game.state.face_down()
        return taliban, al_qaeda

    assert odds(pair) == {(t, a): Fraction(1, 18) for t in TALIBAN for a in AL_QAEDA}


@pytest.mark.parametrize(
    ("setting", "low", "high"), [(0.5, 160, 240), (0.0, 0, 0), (1.0, 400, 400)]
)
def test_iran_has_the_bomb_in_secret_by_its_chance(setting, low, high):
    game = Game(changes={"setup.iran_stockpile_chance": setting}).luck()
    assert low <= sum(dealt(game, game_id).state.bomb for game_id in range(400)) <= high
    assert not game.state.bomb_known


def test_r13_one_cia_marker_and_western_intel_and_two_more_can_be_built():
    game = Game()
    assert [game.where(f"cia-{n}") for n in (1, 2, 3)] == ["us-box", "pool", "pool"]
    assert game.where("western-intel") == "europe-box"
    game.answer(purchase=["cia", "cia"]).play("purchases")
    assert ["cia" in options for options in game.offered("purchase")] == [True, True, False]


@pytest.mark.parametrize(
    ("changes", "markers"), [({"setup.cia": 2}, 2), ({"options.full_intel": True}, 3)]
)
def test_more_cia_markers_from_the_start(changes, markers):
    assert kinds(Game(changes=changes).at("us-box"))["cia"] == markers


@pytest.mark.parametrize(
    ("variant", "dos"),
    [
        ("standard", {(4, 2): 1}),
        ("plus", {(5, 3): 1}),
        ("minus", {(3, 1): 1}),
        ("roll", {(5, 3): Fraction(1, 2), (3, 1): Fraction(1, 2)}),
    ],
)
def test_variable_diplomacy_holds_for_the_whole_game(variant, dos):
    def first_and_later(game):
        first = drawn(game).play("income").state.dos
        return first, game.set(year=2012).play("income").state.dos

    assert odds(first_and_later, changes={"options.diplomacy": variant}) == dos


@pytest.mark.parametrize(("uncertain", "decoy"), [(False, 0), (True, Fraction(1, 2))])
def test_uncertain_bin_laden_is_a_decoy_half_the_time(uncertain, decoy):
    changes = {"options.uncertain_bin_laden": uncertain}
    assert chance(lambda game: drawn(game).state.decoy, changes=changes) == decoy


@pytest.mark.parametrize(
    ("options", "ep", "street"),
    [
        ({"start_ep_delta": 2}, 7, 4),
        ({"start_ep_delta": 5}, 8, 4),
        ({"start_ep_delta": -9}, 0, 4),
        ({"ep_cap_delta": -4}, 4, 4),
        ({"street_start_delta": -3}, 5, 1),
        ({"street_start_delta": 9}, 5, 10),
        ({"street_cap_delta": -7}, 5, 3),
    ],
)
def test_play_balance_shifts_the_start_within_the_tracks(options, ep, street):
    state = Game(changes={"options": options}).state
    assert (state.ep, state.street) == (ep, street)


def test_play_balance_shifts_the_income_and_both_caps():
    options = {"income_delta": 1, "ep_cap_delta": -2, "street_cap_delta": -6}
    game = Game(changes={"options": options}).set(year=2002, ep=0)
    assert [game.play("income").state.ep for _ in range(2)] == [4, 6]
    game.declare("iraq").answer(move={"us-82nd": "iraq"}).play("movement")
    assert (game.countries("invaded"), game.state.street) == ({"iraq"}, 4)


@pytest.mark.parametrize(
    ("rung", "dos", "markers", "street", "income"),
    [
        (1, 5, 3, 4, 4),
        (2, 5, 3, 4, 3),
        (3, 5, 1, 4, 3),
        (4, 4, 1, 4, 3),
        (5, 3, 1, 4, 3),
        (6, 3, 1, 6, 3),
        (7, 3, 1, 6, 2),
    ],
)
def test_each_rung(rung, dos, markers, street, income):
    game = Game(changes={"difficulty": f"rung-{rung}"}).set(year=2002, ep=0).play("income")
    assert (game.state.dos, game.state.street, game.state.ep) == (dos, street, income)
    assert kinds(game.at("us-box"))["cia"] == markers


def test_r57_three_scenarios_of_which_total_war_ends_in_2007():
    ends = {strategy: Game(strategy).state.terms().last_year for strategy in FIRST_STRATEGIES}
    assert ends == {**dict.fromkeys(FIRST_STRATEGIES, 2020), "total-war": 2007}
