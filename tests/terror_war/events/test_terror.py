"""Terror strikes and WMD (12.1, 12.2). The table: 1 backfires, 5 or 6 succeeds."""

from fractions import Fraction

import pytest

from labsim.games.terror_war.rules.constants import WMD
from tests.terror_war.rules.fronts import PHASE_D, quiet
from tests.terror_war.rules.support import chance, odds

MARKERS = ("western-intel", "cia-1", "cia-2")
ALLIES = {"france", "italy", "spain", "nato", "germany"}
US, EUROPE, ASIA, SUCCESS = 1, 3, 5, 5


def unwatched(game):
    return game.put("pool", *MARKERS)


def strikes(game, ep, *faces):
    return game.set(al_qaeda_ep=ep).roll(*faces).event("terror-strikes", PHASE_D)


def test_check_9_an_uncancelled_wmd_attack_succeeds_a_third_of_the_time():
    def by_event(game):
        return unwatched(game).set(wmd=True).event("wmd-attack", PHASE_D).ending == "wmd"

    def modified(modifier):
        def attack(match):
            match.risk_roll(match.tables.wmd_attack, modifier, WMD)

        return chance(lambda game: game.run(attack).ending == "wmd")

    assert chance(by_event) == modified(-1) == modified(1) == Fraction(1, 3)


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        (["europe-box"], Fraction(8, 27)),
        (["europe-box"] * 3, Fraction(8, 27)),
        (["europe-box", "us-box"], Fraction(7, 27)),
        (["europe-box", "us-box", "asia-box"], Fraction(2, 9)),
    ],
)
def test_check_10_a_wmd_attack_with_markers_in_the_boxes(boxes, expected):
    def lost(game):
        unwatched(game)
        for box, marker in zip(boxes, MARKERS, strict=False):
            game.put(box, marker)
        return game.set(wmd=True).event("wmd-attack", PHASE_D).ending == "wmd"

    assert chance(lost) == expected


def test_a_wmd_attack_needs_the_counter():
    assert quiet().event("wmd-attack", PHASE_D).fate == "void"


def test_r47_the_counter_waits_for_either_event_and_is_then_spent():
    game = unwatched(quiet()).set(wmd=True)
    assert game.play(PHASE_D).state.wmd
    assert not game.roll(US, 1).event("wmd-attack", PHASE_D).state.wmd
    assert strikes(game.set(wmd=True), 0, US, 3).ending == "wmd"


def test_r47_wmd_from_a_collapse_serve_the_same_turns_terror_strikes():
    assert strikes(unwatched(quiet()).event("pakistan-collapse"), 0, 3, US, 4).ending == "wmd"


def test_check_25_a_strike_aims_at_europe_and_a_success_there_removes_an_ally():
    def result(game):
        unwatched(game).set(al_qaeda_ep=1).event("terror-strikes", PHASE_D)
        if not game.tally("terror_successes"):
            return "failed"
        return "elsewhere" if game.state.terror_loss else frozenset(game.at("gone"))

    found = odds(result)
    successes = 1 - found.pop("failed")
    in_europe = successes - found.pop("elsewhere")
    assert in_europe / successes == Fraction(1, 3)
    assert sum(found[frozenset({ally})] for ally in ALLIES) / in_europe == Fraction(5, 6)


@pytest.mark.parametrize(("ep", "made"), [(0, 0), (2, 2), (5, 3)])
def test_one_strike_for_each_ep_up_to_three(ep, made):
    game = strikes(quiet(), ep, *[ASIA, 3] * made)
    assert (game.tally("terror_strikes"), game.state.al_qaeda_ep) == (made, ep - made)


@pytest.mark.parametrize(("face", "street"), [(1, 3), (2, 4), (4, 4), (5, 5)])
def test_a_strike_moves_the_street(face, street):
    assert strikes(quiet(), 1, ASIA, face).state.street == street


def test_successes_outside_europe_cost_one_ep_next_turn_in_all():
    game = strikes(unwatched(quiet()).set(ep=0), 2, US, SUCCESS, ASIA, SUCCESS)
    assert game.set(year=2002).play("income").state.ep == 2
    assert game.set(year=2003).play("income").state.ep == 5


@pytest.mark.parametrize(
    ("face", "ally"), [(1, "france"), (2, "italy"), (3, "spain"), (5, "nato"), (6, "germany")]
)
def test_r48_the_ally_that_leaves_and_a_repeat_that_does_nothing(face, ally):
    game = unwatched(quiet()).put("kuwait", *ALLIES, "japan")
    assert strikes(game, 2, *[EUROPE, SUCCESS, face] * 2).at("gone") == {ally}


def test_an_ally_that_leaves_while_on_its_way_never_arrives():
    game = unwatched(quiet()).put("transit", "italy").set(awaited="italy")
    assert strikes(game, 1, EUROPE, SUCCESS, 2).play("arrivals").where("italy") == "gone"


def test_r48_on_a_four_both_allied_sof_come_free_for_one_turn():
    game = strikes(unwatched(quiet()), 1, EUROPE, SUCCESS, 4)
    assert (game.where("uk-sof"), game.where("australia-sof")) == ("europe-box", "asia-box")
    assert game.state.ep == 5
    game.set(year=2002).answer(move={"uk-sof": "kuwait"}).play("movement", PHASE_D)
    assert game.where("uk-sof") == game.where("australia-sof") == "pool"


def test_r48_a_cancelled_strike_still_costs_its_ep():
    game = strikes(quiet(), 1, EUROPE, 5)
    assert (game.state.al_qaeda_ep, game.state.street, game.tally("interceptions_won")) == (0, 4, 1)
