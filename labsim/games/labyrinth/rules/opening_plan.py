"""A scenario's `opening`: plays of its first turn that the US must make if it can."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import has, least
from labsim.games.labyrinth.rules.constants import MAX_VALUE, REASSESS, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.us_operations import may_reassess, us_operations


def can_follow(game: Match, card: i64) -> bool:
    """Whether a card can make the play that the US is bound to."""
    state = game.state
    event = game.events[card]
    if game.rules.opening_use == REASSESS:
        return may_reassess(game, event)
    value = least(MAX_VALUE, event.ops + state.reserves[US])
    return has(us_operations(state, value), game.rules.opening_use)


def bind(game: Match) -> None:
    """Bind the US if it is to move and some cards can follow, and leave those in `offer`."""
    state = game.state
    hand = state.us_hand
    state.bound = True
    game.offer.clear()
    for i in range(hand.size):
        if state.to_move == US and can_follow(game, hand.at(i)):
            game.offer.add(hand.at(i))
    state.bound = game.offer.size > 0


def count_play(game: Match, use: i64) -> None:
    """After a play's operation: the US is free again, until the next play."""
    if not game.depth:
        game.state.opening_plays -= i64(use == game.rules.opening_use)
        game.state.bound = False
