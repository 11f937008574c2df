"""What `labsim check` points out about events: those that cannot come, occur or matter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from labsim.core.fast.bits import count
from labsim.core.game import Scenario
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.data.event_scripts import Effects, scripts
from labsim.games.terror_war.data.names import kebab, snake
from labsim.games.terror_war.events.facts import COUNTRY_FACTS, FACTS, values_of
from labsim.games.terror_war.rules.board import BASES, IDS
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.scenario_files.event_words import COUNTRY_EFFECTS
from labsim.games.terror_war.scenario_files.position import INVADABLE
from labsim.games.terror_war.scenario_files.position_checks import RESTIVE
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS
from labsim.input.allowed_values import allows
from labsim.input.event_data import branches, listed
from labsim.input.event_grammar import PLACES

Keys = Mapping[str, Any]


def remarks(scenario: Scenario) -> tuple[str, ...]:
    """It errs towards silence: an event that it passes may still never occur."""
    c = components(scenario)
    found = ((id_, _Reach(scenario, c, id_).fault()) for id_ in c["events"])
    return tuple(f"events.{id_}: {fault}" for id_, fault in found if fault)


def _countries(members: int) -> set[str]:
    return {id_ for country, id_ in enumerate(COUNTRY_IDS) if members >> country & 1}


class _Reach:
    """The values that each word can have, at most, when one event is rolled."""

    def __init__(self, scenario: Scenario, c: Keys, id_: str) -> None:
        self.scenario, self.c, self.id = scenario, c, id_

    def fault(self) -> str:
        event = self.c["events"][self.id]
        if not event.get("event", True):
            return ""
        if not self._years(self.id):
            advice = f'give it a cell, as event_tables.late.cells.6-6 = "{kebab(self.id)}"'
            return f"is on no table in this scenario's years, so it is never rolled; {advice}"
        if not self.scenario["events"].get(self.id, {}).keys() & {"name", "requires", "effects"}:
            return ""
        self._survey()
        requires, effects = scripts(self.c)[self.id]
        if never := next(self._unmet(requires), None):
            return f"can never occur, since requires.{never} never holds when it is rolled"
        choices = [entry["choose"] for entry in effects or () if "choose" in entry]
        if choices and not self._fitting(choices[0]):
            return "can never occur, since no country ever fits its first choose"
        shifts = event["street"] and not effects
        return "" if effects is None or shifts or self._acts(effects, set()) else "has no effect"

    def _years(self, id_: str) -> list[int]:
        """Those still to come in which an event is on the table."""
        last = max(strategy["last_year"] for strategy in self.c["strategies"].values())
        return [
            year
            for table in self.c["event_tables"].values()
            if any(id_ in row for row in table["grid"])
            for year in range(table["years"][0], table["years"][1] + 1)
            if self.scenario["year"] <= year <= last
        ]

    def _survey(self) -> None:
        rules = Rules(dict(self.c))
        heeding = zip(STRATEGIES, self.c["strategies"].values(), strict=True)
        self.values: dict[str, Iterable[Any]] = {
            "year": self._years(self.id),
            "strategy": [id_ for id_, terms in heeding if self.id not in terms.get("ignores", ())],
            "ep": range(rules.ep_cap + 1),
            "street": range(rules.street_min, rules.street_max + 1),
            "al_qaeda_ep": range(max(rules.al_qaeda_ep_cap, self.c["setup"]["aq_ep"]) + 1),
            "al_qaeda_units": range(count(rules.al_qaeda) + 1),
            "taliban_units": range(count(rules.taliban) + 1),
        }
        self.oil = _countries(rules.oil)
        self.only_in = {
            **dict.fromkeys(("hostile", "invaded", "conquered"), _countries(INVADABLE)),
            **dict.fromkeys(("friendly_insurgency", "garrison_short"), _countries(INVADABLE)),
            **dict.fromkeys(("insurgency", "insurgents", "israeli_conquest"), _countries(RESTIVE)),
            "base": _countries(BASES),
            **dict.fromkeys(("oil", "oil_down"), self.oil),
            "army": {id_ for id_, army in zip(COUNTRY_IDS, rules.armies, strict=True) if army},
        }
        """The countries in which a word can be true or above 0, or has any effect."""
        self.lands = {
            "al_qaeda": {IDS[country] for country in rules.al_qaeda_round},
            "taliban": {IDS[country] for country in rules.taliban_round},
        }

    def _unmet(self, keys: Keys, again: bool = False) -> Iterator[str]:
        """The words of some conditions that never hold. With `again` the event may have come."""
        for word, allowed in keys.items():
            if word in FACTS:
                values = self.values.get(word, values_of(word))
                met = any(allows(allowed, value) for value in values)
            elif word == "any_of":
                met = any(not any(self._unmet(other, again)) for other in allowed)
            elif word == "any_country":
                met = bool(self._fitting(allowed))
            elif word == "countries":
                met = all(id_ in self._fitting(own) for id_, own in allowed.items())
            elif word == "event":
                barred = listed(keys.get("no_event", []))
                met = any(self._may_precede(i, again) for i in listed(allowed) if i not in barred)
            elif word == "no_event":
                met = not set(listed(allowed)) & set(self.scenario["occurred"])
            else:
                met = bool(allowed)  # `no_country` with no conditions fails for every country.
            if not met:
                yield word

    def _may_precede(self, id_: str, again: bool) -> bool:
        other = snake(id_)
        rolled = self._years(other) if self.c["events"][other].get("event", True) else []
        in_time = any(year <= max(self._years(self.id)) for year in rolled)
        return (in_time and (again or other != self.id)) or id_ in self.scenario["occurred"]

    def _fitting(self, keys: Keys) -> set[str]:
        """The countries that may ever fit."""
        found = set(COUNTRY_IDS)
        for word in keys.keys() & COUNTRY_FACTS.keys():
            found = {i for i in found if any(allows(keys[word], v) for v in self._of(i, word))}
        if "any_of" in keys:
            found &= set().union(*map(self._fitting, keys["any_of"]))
        return found

    def _of(self, country: str, word: str) -> Iterable[Any]:
        if word in ("id", "oil"):
            return [country if word == "id" else country in self.oil]
        if word == "status":
            statuses = {"neutral", *["allied"] * (country == "iran")}
            statuses |= {"hostile", "invaded"} if country in self.only_in["hostile"] else set()
            restive = country in self.only_in["insurgency"]
            return statuses | ({"insurgency", "unsettled", "pacified"} if restive else set())
        return values_of(word) if country in self.only_in.get(word, COUNTRY_IDS) else [0]

    def _acts(self, effects: Effects, countries: set[str]) -> bool:
        """Whether a list of effects may change anything."""
        for entry in effects:
            word, value = next(iter(entry.items()))
            if word in PLACES:
                countries = {value} if word == "country" else self._fitting(value)
            elif word in ("roll", "if", "where"):
                for name, inner in branches(entry):
                    within = countries
                    if (word, name) == ("where", "then"):
                        within = countries & self._fitting(value)
                    barred = (word, name) == ("if", "then") and any(self._unmet(value, True))
                    if not barred and (within or word != "where") and self._acts(inner, within):
                        return True
            elif value is False or value:
                possible = (self.only_in | self.lands).get(word, COUNTRY_IDS)
                if word not in COUNTRY_EFFECTS or countries.intersection(possible):
                    return True
        return False
