"""The cards of one scenario: the printed 120, with a designer's changes and additions."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any, Final

from labsim.games.labyrinth.data import CARDS
from labsim.input.dotted_keys import merged
from labsim.input.event_data import with_settings

PRINTED_CARDS: Final = max(number for card in CARDS.values() for number in card["numbers"])
MOST_CARDS: Final = 250
"""The highest card number, so that a stored answer fits in a byte."""
NO_SCRIPT: Final[dict[str, Any]] = {"requires": {}, "effects": [], "remove": False, "lasting": None}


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
    """The id of the printed card that this one is, or is like; empty for a wholly new card."""
    event: bool
    """False where a designer has switched the event off."""
    settings: Mapping[str, int]
    """The printed event's own numbers."""
    own: bool
    """Whether the event is the scenario's own, and no printed one or a mere copy of it."""
    marker: str
    """The id under which its event stands in `events` while it lasts; empty if it does not last."""
    _script: str
    _read: Callable[[str], str] | None = None

    @property
    def text(self) -> str:
        """What the event needs and does, as `labsim show --card` prints it."""
        return self._read(self.id) if self._read else ""

    @property
    def script(self) -> dict[str, Any]:
        """A copy of the event's `requires`, `effects`, `remove` and `lasting`.

        `effects` is None if the event is written in code, and `lasting` if it does not last.
        """
        script: dict[str, Any] = json.loads(self._script)
        return script

    def __new__(cls, number: int, **face: Any) -> Card:
        card = super().__new__(cls, number)
        vars(card).update(face, number=number, settings=MappingProxyType(dict(face["settings"])))
        return card

    def _read_by(self, read: Callable[[str], str]) -> Card:
        return Card(**{**vars(self), "_read": read})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Card, **{**vars(self), "settings": dict(self.settings)}), ()

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card {self.number} {self.name}>"


def _face(card_id: str, change: Mapping[str, Any]) -> dict[str, Any]:
    """What every copy of a card has in common."""
    like = change.get("like", card_id if card_id in CARDS else "")
    printed = CARDS.get(like, {})
    own = "effects" in change or not printed
    settings = {} if own else {k: change.get(k, n) for k, n in printed.get("event", {}).items()}
    script = dict(NO_SCRIPT)
    if not own:
        script |= {"effects": None} | {key: printed[key] for key in script if key in printed}
    script = merged(with_settings(script, settings), {k: change[k] for k in script if k in change})
    as_printed = with_settings(printed.get("effects"), printed.get("event", {}))
    name = CARDS[card_id]["name"] if card_id in CARDS else card_id.replace("-", " ").title()
    return {
        "id": card_id,
        "name": change.get("name", name),
        "side": change.get("side") or printed["side"],
        "ops": change["ops"] if "ops" in change else printed["ops"],
        "like": like,
        "event": change.get("event", True),
        "settings": settings,
        "own": own and script["effects"] != as_printed,
        "marker": card_id if "lasting" in change else like if script["lasting"] else "",
        "_script": json.dumps(script),
    }


BLANK: Final = Card(0, **_face("", {"side": "unassociated", "ops": 0, "event": False}))


def build_deck(changes: Mapping[str, Mapping[str, Any]]) -> dict[int, Card]:
    """The cards by number, given a scenario's `cards` table.

    Printed cards keep their numbers, and fewer copies drop the highest. Further copies and new
    cards are numbered from 121, in the order of their ids.
    """
    return dict(_build_deck(json.dumps(changes)))


@lru_cache(maxsize=16)
def _build_deck(changes_as_json: str) -> dict[int, Card]:
    changes = json.loads(changes_as_json)
    deck: dict[int, Card] = {}
    spare = PRINTED_CARDS + 1
    for card_id in sorted(CARDS.keys() | changes.keys()):
        change = changes.get(card_id, {})
        numbers = CARDS[card_id]["numbers"] if card_id in CARDS else []
        copies = change.get("copies", len(numbers) or 1)
        added = max(0, copies - len(numbers))
        face = _face(card_id, change)
        for number in [*numbers[:copies], *range(spare, spare + added)]:
            deck[number] = Card(number, **face)
        spare += added
    return dict(sorted(deck.items()))
