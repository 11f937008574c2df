"""Income, oil, energy independence and economic crises (7.0 to 7.5)."""

from fractions import Fraction

import pytest

from labsim.games.terror_war.rules.board import KUWAIT, SAUDI_ARABIA
from tests.terror_war.rules.support import Game, odds


def income(game, year=2010):
    """What an empty treasury holds after the income step."""
    return game.set(year=year, ep=0).play("income").state.ep


def struck(game, *countries):
    for country in countries:
        game.state.oil_down[country] = 1
    return game


def test_three_ep_a_turn_but_none_in_2001():
    assert [income(Game(), year) for year in (2001, 2002, 2020)] == [0, 3, 3]


@pytest.mark.parametrize(
    ("position", "ep"),
    [
        (lambda game: game.declare("iraq"), 3),
        (lambda game: game.invade("afghanistan", "pakistan"), 3),
        (lambda game: game.invade("iraq"), 2),
        (lambda game: game.conquer("iraq"), 2),
        (lambda game: game.conquer("iraq").set(abandoned="iraq"), 2),
        (lambda game: game.invade("iraq", "iran"), 1),
        (lambda game: game.set(civil_war="saudi-arabia"), 2),
        (lambda game: game.set(civil_war="egypt"), 3),
        (lambda game: game.set(insurgency="saudi-arabia", restive="saudi-arabia"), 2),
        (lambda game: game.pacify("afghanistan"), 3),
        (lambda game: game.pacify("iraq"), 4),
        (lambda game: game.pacify("iraq").conquer("iran"), 3),
        (lambda game: game.pacify("iraq").pacify("iran"), 5),
        (lambda game: game.set(pacified={"iraq", "iran", "saudi-arabia"}), 5),
    ],
)
def test_oil(position, ep):
    assert income(position(Game())) == ep


def test_r15_oil_losses_of_all_kinds_cap_at_two():
    assert income(struck(Game().invade("iraq").set(civil_war="iran"), KUWAIT)) == 1


def test_r15_a_struck_field_costs_one_income():
    game = struck(Game(), SAUDI_ARABIA, KUWAIT)
    assert [income(game, year) for year in (2010, 2011)] == [1, 3]


def test_r15_terror_and_gulf_war_losses_are_extra_and_fall_once():
    game = Game().invade("iraq", "iran").set(year=2010, ep=4, terror_loss=1, gulf_war_year=2009)
    assert game.play("income").state.ep == 4 + 3 - 2 - 1 - 1
    assert income(game, 2011) == 1


def test_r15_the_stock_stays_between_0_and_8():
    assert income(Game().invade("iraq", "iran").set(terror_loss=1, gulf_war_year=2009)) == 0
    assert Game().set(year=2002, ep=7).play("income").state.ep == 8
    assert [Game().set(ep=ep).event("economic-boom").state.ep for ep in (2, 7)] == [5, 8]


@pytest.mark.parametrize(
    ("loss", "ep"),
    [({"terror_loss": 1}, 7), ({"gulf_war_year": 2009}, 7), ({"invaded": "iraq"}, 8)],
)
def test_r65_oil_comes_off_before_the_cap_and_the_other_losses_after(loss, ep):
    assert Game().set(year=2010, ep=8, **loss).play("income").state.ep == ep


@pytest.mark.parametrize("delta", [-2, -5])
def test_r65_oil_never_eats_into_the_stock(delta):
    game = Game(changes={"options.income_delta": delta}).invade("iraq", "iran")
    assert game.set(year=2002, ep=4).play("income").state.ep == 4


def test_r66_a_country_loses_its_oil_once_and_may_earn_and_lose_together():
    assert income(Game().conquer("iraq").set(civil_war="iraq")) == 2
    assert income(Game().pacify("iraq").set(civil_war="iraq")) == 3
    assert income(Game().set(restive="saudi-arabia", pacified="saudi-arabia")) == 4


@pytest.mark.parametrize("strategy", ["small-axis", "global-posture"])
def test_r64_ten_payments_from_2001_bring_two_ep_from_2011(strategy):
    game = Game(strategy)
    assert game.play("income").state.ep == 4
    assert [income(game, year) for year in range(2002, 2013)] == [2] * 9 + [5, 5]
    assert game.tally("ep_energy") == 10


def test_r14_payment_is_compulsory_under_3_and_6_and_a_missed_one_restarts_the_count():
    game = Game("small-axis").set(energy_payments=8).invade("iraq", "iran")
    assert (income(game), game.state.energy_payments) == (0, 9)
    assert (income(game.set(terror_loss=1)), game.state.energy_payments) == (0, 0)
    assert (income(game), game.state.energy_payments) == (0, 1)
    assert not game.offered("pay-energy")


@pytest.mark.parametrize(("answer", "ep", "payments"), [("yes", 2, 5), ("no", 3, 0)])
def test_r14_a_running_programme_is_a_choice_under_other_strategies(answer, ep, payments):
    game = Game("small-axis").adopt("freedom-fighters").set(energy_payments=4)
    assert (income(game.answer(pay_energy=answer)), game.state.energy_payments) == (ep, payments)


def test_r14_no_programme_starts_under_other_strategies():
    game = Game().answer(pay_energy="yes")
    assert (income(game), game.offered("pay-energy")) == (3, [])


def test_r14_independence_cancels_oil_losses_only():
    game = struck(Game().invade("iraq").set(energy_payments=10, civil_war="iran"), KUWAIT)
    assert income(game) == 5
    assert income(game.pacify("iraq").set(terror_loss=1, gulf_war_year=2009)) == 4
    assert game.set(ep=0).roll(1).event("economic-collapse").ending == "economic-collapse"


@pytest.mark.parametrize(
    ("ep", "sixths"), [(2, (1, 3, 2)), (3, (0, 3, 3)), (6, (0, 2, 4)), (8, (0, 2, 4))]
)
def test_ep_held_help_the_collapse_roll_and_are_not_spent(ep, sixths):
    def result(game):
        assert game.set(ep=ep).event("economic-collapse").state.ep == ep
        return game.ending or game.state.crisis_pending

    results = zip(("economic-collapse", True, False), sixths, strict=True)
    assert odds(result) == {result: Fraction(n, 6) for result, n in results if n}


def test_r17_the_crisis_roll_comes_before_income():
    game = Game().set(year=2009, ep=2).roll(2).event("economic-collapse").set(year=2010)
    assert game.roll(1).play_through("new-year", "income").ending == "economic-collapse"
    assert game.state.ep == 2


def test_r17_a_crisis_goes_on_until_a_none_retires_the_event():
    game = Game().set(ep=0).roll(2).event("economic-collapse")
    assert game.event("economic-collapse").fate == "void"
    game.roll(3).play("new-year").roll(4).play("new-year").play("new-year")
    assert (game.event("economic-collapse").fate, game.ending) == ("void", None)
    game = Game().set(ep=0).roll(5).event("economic-collapse").play("new-year")
    assert game.event("economic-collapse").fate == "void"


def test_r17_a_survived_crisis_opens_war_in_europe_until_a_boom():
    assert Game().roll(6).event("economic-collapse").event("european-war").fate == "void"
    game = Game().set(ep=0).roll(2).event("economic-collapse").roll(6).play("new-year")
    assert game.roll(6).event("european-war").fate == "applied"
    assert game.event("economic-boom").event("european-war").fate == "void"


def test_total_war_ignores_economic_collapse():
    assert Game("total-war").event("economic-collapse").fate == "void"
