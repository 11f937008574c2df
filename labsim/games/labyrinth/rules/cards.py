"""Cards on the move: the deck, the hands and the piles (5.2.8, 5.3, 9.2)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import has
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, NO_CARD, UNASSOCIATED, US, Side
from labsim.games.labyrinth.rules.event import Event, trigger
from labsim.games.labyrinth.rules.match import DRAWN, OFFERED, PLAYABLE, PLAYED, Match
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import check_victory, end_game, final_count


def shuffle_deck(game: Match) -> None:
    """Order the deck by a hash of card and pass, so that one card more or less moves no other."""
    deck = game.state.deck
    for i in range(deck.size):
        card = deck.at(i)
        deck.items[i] = (game.shuffle.word_at((game.state.deck_pass << 8) | card) << 8) | card
    deck.sort()
    for i in range(deck.size):
        deck.items[i] &= 255


def clear_boxes(state: State) -> None:
    """Discard the cards in the Lapsing and 1st Plot boxes."""
    state.discard.add_all(state.lapsing)
    state.lapsing.clear()
    if state.first_plot_card != NO_CARD:
        state.discard.add(state.first_plot_card)
        state.first_plot_card = NO_CARD


def _reshuffle(game: Match) -> None:
    state = game.state
    if state.deck_pass >= game.rules.decks:
        check_victory(game, game.acting)  # A scenario may start out won.
        game.say("The last deck has run out")
        end_game(game, final_count(state))
    game.say("The discards are shuffled into a new deck")
    state.deck_pass += 1
    clear_boxes(state)
    state.deck.add_all(state.discard)
    state.discard.clear()
    shuffle_deck(game)


def draw(game: Match, side: Side, cards: i64) -> None:
    state = game.state
    mini_deck: i64 = UNASSOCIATED  # S28
    for _i in range(cards):
        while not state.deck.size:
            _reshuffle(game)
        if game.rules.mini_decks:
            card = _from_mini_deck(game, mini_deck)
            mini_deck = _next_mini_deck(game.events[card].side)
        else:
            card = state.deck.pop()
        game.count_card(card, DRAWN)
        state.hand(side).add(card)
        if game.watched:
            game.watcher.receives(game, side, card, True)


def _next_mini_deck(association: i64) -> i64:
    return (
        JIHADIST if association == UNASSOCIATED else US if association == JIHADIST else UNASSOCIATED
    )


def _from_mini_deck(game: Match, association: i64) -> i64:
    """A shuffled deck's cards of one association are in the order of a shuffled mini-deck."""
    deck = game.state.deck
    while True:
        for i in range(deck.size - 1, -1, -1):
            if game.events[deck.at(i)].side == association:
                return deck.take_at(i)
        association = _next_mini_deck(association)


def deal(game: Match, us_cards: i64, jihadist_cards: i64) -> None:
    if game.rules.mini_decks:
        draw(game, JIHADIST, jihadist_cards)
        if jihadist_cards:
            shuffle_pile(game)
        draw(game, US, us_cards)
        return
    while us_cards > 0 or jihadist_cards > 0:
        if jihadist_cards > 0:
            draw(game, JIHADIST, 1)
        if us_cards > 0:
            draw(game, US, 1)
        us_cards -= 1
        jihadist_cards -= 1


def shuffle_pile(game: Match) -> None:
    """Shuffle the solitaire Jihadist's hand."""
    game.state.jihadist_hand.shuffle(game.card_luck())
    for i in range(game.state.jihadist_hand.size):
        if game.state.shown.holds(game.state.jihadist_hand.at(i)):
            game.state.pile_shuffled = True


def show(state: State, card: i64) -> None:
    if not state.shown.holds(card):
        state.shown.add(card)


def show_jihadist_hand(state: State) -> None:
    state.pile_shuffled = False
    for i in range(state.jihadist_hand.size):
        show(state, state.jihadist_hand.at(i))


def random_card(game: Match, side: Side) -> i64:
    """A random card of a hand that is not empty; for the solitaire Jihadist, its top card (9.2)."""
    hand = game.state.hand(side)
    if side == JIHADIST and game.rules.solitaire:
        return hand.top()
    return hand.at(game.card_luck().below(hand.size))


def survey_hand(game: Match, side: Side) -> None:
    """Count the events that the play now due could bring about. A pile plays only its top card."""
    hand = game.state.hand(side)
    bot = side == JIHADIST and game.rules.solitaire
    for i in range(hand.size - 1 if bot and hand.size else i64(0), hand.size):
        event = game.events[hand.at(i)]
        own = event.side in (side, UNASSOCIATED)
        if (own or not bot) and event.playable(game, side if own else event.side):
            game.count_card(event.number, PLAYABLE)
            if own and not bot and has(game.rules.open_uses[side], EVENT):
                game.count_card(event.number, OFFERED)


def take_from_hand(state: State, side: Side, card: i64) -> None:
    state.hand(side).remove(card)
    state.shown.remove(card)
    if not state.jihadist_hand.size:
        state.pile_shuffled = False


def hand_over(game: Match, receiver: Side, card: i64) -> None:
    """Move a card to a hand in the open, so that both sides know where it is."""
    game.state.hand(receiver).add(card)
    show(game.state, card)
    if game.watched:
        game.watcher.receives(game, receiver, card, False)


def lay_down(game: Match, side: Side, card: i64) -> Event:
    """Take a card from a hand. It is in no hand and no pile until it is put away."""
    take_from_hand(game.state, side, card)
    game.in_play.add(card)
    return game.events[card]


def play_from_hand(game: Match, side: Side, card: i64) -> Event:
    game.history.add(card * 2 + side)
    game.count_card(card, PLAYED)
    return lay_down(game, side, card)


def put_away(game: Match, card: i64) -> None:
    """Put a card where it goes after its event and operations (4.7.7.2, 6.2.7, 6.2.9)."""
    state = game.state
    game.in_play.remove(card)
    occurred = game.occurred.remove(card)
    if game.leaving.remove(card):
        state.removed.add(card)
    elif card == game.first_plot_card:
        state.first_plot_card = card
        game.first_plot_card = NO_CARD
    elif occurred and game.events[card].lapsing:
        state.lapsing.add(card)
    else:
        state.discard.add(card)


def discard(game: Match, side: Side, card: i64) -> None:
    """Discard a card. Only US Election occurs when discarded (C27)."""
    event = lay_down(game, side, card)
    if game.narrating:
        game.say(f"{'The US discards' if side == US else 'The Jihadists discard'} {event.name}")
    if event.automatic:
        trigger(game, event, side)
    put_away(game, card)


def discard_at_random(game: Match, side: Side, cards: i64) -> None:
    for _i in range(cards):
        if game.state.hand(side).size:
            discard(game, side, random_card(game, side))


def discard_all(game: Match, side: Side, printed_ids: tuple[str, ...]) -> bool:
    """Discard every card that has one of these events, and say whether there was any."""
    hand = game.state.hand(side)
    before = hand.size
    for i in range(before - 1, -1, -1):
        if game.events[hand.at(i)].card.like in printed_ids:
            discard(game, side, hand.at(i))
    return hand.size < before
