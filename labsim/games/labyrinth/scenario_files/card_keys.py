"""How a scenario file names cards and events, and what it may change about a card."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from labsim.errors import BadInput
from labsim.games.labyrinth.data import CARD_SETTINGS, CARDS, RULES
from labsim.games.labyrinth.data.deck import MOST_CARDS, PRINTED_CARDS
from labsim.games.labyrinth.data.rule_kinds import PIECE_COUNTS
from labsim.games.labyrinth.scenario_files.event_words import GRAMMAR, SIDE_NAMES
from labsim.input.field_types import (
    Choice,
    Described,
    Either,
    FieldType,
    Flag,
    Integer,
    Table,
    Text,
)
from labsim.input.names import nearest, slug
from labsim.input.problems import quoted
from labsim.input.spelling import key_name, number_in, word

MARKER_EVENTS: Final = {"nato": "nato", "sadr": "moqtada-al-sadr", "ctr": "ctr"}
"""The events that stand in a country's `markers`, by marker."""
LASTING_EVENTS: Final = tuple(
    id_
    for id_, card in sorted(CARDS.items(), key=lambda item: item[1]["numbers"])
    if "lasting" in card and id_ not in MARKER_EVENTS.values()
)
"""What `events` may hold, in the order of the cards' numbers."""


def _spellings() -> dict[str, list[str]]:
    ids: dict[str, list[str]] = defaultdict(list)
    for id_, card in CARDS.items():
        for spelling in {id_, slug(card["name"]), *map(str, card["numbers"])}:
            ids[spelling].append(id_)
    return dict(ids)


_SPELLINGS: Final = _spellings()


def _spelling(value: Any) -> str:
    """A card's number in digits, or the slug of its name."""
    if number_in(value) is not None:
        return str(Integer(1, MOST_CARDS).read(value))
    if isinstance(value, str) and 0 < len(word(value)) <= 200:
        return word(value)
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return str(Integer(1, MOST_CARDS).read(value.__index__()))
    raise BadInput(f"a card is given by its name or number, not {quoted(value)}")


def _printed(spelling: str) -> str | None:
    ids = _SPELLINGS.get(spelling, [])
    if len(ids) > 1:
        raise BadInput(f"two cards have the name {spelling!r}; write {' or '.join(ids)}")
    return ids[0] if ids else None


@dataclass(frozen=True)
class CardName:
    """A number or an id. Which cards exist is known only once all layers are merged."""

    or_unknown: bool = False

    def read(self, value: Any) -> int | str:
        spelling = _spelling(value)
        if spelling == "unknown" and not self.or_unknown:
            raise BadInput("only a hand can hold an unknown card")
        return int(spelling) if spelling.isdecimal() else _printed(spelling) or spelling

    def schema(self) -> dict[str, Any]:
        return {"type": ["integer", "string"], "minimum": 1, "maximum": MOST_CARDS}


class PrintedCard:
    def read(self, value: Any) -> str:
        spelling = _spelling(value)
        if id_ := _printed(spelling):
            return id_
        raise BadInput(f"unknown printed card {quoted(value)}; {nearest(spelling, CARDS)}")

    def schema(self) -> dict[str, Any]:
        return {"enum": list(CARDS)}


class EventName:
    """One of some events that last. `own` has a scenario's, with their names."""

    def __init__(
        self,
        ids: Iterable[str] = LASTING_EVENTS,
        own: Mapping[str, str] | None = None,
        others: Iterable[str] = (),
    ):
        """`others` are the ids of new cards, whether or not they last."""
        own = {id_: name for id_, name in (own or {}).items() if id_ not in MARKER_EVENTS.values()}
        self.ids = list(dict.fromkeys([*ids, *own]))
        self.own = {slug(name): id_ for id_, name in own.items()} | {i: i for i in (*others, *own)}

    def read(self, value: Any) -> str:
        spelling = _spelling(value)
        cards = _SPELLINGS.get(MARKER_EVENTS.get(spelling, spelling), [])
        cards = cards or ([self.own[spelling]] if spelling in self.own else [])
        for id_ in cards:
            if id_ in self.ids:
                return id_
        if not cards:
            raise BadInput(f"unknown event {quoted(value)}; {nearest(spelling, self.ids)}")
        for marker, event in MARKER_EVENTS.items():
            if event in cards:
                raise BadInput(f'{event} goes in its country, as markers = ["{marker}"]')
        if len(self.ids) < len(LASTING_EVENTS):
            raise BadInput(f"cannot hold {cards[0]}; choose from {', '.join(self.ids)}")
        advice = "give it `lasting`, or in a position list the card in discard or removed"
        raise BadInput(f"{cards[0]} has no lasting effect; {advice}")

    def schema(self) -> dict[str, Any]:
        return {"enum": self.ids}


class AnyEvent:
    """Which events last is known only once all layers are merged."""

    def read(self, value: Any) -> str:
        spelling = _spelling(value)
        return next((i for i in _SPELLINGS.get(spelling, ()) if i in LASTING_EVENTS), spelling)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"enum": list(LASTING_EVENTS)}, {"type": "string"}]}


class _Removal(Either):
    def read(self, value: Any) -> Any:
        return super().read({"always": True, "never": False}.get(word(value), value))


_BOXED: Final = "it counts pieces in the box, so it cannot change in mid-game; set it in [rules]"
LASTING: Final = Table(
    {
        "until": Described(Choice("end", ("end-of-turn", "end-of-game")), "When it ends."),
        "rules": Table(
            {
                name: Described(Integer(rule["low"], rule["high"]), rule["meaning"])
                for name, rule in RULES.items()
                if name not in PIECE_COUNTS
            },
            "lasting rule",
            hints=dict.fromkeys(PIECE_COUNTS, _BOXED),
        ),
    },
    hints={name: f"write rules = {{ {name} = ... }}" for name in RULES},
)
CARD_KEYS: Final[dict[str, FieldType]] = {
    "like": Described(PrintedCard(), "The printed card whose side and event a new card has."),
    "name": Described(Text(80), "The card's title."),
    "side": Described(
        Choice("side", ("us", "jihadist", "unassociated"), SIDE_NAMES), "Whose event it is."
    ),
    "ops": Described(Integer(1, 3), "The card's value."),
    "event": Described(Flag(), "False keeps the card in the deck, its event never playable."),
    "copies": Described(Integer(0, MOST_CARDS - PRINTED_CARDS), "How many the deck holds."),
    "remove": Described(
        _Removal(Flag(), ("us", "jihadist")),
        "The card leaves the game once its event has occurred, or has for that side.",
    ),
    "requires": Described(GRAMMAR.requires, "What must hold for the event to be playable."),
    "effects": Described(GRAMMAR.effects, "What the event does. They replace a printed event."),
    "lasting": Described(LASTING, "The event stays in effect, and may alter the rules meanwhile."),
}


class _Card(Table):
    def entry(self, key: Any) -> tuple[str, FieldType]:
        try:
            return super().entry(key)
        except BadInput as error:
            if key_name(key) in ("mark", "lapsing"):
                advice = 'write lasting = { until = "end-of-game" }, or "end-of-turn"'
                raise BadInput(f"unknown key; {advice}") from None
            raise BadInput(f"{error} (`labsim list cards` shows each event's settings)") from None


CARD: Final = _Card(
    CARD_KEYS
    | {
        name: Described(Integer(setting["low"], setting["high"]), setting["meaning"])
        for name, setting in CARD_SETTINGS.items()
    }
)


class CardChanges(Table):
    """The `cards` table, whose keys are printed cards or new ids."""

    def __init__(self) -> None:
        super().__init__({}, "card")

    def entry(self, key: Any) -> tuple[str, FieldType]:
        spelling = _spelling(key)
        if id_ := _printed(spelling):
            return id_, CARD
        if spelling.isdecimal():
            raise BadInput(f"printed cards end at {PRINTED_CARDS}; give a new card by its id")
        if spelling in ("unknown", "none", "null", "dealt") or number_in(spelling) is not None:
            raise BadInput("this word has another meaning in a list of cards; choose another id")
        return spelling, CARD

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": CARD.schema()}
