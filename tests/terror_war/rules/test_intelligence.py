"""Intelligence operations (8.0), and the hunt for bin Laden."""

from fractions import Fraction
from math import prod

import pytest

from tests.terror_war.rules.support import Game, chance, odds

FULL_INTEL = {"options.full_intel": True}
BOXES = {"us-box", "europe-box", "asia-box"}


def operate(game, place, operation, marker="cia-1"):
    game.put(place, marker).answer(intelligence={marker: operation})
    return game.play("intelligence-operations")


def operations(game, place):
    return operate(game, place, "done").offered("intelligence", "cia-1")[-1] - {"done"}


def found(game, place):
    return game.set(year=2004, bin_laden=place, bin_laden_found=True)


def dead(game):
    return game.where("bin-laden") == "gone"


def lurker(game):
    """One face-down al Qaeda unit, in Pakistan, and the UAV."""
    return game.without_insurgents().put("pakistan", "aq-weak-1").put("us-box", "us-uav")


def uav_kills(game):
    return game.answer(uav_mission="strike").play("uav").where("aq-weak-1") == "pool"


def backing(game):
    return game.declare("iran").adopt("freedom-fighters").set(year=2005)


@pytest.mark.parametrize("place", ["afghanistan", "pakistan", "europe-box"])
def test_check_1_r21_a_search_finds_bin_laden_in_any_of_the_three_places(place):
    def search(game):
        operate(game.without_insurgents(), place, "find-bin-laden")
        return game.where("bin-laden"), game.state.bin_laden_found

    assert odds(search) == {(place, True): Fraction(1, 18), ("pool", False): Fraction(17, 18)}


def test_check_2_one_marker_searches_and_a_second_kills():
    def second(options):
        return "assassinate" if "assassinate" in options else "done"

    def hunt(game):
        plan = iter([lambda _: "find-bin-laden", second])
        game.put("europe-box", "cia-1").answer(intelligence=lambda options: next(plan)(options))
        return dead(game.play("intelligence-operations"))

    assert chance(hunt) == Fraction(1, 54)


def test_check_3_the_uavs_lucky_hit_in_one_turn_and_in_the_thirteen_from_2008():
    def spared(year):
        def hunt(options):
            return "leadership-strike" if "leadership-strike" in options else "done"

        return 1 - chance(
            lambda g: dead(lurker(g).set(year=year).answer(uav_mission=hunt).play("uav"))
        )

    assert spared(2008) == Fraction(17, 18)
    survival = prod(map(spared, range(2003, 2021)))
    assert survival == Fraction(17, 18) ** 13
    assert float(1 - survival) == pytest.approx(0.5243, abs=5e-5)


def test_check_4_where_the_event_finds_him():
    def appears(game):
        return game.put("asia-box", "western-intel").event("bin-laden-found").where("bin-laden")

    sixths = {"europe-box": 1, "pakistan": 4, "afghanistan": 1}
    assert odds(appears) == {place: Fraction(n, 6) for place, n in sixths.items()}


def test_check_5_the_event_kills_him_at_once_with_one_marker_in_pakistan():
    def killed(game):
        game.put("asia-box", "western-intel").put("pakistan", "cia-1")
        return dead(game.event("bin-laden-found"))

    assert chance(killed) == Fraction(2, 9)


def test_check_6_r55_the_uav_kills_face_up_and_face_down_units_even_in_a_neutral_country():
    assert chance(lambda g: uav_kills(lurker(g).set(face_up="aq-weak-1"))) == Fraction(2, 3)
    assert chance(lambda g: uav_kills(lurker(g))) == Fraction(1, 3)


def test_check_7_a_reveal_and_then_the_uav():
    assert chance(lambda g: operate(lurker(g), "pakistan", "reveal").state.face_up) == Fraction(
        1, 3
    )
    assert chance(lambda g: uav_kills(operate(lurker(g), "pakistan", "reveal"))) == Fraction(4, 9)


def test_check_8_r55_two_drains_against_three_ep():
    def drained(game):
        return (
            3 - game.answer(intelligence="drain").play("intelligence-operations").state.al_qaeda_ep
        )

    assert odds(drained) == {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}


def test_check_27_a_friendly_insurgency_starts_for_one_ep():
    def starts(game):
        assert operate(backing(game), "iran", "start-insurgency").state.ep == 4
        return game.countries("friendly_insurgency") == {"iran"}

    assert chance(starts) == Fraction(1, 3)


@pytest.mark.parametrize(("cia", "crushed"), [("iraq", Fraction(1, 3)), ("iran", Fraction(1, 6))])
def test_check_27_a_friendly_insurgency_is_crushed(cia, crushed):
    def gone(game):
        backing(game).set(friendly_insurgency="iran").put(cia, "cia-1")
        return not game.event("wmd-attack", "end-of-turn").state.friendly_insurgency

    assert chance(gone) == crushed


def test_markers_go_to_any_country_or_box_but_western_intel_to_two_boxes():
    game = Game().play("intelligence-stations")
    cia, western = game.offered("station-marker")
    assert cia == BOXES | {
        *("afghanistan", "pakistan", "iran", "iraq", "syria", "lebanon", "israel", "egypt"),
        *("jordan", "saudi-arabia", "kuwait", "gulf-states", "turkey", "stans"),
    }
    assert western == {"europe-box", "asia-box"}


def test_each_marker_has_one_operation_and_none_while_it_is_on_its_way():
    game = Game().answer(purchase=["cia"]).play_through("purchases", "intelligence-operations")
    assert len(game.offered("intelligence")) == 2


@pytest.mark.parametrize(
    ("position", "place", "offered"),
    [
        (lambda game: game, "asia-box", {"drain"}),
        (lambda game: game.set(al_qaeda_ep=0), "asia-box", set()),
        (lambda game: game, "europe-box", {"drain", "find-bin-laden"}),
        (lambda game: game.set(bin_laden="gone"), "europe-box", {"drain"}),
        (lambda game: game, "afghanistan", {"drain", "find-bin-laden"}),
        (lurker, "pakistan", {"drain", "find-bin-laden", "reveal"}),
        (lurker, "afghanistan", {"drain", "find-bin-laden"}),
        (lambda game: found(game, "pakistan"), "pakistan", {"drain", "assassinate"}),
        (lambda game: found(game, "pakistan"), "afghanistan", {"drain"}),
        (lambda game: game, "iran", {"drain"}),
        (lambda game: game.declare("iran"), "iran", {"drain", "aid-talks", "aid-coin", "sabotage"}),
        (lambda game: game.invade("iran").set(facility=False), "iran", {"drain", "aid-coin"}),
        (lambda game: game.conquer("iraq"), "iraq", {"drain", "aid-coin"}),
    ],
)
def test_r72_a_marker_works_where_it_stands(position, place, offered):
    assert operations(position(Game().adopt("freedom-fighters").set(ep=0)), place) == offered


def test_r72_a_reveal_picks_a_place_and_turns_a_random_unit_there():
    def revealed(game):
        game.without_insurgents().put("kabul", "aq-weak-1")
        game.put("afghanistan", "aq-strong-1", "taliban-strong").answer(reveal_at="afghanistan")
        operate(game, "afghanistan", "reveal")
        assert game.offered("reveal-at") == [{"kabul", "afghanistan"}]
        return game.state.face_up

    strong = [Game().units(name) for name in ("aq-strong-1", "taliban-strong")]
    assert odds(revealed) == {0: Fraction(2, 3), **dict.fromkeys(strong, Fraction(1, 6))}


def test_r73_counterinsurgency_may_be_aided_ahead_of_this_turns_declaration():
    assert "aid-coin" in operations(Game(), "afghanistan")
    assert "aid-coin" not in operations(Game().declare("iraq", "iran", "pakistan"), "afghanistan")


def test_sabotage_and_assassination_succeed_on_1_or_2():
    def sabotaged(game):
        return not operate(game.declare("iran"), "iran", "sabotage").state.facility

    def assassinated(game):
        return dead(operate(found(game, "pakistan"), "pakistan", "assassinate"))

    assert chance(sabotaged) == chance(assassinated) == Fraction(1, 3)


def test_aid_to_counterinsurgency_comes_on_a_6_and_adds_2_for_this_turn():
    def modifiers(game):
        operate(game.conquer("afghanistan", *garrison), "afghanistan", "aid-coin")
        game.answer(counterinsurgency="yes").luck().play("counterinsurgency")
        first = game.tally("coin_modifiers")
        game.play("end-of-turn").set(insurgency="afghanistan", pacified=0).play("counterinsurgency")
        return first, game.tally("coin_modifiers") - first

    garrison = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-ranger")
    assert odds(modifiers) == {(3, 1): Fraction(1, 6), (1, 1): Fraction(5, 6)}


def storm_tora_bora(game):
    """Four units and the bomber, 6 against 1, take a loss on any die."""
    troops = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-1st-marine")
    game.invade("afghanistan").put("afghanistan", *troops)
    game.answer(battle=["tora-bora"], join="yes")
    game.answer(enemy_loss=lambda options: "bin-laden" if "bin-laden" in options else options[0])
    return game.play("battles")


@pytest.mark.parametrize(
    ("changes", "decoy", "killed"),
    [
        ({}, False, Fraction(1, 3)),
        ({"rulings.tora_bora_capture": False}, False, 0),
        ({"options.uncertain_bin_laden": True}, True, 0),
    ],
)
def test_r20_bin_laden_may_be_caught_at_tora_bora_or_else_leaves(changes, decoy, killed):
    fates = odds(lambda g: storm_tora_bora(g.set(decoy=decoy)).where("bin-laden"), changes=changes)
    assert fates == {fate: p for fate, p in {"gone": killed, "pool": 1 - killed}.items() if p}


@pytest.mark.parametrize("stays_found", [False, True])
def test_r20_he_leaves_tora_bora_after_2001_if_nobody_comes(stays_found):
    game = Game(changes={"rulings.bin_laden_stays_found": stays_found}).play("arrivals")
    assert game.where("bin-laden") == "pool"


@pytest.mark.parametrize(("stays_found", "place"), [(False, "pool"), (True, "pakistan")])
def test_r21_a_search_finds_him_until_the_end_of_phase_b(stays_found, place):
    game = Game(changes={"rulings.bin_laden_stays_found": stays_found}).set(year=2004)
    operate(game.roll(2, 6), "pakistan", "find-bin-laden")
    assert game.play_through("diplomacy", "counterinsurgency").where("bin-laden") == "pakistan"
    assert game.play("arrivals").where("bin-laden") == place


def test_r21_the_event_finds_him_until_the_end_of_the_next_phase_b():
    game = Game("small-axis").roll(3).event("bin-laden-found", "enemy-operations", "end-of-turn")
    game.luck().play_through("new-year", "counterinsurgency")
    assert (game.where("bin-laden"), game.state.bin_laden_found) == ("pakistan", True)
    assert game.play("arrivals").where("bin-laden") == "pool"


@pytest.mark.parametrize(
    ("place", "invaded", "means"),
    [
        ("europe-box", False, {"marker"}),
        ("pakistan", False, {"marker", "uav"}),
        ("pakistan", True, {"marker", "uav", "air", "ground"}),
    ],
)
def test_r22_what_can_kill_him_once_found(place, invaded, means):
    def position():
        game = found(Game().without_insurgents(), place).declare("pakistan").put("us-box", "us-uav")
        return game.invade("pakistan").put("pakistan", "us-82nd") if invaded else game

    def aim(wanted):
        return lambda options: wanted if wanted in options else "done"

    at_him = {"target": aim("bin-laden"), "uav_mission": aim("strike"), "battle": aim(place)}
    tries = {
        "marker": lambda game: operate(game, place, "assassinate"),
        "uav": lambda game: game.play("uav"),
        "air": lambda game: game.play("strikes"),
        "ground": lambda game: game.play("battles"),
    }
    assert means == {
        name
        for name, attempt in tries.items()
        if any(dead(attempt(position().answer(**at_him).luck(seed))) for seed in range(12))
    }


@pytest.mark.parametrize(("die", "revealed"), [(3, False), (4, True), (5, True), (6, False)])
def test_r23_a_6_reveals_nothing_and_a_reveal_lasts_until_the_deal(die, revealed):
    game = operate(lurker(Game("small-axis")).roll(die), "pakistan", "reveal")
    assert bool(game.play("arrivals", "end-of-turn").state.face_up) == revealed
    assert not game.luck().play("recruiting").state.face_up


@pytest.mark.parametrize(
    ("operation", "die", "tied"),
    [
        ("aid-talks", 5, True),
        ("aid-talks", 4, False),
        ("aid-coin", 6, True),
        ("aid-coin", 5, False),
    ],
)
def test_r24_a_success_ties_the_marker_down_for_one_turn_but_it_may_act(operation, die, tied):
    game = operate(Game().declare("iraq").roll(die), "iraq", operation).play("end-of-turn")
    game.answer(intelligence=None).play("intelligence-stations", "intelligence-operations")
    assert len(game.offered("station-marker", "cia-1")) == (not tied)
    assert "drain" in game.offered("intelligence", "cia-1")[1]
    game.play("end-of-turn", "intelligence-stations")
    assert len(game.offered("station-marker", "cia-1")) == 1 + (not tied)


def test_r24_one_roll_however_many_markers_are_there():
    def stopped(game):
        game.put("pakistan", "cia-1", "cia-2", "cia-3")
        return game.event("pakistan-collapse").fate == "cancelled"

    assert chance(stopped, changes=FULL_INTEL) == Fraction(1, 3)


@pytest.mark.parametrize(
    ("position", "may"),
    [
        (lambda game: game, True),
        (lambda game: game.set(ep=0), False),
        (lambda game: game.adopt("small-axis"), False),
        (lambda game: game.set(hostile=0), False),
        (lambda game: game.set(invaded="iran"), False),
        (lambda game: game.declare("iraq").set(friendly_insurgency="iraq"), False),
    ],
)
def test_r25_a_friendly_insurgency_has_its_conditions(position, may):
    assert ("start-insurgency" in operations(position(backing(Game())), "iran")) == may


def test_r25_the_roll_against_it_is_made_only_after_a_void_or_cancelled_event():
    game = backing(Game()).set(friendly_insurgency="iran").event("economic-boom", "end-of-turn")
    game.roll(1).event("wmd-attack", "end-of-turn").play("end-of-turn")
    game.set(dos=1).answer(cancel_event="yes").roll(6, 6).event("far-east-war", "end-of-turn")
    assert not game.state.friendly_insurgency


def test_r25_invasion_or_peace_removes_it():
    def position():
        return Game("small-axis").declare("iraq").set(friendly_insurgency="iraq")

    invaded = position().answer(move={"us-82nd": "iraq"}).play("movement")
    talks = position().set(dos=1, talks_last_turn="iraq").roll(1)
    talks.answer(diplomacy=["negotiate"], negotiate_with="iraq").play("diplomacy")
    assert invaded.state.friendly_insurgency == talks.state.friendly_insurgency == 0


def test_r57_markers_can_stop_both_the_getting_and_the_use_of_wmd():
    def gets(game):
        game.put("pakistan", "cia-1").set(pakistan_collapsed=True, wmd_check_due=True)
        return game.play("enemy-operations").state.wmd

    def uses(game):
        game.put("asia-box", "cia-2").set(wmd=True)
        return game.event("wmd-attack", "enemy-operations").ending

    assert chance(gets) == chance(uses, changes=FULL_INTEL) == Fraction(2, 3) * Fraction(1, 3)
