"""Al Qaeda's income, recruiting and the yearly deal (7.6)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.support import Game, odds

AL_QAEDA = [*(f"aq-weak-{n}" for n in (1, 2, 3, 4)), "aq-strong-1", "aq-strong-2"]
TALIBAN = ["taliban-weak-1", "taliban-weak-2", "taliban-strong"]
HAVENS = ("iraq", "pakistan", "afghanistan", "egypt", "syria")


def deal(game, al_qaeda=0, taliban=0, street=0):
    """With so many on the map before, and so one Taliban more after."""
    game.without_insurgents().put("pakistan", *AL_QAEDA[:al_qaeda], *TALIBAN[:taliban])
    return game.set(year=2002, street=street).luck().play("recruiting")


def spread(game, counters):
    return [len(game.within(country) & set(counters)) for country in HAVENS]


@pytest.mark.parametrize(
    ("street", "ep", "recruits"),
    [(0, 0, 0), (1, 1, 0), (2, 1, 1), (3, 1, 1), (4, 2, 2), (10, 2, 2)],
)
def test_the_street_sets_al_qaedas_ep_and_recruits(street, ep, recruits):
    game = deal(Game().set(al_qaeda_ep=0), street=street)
    assert (game.state.al_qaeda_ep, game.state.al_qaeda_units()) == (ep, recruits)
    assert sum(spread(game, TALIBAN)) == 1


def test_three_ep_at_most_and_no_more_units_than_counters():
    game = deal(Game().set(al_qaeda_ep=2), al_qaeda=5, taliban=3, street=4)
    assert (game.state.al_qaeda_ep, game.state.al_qaeda_units()) == (3, 6)
    assert (game.tally("al_qaeda_recruits"), game.tally("taliban_recruits")) == (1, 0)


def test_nothing_is_recruited_in_2001():
    game = Game().set(al_qaeda_ep=0).play("recruiting")
    assert (game.state.al_qaeda_ep, game.at("tora-bora")) == (0, {"aq-weak-1"})


def test_recruits_are_drawn_blind_and_shuffled_with_the_rest():
    def in_pakistan(game):
        game.put("pool", "taliban-weak-1").set(year=2002, street=2).play("recruiting")
        (unit,) = game.within("pakistan") & set(AL_QAEDA)
        return unit

    expected = {**dict.fromkeys(AL_QAEDA, Fraction(1, 10)), "aq-weak-1": Fraction(1, 2)}
    assert odds(in_pakistan) == expected


@pytest.mark.parametrize(
    ("position", "al_qaeda", "dealt"),
    [
        (lambda game: game, 1, [0, 1, 0, 0, 0]),
        (lambda game: game, 5, [0, 3, 2, 0, 0]),
        (lambda game: game.declare("iraq", "iran"), 4, [0, 2, 2, 0, 0]),
        (lambda game: game.invade("iraq"), 1, [1, 0, 0, 0, 0]),
        (lambda game: game.conquer("iraq"), 4, [2, 1, 1, 0, 0]),
        (lambda game: game.conquer("iraq").set(insurgency=0), 4, [2, 1, 1, 0, 0]),
        (lambda game: game.pacify("iraq"), 4, [0, 2, 2, 0, 0]),
        (lambda game: game.conquer("iran"), 4, [0, 2, 2, 0, 0]),
        (lambda game: game.invade("syria"), 4, [0, 2, 2, 0, 0]),
        (lambda game: game.conquer("syria"), 4, [0, 2, 1, 0, 1]),
        (lambda game: game.set(insurgency={"egypt", "saudi-arabia"}), 4, [0, 2, 1, 1, 0]),
        (lambda game: game.invade("iraq").set(insurgency={"egypt", "syria"}), 6, [2, 1, 1, 1, 1]),
    ],
)
def test_r18_al_qaeda_is_dealt_round_the_eligible_countries(position, al_qaeda, dealt):
    assert spread(deal(position(Game()), al_qaeda), AL_QAEDA) == dealt


@pytest.mark.parametrize(("before", "dealt"), [(0, [1, 0]), (1, [1, 1]), (2, [2, 1])])
def test_r18_the_taliban_go_to_pakistan_afghanistan_and_pakistan(before, dealt):
    assert spread(deal(Game().conquer("iraq"), taliban=before), TALIBAN) == [0, *dealt, 0, 0]


def test_r18_all_are_gathered_and_dealt_face_down():
    game = Game().set(year=2002, street=0).luck().play("recruiting")
    assert (game.where("aq-weak-1"), game.at("tora-bora")) == ("pakistan", set())
    assert not game.state.face_up


def test_r18_empty_objectives_fill_first_and_with_al_qaeda_first():
    game = deal(Game().invade("afghanistan").put("kabul", "us-82nd"), al_qaeda=4, taliban=1)
    assert all(len(game.at(place) & set(AL_QAEDA)) == 1 for place in ("kandahar", "tora-bora"))
    assert (game.at("kabul"), len(game.at("afghanistan") & set(TALIBAN))) == ({"us-82nd"}, 1)


def test_r18_units_in_an_offensive_stay_put():
    game = Game().set(year=2002, street=0, offensive=True).luck().play("recruiting")
    assert (game.at("kabul"), game.at("tora-bora")) == ({"taliban-weak-1"}, {"aq-weak-1"})
    assert game.state.face_up == game.units("taliban-weak-1", "aq-weak-1")


def test_r19_a_pacified_country_takes_one_in_all_and_stays_pacified():
    game = deal(Game().pacify("afghanistan"), al_qaeda=5, taliban=2)
    assert (spread(game, AL_QAEDA), spread(game, TALIBAN)) == ([0, 4, 1, 0, 0], [0, 3, 0, 0, 0])
    assert game.countries("pacified") == {"afghanistan"}


def test_r19_with_no_room_anywhere_the_rest_go_to_the_pool():
    game = deal(Game().pacify("afghanistan").pacify("pakistan"), al_qaeda=5, taliban=2)
    assert (spread(game, AL_QAEDA), spread(game, TALIBAN)) == ([0, 1, 1, 0, 0], [0] * 5)


@pytest.mark.parametrize(
    ("attacker", "die", "dies", "status"),
    [
        ("aq-weak-1", 5, False, "insurgency"),
        ("aq-weak-1", 1, True, "pacified"),
        ("taliban-weak-1", 4, False, "pacified"),
    ],
)
def test_r19_a_country_relapses_only_if_al_qaeda_attacks_and_survives(attacker, die, dies, status):
    garrison = ("us-82nd", "us-3rd-mech", "us-4th-mech")
    game = Game().pacify("afghanistan", *garrison).put("afghanistan", attacker)
    game.set(offensive=True).roll(die).play("enemy-operations")
    assert (game.where(attacker) == "pool") == dies
    assert game.countries(status) == {"afghanistan"}


def test_r71_objectives_fill_in_a_fixed_order_and_sof_do_not_keep_one():
    game = deal(Game().conquer("iraq").put("baghdad", "us-sof-1"), al_qaeda=4)
    taken = [len(game.at(place)) for place in ("baghdad", "basra", "fallujah", "mosul", "kabul")]
    assert (taken, game.where("us-sof-1")) == ([1, 1, 0, 0, 1], "iraq")


def test_r71_a_country_without_its_marker_is_pacified_if_the_deal_leaves_it_empty():
    game = deal(Game().conquer("afghanistan").set(insurgency=0), street=1)
    assert (game.countries("pacified"), game.state.street) == ({"afghanistan"}, 0)
