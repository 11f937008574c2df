"""No policy's choice may change when what it cannot see is shuffled."""

import random
from typing import ClassVar

import pytest

import labsim
from labsim import _loader
from labsim.core.fast.bits import each
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.plot_markers import could_be, face_up, marker_of, with_marker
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


class Scramble:
    """Like `Blindfold`, but with no help from `redeal`, and with other luck to come as well."""

    changed: ClassVar[set[str]] = set()

    def choose(self, view, decision):
        game, side = view._game, LABYRINTH.sides.index(view.side)
        state, truth = game.state, State(game.rules)
        truth.copy_from(state)
        streams = game.dice, game.shuffle, game.stream(1 - side)
        luck, key = [(s.low, s.high, s.counter) for s in streams], game.key
        rng = random.Random(game.decisions)
        self.shuffle_cards(state, state.hand(1 - side), rng)
        if view.side == "us":
            self.swap_plots(state, rng)
        game.key = rng.getrandbits(62)
        for purpose, stream in enumerate(streams):
            stream.seed(game.key, 0, purpose)
        try:
            return super().choose(view, decision)
        finally:
            state.copy_from(truth)
            game.key = key
            for stream, saved in zip(streams, luck, strict=True):
                stream.low, stream.high, stream.counter = saved

    def shuffle_cards(self, state, hand, rng):
        piles = state.deck, hand
        places = [
            (p, i)
            for p in piles
            for i in range(p.size)
            if p is state.deck or not state.shown.holds(p.at(i))
        ]
        cards = rng.sample([pile.at(i) for pile, i in places], len(places))
        for (pile, i), card in zip(places, cards, strict=True):
            if pile.at(i) != card:
                self.changed.add("hand" if pile is hand else "deck")
            pile.items[i] = card

    def swap_plots(self, state, rng):
        for i, plot in enumerate(state.plots.to_list()):
            fitting = [m for m in each(could_be(state, plot)) if state.available_plots[m]]
            if fitting and not face_up(state, plot):
                marker = rng.choice(fitting)
                state.available_plots[marker_of(plot)] += 1
                state.available_plots[marker] -= 1
                state.plots.items[i] = with_marker(plot, marker)
                if marker != marker_of(plot):
                    self.changed.add("plots")


def plays(side, policy, other):
    us, jihadist = (policy, other) if side == "us" else (other, policy)
    return tables("anaconda", us, jihadist, GAMES, log="plays", wmd_available=2)["plays"]


def blindfolded(policy, blindfold=Blindfold):
    copy = object.__new__(type("Blindfolded", (blindfold, type(policy)), {}))
    vars(copy).update(vars(policy))
    return copy


@pytest.mark.parametrize(("side", "name", "other"), SEATS)
def test_a_built_in_policy_plays_the_same_games_blindfolded(side, name, other):
    """This also shows that a built-in policy plays the same through `choose` as compiled."""
    Blindfold.swaps = 0
    assert plays(side, blindfolded(built_in(side, name)), other) == plays(side, name, other)
    assert Blindfold.swaps > 10


@pytest.mark.parametrize("name", ["expert", "search:rollouts=4"])
@pytest.mark.parametrize(
    ("side", "other"), [("us", "flowchart"), ("us", "drain-prestige"), ("jihadist", "heuristic")]
)
def test_trials_and_rollouts_know_neither_the_cards_nor_the_plots_nor_the_dice(side, name, other):
    Scramble.changed.clear()
    assert plays(side, blindfolded(built_in(side, name), Scramble), other) == plays(
        side, name, other
    )
    assert Scramble.changed == {"deck", "hand", *(["plots"] if side == "us" else [])}


@pytest.mark.parametrize(
    "secret",
    [
        lambda game: game.state.deck.at(0),
        lambda game: sum(game.state.jihadist_hand.to_list()),
        lambda game: sum(map(marker_of, game.state.plots.to_list())),
        lambda game: game.dice.word_at(game.dice.counter),
    ],
    ids=["deck", "hand", "plots", "dice"],
)
def test_scrambling_catches_a_cheat(secret):
    class Cheat(labsim.Policy):
        def choose(self, view, decision):
            return decision.options[secret(view._game) % len(decision.options)]

    assert plays("us", blindfolded(Cheat(), Scramble), "flowchart") != plays(
        "us", Cheat(), "flowchart"
    )


class ReadsEverything(labsim.Policy):
    def choose(self, view, decision):
        known = [getattr(view, name) for name in dir(view) if not name.startswith(("_", "rng"))]
        known = [value for value in known if not callable(value) and value is not view.countries]
        known = [dict(value) if hasattr(value, "keys") else value for value in known]
        known += [view.to_dict(), decision, [view.playable(card) for card in range(1, 121)]]
        known += [view.observation().tolist(), view.action_mask().tolist()]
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
