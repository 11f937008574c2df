"""Victory (4.0)."""

import pytest

from tests.terror_war.rules.support import Game

GARRISON = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-ranger")


def cleared(strategy="small-axis", changes=None, year=2010):
    """Bin Laden is dead, and no insurgent is left."""
    return Game(strategy, changes).without_insurgents().set(bin_laden="gone", year=year)


def ending(game):
    return game.play("end-of-turn").ending


def remnant(game):
    return game.put("pakistan", "aq-weak-1")


@pytest.mark.parametrize("strategy", ["small-axis", "global-posture"])
def test_r1_a_win_in_2001_is_legal_with_no_duty_to_conquer(strategy):
    assert ending(cleared(strategy, year=2001)) == "victory"


@pytest.mark.parametrize("strategy", ["axis-of-evil", "total-war"])
def test_r1_a_win_waits_for_the_conquests_and_the_deadline_comes_first(strategy):
    game = cleared(strategy, year=2002).pacify("iraq").declare("iran", "pakistan").set(hostile=0)
    assert [ending(game), ending(game)] == [None, "deadline-missed"]
    game = cleared(strategy, year=2002).pacify("iraq").pacify("iran").pacify("pakistan")
    assert ending(game) == "victory"


def test_r1_a_win_is_seen_only_in_phase_e():
    game = cleared().luck().play_through("intelligence-stations", "arrivals")
    assert (game.play("enemy-operations").ending, ending(game)) == (None, "victory")


@pytest.mark.parametrize(("strategy", "year"), [("axis-of-evil", 2020), ("total-war", 2007)])
def test_r1_the_last_turn_gives_a_win_or_else_a_draw_or_else_a_loss(strategy, year):
    def position(year):
        return cleared(strategy, year=year).pacify("iraq").pacify("iran").pacify("afghanistan")

    assert ending(position(year)) == "victory"
    assert ending(remnant(position(year))) == "draw-time"
    assert ending(position(year).set(bin_laden="pool")) == "timeout"
    assert ending(position(year - 1).set(bin_laden="pool")) is None


@pytest.mark.parametrize(
    ("position", "result"),
    [
        (lambda game: game.set(bin_laden="pool"), None),
        (remnant, None),
        (lambda game: game.declare("iraq"), None),
        (lambda game: game.declare("iraq").set(talks="iraq"), None),
        (lambda game: game.invade("iraq"), None),
        (lambda game: game.conquer("iraq"), None),
        (lambda game: game.pacify("iraq"), "victory"),
        (lambda game: game.put("kabul", "taliban-strong"), "victory"),
        (lambda game: game.pacify("afghanistan").put("afghanistan", "taliban-strong"), "victory"),
        (lambda game: game.set(insurgency="egypt", restive="egypt"), "victory"),
    ],
)
def test_r2_what_a_win_needs(position, result):
    assert ending(position(cleared())) == result


@pytest.mark.parametrize(
    ("position", "result"),
    [
        (lambda game: game.declare("iran"), "timeout"),
        (lambda game: game.invade("iran").put("kabul", "taliban-strong"), "timeout"),
        (lambda game: remnant(game.declare("iran")), "draw-time"),
        (lambda game: remnant(game.invade("iran")), "draw-time"),
        (lambda game: remnant(game.conquer("iraq")), "timeout"),
        (lambda game: game.conquer("iraq").set(abandoned="iraq"), "timeout"),
        (lambda game: game.pacify("iraq").set(abandoned="iraq"), "victory"),
    ],
)
def test_r3_a_draw_needs_al_qaeda_and_every_conquest_pacified(position, result):
    assert ending(position(cleared(year=2020))) == result


def test_r3_a_country_left_unpacified_stays_so_when_its_last_insurgent_dies():
    game = cleared(year=2020).conquer("iraq").set(insurgency=0, abandoned="iraq")
    game.put("iraq", "aq-weak-1").put("us-box", "us-uav").answer(uav_mission="strike")
    assert game.roll(1).play("uav").where("aq-weak-1") == "pool"
    assert ending(game) == "timeout"


@pytest.mark.parametrize(("blocks", "result"), [(True, None), (False, "victory")])
@pytest.mark.parametrize(
    ("event", "dice", "country"),
    [
        ("israeli-syrian-war", [], "syria"),
        ("gulf-war", [], "iran"),
        ("israel-preempts-iran", [6, 6, 6, 5], "iran"),
    ],
)
def test_r4_syria_and_iran_turn_hostile_by_event(event, dice, country, blocks, result):
    game = cleared(changes={"rulings.event_hostiles_block_victory": blocks}).roll(*dice)
    assert game.event(event).countries("hostile") == {country}
    assert ending(game) == result


def test_r4_a_declared_iran_blocks_a_win_whatever_the_switch():
    game = cleared(changes={"rulings.event_hostiles_block_victory": False}).declare("iran")
    assert ending(game.event("gulf-war")) is None


def test_r4_egypt_and_lebanon_are_never_left_hostile():
    for seed in range(10):
        game = cleared().luck(seed).event("israeli-syrian-war").pacify("syria")
        game.event("arab-israeli-war", "enemy-operations")
        lebanon = cleared().luck(seed).event("hezbollah-conflict", "enemy-operations")
        assert game.tally("battles")
        assert lebanon.tally("battles")
        assert game.state.hostile == lebanon.state.hostile == 0


@pytest.mark.parametrize(
    ("reading", "strategy", "hostile", "insurgency", "al_qaeda", "result"),
    [
        ("needs_insurgency", "freedom-fighters", ["iran"], "iran", True, "freedom-fighters"),
        ("needs_insurgency", "freedom-fighters", ["iran"], "iran", False, "freedom-fighters"),
        ("needs_insurgency", "freedom-fighters", ["iran", "iraq"], "iran", True, "draw-time"),
        ("needs_insurgency", "freedom-fighters", ["iran", "iraq"], "iran", False, "timeout"),
        ("needs_insurgency", "freedom-fighters", [], 0, True, "draw-time"),
        ("strategy_only", "freedom-fighters", [], 0, True, "freedom-fighters"),
        ("strategy_only", "freedom-fighters", ["iran"], 0, True, "draw-time"),
        ("strategy_only", "freedom-fighters", ["iran"], 0, False, "timeout"),
        ("strategy_only", "small-axis", [], 0, True, "draw-time"),
        ("off", "freedom-fighters", ["iran"], "iran", True, "draw-time"),
        ("off", "freedom-fighters", ["iran"], "iran", False, "timeout"),
    ],
)
def test_r5_amelioration(reading, strategy, hostile, insurgency, al_qaeda, result):
    game = cleared(changes={"rulings.amelioration": reading}, year=2020)
    game.declare(*hostile).adopt(strategy).set(friendly_insurgency=insurgency)
    assert ending(remnant(game) if al_qaeda else game) == result


@pytest.mark.parametrize(
    ("country", "changes", "result"),
    [
        ("syria", None, "timeout"),
        ("egypt", None, "timeout"),
        ("lebanon", None, "victory"),
        ("syria", {"rulings.israeli_conquests_block_victory": False}, "victory"),
    ],
)
def test_r50_israels_conquests_have_to_be_pacified_too(country, changes, result):
    game = cleared(changes=changes, year=2020)
    assert (
        ending(game.set(israeli_conquests=country, insurgency=country, restive=country)) == result
    )


@pytest.mark.parametrize("reading", ["needs_insurgency", "strategy_only"])
def test_r58_an_insurgency_ameliorates_after_its_strategy_has_gone(reading):
    game = cleared(changes={"rulings.amelioration": reading}, year=2020).declare("iran")
    assert ending(game.set(friendly_insurgency="iran")) == "freedom-fighters"


def backing(changes=None):
    game = cleared(changes=changes, year=2020).declare("iran").adopt("freedom-fighters")
    return game.set(friendly_insurgency="iran")


def test_r5_a_loss_is_not_ameliorated_nor_a_draw_once_the_insurgency_is_crushed():
    assert ending(backing().set(bin_laden="pool")) == "timeout"
    assert ending(remnant(backing()).event("wmd-attack").roll(5)) == "draw-time"
    assert ending(backing().event("wmd-attack").roll(5)) == "timeout"


def test_r5_a_nuclear_draw_is_not_ameliorated():
    game = backing({"options.us_nuclear_strike": True}).answer(nuclear_strike="yes")
    assert game.roll(6).play("strikes").ending == "draw-us-nuclear"


def test_r6_if_israels_last_resort_fails_play_goes_on_with_israel_occupied():
    game = Game().put("lost", "israel-army-1", "israel-army-2").roll(1)
    game.event("israeli-syrian-war", "enemy-operations")
    assert (game.ending, game.state.israel_occupied) == (None, True)


@pytest.mark.parametrize(
    ("changes", "position", "offered"),
    [
        ({}, lambda game: game.declare("iraq"), False),
        ({"options.us_nuclear_strike": True}, lambda game: game, False),
        ({"options.us_nuclear_strike": True}, lambda game: game.declare("iraq"), True),
        ({"options.us_nuclear_strike": True}, lambda game: game.pacify("iraq"), True),
    ],
)
def test_r7_a_us_strike_is_offered_only_if_enabled_and_with_a_target(changes, position, offered):
    game = position(Game(changes=changes)).play_through("uav", "counterinsurgency")
    assert bool(game.offered("nuclear-strike")) == offered


def test_r56_both_rules_numbered_10_12_hold():
    game = Game().conquer("iraq", *GARRISON).put("iraq", "us-sof-1").play("movement")
    assert game.offered("move", "us-ranger") == [{"mosul"}]
    game.put("iraq", "us-1st-marine").answer(counterinsurgency="yes").roll(4)
    assert game.play("counterinsurgency").countries("pacified") == {"iraq"}
