"""Basing rights, Broken Force, diplomatic emphasis and a forced change of strategy."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.support import Game, chance

BASES = {"turkey", "gulf-states", "stans"}


@pytest.mark.parametrize(
    ("face", "lost"),
    [(1, "gulf-states"), (2, "stans"), (3, None), (4, None), (5, None), (6, "turkey")],
)
def test_the_die_picks_the_base_that_closes(face, lost):
    assert Game().set(bases=BASES).roll(face).event("lose-basing").countries("bases") == BASES - {
        lost
    }


def test_a_closed_base_sends_its_guests_home():
    game = Game().put("turkey", "us-air-1", "us-82nd", "cia-1").roll(6).event("lose-basing")
    assert game.at("turkey") == {"turkey-army-1", "turkey-army-2", "cia-1"}
    assert game.where("us-air-1") == game.where("us-82nd") == "us-box"


@pytest.mark.parametrize(("year", "offered"), [(2003, False), (2004, True)])
def test_a_lost_base_may_be_asked_for_three_turns_later(year, offered):
    game = Game().set(bases=BASES).roll(6).event("lose-basing").set(year=year, dos=1)
    assert ("basing" in game.play("diplomacy").offered("diplomacy")[0]) == offered


def test_a_base_that_was_never_open_is_not_lost():
    game = Game().roll(2).event("lose-basing").set(dos=1).answer(diplomacy="basing")
    assert "stans" in game.roll(3).play("diplomacy").countries("bases")


def test_the_force_cannot_break_before_2006():
    assert Game().set(year=2005).event("broken-force").fate == "void"


def test_check_24_the_force_breaks_and_recovers():
    def recovers(game, helped):
        game.set(year=2007, broken_force=True).answer(help_recovery=helped)
        return not game.play("income").state.broken_force

    assert chance(
        lambda game: game.set(year=2006).event("broken-force").state.broken_force
    ) == Fraction(1, 2)
    assert chance(lambda game: recovers(game, "no")) == Fraction(1, 2)
    assert chance(lambda game: recovers(game, "yes")) == Fraction(2, 3)


def test_helping_the_recovery_costs_an_ep():
    game = Game().set(year=2007, ep=0, broken_force=True).answer(help_recovery="yes")
    assert game.roll(6).play("income").state.ep == 2


def test_a_second_check_does_not_mend_a_broken_force():
    assert Game().set(year=2007, broken_force=True).roll(1).event("broken-force").state.broken_force


def test_diplomatic_emphasis_adds_one_do_to_later_turns_once():
    game = Game().set(year=2005).event("diplomatic-emphasis").event("diplomatic-emphasis")
    assert (game.fate, game.state.dos) == ("void", 0)
    assert game.set(year=2006).play("income").state.dos == 3


def test_diplomatic_emphasis_is_void_under_global_posture():
    assert Game("global-posture").event("diplomatic-emphasis").fate == "void"


def test_a_change_of_strategy_is_forced_only_after_2004_and_waits_for_a_strategy_year():
    assert Game().set(year=2004).event("must-change-strategy").fate == "void"
    game = Game().set(year=2005).event("must-change-strategy")
    assert game.set(year=2006).play("strategy").strategy == "axis-of-evil"
    assert game.set(year=2007).play("strategy").offered("strategy") == [
        {"small-axis", "freedom-fighters"}
    ]
