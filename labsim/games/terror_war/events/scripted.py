"""An event that is data: its list of effects, made ready to be played."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each
from labsim.games.terror_war.data.names import kebab
from labsim.games.terror_war.events.conditions import Condition, CountryFilter
from labsim.games.terror_war.events.effects import COUNTRY_EFFECTS, EFFECTS
from labsim.games.terror_war.rules.board import COUNTRIES, NAMES, Countries
from labsim.games.terror_war.rules.constants import APPLIED, FELL_FLAT
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.random_events import fate_in
from labsim.games.terror_war.rules.state import State
from labsim.input.event_data import faces


@final
class Occurrence:
    """How far one playing of an event has come."""

    def __init__(self, game: Match) -> None:
        self.game: Final = game
        self.fate: i64 = FELL_FLAT
        """APPLIED once an effect has been reached."""
        self.stopped = False

    def play(self, steps: list[Step], countries: Countries) -> None:
        for step in steps:
            if not self.stopped:
                countries = step.play(self, countries)


class Step:
    """An entry of a list of effects."""

    def play(self, occurrence: Occurrence, countries: Countries) -> Countries:
        """Act in these countries, and return those in which the next entry acts."""
        raise NotImplementedError


@final
class Effect(Step):
    def __init__(self, word: str, value: i64) -> None:
        self.word: Final = word
        self.value: Final = value

    def play(self, occurrence: Occurrence, countries: Countries) -> Countries:
        if self.word in EFFECTS:
            occurrence.fate = APPLIED
            EFFECTS[self.word](occurrence.game, self.value)
        else:
            for country in each(countries):
                occurrence.fate = APPLIED
                COUNTRY_EFFECTS[self.word](occurrence.game, country, self.value)
        return countries


@final
class Placing(Step):
    """The Terror side makes no decisions, so the dice choose for it."""

    def __init__(self, keys: dict[str, Any], only_one: bool) -> None:
        self.fitting: Final = CountryFilter(keys)
        self.only_one: Final = only_one

    def play(self, occurrence: Occurrence, countries: Countries) -> Countries:
        game = occurrence.game
        countries = self.fitting.among(game.state, COUNTRIES)
        if countries and self.only_one:
            countries = bit(game.at_random(countries))
            game.say(f"It falls on {NAMES[each(countries)[0]]}")
        for country in each(countries):
            fate = fate_in(game.state, country)
            if fate != APPLIED:
                countries &= ~bit(country)
                if not countries:  # With all its countries spared, the event goes no further.
                    occurrence.stopped = True
                    occurrence.fate = APPLIED if occurrence.fate == APPLIED else fate
        return countries


@final
class DieRoll(Step):
    def __init__(self, table: dict[str, Any], event_ids: list[str]) -> None:
        self.results: Final[list[list[Step]]] = [[] for _ in range(6)]
        for key, effects in table.items():
            steps = _steps(effects, event_ids)
            for face in faces(key):
                self.results[face - 1] = steps

    def play(self, occurrence: Occurrence, countries: Countries) -> Countries:
        game = occurrence.game
        face = game.die()
        if game.narrating:
            game.say(f"{game.events[game.event].name}: rolls {face}")
        occurrence.play(self.results[face - 1], countries)
        return countries


@final
class Fork(Step):
    """`if` takes one of its halves. `where` takes each that has a country."""

    def __init__(self, entry: dict[str, Any], event_ids: list[str]) -> None:
        self.condition: Final = Condition(entry["if"], event_ids) if "if" in entry else None
        self.fitting: Final = CountryFilter(entry.get("where", {}))
        self.then: Final = _steps(entry.get("then", []), event_ids)
        self.otherwise: Final = _steps(entry.get("else", []), event_ids)

    def play(self, occurrence: Occurrence, countries: Countries) -> Countries:
        state = occurrence.game.state
        if self.condition is not None:
            occurrence.play(self.then if self.condition.holds(state) else self.otherwise, countries)
            return countries
        fitting = self.fitting.among(state, countries)
        if fitting:
            occurrence.play(self.then, fitting)
        if fitting != countries:
            occurrence.play(self.otherwise, countries & ~fitting)
        return countries


def _steps(effects: list[dict[str, Any]], event_ids: list[str]) -> list[Step]:
    return [_step(entry, event_ids) for entry in effects]


def _step(entry: dict[str, Any], event_ids: list[str]) -> Step:
    if "if" in entry or "where" in entry:
        return Fork(entry, event_ids)
    word, value = next(iter(entry.items()))
    if word == "roll":
        return DieRoll(value, event_ids)
    if word == "country":
        return Placing({"id": value}, False)
    if word in ("choose", "choose_if_any", "each"):
        return Placing(value, word != "each")
    return Effect(word, int(value))


@final
class ScriptedEvent(Event):
    def __init__(self, key: str, values: dict[str, Any], effects: list[dict[str, Any]]) -> None:
        super().__init__(key, values)
        self.steps: Final = _steps(effects, [kebab(id_) for id_ in values["events"]])
        choices = [entry["choose"] for entry in effects if "choose" in entry]
        self.first_choice: Final = CountryFilter(choices[0]) if choices else None

    def possible(self, state: State) -> bool:
        return self.first_choice is None or self.first_choice.among(state, COUNTRIES) != 0

    def occur(self, game: Match) -> i64:
        if not self.steps:
            return APPLIED
        occurrence = Occurrence(game)
        occurrence.play(self.steps, 0)
        return occurrence.fate
