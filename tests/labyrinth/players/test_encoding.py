"""The network's inputs are read again only where a position differs. Nothing may be missed."""

import random

import pytest

from labsim import _loader
from labsim.core.fast.bits import bit, each, has
from labsim.games.labyrinth.players.expert.encoding import Encoding
from labsim.games.labyrinth.players.expert.features import ROWS
from labsim.games.labyrinth.rules import board
from labsim.games.labyrinth.rules.constants import ADVERSARY, ALLY, GOOD, HARD, ISLAMIST, SOFT, WMD
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.rules.sequence import advance, make_play
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import GameOver
from tests.labyrinth.support import SCENARIOS, recorder
from tests.sizes import size

MUSLIM = list(each(board.PRINTED_BOARD.muslim))
PRINTED = list(range(board.PRINTED_COUNTRIES))
POSTURES = list(each(board.PRINTED_BOARD.posture_boxes))
each_side = pytest.mark.parametrize(
    ("side", "jihadist"), [(0, "flowchart"), (0, "heuristic"), (1, "heuristic")]
)


def rows(encoding, game):
    encoding.compare(game, True)
    found = list(encoding.rows)
    for i in range(encoding.changes):
        assert found[encoding.slots[i]] == encoding.swaps[2 * i]
        found[encoding.slots[i]] = encoding.swaps[2 * i + 1]
    return found


def positions(us, jihadist, games):
    """A game before each of its plays."""
    for seed, scenario in enumerate(SCENARIOS):
        seating, played = recorder(scenario, us, jihadist, seed=seed, decks=2, wmd_available=1)
        for game_id in range(games):
            game = played.game
            seating.opening.begin(game, seating.key, game_id)
            seating.opening.deal(game)
            try:
                while True:
                    if advance(game):
                        yield game
                        make_play(game)
            except GameOver:
                pass


@each_side
@pytest.mark.parametrize("us", ["random", "heuristic"])
def test_inputs_that_follow_games_are_those_read_afresh(side, us, jihadist):
    following = None
    for game in positions(us, jihadist, size(3 if _loader.COMPILED else 1, 100)):
        following = following or Encoding(side, PRINTED)
        fresh = rows(Encoding(side, PRINTED), game)
        assert rows(following, game) == fresh
        assert 0 <= min(fresh) < max(fresh) < ROWS
        following.rebase(game.state)


def toggle(name, countries):
    def change(state, rng):
        if options := list(each(countries(state))):
            setattr(state, name, getattr(state, name) ^ bit(rng.choice(options)))

    return change


def choose(name, values):
    return lambda state, rng: setattr(state, name, rng.choice(values))


def move_card(origin, destination):
    def change(state, rng):
        for _ in range(min(getattr(state, origin).size, rng.choice((1, 1, 9)))):
            getattr(state, destination).add(getattr(state, origin).pop())

    return change


def somewhere(countries, act):
    def change(state, rng):
        if options := list(each(countries(state))):
            act(state, rng.choice(options), rng)

    return change


def marked(state):
    return state.board.muslim & ~state.unmarked_muslim()


def unsettled(state):
    return state.board.muslim & (state.fair | state.poor)


CHANGES = {
    "regime": lambda s, r: s.set_regime(
        r.choice(MUSLIM), r.randint(GOOD, ISLAMIST), r.randint(ALLY, ADVERSARY)
    ),
    "governance": somewhere(marked, lambda s, c, r: s.set_governance(c, r.randint(GOOD, ISLAMIST))),
    "alignment": somewhere(marked, lambda s, c, r: s.set_alignment(c, r.randint(ALLY, ADVERSARY))),
    "posture": lambda s, r: s.set_posture(r.choice(POSTURES), r.choice((HARD, SOFT))),
    "US posture": lambda s, r: s.set_posture(board.UNITED_STATES, r.choice((HARD, SOFT))),
    "aid": somewhere(unsettled, lambda s, c, r: s.add_aid(c, r.choice((-1, 1)))),
    "cells": somewhere(
        lambda s: (marked(s) | s.hard | s.soft) * (s.cells_on_track > 0),
        lambda s, c, r: s.add_sleepers(c, r.randint(1, min(5, s.cells_on_track))),
    ),
    "activation": somewhere(lambda s: s.with_cells, lambda s, c, r: s.activate(c, 1)),
    "no cells": somewhere(lambda s: s.with_cells, lambda s, c, r: s.remove_all_cells(c)),
    "troops": somewhere(
        marked, lambda s, c, r: s.add_cubes(c, r.randint(-s.cubes[c], s.troops_on_track))
    ),
    "NATO": somewhere(marked, lambda s, c, r: s.move_nato(bit(c))),
    "Sadr": lambda s, r: has(marked(s), board.IRAQ) and s.add_sadr(),
    "besieged": toggle("besieged", unsettled),
    "regime change": toggle("regime_change", lambda s: unsettled(s) & ~s.green),
    "green": toggle("green", lambda s: s.regime_change),
    "cadre": toggle("cadre", lambda s: (marked(s) | s.hard | s.soft) & ~s.with_cells),
    "CTR": toggle("ctr", lambda s: bit(board.RUSSIA) | bit(board.CENTRAL_ASIA)),
    "event": toggle("events", lambda s: bit(len(MARKER_IDS)) - 1),
    "oil": choose("oil_price_spikes", range(3)),
    "prestige": choose("prestige", range(1, 13)),
    "funding": choose("funding", range(1, 10)),
    "pass": choose("deck_pass", (1, 2)),
    "to move": choose("to_move", (0, 1)),
    "cards played": choose("cards_played", range(3)),
    "held": choose("held", (False, True)),
    "first plot": choose("first_plot", (False, True)),
    "arsenal": choose("arsenal", (False, True)),
    "WMD in the box": choose("wmd_in_box", range(4)),
    "WMD": lambda s, r: s.available_plots.__setitem__(WMD, r.randint(0, 3)),
    "reserves": lambda s, r: s.reserves.__setitem__(r.randint(0, 1), r.randint(0, 2)),
    "US draws": move_card("deck", "us_hand"),
    "Jihadist draws": move_card("deck", "jihadist_hand"),
    "US discards": move_card("us_hand", "discard"),
    "Jihadist discards": move_card("jihadist_hand", "discard"),
    "deck": move_card("deck", "discard"),
    "removed": move_card("discard", "removed"),
}


@each_side
def test_any_one_change_to_a_position_is_noticed(side, jihadist):
    """In a game one change comes with others, which could hide that it was missed."""
    rng, missed, seen = random.Random(side), set(), set()
    for number, game in enumerate(positions("heuristic", jihadist, size(1, 30))):
        if number % (2 if _loader.COMPILED else 20):
            continue
        base, truth = Encoding(side, PRINTED), State(game.rules)
        truth.copy_from(game.state)
        before = rows(base, game)
        base.rebase(game.state)
        for name, change in CHANGES.items():
            change(game.state, rng)
            fresh = rows(Encoding(side, PRINTED), game)
            missed |= {name} if rows(base, game) != fresh else set()
            seen |= {name} if fresh != before else set()
            game.state.copy_from(truth)
    assert not missed
    assert len(seen) >= len(CHANGES) - 3
