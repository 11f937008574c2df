"""An event's data in plain English, for any game that has phrases for its words."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from labsim.core.phrases import Does, Says, joined, one_of
from labsim.input.allowed_values import comparison
from labsim.input.event_data import entries, listed
from labsim.input.event_grammar import PLACES
from labsim.wording import capital

Keys: TypeAlias = Mapping[str, Any]
Effects: TypeAlias = list[dict[str, Any]]

INDENT = "  "


class Loose(str):
    """A clause with parts of its own, which goes in brackets wherever more could follow it."""


@dataclass(frozen=True)
class Phrases:
    """A game's phrase for each word of its `Vocabulary`, with the clauses that they make."""

    conditions: Mapping[str, Says]
    country_conditions: Mapping[str, Says]
    effects: Mapping[str, Does]
    country_effects: Mapping[str, Does]
    countries: Mapping[str, str]
    """Names by id, as they stand in a sentence."""
    events: Mapping[str, str]
    choose: str = "choose {}"
    event: tuple[str, str] = ("{} is in effect", "{} is not in effect")
    adjectives: Mapping[str, Mapping[Any, str]] = field(default_factory=dict)
    """For the values of country conditions that can stand before "country"."""
    fixed: Collection[str] = ()
    """The country conditions that no play changes."""

    def clause(self, conditions: Keys) -> str:
        """Such as "Prestige is 4 or more and Iraq has at least 1 cell"."""
        return _all_of(list(self.clauses(conditions)), "anything at all is so")

    def clauses(self, conditions: Keys) -> Iterator[str]:
        for word, value in conditions.items():
            if word == "any_of":
                yield _any_of([self.clause(each) for each in value])
            elif word == "countries":
                for id_, keys in value.items():
                    yield _subject(self.countries.get(id_, id_), self.predicate(keys))
            elif word in ("any_country", "no_country"):
                yield self._some(value) if word == "any_country" else self._none(value)
            elif word == "event":
                yield self.event[0].format(joined(map(self.event_name, listed(value)), "or"))
            elif word == "no_event":
                yield from (self.event[1].format(self.event_name(id_)) for id_ in listed(value))
            else:
                yield self.conditions[word](value)

    def event_name(self, id_: str) -> str:
        return self.events.get(id_, id_)

    def predicate(self, keys: Keys) -> str:
        """Such as "is Muslim and has at least 1 cell"."""
        own = {"id": one_of("is {}", "is not {}", self.countries), **self.country_conditions}
        parts = [
            _any_of(list(map(self.predicate, value))) if word == "any_of" else own[word](value)
            for word, value in keys.items()
        ]
        return _all_of(sorted(parts, key=lambda part: isinstance(part, Loose)), "is on the map")

    def a_country(self, keys: Keys) -> str:
        """Such as "a Muslim country that has at least 1 cell", or "Iraq or Iran"."""
        names, noun, rest = self.split(keys)
        if names and not rest:
            return joined(names, "or")
        if len(names) == 1:
            return Loose(f"{names[0]} if it {self.predicate(rest)}")
        head = f"one of {joined(names)}" if names else f"a{'n' * (noun[0] in 'aeiouAEIOU')} {noun}"
        return Loose(f"{head} that {self.predicate(rest)}") if rest else head

    def split(self, keys: Keys) -> tuple[list[str], str, dict[str, Any]]:
        """The names that `id` lists, or else a noun such as "Muslim country"; and what is left."""
        ids = listed(keys.get("id", []))
        if ids and not comparison(ids[0])[0]:
            names = [self.countries.get(id_, id_) for id_ in dict.fromkeys(ids)]
            return names, "", {word: value for word, value in keys.items() if word != "id"}
        for word, value in keys.items():
            if isinstance(value, str | bool) and value in self.adjectives.get(word, ()):
                rest = {other: item for other, item in keys.items() if other != word}
                return [], f"{self.adjectives[word][value]} country", rest
        return [], "country", dict(keys)

    def _some(self, keys: Keys) -> str:
        names, noun, rest = self.split(keys)
        if not names and not rest:
            return f"there is {self.a_country(keys)}"
        return _subject(joined(names, "or") if names else f"some {noun}", self.predicate(rest))

    def _none(self, keys: Keys) -> str:
        names, noun, rest = self.split(keys)
        if len(names) == 1:
            return Loose(f"it is not so that {self._some(keys)}")
        if not names and len(rest) != 1:
            return (
                Loose(f"there is no {noun} that {self.predicate(rest)}")
                if rest
                else f"there is no {noun}"
            )
        return _subject(f"none of {joined(names)}" if names else f"no {noun}", self.predicate(rest))


def _subject(subject: str, predicate: str) -> str:
    return (Loose if isinstance(predicate, Loose) else str)(f"{subject} {predicate}")


def _bracketed(part: str) -> str:
    return f"({part})" if isinstance(part, Loose) else part


def _all_of(parts: Sequence[str], if_none: str) -> str:
    if len(parts) < 2:
        return parts[0] if parts else if_none
    return Loose(joined([*map(_bracketed, parts[:-1]), parts[-1]]))


def _any_of(parts: Sequence[str]) -> str:
    return Loose(f"either {' or '.join(map(_bracketed, parts))}") if len(parts) > 1 else parts[0]


class _Place(NamedTuple):
    name: str
    """As the object of a sentence."""
    group: str = ""
    """Where there may be several countries, their name together."""
    sure: bool = True
    """Whether there is a country at all."""


def event_lines(phrases: Phrases, requires: Keys, effects: Effects) -> list[str]:
    """What an event needs, then a line for each step. Steps within a step are indented."""
    needs = list(phrases.clauses(requires))
    first = next((entry for entry in effects if "choose" in entry), None)
    telling = _Telling(phrases)
    if first and not first["choose"].keys() <= {"id", *phrases.fixed}:
        if first is effects[0]:
            telling.assured = first
            telling.alone = not requires.keys() & {"any_country", "no_country", "any_of"}
        needs += phrases.clauses({"any_country": first["choose"]})
    return [*needs_line(needs), *telling.lines(effects, _Place(""))]


def needs_line(clauses: Sequence[str]) -> list[str]:
    """Semicolons part the clauses, all of which must hold."""
    *first, last = list(dict.fromkeys(clauses)) or [""]
    return [f"Needs: {'; '.join([*first, 'and ' * bool(first) + last])}."] if last else []


class _Telling:
    """The steps of one event. A place gets a letter where "that country" could mean two."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.assured: Keys | None = None
        """The choice for which "Needs" has just promised a country."""
        self.alone = False
        """Whether "Needs" speaks of no other country that it could be taken for."""
        self.letters = (chr(65 + n % 26) * (1 + n // 26) for n in itertools.count())

    def lines(self, effects: Effects, place: _Place) -> Iterator[str]:
        skipped = 0
        for index, entry in enumerate(effects):
            word = next(word for word in entry if word not in ("then", "else"))
            if skipped:
                skipped -= 1
            elif word in PLACES:
                rest = effects[index + 1 :]
                scope = list(
                    itertools.takewhile(lambda each: not each.keys() & PLACES.keys(), rest)
                )
                if lines := self._if_it_fits(entry, word, scope):
                    skipped = len(scope)
                else:
                    opening, place = self._place(entry, word, scope)
                    lines = [f"{capital(opening)}."] if opening else []
                yield from lines
            elif word == "roll":
                yield "Roll a die:" if entry[word] else "Roll a die, to no effect."
                for faces, inner in entry[word].items():
                    on = f"On {faces.replace('..', ' to ')}"
                    yield from (INDENT + line for line in self._branch(on, inner, place))
            elif word == "where" and place.group:
                yield from self._subgroups(entry, place)
            elif word in ("if", "where"):
                yield from self._fork(entry, place)
            else:
                does = self.phrases.effects.get(word) or self.phrases.country_effects[word]
                yield f"{capital(does(entry[word], place.name))}."

    def _branch(self, heading: str, effects: Effects, place: _Place) -> list[str]:
        lines = list(self.lines(effects, place)) or ["Nothing happens."]
        if len(lines) == 1 and not lines[0].startswith("If "):  # Or whose is an "Otherwise"?
            return [f"{heading}: {lines[0]}"]
        return [f"{heading}:", *(INDENT + line for line in lines)]

    def _fork(self, entry: Keys, place: _Place) -> Iterator[str]:
        otherwise = "Otherwise"
        if "if" in entry:
            test = self.phrases.clause(entry["if"])
        else:
            test = f"{place.name} {self.phrases.predicate(entry['where'])}"
            otherwise += "" if place.sure else ", if there is such a country"
        yield from self._branch(f"If {test}", entry.get("then", []), place)
        if entry.get("else"):
            yield from self._branch(otherwise, entry["else"], place)

    def _subgroups(self, entry: Keys, place: _Place) -> Iterator[str]:
        fit, rest = next(self.letters), next(self.letters) if entry.get("else") else ""
        test = self.phrases.predicate(entry["where"])
        others = f", and group {rest} is the rest" * bool(rest)
        yield f"Of {place.group}, group {fit} is every one that {test}{others}."
        for letter, half in ((fit, "then"), (rest, "else")):
            if entry.get(half):
                yield from self._branch(
                    f"Unless group {letter} is empty", entry[half], _group(letter)
                )

    def _if_it_fits(self, entry: Keys, word: str, scope: Effects) -> list[str]:
        """The steps for one named country with conditions, if they all act in it."""
        names, _, rest = self.phrases.split({} if word == "country" else entry[word])
        local = all(each.keys() <= self.phrases.country_effects.keys() for each in scope)
        if len(names) != 1 or not rest or not local or entry is self.assured:
            return []
        return self._branch(
            f"If {names[0]} {self.phrases.predicate(rest)}", scope, _Place(names[0])
        )

    def _place(self, entry: Keys, word: str, scope: Effects) -> tuple[str, _Place]:
        """The sentence that picks it, if it takes one."""
        phrases, keys = self.phrases, {"id": entry[word]} if word == "country" else entry[word]
        names, noun, rest = phrases.split(keys)
        if names and not rest and (word == "each" or len(names) == 1):
            every = joined(names)
            return "", _Place(f"each of {every}", every) if names[1:] else _Place(every)
        inner = {name for each in entries(scope) for name in each}
        lettered = inner & PLACES.keys() or ("where" in inner and word == "each")
        letter = next(self.letters) if lettered else ""
        if word == "each" and len(names) != 1:
            which = f"each of {joined(names)}" if names else f"every {noun}"
            which += f" that {phrases.predicate(rest)}" if rest else ""
            if letter:
                return f"group {letter} is {which}", _group(letter)
            if len(scope) == 1 and inner <= phrases.country_effects.keys():
                return "", _Place(which)
            return f"take {which}", _Place("each of them", "them")
        sure = entry is self.assured or keys.keys() <= {"id", *phrases.fixed}
        if len(names) == 1:
            if entry is self.assured:
                return "", _Place(names[0])
            sentence, sure = f"take {names[0]}, if it {phrases.predicate(rest)}", False
        else:
            such = entry is self.assured and self.alone
            sentence = phrases.choose.format(
                "one such country" if such else phrases.a_country(keys)
            )
            sentence += "" if sure else ", if there is one"
        sentence += f"; call it country {letter}" * bool(letter)
        return sentence, _Place(f"country {letter}" if letter else "that country", sure=sure)


def _group(letter: str) -> _Place:
    return _Place(f"each country of group {letter}", f"group {letter}")
