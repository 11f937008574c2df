"""The counters of the mix. There are two rosters, so that any set of either is one integer."""

from __future__ import annotations

from typing import Any, Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first
from labsim.games.terror_war.rules.board import US_BOX, objectives_of, place_named, places_named

Unit: TypeAlias = i64
Units: TypeAlias = i64

NOBODY: Final = -1
ANYWHERE: Final = -1
WESTERN_NATIONS: Final = (
    *("us", "allied", "uk", "canada", "australia", "afghan_allies", "turkey"),
    *("italy", "germany", "france", "spain", "japan", "nato"),
)
"""Those whose counters the US player moves. All others are local."""


def _range_of(values: dict[str, Any]) -> i64:
    if "only_in" not in values:
        return ANYWHERE
    places = places_named(values["only_in"])
    if "objectives" in values:
        return places | places_named(values["objectives"])
    for name in values["only_in"]:
        places |= objectives_of(place_named(name))
    return places


@final
class Roster:
    def __init__(self, units: dict[str, dict[str, Any]], western: bool) -> None:
        self.ids: list[str] = []
        """Such as `us-82nd`, or `us-regular-2` where there are several."""
        self.types: list[str] = []
        """Each counter's key in the components."""
        self.values: list[dict[str, Any]] = []
        for name, values in units.items():
            if (values["nation"] in WESTERN_NATIONS) == western and values["kind"] != "leader":
                for number in range(1, values["count"] + 1):
                    suffix = f"-{number}" if values["count"] > 1 else ""
                    self.ids.append(name.replace("_", "-") + suffix)
                    self.types.append(name)
                    self.values.append(values)
        self.size: i64 = len(self.ids)
        self.all: Units = bit(self.size) - 1

        self.cf = self._column("cf")
        self.upgraded_cf = self._column("upgraded_cf")
        self.drm = self._column("drm")
        self.ep = self._column("ep")
        self.replace_ep = vec[i64]([v.get("replace_ep", v.get("ep", 0)) for v in self.values])
        self.dip = self._column("dip")
        self.batch = self._column("batch")
        self.delay = self._column("delay")
        self.first_year = self._column("first_year")
        self.tour = self._column("tour_turns")
        self.air_capacity = self._column("air_capacity")
        self.range = vec[i64]([_range_of(values) for values in self.values])
        """The places where each may ever stand."""
        self.home = vec[i64](
            [place_named(v["arrives"]) if "arrives" in v else i64(US_BOX) for v in self.values]
        )

        self.ground = self.having("kind", "ground")
        self.sof = self.having("kind", "sof")
        self.air = self.having("kind", "air")
        self.uav = self.having("kind", "uav")
        self.fleets = self.having("kind", "fleet")
        self.markers = self.having("kind", "intel")
        self.missiles = self.having("kind", "missile")
        self.insurgents = self.having("kind", "insurgent")
        self.marines = self.having("marine", True)
        self.reserves = self.having("reserve", True)
        self.bombers = self.having("needs_base", False)
        self.returning = self.having("returns", True)
        self.long_range = self.having("range", "long")
        self.for_sale = self._with("ep")
        self.callable = self._with("dip")
        self.upgradable = self._with("upgraded_cf")
        self.touring = self._with("tour_turns")

    def having(self, key: str, value: object) -> Units:
        return sum([1 << i for i, values in enumerate(self.values) if values.get(key) == value])

    def of_nation(self, nation: str) -> Units:
        return self.having("nation", nation)

    def of_type(self, name: str) -> Units:
        return sum([1 << i for i, type_name in enumerate(self.types) if type_name == name])

    def total(self, column: vec[i64], units: Units) -> i64:
        total: i64 = 0
        while units:
            total += column[first(units)]
            units &= units - 1
        return total

    def _with(self, key: str) -> Units:
        return sum([1 << i for i, values in enumerate(self.values) if key in values])

    def _column(self, key: str) -> vec[i64]:
        return vec[i64]([values.get(key, 0) for values in self.values])
