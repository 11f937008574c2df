"""Where the counters of one roster are."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first
from labsim.core.fast.pile import overwrite, zeros
from labsim.games.terror_war.rules.board import PLACE_COUNT, POOL, Place, Places, region_of
from labsim.games.terror_war.rules.roster import Roster, Unit, Units


@final
class Forces:
    """The place of each counter of one roster. All start in the pool."""

    def __init__(self, roster: Roster) -> None:
        self.places = zeros(roster.size)
        self.by_place = zeros(PLACE_COUNT)
        self.by_region = zeros(PLACE_COUNT)
        self.in_play: Units = 0
        """Those on the map or in a box."""
        for unit in range(roster.size):
            self.places[unit] = POOL
        self.by_place[POOL] = roster.all
        self.by_region[POOL] = roster.all

    def copy_from(self, other: Forces) -> None:
        overwrite(self.places, other.places)
        overwrite(self.by_place, other.by_place)
        overwrite(self.by_region, other.by_region)
        self.in_play = other.in_play

    def place_of(self, unit: Unit) -> Place:
        return self.places[unit]

    def region_of(self, unit: Unit) -> Place:
        return region_of(self.places[unit])

    def at(self, place: Place) -> Units:
        return self.by_place[place]

    def within(self, region: Place) -> Units:
        """The counters in a country's open area or on its objectives."""
        return self.by_region[region]

    def within_any(self, regions: Places) -> Units:
        units: Units = 0
        while regions:
            units |= self.by_region[first(regions)]
            regions &= regions - 1
        return units

    def places_of(self, units: Units) -> Places:
        places: Places = 0
        while units:
            places |= bit(self.places[first(units)])
            units &= units - 1
        return places

    def move(self, unit: Unit, place: Place) -> None:
        counter: i64 = bit(unit)
        origin = self.places[unit]
        self.by_place[origin] &= ~counter
        self.by_region[region_of(origin)] &= ~counter
        self.places[unit] = place
        self.by_place[place] |= counter
        self.by_region[region_of(place)] |= counter
        self.in_play = self.in_play | counter if place < POOL else self.in_play & ~counter

    def move_all(self, units: Units, place: Place) -> None:
        while units:
            self.move(first(units), place)
            units &= units - 1
