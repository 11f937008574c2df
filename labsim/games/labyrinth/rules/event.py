"""What every event has in common (6.2)."""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, SIDES, UNASSOCIATED, US, Side
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.rules.match import EVENT_PLAYED, EVENT_TRIGGERED, Match
from labsim.games.labyrinth.rules.radicalization import radicalize
from labsim.games.labyrinth.rules.victory import check_victory


class Event:
    """One card's event: its condition and its effect. This class handles its marker and removal."""

    def __init__(self, card: Card) -> None:
        printed: dict[str, Any] = CARDS.get(card.like, {})
        self.card = card
        self.name = card.name
        self.number: i64 = card.number
        self.side: i64 = SIDES.index(card.side)
        self.ops: i64 = card.ops
        self.enabled = card.event
        self.automatic = card.event and card.like == "us-election"
        self.marker: i64 = bit(MARKER_IDS.index(card.like)) if card.like in MARKER_IDS else i64(0)
        self.lapsing: bool = printed.get("lapsing", False)
        self.removed_by_us: bool = "remove" in printed
        self.removed_by_jihadist: bool = printed.get("remove") == "always"
        self.places_cells: bool = printed.get("places_cells", False)

        # The event's own numbers; data/cards.toml says what each means.
        numbers = card.settings
        self.prestige: i64 = numbers.get("prestige", 0)
        self.prestige_if_islamist: i64 = numbers.get("prestige_if_islamist", 0)
        self.us_prestige: i64 = numbers.get("us_prestige", 0)
        self.min_prestige: i64 = numbers.get("min_prestige", 0)
        self.max_prestige: i64 = numbers.get("max_prestige", 0)
        self.funding: i64 = numbers.get("funding", 0)
        self.funding_if_islamist: i64 = numbers.get("funding_if_islamist", 0)
        self.cells: i64 = numbers.get("cells", 0)
        self.cells_if_islamist: i64 = numbers.get("cells_if_islamist", 0)
        self.cells_if_captured: i64 = numbers.get("cells_if_captured", 0)
        self.aid: i64 = numbers.get("aid", 0)
        self.draws: i64 = numbers.get("draws", 0)
        self.discards: i64 = numbers.get("discards", 0)
        self.plots: i64 = numbers.get("plots", 0)
        self.countries: i64 = numbers.get("countries", 0)
        self.dice: i64 = numbers.get("dice", 0)
        self.roll: i64 = numbers.get("roll", 0)
        self.operation: i64 = numbers.get("operation", 0)

    def condition(self, game: Match, side: Side) -> bool:
        """Whether its preconditions hold and nothing blocks it (6.2.6)."""
        return True

    def occur(self, game: Match, side: Side) -> None:
        """Do as much of it as can be done (6.2.4)."""

    def lacks_plot_site(self, game: Match) -> bool:
        """Whether the solitaire Jihadist has nowhere to put its plot (S14)."""
        return False

    def declined_by_bot(self, game: Match) -> bool:
        """Whether the solitaire Jihadist uses the card for operations only (9.6)."""
        return False

    def playable(self, game: Match, side: Side) -> bool:
        mine = self.side == side or self.side == UNASSOCIATED
        return self.enabled and mine and self.condition(game, side)


def carry_out(game: Match, event: Event, side: Side, triggered: bool) -> bool:
    """Have a playable event occur for a side. The card must be in play.

    Says whether it did: in solitaire, Radicalization may take its place.
    """
    outer_event = game.event
    outer_card = game.card
    outer_value = game.value
    game.event = event
    game.card = event.number
    game.value = event.ops
    game.depth += 1
    game.events_begun += 1
    occurs = not (game.rules.solitaire and side == JIHADIST and event.lacks_plot_site(game))
    if occurs:
        if game.watched:
            game.watcher.event_occurs(game, event.number)
        game.count_card(event.number, EVENT_TRIGGERED if triggered else EVENT_PLAYED)
        if not triggered:
            game.count_use(side, EVENT)
        game.occurred.add(event.number)
        if event.removed_by_us if side == US else event.removed_by_jihadist:
            game.leaving.add(event.number)
        game.state.events |= event.marker
        event.occur(game, side)
        check_victory(game, side)
    else:
        game.say("Flowchart: the event is declined, as its plot cannot be placed (9.4.2.1)")
        radicalize(game, event.ops)
    game.depth -= 1
    game.event = outer_event
    game.card = outer_card
    game.value = outer_value
    return occurs


def trigger(game: Match, event: Event, by: Side) -> bool:
    """Have the event of a card that was not played for it occur, if it can (6.3.2)."""
    side = by if event.side == UNASSOCIATED else event.side
    if event.playable(game, side):
        return carry_out(game, event, side, True)
    if game.narrating:
        game.say(f"{event.name} is not playable, so it does not occur")
    return False
