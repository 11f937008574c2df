"""The scenario key `barred`, and the other changes that a strategy guide makes."""

from typing import ClassVar

import pytest

import labsim
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.games.terror_war.scenario_files.bar_keys import BARS, OFFERS, WORDS

GAME = GAMES["terror-war"]


class Noting(labsim.Policy):
    """Plays at random, but for ending the game, and notes what it is offered."""

    offered: ClassVar[set] = set()

    def choose(self, view, decision):
        self.offered.update([decision.kind], (option.id for option in decision.options))
        ends = decision.kind == "nuclear-strike"
        return decision.options[0] if ends else view.rng.choice(decision.options)


def play(policy, games, **keys):
    scenario = load_scenario("tw-small-axis", keys)[1]
    policies = [policy, GAME.policy("terror", "events", {})]
    ids = range(games)
    batch = GAME.play(scenario, policies, names=["us", ""], seed=0, game_ids=ids, log="games")
    return batch.tables["games"]


def test_what_is_barred_is_not_offered():
    play(Noting(), 20)
    assert Noting.offered >= {"marine", "drain", "propaganda", "change-strategy", "cancel-event"}
    Noting.offered.clear()
    play(Noting(), 20, barred={"us": list(BARS)})
    assert not Noting.offered & {*WORDS, *(question.kind for question in OFFERS)}


@pytest.mark.parametrize("player", ["heuristic", "random"])
def test_each_bar_alone_leaves_its_count_at_zero(player):
    policy = GAME.policy("us", player, {})
    for use, bar in BARS.items():
        games = play(policy, 10, barred={"us": [use]})
        assert not bar.column or not any(games[bar.column]), use


def test_the_openings_are_the_strategies_that_may_come_first():
    def openings(**keys):
        found = GAME.interventions(load_scenario("tw-historical", keys)[1])
        return [plan.id for plan in found.openings]

    assert openings() == ["total-war", "small-axis", "global-posture"]
    assert openings(year=2005) == []


def test_a_countrys_step_follows_its_status():
    keys = {"year": 2004, "countries": {"syria": "hostile", "lebanon": "insurgency"}}
    found = GAME.interventions(load_scenario("tw-small-axis", keys)[1])
    steps = {step.country: step for step in found.steps}
    assert steps["syria"].better == {"countries.syria.status": "neutral"}
    assert steps["lebanon"].better == {"countries.lebanon.status": "pacified"}
    assert steps["stans"].better == {"countries.stans.base": True}
    assert steps["turkey"].worse == {"countries.turkey.base": False}
