"""Strategies (5.0) and declarations (9.4)."""

from fractions import Fraction
from math import prod

import pytest

from tests.terror_war.rules.support import Game, chance

DECLARABLE = {"afghanistan", "pakistan", "iran", "iraq"}
STRATEGY_YEARS = range(2005, 2020, 2)


def changed(game, strategy, year=2005):
    """By choice, with a good roll."""
    game.set(year=year).answer(change_strategy="yes", strategy=strategy).roll(4)
    return game.play("strategy")


def open_to(game):
    """The declarable countries, and Syria, that a ground unit may enter."""
    return game.play("movement").offered("move", "us-82nd")[-1] & {*DECLARABLE, "syria"}


def test_check_18_a_change_is_allowed_half_the_time_and_almost_surely_once_in_a_game():
    def refused(year):
        def kept(game):
            game.set(year=year).answer(change_strategy="yes").play("strategy")
            return game.strategy == "axis-of-evil"

        return chance(kept)

    assert refused(2005) == Fraction(1, 2)
    assert 1 - prod(map(refused, range(2001, 2021))) == Fraction(255, 256)


def test_a_change_may_be_tried_in_odd_years_from_2005():
    def asked(year):
        return Game().set(year=year).play("strategy").offered("change-strategy")

    assert [year for year in range(2001, 2021) if asked(year)] == list(STRATEGY_YEARS)


def test_r8_even_the_2005_change_needs_the_roll():
    game = Game().set(year=2005).answer(change_strategy="yes").roll(3).play("strategy")
    assert (game.strategy, game.offered("strategy")) == ("axis-of-evil", [])


def test_r8_a_forced_change_needs_no_roll_and_waits_for_a_strategy_year():
    game = Game("small-axis").set(year=2005).event("must-change-strategy")
    assert game.set(year=2006).play("strategy").strategy == "small-axis"
    assert game.set(year=2007).play("strategy").strategy == "freedom-fighters"
    assert game.set(year=2009).play("strategy").strategy == "freedom-fighters"
    assert (game.tally("forced_changes"), game.tally("strategy_changes")) == (1, 0)


def test_r8_a_forced_change_lapses_with_no_strategy_year_left():
    game = Game().set(year=2019).event("must-change-strategy").set(year=2020).play("strategy")
    assert game.strategy == "axis-of-evil"


def test_total_war_is_never_changed():
    game = Game("total-war").set(year=2005).event("must-change-strategy")
    assert game.fate == "void"
    game.set(year=2006).event("gulf-war").set(year=2007).play("strategy")
    assert not game.offered("change-strategy")


@pytest.mark.parametrize(
    ("used", "options"),
    [
        (["axis-of-evil"], {"small-axis", "freedom-fighters"}),
        (["small-axis"], {"freedom-fighters"}),
        (["global-posture"], {"small-axis", "freedom-fighters"}),
        (["global-posture", "freedom-fighters"], {"small-axis", "global-posture"}),
        (["global-posture", "small-axis", "freedom-fighters"], {"small-axis"}),
    ],
)
def test_r62_a_change_is_to_another_strategy_that_may_come_later(used, options):
    game = Game(used[0])
    for strategy in used[1:]:
        game.adopt(strategy)
    assert changed(game, None).offered("strategy") == [options]


def test_r62_a_forced_withdrawal_is_also_the_change_that_an_event_demands():
    game = Game().conquer("iraq").set(year=2007, must_change=True, withdrawal_due="iraq")
    assert game.play("strategy").set(year=2009).play("strategy").strategy == "withdrawal"


@pytest.mark.parametrize(
    ("conquests", "ending"),
    [(["iraq"], "deadline-missed"), (["iraq", "iran"], None), (["iraq", "iran", "pakistan"], None)],
)
def test_r9_axis_of_evil_needs_two_conquests_by_the_end_of_2003(conquests, ending):
    game = Game().set(year=2002)
    for country in conquests:
        game.conquer(country)
    assert game.play("end-of-turn").ending is None
    assert game.play("end-of-turn").ending == ending


def test_r9_a_conquest_counts_though_its_objectives_are_lost_again():
    game = Game().conquer("iraq").conquer("afghanistan").put("kabul", "aq-weak-1")
    assert game.set(year=2003).play("end-of-turn").ending is None


def test_r9_syria_is_not_one_of_the_two():
    game = Game().conquer("iraq").conquer("syria").set(named={"iraq", "iran", "pakistan"})
    assert game.set(year=2003).play("end-of-turn").ending == "deadline-missed"


@pytest.mark.parametrize(
    ("third", "allied", "ending"),
    [
        ("iran", True, None),
        ("iran", False, "deadline-missed"),
        ("pakistan", True, "deadline-missed"),
    ],
)
def test_r9_total_war_excuses_only_an_allied_iran(third, allied, ending):
    game = Game("total-war").conquer("iraq").conquer("afghanistan").declare(third)
    game.set(year=2003, hostile=0, iran_allied=allied)
    assert game.play("end-of-turn").ending == ending


def test_r10_total_war_starts_with_5_ep_and_earns_5_up_to_8():
    game = Game("total-war")
    assert game.play("income").state.ep == 5
    assert game.set(year=2002, ep=1).play("income").state.ep == 6
    assert game.set(year=2003).play("income").state.ep == 8


def test_axis_of_evil_must_name_three_countries_for_one_do():
    game = Game().answer(declare=["iraq", "iran", "pakistan"]).play("income", "declarations")
    rest = DECLARABLE - {"iraq"}
    assert game.offered("declare") == [DECLARABLE, rest, rest - {"iran"}]
    assert (game.countries("hostile"), game.state.dos) == ({"iraq", "iran", "pakistan"}, 3)


@pytest.mark.parametrize("fourth", ["done", "afghanistan"])
def test_r59_total_war_names_three_or_four_at_once_and_never_again(fourth):
    game = Game("total-war").answer(declare=["iraq", "iran", "pakistan", fourth])
    game.play("income", "declarations").set(year=2002).play("income", "declarations")
    assert ["done" in options for options in game.offered("declare")] == [False] * 3 + [True]
    assert game.countries("hostile") == {"iraq", "iran", "pakistan", fourth} - {"done"}
    assert game.tally("do_declarations") == 1


def test_r59_the_compulsory_declaration_is_made_even_with_no_do():
    game = Game().play("declarations")
    assert (len(game.countries("hostile")), game.state.dos) == (3, 0)


@pytest.mark.parametrize(
    ("strategy", "may"),
    [
        ("small-axis", True),
        ("global-posture", True),
        ("withdrawal", False),
        ("freedom-fighters", False),
    ],
)
def test_r11_who_may_declare_later(strategy, may):
    game = Game().adopt(strategy).set(year=2011, dos=2).play("declarations")
    assert game.offered("declare") == ([{*DECLARABLE, "done"}] if may else [])


@pytest.mark.parametrize(("country", "dos"), [("afghanistan", 2), ("iraq", 1)])
def test_r11_afghanistan_is_free_but_counts(country, dos):
    game = Game("small-axis").set(dos=2).answer(declare=[country])
    game.play("declarations", "declarations")
    assert (len(game.offered("declare")), game.state.dos) == (1, dos)


def test_r11_with_no_do_only_afghanistan_can_be_declared():
    assert Game("small-axis").play("declarations").offered("declare") == [{"afghanistan", "done"}]


def test_r11_a_second_invasion_is_not_offered_until_the_caps_restart():
    game = Game("global-posture").declare("iraq").set(hostile={"iraq", "iran"})
    game.answer(move={"us-82nd": "iraq"}).play("movement").answer(move=None)
    assert "iran" not in game.offered("move", "us-4th-mech")[0]
    assert open_to(game) == {"iraq"}
    changed(game, "small-axis").set(dos=1).answer(declare="iran").play("declarations")
    assert game.offered("declare") == [{"afghanistan", "pakistan", "iran", "done"}]
    assert open_to(game) == {"iraq", "iran"}


@pytest.mark.parametrize(("restarts", "fronts"), [(True, {"iraq", "iran"}), (False, {"iraq"})])
def test_r11_a_switch_makes_a_cap_count_the_whole_game(restarts, fronts):
    game = Game("global-posture", {"rulings.invasion_cap_restarts": restarts}).invade("iraq")
    assert open_to(game.adopt("small-axis").declare("iran")) == fronts


@pytest.mark.parametrize(("first", "second"), [("syria", "iraq"), ("iraq", "syria")])
def test_r11_syria_is_global_postures_one_invasion_like_any_other(first, second):
    game = Game("global-posture").declare("iraq").set(hostile={"iraq", "syria"})
    game.answer(move={"us-82nd": first}).play("movement").answer(move=None)
    assert second not in game.offered("move", "us-ranger")[0]
    assert open_to(game) == {first}


def test_r11_small_axis_invades_only_the_country_that_it_declares():
    game = Game("small-axis").set(hostile={"iran", "syria"})
    assert open_to(game) == set()
    assert open_to(game.declare("iraq")) == {"iraq"}


@pytest.mark.parametrize("strategy", ["withdrawal", "freedom-fighters"])
def test_r61_strategies_4_and_5_may_invade_syria_alone(strategy):
    assert open_to(Game().adopt(strategy).set(hostile={"iraq", "syria"})) == {"syria"}


def test_r60_a_gulf_war_is_no_way_out_of_the_conquests_that_are_owed():
    game = Game().declare("iraq", "iran", "pakistan").event("gulf-war")
    assert not game.set(year=2002).play("strategy").offered("change-strategy")
    assert game.conquer("iraq").conquer("pakistan").play("strategy").offered("change-strategy")


@pytest.mark.parametrize("first", ["small-axis", "global-posture"])
def test_r53_the_change_after_a_gulf_war_opens_iran_and_no_other_country(first):
    game = Game(first).invade("iraq").set(invasions=1, hostile={"iraq", "pakistan", "syria"})
    game.set(year=2009).event("gulf-war").set(year=2010, dos=2)
    game.answer(change_strategy="yes", strategy="small-axis").play("strategy", "declarations")
    assert game.offered("strategy") == [{"small-axis", "freedom-fighters"}]
    assert (game.offered("declare"), open_to(game)) == ([], {"iraq", "iran"})


def two_garrisons():
    iraq = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-guard-1")
    afghanistan = ("northern-alliance", "warlords", "us-ranger", "us-1st-marine")
    return Game().conquer("iraq", *iraq).conquer("afghanistan", *afghanistan)


def test_r12_withdrawal_needs_a_conquered_country():
    assert "withdrawal" not in changed(Game().invade("iraq"), None).offered("strategy")[0]
    assert "withdrawal" in changed(Game().pacify("iraq"), None).offered("strategy")[0]


def test_r12_one_country_is_emptied_and_never_entered_again():
    game = two_garrisons().put("iraq", "us-sof-1").answer(leave_country="iraq")
    afghan_garrison = changed(game, "withdrawal").within("afghanistan")
    assert game.offered("leave-country") == [{"iraq", "afghanistan"}]
    game.answer(move=dict.fromkeys(game.within("iraq"), "us-box")).play("movement")
    assert all("iraq" not in options for options in game.offered("move"))
    assert (game.within("iraq"), game.within("afghanistan")) == (set(), afghan_garrison)
    assert game.where("us-guard-1") == "us-box"
    assert "iraq" not in open_to(changed(game, "small-axis", 2007))
    assert "iraq" not in game.set(dos=1).play("declarations").offered("declare")[0]


def test_r63_the_afghan_allies_go_but_markers_and_the_uav_work_on():
    game = changed(two_garrisons().answer(leave_country="afghanistan"), "withdrawal")
    assert game.where("northern-alliance") == game.where("warlords") == "gone"
    game.put("afghanistan", "aq-weak-1").put("us-box", "us-uav")
    game.answer(station_marker={"cia-1": "afghanistan"}, uav_mission="strike").roll(1)
    game.play("intelligence-stations", "uav")
    assert (game.where("cia-1"), game.where("aq-weak-1")) == ("afghanistan", "pool")
