"""What a policy may know of a Terror War game."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Final

from labsim.core.fast.bits import count, each
from labsim.core.game import Scenario
from labsim.core.view import BaseView, Lookup, frozen
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.names import kebab, name_of
from labsim.games.terror_war.files.position import country_keys, write_position
from labsim.games.terror_war.players.options import country_id
from labsim.games.terror_war.players.relay import Relay
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.battle import Force
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, IDS, NAMES, objectives_of
from labsim.games.terror_war.rules.garrisons import falls_short
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.strategies import conquests_owed
from labsim.games.terror_war.rules.terms import STEPS

COUNTRY_NUMBERS: Final = {id_: country for country, id_ in enumerate(IDS[:COUNTRY_COUNT])}
BATTLE_QUESTIONS: Final = (q.JOIN, q.REINFORCE, q.OWN_LOSS, q.ENEMY_LOSS, q.ADVANCE)


@dataclass(frozen=True, slots=True)
class UnitView:
    """A counter at the moment it was looked up."""

    id: str
    name: str
    nation: str
    kind: str
    """`ground`, `sof`, `air`, `uav`, `fleet`, `intel`, `missile` or `insurgent`."""
    western: bool
    """Whether the US moves it."""
    place: str
    country: str | None
    strength: int
    """An upgrade included."""
    drm: int


@dataclass(frozen=True, slots=True)
class CountryView:
    """A country at the moment it was looked up. It also has each of the scenario file's keys."""

    id: str
    name: str
    status: str
    objectives: tuple[str, ...]
    troops: int
    """Western ground units."""
    insurgents: int
    face_down: int
    """Of the insurgents."""
    supplied: bool
    garrison_short: bool
    _keys: Mapping[str, Any] = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._keys:
            raise AttributeError(f"a country has no {name!r}")
        return self._keys[name]


@dataclass(frozen=True, slots=True)
class BattleView:
    """The units committed so far, or still standing. No face-down enemy is among them."""

    place: str
    attacking: bool
    """Whether the friends attack."""
    friends: tuple[UnitView, ...]
    enemies: tuple[UnitView, ...]


class TerrorWarView(BaseView):
    """The US's window on a game of Terror War. It is live and read-only."""

    _relay: Relay
    _game: Match

    def __repr__(self) -> str:
        return f"<View of {self.side}: {self.year}, {self.step}>"

    @property
    def year(self) -> int:
        return self._game.state.year

    @property
    def step(self) -> str:
        """The step under way."""
        return STEPS[self._game.state.step]

    @property
    def strategy(self) -> str:
        return STRATEGIES[self._game.state.strategy - 1]

    @property
    def ep(self) -> int:
        return self._game.state.ep

    @property
    def dos(self) -> int:
        return self._game.state.dos

    @property
    def street(self) -> int:
        return self._game.state.street

    @property
    def al_qaeda_ep(self) -> int:
        return self._game.state.al_qaeda_ep

    @property
    def al_qaeda_units(self) -> int:
        """On the whole map, as recruits and losses tell."""
        return self._game.state.al_qaeda_units()

    @property
    def taliban_units(self) -> int:
        return count(self._game.state.local.in_play & self._game.rules.taliban)

    @property
    def conquests_owed(self) -> int:
        """How many more the strategy demands."""
        return conquests_owed(self._game.state)

    @property
    def countries(self) -> Mapping[str, CountryView]:
        return Lookup("country", COUNTRY_NUMBERS, self._country)

    @property
    def units(self) -> Mapping[str, UnitView]:
        """Every counter, wherever it is, but of the insurgents only those that are face up."""
        western, local = self._game.rules.western, self._game.rules.local
        seen = local.all & ~local.insurgents | self._game.state.face_up
        numbers = {id_: q.WESTERN + unit for unit, id_ in enumerate(western.ids)}
        numbers |= {local.ids[unit]: q.LOCAL + unit for unit in each(seen)}
        return Lookup("or face-down unit", numbers, self._unit)

    def units_at(self, place: str) -> tuple[UnitView, ...]:
        """Those of `units` in one place. A country's id stands for its open area."""
        number = Lookup("place", {id_: i for i, id_ in enumerate(IDS)}, int)[place]
        state = self._game.state
        unseen = state.rules.local.insurgents & ~state.face_up
        return self._units(state.western.at(number), state.local.at(number) & ~unseen)

    @property
    def face_down(self) -> Mapping[str, int]:
        """The places with face-down insurgents, and how many each has."""
        local, hidden = self._game.state.local, self._game.state.face_down()
        places = each(local.places_of(hidden))
        return MappingProxyType({IDS[place]: count(local.at(place) & hidden) for place in places})

    @property
    def battle(self) -> BattleView | None:
        """The one that the decision at hand belongs to."""
        battle = self._game.battle
        if not (self._game.options.size and self._relay.question in BATTLE_QUESTIONS):
            return None
        friends, foes = (self._force(force) for force in (battle.friends, battle.foes))
        return BattleView(IDS[battle.place], battle.friends_attack, friends, foes)

    @cached_property
    def components(self) -> Mapping[str, Any]:
        """The tables, counters, options and rulings in force."""
        values: Mapping[str, Any] = frozen(self._game.rules.values)
        return values

    def to_dict(self) -> Scenario:
        """The position as the US knows it. It loads as a scenario."""
        return copy.deepcopy(write_position(self._game, self._scenario, face_down=True))

    def _country(self, country: int) -> CountryView:
        state = self._game.state
        keys, insurgents = country_keys(state, country), state.insurgents_in(country)
        return CountryView(
            id=IDS[country],
            name=NAMES[country],
            status=keys["status"],
            objectives=tuple(IDS[place] for place in each(objectives_of(country))),
            troops=count(state.troops_in(country)),
            insurgents=count(insurgents),
            face_down=count(insurgents & ~state.face_up),
            supplied=supplied(state, country),
            garrison_short=falls_short(state, country),
            _keys=keys,
        )

    def _force(self, force: Force) -> tuple[UnitView, ...]:
        return self._units(force.western, force.local)

    def _units(self, western: int, local: int) -> tuple[UnitView, ...]:
        numbers = [q.WESTERN + unit for unit in each(western)]
        return tuple(map(self._unit, numbers + [q.LOCAL + unit for unit in each(local)]))

    def _unit(self, number: int) -> UnitView:
        """`number` is the counter as an answer."""
        state, western = self._game.state, number < q.LOCAL
        unit = number - (q.WESTERN if western else q.LOCAL)
        roster = state.rules.western if western else state.rules.local
        place = (state.western if western else state.local).place_of(unit)
        return UnitView(
            id=roster.ids[unit],
            name=name_of(roster.types[unit]),
            nation=kebab(roster.values[unit]["nation"]),
            kind=roster.values[unit]["kind"],
            western=western,
            place=IDS[place],
            country=country_id(place),
            strength=state.strength(1 << unit) if western else roster.cf[unit],
            drm=roster.drm[unit],
        )
