"""No policy's choice may change when what it cannot see is shuffled."""

import pytest

import labsim
from labsim import _loader
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.rules.state import State
from tests.labyrinth.support import LABYRINTH, built_in, tables
from tests.sizes import size

GAMES = size(3 if _loader.COMPILED else 1, 60)
SEATS = [
    (side, "search:rollouts=6" if name == "search" else name, other)
    for side in LABYRINTH.sides
    for name in LABYRINTH.policy_names(side)
    for other in (["flowchart", "random"] if side == "us" else ["random"])
]


def hidden(state):
    return state.deck.to_list(), state.us_hand.to_list(), state.jihadist_hand.to_list()


class Blindfold:
    """Has a policy decide while the true state is swapped for another that looks the same."""

    swaps = 0

    def choose(self, view, decision):
        game, stream = view._game, Stream()
        truth = State(game.rules)
        truth.copy_from(game.state)
        stream.seed(99, game.decisions, game.game_id)
        redeal(game.state, LABYRINTH.sides.index(view.side), stream)
        Blindfold.swaps += hidden(game.state) != hidden(truth)
        try:
            return super().choose(view, decision)
        finally:
            game.state.copy_from(truth)


def plays(side, policy, other):
    us, jihadist = (policy, other) if side == "us" else (other, policy)
    return tables("anaconda", us, jihadist, GAMES, log="plays", wmd_available=2)["plays"]


def blindfolded(policy):
    copy = object.__new__(type("Blindfolded", (Blindfold, type(policy)), {}))
    vars(copy).update(vars(policy))
    return copy


@pytest.mark.parametrize(("side", "name", "other"), SEATS)
def test_a_built_in_policy_plays_the_same_games_blindfolded(side, name, other):
    """This also shows that a built-in policy plays the same through `choose` as compiled."""
    Blindfold.swaps = 0
    assert plays(side, blindfolded(built_in(side, name)), other) == plays(side, name, other)
    assert Blindfold.swaps > 10


class ReadsEverything(labsim.Policy):
    def choose(self, view, decision):
        known = [getattr(view, name) for name in dir(view) if not name.startswith(("_", "rng"))]
        known = [value for value in known if not callable(value) and value is not view.countries]
        known = [dict(value) if hasattr(value, "keys") else value for value in known]
        known += [view.to_dict(), decision, [view.playable(card) for card in range(1, 121)]]
        return decision.options[sum(repr(known).encode()) % len(decision.options)]


class ReadsEverythingAsBot(ReadsEverything, labsim.Flowchart):
    def choose(self, view, decision):
        option = super().choose(view, decision)
        return (
            option
            if decision.kind.startswith("bot")
            else labsim.Flowchart.choose(self, view, decision)
        )


@pytest.mark.parametrize(
    ("side", "policy", "other"),
    [
        ("us", ReadsEverything(), "flowchart"),
        ("us", ReadsEverything(), "heuristic"),
        ("jihadist", ReadsEverything(), "heuristic"),
        ("jihadist", ReadsEverythingAsBot(), "heuristic"),
    ],
)
def test_the_view_shows_nothing_hidden(side, policy, other):
    assert plays(side, blindfolded(policy), other) == plays(side, policy, other)


def test_the_blindfold_catches_a_cheat():
    class Cheat(labsim.Policy):
        def choose(self, view, decision):
            return decision.options[view._game.state.deck.at(0) % len(decision.options)]

    assert plays("us", blindfolded(Cheat()), "flowchart") != plays("us", Cheat(), "flowchart")
