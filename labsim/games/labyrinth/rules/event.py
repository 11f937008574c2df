"""What every event has in common (6.2)."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.rules.conditions import Condition
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, SIDES, UNASSOCIATED, US, Side
from labsim.games.labyrinth.rules.match import EVENT_PLAYED, EVENT_TRIGGERED, Match
from labsim.games.labyrinth.rules.radicalization import radicalize
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import check_victory


class Event:
    """One card's event: its condition and its effect. This class handles its marker and removal."""

    def __init__(self, card: Card, marker: i64, requires: list[Condition]) -> None:
        """`requires` has the conditions in its data, for the US and for the Jihadists."""
        script = card.script
        self.card: Final = card
        self.name: Final = card.name
        self.number: Final[i64] = card.number
        self.side: Final[i64] = SIDES.index(card.side)
        self.ops: Final[i64] = card.ops
        self.enabled: Final = card.event
        self.automatic: Final = card.event and card.like == "us-election"
        self.marker: Final = marker
        self.lapsing: Final[bool] = (script["lasting"] or {}).get("until") == "end-of-turn"
        self.removed_by_us: Final = script["remove"] in (True, "us")
        self.removed_by_jihadist: Final = script["remove"] in (True, "jihadist")
        self.coded: Final = script["effects"] is None
        self.us_requires: Final = requires[US]
        self.jihadist_requires: Final = requires[JIHADIST]
        self.sides: Final[i64] = _sides(self.side) if card.event else i64(0)
        """A bit set of the sides that may play it."""
        self.unconditional: Final[i64] = i64(requires[US].always) + 2 * i64(
            requires[JIHADIST].always
        )
        """And of those for which its data sets no condition."""
        self.places_cells: bool = CARDS.get(card.like, {}).get("places_cells", False)
        self.plots_in_us = False
        """Whether it can place plots in the US, given a cell there."""
        self.spends_cell = False
        """Whether that removes the cell."""

        # A coded event's own numbers; data/cards.toml says what each means.
        numbers = card.settings
        self.prestige: i64 = numbers.get("prestige", 0)
        self.max_prestige: i64 = numbers.get("max_prestige", 0)
        self.funding: i64 = numbers.get("funding", 0)
        self.cells: i64 = numbers.get("cells", 0)
        self.cells_if_islamist: i64 = numbers.get("cells_if_islamist", 0)
        self.aid: i64 = numbers.get("aid", 0)
        self.discards: i64 = numbers.get("discards", 0)
        self.plots: i64 = numbers.get("plots", 0)
        self.countries: i64 = numbers.get("countries", 0)
        self.dice: i64 = numbers.get("dice", 0)
        self.operation: i64 = numbers.get("operation", 0)

    def condition(self, game: Match, side: Side) -> bool:
        """Whether a coded event's preconditions hold and nothing blocks it (6.2.6)."""
        return True

    def occur(self, game: Match, side: Side) -> None:
        """Do as much of it as can be done (6.2.4)."""

    def needs_cells(self, game: Match) -> bool:
        """Of an event that `places_cells`: whether it could in this position (S5)."""
        return True

    def lacks_plot_site(self, game: Match) -> bool:
        """Whether the solitaire Jihadist has nowhere to put its plot (S14)."""
        return False

    def declined_by_bot(self, game: Match) -> bool:
        """Whether the solitaire Jihadist uses the card for operations only (9.6)."""
        return False

    def playable(self, game: Match, side: Side) -> bool:
        if not (has(self.sides, side) and self.meets_data(game.state, side)):
            return False
        return not self.coded or self.condition(game, side)

    def meets_data(self, state: State, side: Side) -> bool:
        if has(self.unconditional, side):
            return True
        requires = self.us_requires if side == US else self.jihadist_requires
        return requires.holds(state, self.number)


def _sides(association: i64) -> i64:
    return bit(US) | bit(JIHADIST) if association == UNASSOCIATED else bit(association)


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
    by_bot = game.rules.solitaire and side == JIHADIST
    occurs = not (by_bot and event.plots > 0 and event.lacks_plot_site(game))
    if occurs:
        if game.watched:
            game.watcher.event_occurs(game, event.number)
        game.count_card(event.number, EVENT_TRIGGERED if triggered else EVENT_PLAYED)
        if not triggered:
            game.count_use(side, EVENT)
        game.occurred.add(event.number)
        if event.removed_by_us if side == US else event.removed_by_jihadist:
            game.leaving.add(event.number)
        if event.marker:
            game.state.begin_effect(event.marker)
            if game.state.rules is not game.rules:
                check_victory(game, side)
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
