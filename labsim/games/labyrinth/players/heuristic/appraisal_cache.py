"""A cache of the appraisals of countries, since few change from one play to the next."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has
from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.rules.board import MOST_COUNTRIES, Countries, Country
from labsim.games.labyrinth.rules.state import State

SLOTS: Final = 63

# What is remembered of a country: the first slot of each kind of appraisal
AS_IT_IS: Final = 0
CELLS_LEAVING: Final = 1
CELLS_ARRIVING: Final = 13
TROOPS_MOVED: Final = 30
"""Its middle slot, since troops go both ways."""
SHIFTED: Final = 40
"""Its middle slot too."""
WAR_OF_IDEAS_ROLLED: Final = 42
INVADED: Final = 60
INVADED_IN_FORCE: Final = 61


@final
class AppraisalCache:
    def __init__(self) -> None:
        self.known = zeros(MOST_COUNTRIES)
        """For each country, a bit set of its slots that are filled."""
        self.appraised: i64 = 0
        self.values = vec[float]([0.0] * (MOST_COUNTRIES * SLOTS))
        self.force = zeros(MOST_COUNTRIES)
        """The troops that INVADED_IN_FORCE is for."""
        self.pieces = zeros(MOST_COUNTRIES)
        self.occupied: i64 = 0
        self.markers = zeros(9)

    def holds(self, country: Country, slot: i64) -> bool:
        return has(self.known[country], slot)

    def recall(self, country: Country, slot: i64) -> float:
        return self.values[country * SLOTS + slot]

    def keep(self, country: Country, slot: i64, value: float) -> float:
        self.known[country] |= bit(slot)
        self.appraised |= bit(country)
        self.values[country * SLOTS + slot] = value
        return value

    def forget(self, countries: Countries) -> None:
        countries &= self.appraised
        self.appraised &= ~countries
        while countries:
            self.known[first(countries)] = 0
            countries &= countries - 1

    def changed(self, state: State) -> Countries:
        """The countries that differ from the last call."""
        changed = self._moved(0, state.fair) | self._moved(1, state.poor)
        changed |= self._moved(2, state.ally) | self._moved(3, state.besieged)
        changed |= self._moved(4, state.regime_change) | self._moved(5, state.cadre)
        changed |= self._moved(6, state.nato) | self._moved(7, state.sadr)
        changed |= self._moved(8, state.hard | state.soft)
        occupied = state.with_cells | state.with_troops | state.with_aid
        countries = occupied | self.occupied
        self.occupied = occupied
        while countries:
            country = first(countries)
            countries &= countries - 1
            pieces = state.pieces[country]
            changed |= i64(pieces != self.pieces[country]) << country
            self.pieces[country] = pieces
        return changed

    def _moved(self, index: i64, countries: Countries) -> Countries:
        before = self.markers[index]
        self.markers[index] = countries
        return before ^ countries
