"""A random event, and the tables that it is drawn from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.games.terror_war.rules.board import Countries, places_named
from labsim.games.terror_war.rules.constants import APPLIED
from labsim.games.terror_war.rules.state import State

if TYPE_CHECKING:
    from labsim.games.terror_war.rules.match import Match

NO_EVENT: Final = -1
CERTAIN: Final = 1000


class Requirement:
    """What an event's data requires. This one is always met."""

    def holds(self, state: State) -> bool:
        return True


class Event:
    """A random event: a condition and an effect. Its flags come from the components."""

    def __init__(self, key: str, values: dict[str, Any]) -> None:
        own, draw = values["events"][key], values["event_draw"]
        self.number: i64 = list(values["events"]).index(key)
        self.id = key.replace("_", "-")
        self.name: str = own["name"]
        self.switched_on: bool = own.get("event", True)
        self.requires = Requirement()
        self.once: bool = own["once"]
        self.underlined: bool = own["underlined"]
        self.crisis: bool = own["crisis"]
        self.second_roll: bool = draw["second_roll"] == "always" or (
            draw["second_roll"] == "flagged" and own["second_roll"]
        )
        self.street: i64 = own["street"] * (draw["street_scale"] if own["street"] > 0 else 1)
        self.involves: Countries = places_named(own["involves"])
        self.weight: float = draw["crisis_weight"] if own["crisis"] else 1.0
        if key == "terror_strikes":
            self.weight *= draw["terror_weight"]

    def possible(self, state: State) -> bool:
        """Whether the event's prerequisite holds, beyond `requires`."""
        return True

    def occur(self, game: Match) -> i64:
        """Play the event in Phase C, and return APPLIED, FELL_FLAT, VOID or CANCELLED."""
        return APPLIED

    def operate(self, game: Match) -> None:
        """Carry out the event's military operations, in Phase D."""

    def strike(self, game: Match) -> None:
        """Carry out the event's terror strikes, which end Phase D."""


@final
class EventTable:
    """36 cells. One of less than the greatest weight is sometimes rolled again."""

    def __init__(self, values: dict[str, Any], events: vec[Event]) -> None:
        by_id = {event.id: event for event in events}
        cells = [by_id[key.replace("_", "-")] for row in values["grid"] for key in row]
        heaviest = max([event.weight for event in cells])
        self.last_year: i64 = values["years"][1]
        self.cells = vec[Event](cells)
        self.stands = vec[i64](
            [round(CERTAIN * e.weight / heaviest) if heaviest else CERTAIN for e in cells]
        )
        """For each cell, the chance in `CERTAIN` that its roll stands."""
