"""An event's `requires`, and the conditions that pick its countries, made ready to be tested."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.games.terror_war.events.facts import COUNTRY_FACTS, FACTS, values_of
from labsim.games.terror_war.rules.board import COUNTRIES, Countries, Country, place_named
from labsim.games.terror_war.rules.event import Requirement
from labsim.games.terror_war.rules.state import State
from labsim.input.allowed_values import allows
from labsim.input.event_data import listed


@final
class Test:
    """The values that one word allows, as a set of places in `values_of`."""

    def __init__(self, word: str, allowed: Any) -> None:
        values = values_of(word)
        self.word: Final = word
        self.last: Final[i64] = len(values) - 1
        self.allowed: Final[i64] = sum([1 << i for i, v in enumerate(values) if allows(allowed, v)])

    def passes(self, fact: i64) -> bool:
        return has(self.allowed, least(fact, self.last))


@final
class CountryFilter:
    def __init__(self, keys: dict[str, Any]) -> None:
        self.tests: Final = [Test(word, keys[word]) for word in keys if word in COUNTRY_FACTS]
        self.alternatives: Final[list[CountryFilter]] = [
            CountryFilter(other) for other in keys.get("any_of", [])
        ]

    def among(self, state: State, countries: Countries) -> Countries:
        """Those that fit."""
        found: Countries = 0
        while countries:
            if self._fits(state, first(countries)):
                found |= bit(first(countries))
            countries &= countries - 1
        return found

    def _fits(self, state: State, country: Country) -> bool:
        for test in self.tests:
            if not test.passes(COUNTRY_FACTS[test.word](state, country)):
                return False
        return not self.alternatives or any(a._fits(state, country) for a in self.alternatives)


@final
class Condition(Requirement):
    def __init__(self, keys: dict[str, Any], event_ids: list[str]) -> None:
        self.tests: Final = [Test(word, keys[word]) for word in keys if word in FACTS]
        self.after: Final[i64] = _events(keys.get("event", []), event_ids)
        self.not_after: Final[i64] = _events(keys.get("no_event", []), event_ids)
        self.somewhere: Final[list[tuple[Countries, CountryFilter]]] = [
            (bit(place_named(id_)), CountryFilter(own))
            for id_, own in keys.get("countries", {}).items()
        ]
        """For each, one of its countries must fit its filter."""
        if "any_country" in keys:
            self.somewhere.append((i64(COUNTRIES), CountryFilter(keys["any_country"])))
        self.nowhere: Final = CountryFilter(keys["no_country"]) if "no_country" in keys else None
        self.alternatives: Final[list[Condition]] = [
            Condition(other, event_ids) for other in keys.get("any_of", [])
        ]

    def holds(self, state: State) -> bool:
        if state.occurred & self.not_after or (self.after and not state.occurred & self.after):
            return False
        for test in self.tests:
            if not test.passes(FACTS[test.word](state)):
                return False
        for countries, fitting in self.somewhere:
            if not fitting.among(state, countries):
                return False
        if self.nowhere is not None and self.nowhere.among(state, COUNTRIES):
            return False
        return not self.alternatives or any(other.holds(state) for other in self.alternatives)


def _events(named: Any, event_ids: list[str]) -> i64:
    return sum([1 << event_ids.index(id_) for id_ in set(listed(named))])
