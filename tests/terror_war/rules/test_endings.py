"""Each ending, reached by playing a whole turn from a position."""

import pytest

from labsim.games.terror_war.rules.constants import REASONS, WINNERS
from labsim.games.terror_war.rules.sequence import play_turn
from tests.terror_war.rules.support import Game

NUCLEAR = {"options.us_nuclear_strike": True}
QUIET = "iranian-nukes"
"""An event with no die, no second roll, and no bearing on this turn."""


def turn(game, *dice):
    """From Phase B. An event's name stands for the two dice that draw it."""
    game.play("intelligence-stations")
    for die in dice:
        game.roll(*(game.cell(die) if isinstance(die, str) else [die]))
    return game.run(play_turn).play()


def at_peace(year=2010, changes=None):
    return Game("small-axis", changes).without_insurgents().set(year=year)


def cornered(year):
    """Bin Laden is found, and the CIA is sent to kill him."""
    game = at_peace(year).set(bin_laden="pakistan", bin_laden_found=True)
    return game.answer(station_marker={"cia-1": "pakistan"}, intelligence={"cia-1": "assassinate"})


def freedom_fighters():
    game = at_peace(2020).set(bin_laden="gone").declare("iran").adopt("freedom-fighters")
    game.answer(station_marker={"cia-1": "iran"}, intelligence={"cia-1": "start-insurgency"})
    return turn(game, 2, QUIET)


def us_strike(die):
    return turn(at_peace(changes=NUCLEAR).declare("iran").answer(nuclear_strike="yes"), die)


def pakistani_strike():
    game = at_peace(changes={"options.terror_nukes": True}).declare("pakistan")
    return turn(game.answer(move={"us-82nd": "pakistan"}), 4, 1)


def thin_garrison():
    game = at_peace(changes={"rulings.garrison_shortfall": "loss"}).conquer("iraq")
    return turn(game.put("pool", "us-82nd", "us-ranger"))


ENDINGS = {
    "victory": ("us", lambda: turn(cornered(2010), 2, QUIET)),
    "freedom-fighters": ("us", freedom_fighters),
    "draw-time": ("draw", lambda: turn(cornered(2020).put("pakistan", "aq-weak-1"), 2, QUIET)),
    "draw-us-nuclear": ("draw", lambda: us_strike(4)),
    "draw-israeli-nuclear": (
        "draw",
        lambda: turn(at_peace().put("lost", "israel-army-2"), "israeli-syrian-war", 6, 2),
    ),
    "timeout": ("terror", lambda: turn(cornered(2020), 3, QUIET)),
    "deadline-missed": ("terror", lambda: turn(Game().set(year=2003), QUIET)),
    "wmd": ("terror", lambda: turn(at_peace().set(wmd=True), "wmd-attack", 5, 3)),
    "economic-collapse": ("terror", lambda: turn(at_peace().set(ep=2), "economic-collapse", 1)),
    "far-east-war": ("terror", lambda: turn(at_peace(), "far-east-war", 1)),
    "european-war": (
        "terror",
        lambda: turn(at_peace().set(crisis_survived=True), "european-war", 1),
    ),
    "us-nuclear": ("terror", lambda: us_strike(3)),
    "indo-pakistani-nuclear": ("terror", lambda: turn(at_peace(), "indo-pakistani-war", 1)),
    "iranian-nuclear": ("terror", lambda: turn(at_peace().set(bomb=True), "gulf-war", 6, 3)),
    "pakistani-nuclear": ("terror", pakistani_strike),
    "unmet-requirement": (
        "terror",
        lambda: turn(at_peace().put("pool", "us-sof-1"), "far-east-cells"),
    ),
    "garrison": ("terror", thin_garrison),
}


@pytest.mark.parametrize("reason", REASONS)
def test_r6_r7_each_ending_and_who_it_favours(reason):
    winner, play = ENDINGS[reason]
    game = play()
    assert (game.ending, WINNERS[game.match.ending]) == (reason, winner)


def test_a_quiet_turn_ends_nothing():
    game = turn(cornered(2010), 3, QUIET)
    assert (game.ending, game.state.year) == (None, 2011)
