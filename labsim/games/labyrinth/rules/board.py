"""The map. A country is its index in data/map.toml, and a set of countries is a bit set."""

from typing import Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first
from labsim.games.labyrinth.data import COUNTRIES

Country: TypeAlias = i64
Countries: TypeAlias = i64

CANADA: Final = 0
UNITED_STATES: Final = 1
UNITED_KINGDOM: Final = 2
SERBIA: Final = 3
ISRAEL: Final = 4
INDIA: Final = 5
SCANDINAVIA: Final = 6
EASTERN_EUROPE: Final = 7
BENELUX: Final = 8
GERMANY: Final = 9
FRANCE: Final = 10
ITALY: Final = 11
SPAIN: Final = 12
RUSSIA: Final = 13
CAUCASUS: Final = 14
CHINA: Final = 15
KENYA_TANZANIA: Final = 16
THAILAND: Final = 17
PHILIPPINES: Final = 18
MOROCCO: Final = 19
ALGERIA_TUNISIA: Final = 20
LIBYA: Final = 21
EGYPT: Final = 22
SUDAN: Final = 23
SOMALIA: Final = 24
JORDAN: Final = 25
SYRIA: Final = 26
CENTRAL_ASIA: Final = 27
INDONESIA_MALAYSIA: Final = 28
TURKEY: Final = 29
LEBANON: Final = 30
YEMEN: Final = 31
IRAQ: Final = 32
SAUDI_ARABIA: Final = 33
GULF_STATES: Final = 34
PAKISTAN: Final = 35
AFGHANISTAN: Final = 36
IRAN: Final = 37

COUNTRY_COUNT: Final = 38
TRACK: Final = 38
"""The Troops track, where a question offers it beside countries."""
DONE: Final = 39
"""No more, where a question offers that beside countries."""
NOWHERE: Final = 40

IDS: Final = tuple(COUNTRIES)
NAMES: Final[tuple[str, ...]] = tuple([country["name"] for country in COUNTRIES.values()])


def named(ids: list[str]) -> Countries:
    countries: i64 = 0
    for country_id in ids:
        countries |= bit(IDS.index(country_id))
    return countries


def having(key: str, value: object) -> Countries:
    return named([name for name, country in COUNTRIES.items() if country.get(key) == value])


EVERYWHERE: Final[i64] = named(list(IDS))
SHIA_MIX: Final[i64] = having("kind", "shia-mix")
MUSLIM: Final[i64] = having("kind", "sunni") | SHIA_MIX
NON_MUSLIM: Final[i64] = having("kind", "non-muslim")
SCHENGEN: Final[i64] = having("schengen", True)
OIL_EXPORTERS: Final[i64] = having("oil", True)
ALWAYS_GOOD: Final[i64] = having("governance", "good")
ALWAYS_FAIR: Final[i64] = having("governance", "fair")
POSTURE_BOXES: Final[i64] = NON_MUSLIM & ~bit(UNITED_STATES) & ~bit(ISRAEL)
"""The countries whose posture War of Ideas and events can change."""

RESOURCES: Final = vec[i64]([country["resources"] for country in COUNTRIES.values()])
RECRUIT_NUMBERS: Final = vec[i64]([country.get("recruit", 0) for country in COUNTRIES.values()])
LINKS: Final = vec[i64]([named(country["adjacent"]) for country in COUNTRIES.values()])
ONE_RESOURCE: Final[i64] = having("resources", 1)
TWO_RESOURCES: Final[i64] = having("resources", 2)
THREE_RESOURCES: Final[i64] = having("resources", 3)


def printed_resources(countries: Countries) -> i64:
    """The countries' resources together, without Oil Price Spike."""
    return (
        count(countries & ONE_RESOURCE)
        + 2 * count(countries & TWO_RESOURCES)
        + 3 * count(countries & THREE_RESOURCES)
    )


def adjacent(country: Country, patriot_act: bool) -> Countries:
    if not patriot_act or country == CANADA:
        return LINKS[country]
    if country == UNITED_STATES:
        return bit(CANADA)
    return LINKS[country] & ~bit(UNITED_STATES)


def neighbours(countries: Countries, patriot_act: bool) -> Countries:
    """Every country that is adjacent to one of these."""
    found: i64 = 0
    while countries:
        found |= adjacent(first(countries), patriot_act)
        countries &= countries - 1
    return found


def closest(start: Country, candidates: Countries, patriot_act: bool) -> Countries:
    """The candidates that are the fewest links from `start` (9.5.1). There must be one."""
    reached = bit(start)
    edge = reached
    while not edge & candidates:
        edge = neighbours(edge, patriot_act) & ~reached
        reached |= edge
    return edge & candidates
