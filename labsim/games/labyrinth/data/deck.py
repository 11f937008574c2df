"""The cards of one scenario: the printed 120, with a designer's changes and additions."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any, Final

from labsim.games.labyrinth.data import CARDS

PRINTED_CARDS: Final = max(number for card in CARDS.values() for number in card["numbers"])
MOST_CARDS: Final = 250
"""The highest card number, so that a stored answer fits in a byte."""


class Card(int):
    """One physical card: an `int`, its number, with what is printed on it as attributes.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def choose(self, view, decision):
        ...         seen.extend(view.hand)
        ...         return super().choose(view, decision)
        >>> _ = labsim.play("lets-roll", us=Curious(), set={"hands.us": ["Patriot Act"]})
        >>> card = seen[0]
        >>> card == 43, card.id, card.side, card.ops
        (True, 'patriot-act', 'us', 3)
    """

    number: int
    """The number on the card."""
    id: str
    """The id of the card, such as `patriot-act`, which its copies share."""
    name: str
    """The printed title."""
    side: str
    """`us`, `jihadist` or `unassociated`."""
    ops: int
    """The operations value."""
    like: str
    """The id of the printed card whose event this one has."""
    event: bool
    """False where a designer has switched the event off."""
    settings: Mapping[str, int]
    """The event's own numbers."""

    def __new__(cls, number: int, **face: Any) -> Card:
        card = super().__new__(cls, number)
        vars(card).update(face, number=number, settings=MappingProxyType(dict(face["settings"])))
        return card

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Card, **{**vars(self), "settings": dict(self.settings)}), ()

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card {self.number} {self.name}>"


BLANK: Final = Card(
    0, id="", name="", side="unassociated", ops=0, like="", event=False, settings={}
)


def build_deck(changes: Mapping[str, Mapping[str, Any]]) -> dict[int, Card]:
    """The cards by number, given a scenario's `cards` table.

    Printed cards keep their numbers, and fewer copies drop the highest. Further copies and new
    cards are numbered from 121, in the order of their ids.
    """
    return dict(_build_deck(json.dumps(changes, sort_keys=True)))


@lru_cache(maxsize=16)
def _build_deck(changes_as_json: str) -> dict[int, Card]:
    changes = json.loads(changes_as_json)
    deck: dict[int, Card] = {}
    spare = PRINTED_CARDS + 1
    for card_id in sorted(CARDS.keys() | changes.keys()):
        change = changes.get(card_id, {})
        like = change.get("like", card_id)
        printed = CARDS[like]
        numbers = CARDS[card_id]["numbers"] if card_id in CARDS else []
        copies = change.get("copies", len(numbers) or 1)
        added = max(0, copies - len(numbers))
        name = CARDS[card_id]["name"] if card_id in CARDS else card_id.replace("-", " ").title()
        settings = {key: change.get(key, n) for key, n in printed.get("event", {}).items()}
        for number in [*numbers[:copies], *range(spare, spare + added)]:
            deck[number] = Card(
                number=number,
                id=card_id,
                name=change.get("name", name),
                side=printed["side"],
                ops=change.get("ops", printed["ops"]),
                like=like,
                event=change.get("event", True),
                settings=settings,
            )
        spare += added
    return dict(sorted(deck.items()))
