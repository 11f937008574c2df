"""What a policy may know of a Terror War game."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

from labsim.core.fast.bits import count, each
from labsim.core.game import Scenario
from labsim.core.view import Frozen, Lookup, SteppingView, frozen
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.names import kebab, name_of
from labsim.games.terror_war.players.options import country_id
from labsim.games.terror_war.players.relay import Relay
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.battle import Force
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, IDS, NAMES, objectives_of
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.rules.garrisons import falls_short
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.strategies import conquests_owed
from labsim.games.terror_war.scenario_files.position import country_keys, write_position

COUNTRY_NUMBERS: Final = {id_: country for country, id_ in enumerate(IDS[:COUNTRY_COUNT])}


@dataclass(frozen=True, slots=True)
class UnitView:
    """A counter of `TerrorWarView.units`, as it was when it was looked up.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def start(self, view):
        ...         seen.append(view.units["us-82nd"])
        >>> _ = labsim.play("tw-historical", us=Curious())
        >>> seen[0].nation, seen[0].kind, seen[0].western
        ('us', 'ground', True)
    """

    id: str
    """The id that scenario files use, such as `us-82nd`."""
    name: str
    """The name of its type of unit."""
    nation: str
    """The id of its nation."""
    kind: str
    """`ground`, `sof`, `air`, `uav`, `fleet`, `intel`, `missile` or `insurgent`."""
    western: bool
    """Whether the US moves it."""
    place: str
    """The id of the place where it is."""
    country: str | None
    """The id of the country that the place is in, or None."""
    strength: int
    """Its combat factor, an upgrade included."""
    drm: int
    """Its die roll modifier."""


@dataclass(frozen=True, slots=True)
class CountryView:
    """A country of `TerrorWarView.countries`, as it was when it was looked up.

    Each of a country's keys in a scenario file, such as `civil_war`, is an attribute too.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def start(self, view):
        ...         seen.append(view.countries["iraq"])
        >>> _ = labsim.play("tw-historical", us=Curious())
        >>> seen[0].troops, "baghdad" in seen[0].objectives
        (0, True)
    """

    id: str
    """The id that scenario files use, such as `iraq`."""
    name: str
    """The printed name."""
    status: str
    """`neutral`, `allied`, `hostile`, `invaded`, `insurgency`, `unsettled` or `pacified`."""
    objectives: tuple[str, ...]
    """The ids of its objectives."""
    troops: int
    """The number of Western ground units."""
    insurgents: int
    """The number of insurgents, face up or down."""
    face_down: int
    """How many of the insurgents are face down."""
    supplied: bool
    """Whether Western units there have supply."""
    garrison_short: bool
    """Whether its garrison is too small or has lost an objective."""
    _keys: Mapping[str, Any] = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._keys:
            raise AttributeError(f"a country has no {name!r}")
        return self._keys[name]


@dataclass(frozen=True, slots=True)
class BattleView:
    """A battle, with the units committed so far or still standing, but no face-down enemy.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Heuristic):
        ...     def choose(self, view, decision):
        ...         if view.battle and view.battle.attacking:
        ...             seen.append(view.battle)
        ...         return super().choose(view, decision)
        >>> _ = labsim.play("tw-historical", us=Curious())
        >>> any(unit.western for unit in seen[0].enemies)
        False
    """

    place: str
    """The id of the place where it is fought."""
    attacking: bool
    """Whether the friends attack."""
    friends: tuple[UnitView, ...]
    """The Western or Israeli side."""
    enemies: tuple[UnitView, ...]
    """The other side."""


class TerrorWarView(SteppingView):
    """The US's live, read-only view of a game of Terror War, which a policy is given.

    Every key of a scenario file, such as `bin_laden` or `occurred`, is an attribute too. Those not
    listed here are slower, since each writes out the position.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def start(self, view):
        ...         seen.append((view.year, view.step))
        >>> _ = labsim.play("tw-historical", us=Curious())
        >>> seen
        [(2001, 'new-year')]
    """

    _relay: Relay
    _game: Match

    def __repr__(self) -> str:
        return f"<View of {self.side}: {self.year}, {self.step}>"

    @property
    def year(self) -> int:
        """The year of this turn."""
        return self._game.state.year

    @property
    def step(self) -> str:
        """The step under way, such as `purchases`."""
        return STEPS[self._game.state.step]

    @property
    def strategy(self) -> str:
        """The id of the grand strategy in effect."""
        return STRATEGIES[self._game.state.strategy - 1]

    @property
    def ep(self) -> int:
        """The US's stock of EP."""
        return self._game.state.ep

    @property
    def dos(self) -> int:
        """The diplomatic operations that the US has left this turn."""
        return self._game.state.dos

    @property
    def street(self) -> int:
        """Where the Arab Street marker stands."""
        return self._game.state.street

    @property
    def al_qaeda_ep(self) -> int:
        """Al Qaeda's stock of EP."""
        return self._game.state.al_qaeda_ep

    @property
    def al_qaeda_units(self) -> int:
        """The number of al Qaeda units on the whole map, as recruits and losses tell."""
        return self._game.state.al_qaeda_units()

    @property
    def taliban_units(self) -> int:
        """The number of Taliban units on the whole map, as recruits and losses tell."""
        return count(self._game.state.local.in_play & self._game.rules.taliban)

    @property
    def conquests_owed(self) -> int:
        """How many more conquests the strategy demands."""
        return conquests_owed(self._game.state)

    @property
    def countries(self) -> Mapping[str, CountryView]:
        """Each country by its id, such as `iraq`."""
        return Lookup("country", COUNTRY_NUMBERS, self._country, source=(self, "countries"))

    @property
    def units(self) -> Mapping[str, UnitView]:
        """Every counter by its id, wherever it is, but of the insurgents only those face up."""
        western, local = self._game.rules.western, self._game.rules.local
        seen = local.all & ~local.insurgents | self._game.state.face_up
        numbers = {id_: q.WESTERN + unit for unit, id_ in enumerate(western.ids)}
        numbers |= {local.ids[unit]: q.LOCAL + unit for unit in each(seen)}
        return Lookup("or face-down unit", numbers, self._unit, source=(self, "units"))

    def units_at(self, place: str) -> tuple[UnitView, ...]:
        """List the counters in one place.

        Args:
            place: The place's id. A country's id stands for its open area.

        Returns:
            Those of `units` that are there, so no face-down insurgent.

        Example:
            >>> seen = []
            >>> class Curious(labsim.Random):
            ...     def start(self, view):
            ...         seen.extend(view.units_at("baghdad"))
            >>> _ = labsim.play("tw-historical", us=Curious())
            >>> {unit.nation for unit in seen}
            {'iraq'}
        """
        number = Lookup("place", {id_: i for i, id_ in enumerate(IDS)}, int)[place]
        state = self._game.state
        unseen = state.rules.local.insurgents & ~state.face_up
        return self._units(state.western.at(number), state.local.at(number) & ~unseen)

    @property
    def face_down(self) -> Mapping[str, int]:
        """The places with face-down insurgents, and how many each has."""
        local, hidden = self._game.state.local, self._game.state.face_down()
        places = each(local.places_of(hidden))
        return Frozen({IDS[place]: count(local.at(place) & hidden) for place in places})

    @property
    def battle(self) -> BattleView | None:
        """The battle that the decision at hand belongs to, or None."""
        battle = self._game.battle
        if not (self._game.options.size and self._relay.question in q.IN_BATTLE):
            return None
        friends, foes = (self._force(force) for force in (battle.friends, battle.foes))
        return BattleView(IDS[battle.place], battle.friends_attack, friends, foes)

    @cached_property
    def components(self) -> Mapping[str, Any]:
        """The tables, counters, options and rulings in force."""
        values: Mapping[str, Any] = frozen(self._game.rules.values)
        return values

    def to_dict(self) -> Scenario:
        """A copy of the position as the US knows it. As a scenario, it begins this step anew."""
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
