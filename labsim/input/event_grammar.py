"""The grammar of events as data: conditions, lists of effects, and tables for a die.

Each game fills it with words of its own. What is read keeps the shape in which it was written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Final, NamedTuple

from labsim.errors import BadInput
from labsim.input.allowed_values import Allowed, span
from labsim.input.dotted_keys import nested
from labsim.input.event_data import branches, entries, faces
from labsim.input.field_types import Described, FieldType, Integer, ListOf, Table, attempt
from labsim.input.names import slug
from labsim.input.problems import MOST_SHOWN, Problem, quoted, refuse
from labsim.input.spelling import typed, word

DEEPEST: Final = 4
"""How many lists of effects, or conditions, may lie within the outermost."""
LONGEST: Final = 30
"""The entries of one list of effects or conditions."""
MOST_EFFECTS: Final = 100
"""The entries of all the lists of one event."""

CONDITION_WORDS: Final = {
    "any_country": "Some country fits these conditions.",
    "no_country": "No country fits them.",
    "countries": "Each country named fits its conditions.",
    "event": "This event, or one of a list, is in effect.",
    "no_event": "None of these events is in effect.",
    "any_of": "At least one of a list of conditions holds.",
}
COUNTRY_WORDS: Final = {
    "id": "The country's id.",
    "any_of": CONDITION_WORDS["any_of"],
}
AS_IN_A_VIEW: Final = {"conditions": {"events": "event"}, "country-conditions": {"name": "id"}}
"""Attributes of a policy's view that stand for one of those words."""
PLACES: Final = {
    "choose": "The effects that follow act in one country that fits, which the side chooses.",
    "choose_if_any": "The same, but the event is playable even if no country fits.",
    "each": "They act in every country that fits.",
    "country": "They act in this country.",
}
BRANCHES: Final = {
    "roll": 'One die is rolled. Each face, or range such as "1..2", has a list of effects.',
    "if": "Conditions that decide between `then` and `else`.",
    "where": "Splits the countries acted in: `then` is for those that fit, `else` for the rest.",
    "then": "The effects if the conditions hold.",
    "else": "The effects if they do not.",
}


class Word(NamedTuple):
    kind: FieldType
    meaning: str


class _Marker:
    """A kind of value that only the grammar can make, since it depends on the scenario."""

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def schema(self) -> dict[str, Any]:
        raise NotImplementedError


A_COUNTRY: Final = _Marker()
A_FITTING_COUNTRY: Final = _Marker()
EVENTS: Final = _Marker()
"""An event's id, or a list of them. It is read as a list if it has several."""


@dataclass(frozen=True)
class Vocabulary:
    """A game's words. The kind of a condition's word is that of one value."""

    conditions: Mapping[str, Word]
    country_conditions: Mapping[str, Word]
    effects: Mapping[str, Word]
    country_effects: Mapping[str, Word]
    hints: Mapping[str, str] = field(default_factory=dict)
    """What to do about some words that the game does not have."""


class _Id:
    """Any id. Which ones exist is known only once all of a scenario's layers are merged."""

    def read(self, value: Any) -> str:
        if not 0 < len(word(value)) <= 200:
            raise BadInput(f"must be an id in quotes, not {quoted(value)}")
        return slug(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class _Rule(NamedTuple):
    read: Callable[[Any], Any]
    schema: Callable[[], dict[str, Any]]


def _rule(read: Callable[[Any], Any], definition: str) -> Any:
    return _Rule(read, lambda: {"$ref": f"#/definitions/{definition}"})


class Grammar:
    """Reads `requires` and `effects`, which are field types.

    An event is read twice. A file's layer is read with any id allowed. The merged scenario is read
    by a grammar that is given its countries and events; that one also finds effects that have no
    country, and gives each word of an entry such as `{ funding = 1, prestige = 1 }` its own.
    """

    def __init__(
        self, words: Vocabulary, countries: FieldType | None = None, events: FieldType | None = None
    ) -> None:
        self.words = words
        self._final = countries is not None
        self._country = countries or _Id()
        self._event = events or _Id()
        self._table = cache(self._make_table)
        self.requires: FieldType = self._conditions("conditions", 0)
        self.effects: FieldType = _rule(self._read_event, "effects")

    def definitions(self) -> dict[str, Any]:
        """What the two field types' JSON Schemas refer to."""
        keys = {"^[1-6](\\.\\.[1-6])?$": self.effects.schema()}
        entry = self._table("effects", 0).schema()
        return {
            "conditions": self._table("conditions", 0).schema(),
            "country-conditions": self._table("country-conditions", 0).schema(),
            "effects": {"type": "array", "items": entry, "maxItems": LONGEST},
            "roll": {"type": "object", "patternProperties": keys, "additionalProperties": False},
        }

    def _make_table(self, what: str, depth: int) -> Table:
        words = self.words
        kinds: dict[str, FieldType]
        if what == "effects":
            own, meanings = {**words.effects, **words.country_effects}, PLACES | BRANCHES
            fitting = self._conditions("country-conditions", 0)
            inner = _rule(partial(self._read_effects, depth + 1), "effects")
            kinds = dict.fromkeys((*PLACES, "where"), fitting) | {"then": inner, "else": inner}
            kinds["country"], kinds["if"] = self._country, self.requires
            kinds["roll"] = _rule(partial(_read_roll, inner), "roll")
            hints = dict.fromkeys(words.country_conditions, "it is a condition, not an effect")
        elif what == "conditions":
            own, meanings = dict(words.conditions), CONDITION_WORDS
            fitting = self._conditions("country-conditions", depth + 1)
            kinds = dict.fromkeys(("any_country", "no_country"), fitting)
            kinds |= dict.fromkeys(("event", "no_event"), _Events(self._event))
            kinds["countries"] = _ByCountry(self._country, fitting)
            advice = "it is a country's; put it in any_country, no_country or countries.ID"
            hints = dict.fromkeys(words.country_conditions, advice)
        else:
            own, meanings = dict(words.country_conditions), COUNTRY_WORDS
            kinds = {"id": Allowed(self._country)}
            hints = dict.fromkeys(words.conditions, "it is no country's; put it in requires or if")
        if what != "effects":
            kinds["any_of"] = _Alternatives(self._conditions(what, depth + 1))
        table = {name: Described(kinds[name], meaning) for name, meaning in meanings.items()}
        for name, (kind, meaning) in own.items():
            table[name] = Described(self._kind(kind, depth, what != "effects"), meaning)
        noun = "effect" if what == "effects" else "condition"
        return Table(table, noun, AS_IN_A_VIEW.get(what, {}), hints | {**words.hints})

    def _kind(self, kind: FieldType, depth: int, is_condition: bool) -> FieldType:
        if kind is A_FITTING_COUNTRY:
            return self._conditions("country-conditions", depth + 1)
        if kind is EVENTS:
            return _Events(self._event)
        if isinstance(kind, Table):
            parts = {name: Allowed(part) for name, part in kind.kinds.items()}
            return Table(parts, kind.what, kind.aliases)
        kind = self._country if kind is A_COUNTRY else kind
        return Allowed(kind) if is_condition else kind

    def _conditions(self, what: str, depth: int) -> FieldType:
        def read(value: Any) -> dict[str, Any]:
            if depth > DEEPEST:
                raise BadInput(f"lies too deep; conditions may be nested {DEEPEST} deep")
            return self._table(what, depth).read(
                nested(value) if isinstance(value, dict) else value
            )

        kind: FieldType = _rule(read, what)
        return kind

    def _read_event(self, value: Any) -> list[dict[str, Any]]:
        problems: list[Problem] = []
        outermost = _rule(partial(self._read_effects, 0), "effects")
        effects: list[dict[str, Any]] = attempt(outermost, value, "", problems) or []
        if self._final:
            problems += self._placeless(effects, "")
            effects = _one_word_each(effects)
            if (count := sum(1 for _ in entries(effects))) > MOST_EFFECTS:
                problems.append(Problem("", f"may hold {MOST_EFFECTS} effects in all, not {count}"))
        refuse(problems, readable=effects)
        return effects

    def _read_effects(self, depth: int, value: Any) -> list[dict[str, Any]]:
        if depth > DEEPEST:
            raise BadInput(f"lies too deep; lists of effects may be nested {DEEPEST} deep")
        items = _items(value, "effects, such as [{ prestige = 1 }]")
        problems: list[Problem] = []
        found = []
        for number, item in enumerate(items, 1):
            before = len(problems)
            entry = attempt(self._table("effects", depth), item, str(number), problems) or {}
            if len(problems) == before and (entry or not self._final) and (fault := _fault(entry)):
                problems.append(Problem(str(number), fault))
            # A faulty entry stays as a blank, so that the others keep their numbers.
            found.append(entry if len(problems) == before else _salvaged(entry))
            if len(problems) >= MOST_SHOWN:
                break
        refuse(problems, readable=found)
        return found

    def _placeless(self, effects: list[dict[str, Any]], key: str) -> Iterator[Problem]:
        """The effects on a country that come before any country is named."""
        for number, entry in enumerate(effects, 1):
            if not entry or entry.keys() & PLACES.keys():
                return
            for name in entry:
                if name == "where" or name in self.words.country_effects:
                    advice = "put choose, each or country before it"
                    yield Problem(f"{key}{number}.{name}", f"has no country to act in; {advice}")
            for name, inner in branches(entry) if "where" not in entry else ():
                yield from self._placeless(inner, f"{key}{number}.{name}.")


def _items(value: Any, what: str) -> list[Any]:
    """The entries of a list of tables. One table alone will do."""
    items = typed(value) if isinstance(value, str) else value
    items = [items] if isinstance(items, Mapping) else items
    if not isinstance(items, list | tuple):
        raise BadInput(f"must be a list of {what}, not {quoted(value)}")
    if len(items) > LONGEST:
        raise BadInput(f"may hold at most {LONGEST} entries, not {len(items)}")
    return list(items)


def _fault(entry: Mapping[str, Any]) -> str:
    tests, places = entry.keys() & {"if", "where"}, [name for name in entry if name in PLACES]
    if not entry:
        return "is empty; an effect reads like { prestige = 1 }"
    if len(places) > 1 or len(tests) > 1:
        both = " and ".join(places if len(places) > 1 else sorted(tests))
        return f"has both {both}; give each its own entry"
    if bool(tests) != bool(entry.keys() & {"then", "else"}):
        return "needs both halves: `if` or `where`, and `then` or `else`"
    return ""


def _salvaged(entry: dict[str, Any]) -> dict[str, Any]:
    return {} if _fault(entry) or not entry.keys() & {*PLACES, *BRANCHES} else entry


def _read_roll(effects: FieldType, value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping) or len(value) > 6:
        example = '{ "1..2" = [{ prestige = 1 }], "6" = [...] }'
        raise BadInput(f"must give effects for faces of a die, as {example}, not {quoted(value)}")
    problems: list[Problem] = []
    table: dict[str, Any] = {}
    for written, item in value.items():
        ends = span(written) or (written, written)
        low, high = (attempt(Integer(1, 6), end, "", []) for end in ends)
        if low is None or high is None or low > high:
            advice = 'write a face from 1 to 6, or a range such as "1..2"'
            problems.append(Problem("", f"{quoted(written)} is no result of a die; {advice}"))
            continue
        key = str(low) if low == high else f"{low}..{high}"
        if shared := [other for other in table if set(faces(other)) & set(faces(key))]:
            problems.append(Problem(key, f"overlaps {shared[0]}; give each face only once"))
        elif (found := attempt(effects, item, key, problems)) is not None:
            table[key] = found
    refuse(problems, readable=table)
    return dict(sorted(table.items()))


@dataclass(frozen=True)
class _Alternatives:
    conditions: FieldType

    def read(self, value: Any) -> list[dict[str, Any]]:
        if isinstance(value, Mapping) or not (items := _items(value, "tables of conditions")):
            raise BadInput("must list the alternatives, as [{ ... }, { ... }]")
        problems: list[Problem] = []
        found = [
            attempt(self.conditions, v, str(n), problems) or {} for n, v in enumerate(items, 1)
        ]
        refuse(problems, readable=found)
        return found

    def schema(self) -> dict[str, Any]:
        items = self.conditions.schema()
        return {"type": "array", "items": items, "minItems": 1, "maxItems": LONGEST}


@dataclass(frozen=True)
class _Events:
    event: FieldType

    def read(self, value: Any) -> Any:
        if not (ids := ListOf(self.event, LONGEST, repeats=False).read(value)):
            raise BadInput("must name an event")
        return ids if len(ids) > 1 else ids[0]

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "array"], "items": {"type": "string"}}


class _ByCountry(Table):
    def __init__(self, country: FieldType, conditions: FieldType) -> None:
        super().__init__({}, "country")
        self.country, self.conditions = country, conditions

    def entry(self, key: Any) -> tuple[str, FieldType]:
        return self.country.read(key), self.conditions

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": self.conditions.schema()}


def _one_word_each(effects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """In the order written, but that a place comes first, and `then` and `else` join their test."""
    found = []
    for entry in effects:
        for name in sorted(entry, key=lambda name: name not in PLACES):
            if name == "roll":
                found.append({name: {k: _one_word_each(v) for k, v in entry[name].items()}})
            elif name in ("if", "where"):
                halves: dict[str, Any] = {
                    k: _one_word_each(entry[k]) for k in ("then", "else") if k in entry
                }
                found.append({name: entry[name], **halves})
            elif name not in BRANCHES:
                found.append({name: entry[name]})
    return found
