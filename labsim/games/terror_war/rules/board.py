"""Every place where a counter can be. A country's own number stands for its open area."""

from __future__ import annotations

from typing import Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

Place: TypeAlias = i64
Places: TypeAlias = i64
Country: TypeAlias = i64
Countries: TypeAlias = i64

NOWHERE: Final = -1

AFGHANISTAN: Final = 0
PAKISTAN: Final = 1
IRAN: Final = 2
IRAQ: Final = 3
SYRIA: Final = 4
LEBANON: Final = 5
ISRAEL: Final = 6
EGYPT: Final = 7
JORDAN: Final = 8
SAUDI_ARABIA: Final = 9
KUWAIT: Final = 10
GULF_STATES: Final = 11
TURKEY: Final = 12
STANS: Final = 13
COUNTRY_COUNT: Final = 14

INDIAN_OCEAN: Final = 14
MEDITERRANEAN: Final = 15
US_BOX: Final = 16
EUROPE_BOX: Final = 17
ASIA_BOX: Final = 18
REGION_COUNT: Final = 19

KABUL: Final = 19
KANDAHAR: Final = 20
TORA_BORA: Final = 21
BAGHDAD: Final = 22
BASRA: Final = 23
FALLUJAH: Final = 24
MOSUL: Final = 25
TEHRAN: Final = 26
ISFAHAN: Final = 27
KHORRAMSHAR: Final = 28
HORMUZ: Final = 29
KARACHI: Final = 30
ISLAMABAD: Final = 31
DAMASCUS: Final = 32
BEIRUT: Final = 33
CAIRO: Final = 34
RIYADH: Final = 35
TEL_AVIV: Final = 36

SAUDI_OIL: Final = 37
KUWAIT_OIL: Final = 38
IRAN_NUCLEAR: Final = 39

POOL: Final = 40
"""Not in play: unbought, unrecruited, or for bin Laden in hiding."""
TRANSIT: Final = 41
LOST: Final = 42
"""Destroyed, in an army that may replace it."""
FIRED: Final = 43
"""A missile that returns next turn."""
GONE: Final = 44
PLACE_COUNT: Final = 45

COUNTRIES: Final = (1 << COUNTRY_COUNT) - 1
SEAS: Final = 1 << INDIAN_OCEAN | 1 << MEDITERRANEAN
BOXES: Final = 1 << US_BOX | 1 << EUROPE_BOX | 1 << ASIA_BOX
OBJECTIVES: Final = (1 << SAUDI_OIL) - (1 << KABUL)
BASES: Final = 1 << TURKEY | 1 << GULF_STATES | 1 << STANS
ARAB_ALLIES: Final = 1 << EGYPT | 1 << SAUDI_ARABIA | 1 << GULF_STATES
"""Regular forces never enter these (10.11)."""
HIDEOUTS: Final = 1 << AFGHANISTAN | 1 << PAKISTAN | 1 << EUROPE_BOX
"""Where bin Laden can be found (8.2)."""
TALIBAN_LANDS: Final = 1 << AFGHANISTAN | 1 << PAKISTAN

_REGIONS: Final = (
    *("Afghanistan", "Pakistan", "Iran", "Iraq", "Syria", "Lebanon", "Israel", "Egypt", "Jordan"),
    *("Saudi Arabia", "Kuwait", "Gulf States", "Turkey", "Stans", "Indian Ocean", "Mediterranean"),
    *("US box", "Europe box", "Asia box"),
)
_WITHIN: Final = {
    "Kabul": AFGHANISTAN,
    "Kandahar": AFGHANISTAN,
    "Tora Bora": AFGHANISTAN,
    "Baghdad": IRAQ,
    "Basra": IRAQ,
    "Fallujah": IRAQ,
    "Mosul": IRAQ,
    "Tehran": IRAN,
    "Isfahan": IRAN,
    "Khorramshar": IRAN,
    "Hormuz": IRAN,
    "Karachi": PAKISTAN,
    "Islamabad": PAKISTAN,
    "Damascus": SYRIA,
    "Beirut": LEBANON,
    "Cairo": EGYPT,
    "Riyadh": SAUDI_ARABIA,
    "Tel Aviv": ISRAEL,
    "Saudi oil": SAUDI_ARABIA,
    "Kuwait oil": KUWAIT,
    "Iran nuclear": IRAN,
}
NAMES: Final = (*_REGIONS, *_WITHIN, "pool", "transit", "lost", "fired", "gone")
IDS: Final = tuple([name.lower().replace(" ", "-") for name in NAMES])

_REGION_OF: Final = vec[i64]([_WITHIN.get(name, place) for place, name in enumerate(NAMES)])
_OBJECTIVES_OF: Final = vec[i64](
    [
        sum([1 << place for place in range(KABUL, SAUDI_OIL) if _REGION_OF[place] == region])
        for region in range(REGION_COUNT)
    ]
)


def region_of(place: Place) -> Place:
    """The country of an objective or site. Any other place is its own region."""
    return _REGION_OF[place]


def objectives_of(country: Country) -> Places:
    return _OBJECTIVES_OF[country]


def place_named(name: str) -> Place:
    return IDS.index(name.replace("_", "-"))


def places_named(names: list[str]) -> Places:
    return sum([1 << int(place_named(name)) for name in set(names)])
