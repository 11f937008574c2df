"""Playing a card for its event or for operations (6.0), and Reassessment (7.6)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, least
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.cards import play_from_hand, put_away
from labsim.games.labyrinth.rules.constants import (
    EVENT,
    EVENT_FIRST,
    JIHADIST,
    MAX_VALUE,
    NO,
    NO_CARD,
    OPERATION_FIRST,
    PASS,
    PLOT,
    REASSESS,
    RESERVES,
    US,
    YES,
    Side,
    opponent,
    opposite,
)
from labsim.games.labyrinth.rules.event import Event, carry_out, trigger
from labsim.games.labyrinth.rules.jihadist_operations import (
    conduct_jihadist_operation,
    jihadist_operations,
)
from labsim.games.labyrinth.rules.match import CHOSEN, Match
from labsim.games.labyrinth.rules.opening_plan import can_follow, count_play
from labsim.games.labyrinth.rules.questions import (
    ORDER,
    REASSESS_ORDER,
    REASSESS_WITH,
    SPEND_RESERVES,
    USE,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import (
    conduct_us_operation,
    may_reassess,
    us_operations,
)
from labsim.games.labyrinth.rules.victory import check_victory


def operations(state: State, side: Side, value: i64) -> i64:
    return us_operations(state, value) if side == US else jihadist_operations(state)


def triggers(game: Match, event: Event, side: Side) -> bool:
    """Whether this side's use of the card for operations sets off its event (6.3.2, 9.4.1)."""
    if event.automatic:
        return True
    exempt = side == JIHADIST and game.rules.solitaire
    return event.enabled and event.side == opponent(side) and not exempt


def event_comes_first(game: Match, side: Side) -> bool:
    return game.ask(side, ORDER, bit(OPERATION_FIRST) | bit(EVENT_FIRST)) == EVENT_FIRST


def _first_plot_open(game: Match, side: Side) -> bool:
    return side == JIHADIST and not game.state.first_plot and not game.rules.solitaire


def play_card(game: Match, side: Side, card: i64) -> None:
    state = game.state
    outer_card = game.card
    outer_value = game.value
    event = play_from_hand(game, side, card)
    game.card = card
    game.value = event.ops
    pending = triggers(game, event, side)

    # 1. The event that the card triggers may come first.
    uses: i64 = 0
    barred: i64 = 0
    reassesses = state.open_uses(side) == bit(REASSESS)
    if pending and not reassesses and event_comes_first(game, side):
        pending = False
        if trigger(game, event, side) and _first_plot_open(game, side) and not event.automatic:
            barred = bit(PLOT)  # The turn's first Plot would have ignored it (8.5.3).
        if state.bound and not can_follow(game, card):
            state.bound = False
    else:
        if event.playable(game, side):
            uses |= bit(EVENT)
        if side == US and may_reassess(game, event):
            uses |= bit(REASSESS)

    # 2. The card's use
    reserves = state.reserves[side]
    uses |= operations(state, side, least(MAX_VALUE, event.ops + reserves)) & ~barred
    if event.ops < MAX_VALUE:
        uses |= bit(RESERVES)
    uses &= state.open_uses(side)
    optional: i64 = i64(0) if state.bound else bit(EVENT) | bit(REASSESS)
    use = game.ask(side, USE, uses if uses & ~optional else uses | bit(PASS))
    if game.depth == 0:
        game.use = use
    if use == EVENT:
        game.count_card(card, CHOSEN)
        carry_out(game, event, side, False)
    elif use == REASSESS:
        _reassess(game, event)
    else:
        if reserves and use != RESERVES and use != PASS:
            _offer_reserves(game, side, use)
        conduct_operation(game, side, use)

        # 3. Or the event comes after.
        if pending and (event.automatic or card != game.first_plot_card):
            trigger(game, event, side)
    put_away(game, card)
    game.card = outer_card
    game.value = outer_value


def _offer_reserves(game: Match, side: Side, use: i64) -> None:
    """Ask whether to add Reserves, which are committed before any test (R13)."""
    state = game.state
    options = bit(YES)
    if has(operations(state, side, game.value), use):
        options |= bit(NO)
    if game.ask(side, SPEND_RESERVES, options) == YES:
        game.value = least(MAX_VALUE, game.value + state.reserves[side])
        state.reserves[side] = 0


def conduct_operation(game: Match, side: Side, use: i64) -> None:
    """Carry out one operation with the card and value in use, even one that an event gives."""
    state = game.state
    game.operation = use
    game.count_use(side, use)
    if use == PLOT and _first_plot_open(game, side):  # 4.7.7.2
        state.first_plot = True
        game.first_plot_card = game.card
    if use == RESERVES:
        state.reserves[side] = least(
            game.state.rules.max_reserves, state.reserves[side] + game.value
        )
    elif use != PASS:
        if side == US:
            conduct_us_operation(game, use)
        else:
            conduct_jihadist_operation(game, use)
    if state.bound:
        count_play(game, use)
    check_victory(game, side)


def grant_operation(game: Match, side: Side, value: i64) -> None:
    """Carry out an operation that an event gives. Reserves cannot be added to it (R13)."""
    game.value = value
    uses = operations(game.state, side, value)
    if value < MAX_VALUE:
        uses |= bit(RESERVES)
    uses &= game.rules.open_uses[side]
    conduct_operation(game, side, game.ask(side, USE, uses if uses else bit(PASS)))


def _reassess(game: Match, one: Event) -> None:
    state = game.state
    game.offer.clear()
    for i in range(state.us_hand.size):
        if game.events[state.us_hand.at(i)].ops == MAX_VALUE:
            game.offer.add(state.us_hand.at(i))
    other = play_from_hand(game, US, game.ask_card(US, REASSESS_WITH, game.offer, False))
    state.cards_played += 1
    game.count_use(US, REASSESS)
    if state.bound:
        count_play(game, REASSESS)

    # The US orders the switch and the events (7.6.3).
    pending = Pile()
    for event in (one, other):
        if triggers(game, event, US):
            pending.add(event.number)
    switched = False
    while pending.size or not switched:
        card = game.ask_card(US, REASSESS_ORDER, pending, not switched)
        if card == NO_CARD:
            state.set_posture(UNITED_STATES, opposite(state.us_posture()))
            switched = True
            check_victory(game, US)
        else:
            pending.remove(card)
            trigger(game, game.events[card], US)
    put_away(game, other.number)
