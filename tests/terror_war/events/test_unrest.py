"""Civil wars, Pakistan's collapse and insurgencies in Arab allies."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, PHASE_D, occupied_iraq, quiet
from tests.terror_war.rules.support import Branching, Game, chance, odds

END = "end-of-turn"


def test_the_indo_pakistani_war():
    def result(game):
        return game.event("indo-pakistani-war").ending or game.state.pakistan_collapsed

    sixth = Fraction(1, 6)
    assert odds(result) == {"indo-pakistani-nuclear": sixth, True: sixth, False: 4 * sixth}


def test_a_marker_cannot_stop_the_collapse_that_the_war_brings():
    assert quiet().put("pakistan", "cia-1").roll(2).event("indo-pakistani-war").state.wmd_check_due


def test_a_collapse_leaves_one_unit_in_karachi_for_good():
    game = quiet().put("lost", "pakistan-army-1").event("pakistan-collapse")
    game.set(year=2002).play("income")
    assert game.within("pakistan") == game.at("karachi") == {"pakistan-army-2"}


def test_the_last_unit_does_not_join_us_troops_in_karachi():
    game = quiet().invade("pakistan").put("lost", "pakistan-army-1", "pakistan-army-2")
    game.put("gone", "pakistan-air").put("karachi", FOUR[0]).event("pakistan-collapse")
    assert (game.at("karachi"), game.at("islamabad")) == ({FOUR[0]}, {"pakistan-army-3"})


def test_a_conquered_pakistan_can_collapse():
    assert quiet().conquer("pakistan", *FOUR).event("pakistan-collapse").state.pakistan_collapsed


def test_a_marker_in_pakistan_may_stop_the_collapse():
    def collapses(game):
        return game.put("pakistan", "cia-1").event("pakistan-collapse").state.pakistan_collapsed

    assert chance(collapses) == Fraction(2, 3)


@pytest.mark.parametrize(
    ("marker", "each_turn", "expected"),
    [
        ("us-box", False, Fraction(1, 3)),
        ("us-box", True, Fraction(5, 9)),
        ("pakistan", False, Fraction(2, 3) * Fraction(2, 3) * Fraction(1, 3)),
    ],
)
def test_r47_al_qaedas_chance_of_wmd_in_two_turns(marker, each_turn, expected):
    def armed(game):
        return game.put(marker, "cia-1").event("pakistan-collapse", PHASE_D, PHASE_D).state.wmd

    assert chance(armed, changes={"rulings.wmd_check_each_turn": each_turn}) == expected


def test_r47_a_second_collapse_brings_a_second_roll():
    game = quiet().roll(1).event("pakistan-collapse", PHASE_D)
    assert game.roll(3).event("pakistan-collapse", PHASE_D).state.wmd


def test_check_22_civil_war_picks_pakistan_with_iraq_invaded():
    def country(game):
        return game.invade("iraq").event("civil-war").countries("civil_war").pop()

    sixth = Fraction(1, 6)
    assert odds(country) == {
        **dict.fromkeys(("egypt", "iran", "pakistan", "saudi-arabia"), sixth),
        "iraq": 2 * sixth,
    }


class Rerolled(Exception):
    pass


class OneDie(Branching):
    def below(self, limit):
        if self.depth:
            raise Rerolled
        return super().below(limit)


def test_check_22_civil_war_picks_pakistan_with_iraq_uninvaded():
    """A roll of Iraq starts afresh, so the other faces share all of the chance."""

    def country(game):
        game.match.dice = OneDie(game.match.dice.path)
        game.put("gone", *(name for name in game.rules.local.ids if "army" in name))
        try:
            return game.event("civil-war").countries("civil_war").pop()
        except Rerolled:
            return "again"

    found = odds(country)
    assert found["pakistan"] / (1 - found["again"]) == Fraction(1, 4)
    assert Game().roll(3, 4, 5).event("civil-war").countries("civil_war") == {"pakistan"}


def test_check_22_a_civil_war_survives_two_end_rolls():
    def survives(game):
        game.set(civil_war="pakistan", new_civil_war="pakistan", year=2005)
        return game.adopt("small-axis").play(END, END, END).state.civil_war

    assert chance(survives) == Fraction(1, 4)


def test_a_civil_war_costs_a_unit_for_good_and_the_oil():
    game = quiet().set(ep=0).roll(2).answer(event_takes="iran-army-3").event("civil-war")
    game.set(year=2002).play("income", "battles")
    assert (game.where("iran-army-3"), game.state.ep) == ("gone", 2)


def test_r92_an_allied_iran_has_no_civil_war():
    game = quiet().set(iran_allied=True).roll(2).event("civil-war")
    assert (game.fate, game.state.civil_war, game.state.civil_wars) == ("void", 0, 0)


@pytest.mark.parametrize(
    ("event", "country", "die", "other_die"),
    [
        ("civil-war", "egypt", 1, 6),
        ("lose-basing", "turkey", 6, 1),
        ("ally-insurgency", "saudi-arabia", 3, 1),
        ("civilian-casualties", "iraq", 1, 5),
        ("bin-laden-found", "pakistan", 2, 1),
    ],
)
def test_r92_a_regime_change_marker_stops_an_event_whose_die_picks_it(
    event, country, die, other_die
):
    def marked():
        game = occupied_iraq().put("pool", "western-intel")
        return game.set(year=2010, street=6, regime_change=country)

    game = marked().roll(die).event(event)
    assert (game.fate, game.state.regime_change, game.state.street) == ("cancelled", 0, 6)
    assert game.state.civil_war == 0
    assert game.countries("insurgency") == {"iraq"}
    assert (game.state.bases, game.where("bin-laden")) == (marked().state.bases, "pool")
    assert game.roll(die).event(event).fate == "applied"
    assert marked().roll(other_die).event(event).countries("regime_change") == {country}


def test_a_country_in_civil_war_is_passed_over_and_a_game_has_only_two():
    game = quiet().roll(5).event("civil-war")
    assert game.roll(5).event("civil-war").fate == "void"
    assert game.set(civil_war=[]).roll(5).event("civil-war").fate == "applied"
    assert game.set(civil_war=[]).event("civil-war").fate == "void"


def test_egypts_civil_war_keeps_fleets_from_the_indian_ocean_until_it_ends():
    game = quiet().put("indian-ocean", "us-air-1").put("mediterranean", "us-6th-fleet")
    game.answer(station=["asia-box"]).roll(1).event("civil-war", END)
    assert (game.where("us-5th-fleet"), game.where("us-air-1")) == ("asia-box", "us-box")
    game.play("air-and-sea")
    assert len(game.offered("station", "us-5th-fleet")) == 1
    assert "indian-ocean" not in game.offered("station", "us-6th-fleet")[0]
    game.roll(4).play(END, "air-and-sea")
    assert "indian-ocean" in game.offered("station", "us-5th-fleet")[1]


def after_civil_war_in_iraq(game, *end_rolls):
    """It breaks out in 2004, and the game is played to the strategy step of 2007."""
    return game.set(year=2004).roll(3, *end_rolls).event("civil-war", END, END, END, "strategy")


def test_r52_two_failed_rolls_force_a_withdrawal_from_that_country():
    game = after_civil_war_in_iraq(occupied_iraq().conquer("afghanistan", "us-82nd"), 3, 3)
    assert (game.strategy, game.countries("abandoned")) == ("withdrawal", {"iraq"})


def test_r52_one_failed_roll_or_an_empty_country_forces_nothing():
    assert after_civil_war_in_iraq(occupied_iraq(), 3, 4).strategy == "axis-of-evil"
    assert after_civil_war_in_iraq(quiet().conquer("iraq"), 3, 3).strategy == "axis-of-evil"


def test_r52_a_switch_makes_one_failed_roll_enough():
    game = occupied_iraq({"rulings.withdrawal_after_one_roll": True})
    assert after_civil_war_in_iraq(game, 3, 4).strategy == "withdrawal"


def test_r52_nothing_is_forced_under_total_war():
    game = after_civil_war_in_iraq(quiet(strategy="total-war").conquer("iraq", *FOUR), 3, 3)
    assert (game.strategy, game.state.abandoned) == ("total-war", 0)


@pytest.mark.parametrize(
    ("fields", "occurs"),
    [
        ({"street": 5}, False),
        ({"arab_israeli_war_year": 2009}, False),
        ({"arab_israeli_war_year": 2008}, True),
        ({"gulf_war_year": 2008}, False),
        ({"gulf_war_year": 2007}, True),
    ],
)
def test_an_allys_insurgency_needs_an_angry_street_and_no_recent_war(fields, occurs):
    game = quiet().set(street=6, year=2010).set(**fields).luck()
    assert (game.event("ally-insurgency").fate == "applied") == occurs


def test_which_ally_has_the_insurgency_and_what_it_loses():
    def result(game):
        game.set(street=6).event("ally-insurgency")
        return (*game.countries("insurgency"), *game.at("lost"))

    assert odds(result) == {
        ("egypt", "egypt-army-1"): Fraction(1, 3),
        ("saudi-arabia", "saudi-army-1"): Fraction(1, 2),
        ("gulf-states",): Fraction(1, 6),
    }


@pytest.mark.parametrize(("face", "income"), [(1, 3), (3, 2), (6, 3)])
def test_only_the_saudi_insurgency_costs_oil(face, income):
    game = quiet().set(street=6, ep=0).roll(face).event("ally-insurgency")
    assert game.set(year=2002).play("income").state.ep == income


def test_the_gulf_base_closes_for_good_and_only_sof_may_stay():
    game = quiet().set(street=6, bases=["gulf-states", "turkey", "stans"])
    game.put("gulf-states", "us-air-1", "us-sof-1").roll(6).event("ally-insurgency")
    assert game.at("gulf-states") == {"us-sof-1"}
    game.answer(counterinsurgency="yes").roll(6).play("counterinsurgency")
    assert game.countries("pacified") == {"gulf-states"}
    assert "basing" not in game.set(year=2010, dos=1).play("diplomacy").offered("diplomacy")[0]
