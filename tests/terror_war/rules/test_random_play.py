"""Invariants, checked after every step of games played at random."""

from collections import Counter

import pytest

from labsim import _loader
from labsim.games.terror_war.data.components import CASES, SHIPPED
from labsim.games.terror_war.rules.constants import REASONS
from labsim.games.terror_war.rules.sequence import play_out
from tests.sizes import size
from tests.terror_war.inspector import Inspector, faults
from tests.terror_war.rules.support import Game
from tests.terror_war.rules.wandering import mixed_rules, wander

MIXES = size(120 if _loader.COMPILED else 60, 1000)
FULL = size(False, True)


def test_invariants_hold_after_every_step_and_the_games_go_far():
    inspector, endings, reached = Inspector(), Counter(), Counter()
    for number in range(MIXES):
        for match in wander(number, range(size(1, 20))):
            match.watch(inspector, False)
            play_out(match)
            endings[REASONS[match.ending]] += 1
            state = match.state
            stages = ("conquered", "garrisoned", "pacified", "abandoned", "friendly_insurgency")
            reached.update({stage: bool(getattr(state, stage)) for stage in stages})
            reached["2020"] += state.year == 2020
    assert inspector.steps > 100 * endings.total()
    assert all(reached[stage] for stage in ("conquered", "garrisoned", "pacified", "2020"))
    if FULL:
        assert all(reached.values())
        assert inspector.occurred.bit_count() == len(SHIPPED["events"])
        assert set(endings) >= set(REASONS) - {"us-nuclear", "draw-us-nuclear", "garrison"}
        assert {mixed_rules(n).get("sensitivity") for n in range(MIXES)} == {*CASES, None}


@pytest.mark.parametrize(
    ("damage", "invariant"),
    [
        (lambda game: game.state.western.places.__setitem__(0, 3), "every Western counter once"),
        (lambda game: game.set(ep=9), "EP on its track"),
        (lambda game: game.put("iraq", "us-82nd"), "ground units where they may go"),
        (lambda game: game.put("turkey", "us-air-1", "us-air-2"), "bases within capacity"),
        (lambda game: game.put("mediterranean", "us-air-1"), "fleets within capacity"),
        (lambda game: game.put("basra", "us-sof-1"), "no objective shared with an enemy"),
        (lambda game: game.put("iran", "aq-weak-2"), "al Qaeda in its havens"),
        (lambda game: game.set(invaded="iraq"), "an invaded country is Hostile until overrun"),
        (
            lambda game: game.set(pacified="afghanistan").put("afghanistan", "aq-weak-2"),
            "few insurgents where Pacified",
        ),
    ],
)
def test_the_inspector_sees_damage(damage, invariant):
    game = Game()
    assert faults(game.state) == []
    damage(game)
    assert invariant in faults(game.state)


def test_the_inspector_sees_ep_that_no_tally_explains():
    game = Game()
    game.match.watch(Inspector(), False)
    game.play("new-year").set(ep=4)
    with pytest.raises(AssertionError, match="2001, before income: tallies add up to the EP"):
        game.play("strategy")
