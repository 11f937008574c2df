"""The map. A country is its index in a scenario's `World`, and a set of countries is a bit set."""

from typing import Any, Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, prefer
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

PRINTED_COUNTRIES: Final = 38
MOST_COUNTRIES: Final = 46
TRACK: Final = 46
"""The Troops track, where a question offers it beside countries."""
DONE: Final = 47
"""No more, where a question offers that beside countries."""
NOWHERE: Final = 48

SCHENGEN: Final = (1 << (SPAIN + 1)) - (1 << SCANDINAVIA)


@final
class Board:
    """One scenario's map. It never changes."""

    def __init__(self, countries: dict[str, dict[str, Any]]) -> None:
        keys = list(countries.values())
        numbers = {name: number for number, name in enumerate(countries)}
        self.countries: Final = countries
        self.numbers: Final = numbers
        self.ids: Final[tuple[str, ...]] = tuple(countries)
        self.names: Final[tuple[str, ...]] = tuple([country["name"] for country in keys])
        self.size: Final[i64] = len(keys)

        self.everywhere: Final[i64] = bit(len(keys)) - 1
        self.shia_mix: Final = _having(keys, "kind", "shia-mix")
        self.muslim: Final = _having(keys, "kind", "sunni") | self.shia_mix
        self.non_muslim: Final = _having(keys, "kind", "non-muslim")
        self.oil_exporters: Final = _having(keys, "oil", True)
        self.always_good: Final = _having(keys, "governance", "good")
        self.always_fair: Final = _having(keys, "governance", "fair")
        self.posture_boxes: Final = self.non_muslim & ~bit(UNITED_STATES) & ~bit(ISRAEL)
        """The countries whose posture War of Ideas and events can change."""

        self.recruit_numbers: Final = vec[i64]([country.get("recruit", 0) for country in keys])
        self.links: Final = vec[i64]([_named(numbers, country["adjacent"]) for country in keys])
        self.resources: Final = vec[i64]([country["resources"] for country in keys])
        # The countries whose resources have each binary digit
        self.ones: Final = _with_digit(keys, 1)
        self.twos: Final = _with_digit(keys, 2)
        self.fours: Final = _with_digit(keys, 4)

    def named(self, ids: list[str]) -> Countries:
        return _named(self.numbers, ids)

    def printed_resources(self, countries: Countries) -> i64:
        """The countries' resources together, without Oil Price Spike."""
        total = count(countries & self.ones) + 2 * count(countries & self.twos)
        return total + 4 * count(countries & self.fours) if self.fours else total

    def richest(self, countries: Countries) -> Countries:
        """Those with the most resources, without Oil Price Spike."""
        return prefer(prefer(prefer(countries, self.fours), self.twos), self.ones)

    def adjacent(self, country: Country, patriot_act: bool) -> Countries:
        links = self.links[country]
        if not patriot_act or country == CANADA:
            return links
        return links & bit(CANADA) if country == UNITED_STATES else links & ~bit(UNITED_STATES)

    def neighbours(self, countries: Countries, patriot_act: bool) -> Countries:
        """Every country that is adjacent to one of these."""
        found: i64 = 0
        while countries:
            found |= self.adjacent(first(countries), patriot_act)
            countries &= countries - 1
        return found

    def within(self, start: Country, links: i64, patriot_act: bool) -> Countries:
        """The countries that are at most so many links from `start`, which is one of them."""
        reached = bit(start)
        for _i in range(links):
            reached |= self.neighbours(reached, patriot_act)
        return reached

    def closest(self, start: Country, candidates: Countries, patriot_act: bool) -> Countries:
        """The candidates that are the fewest links from `start` (9.5.1).

        Where the Patriot Act has cut every way to them, all are equally far (D3).
        """
        reached = bit(start)
        edge = reached
        while not edge & candidates:
            edge = self.neighbours(edge, patriot_act) & ~reached
            if not edge:
                return candidates
            reached |= edge
        return edge & candidates


def _named(numbers: dict[str, int], ids: list[str]) -> Countries:
    countries: i64 = 0
    for country_id in ids:
        countries |= bit(numbers[country_id])
    return countries


def _having(countries: list[dict[str, Any]], key: str, value: object) -> Countries:
    return sum([1 << i for i, country in enumerate(countries) if country.get(key) == value])


def _with_digit(countries: list[dict[str, Any]], digit: int) -> Countries:
    return sum([1 << i for i, country in enumerate(countries) if country["resources"] & digit])


PRINTED_BOARD: Final = Board(COUNTRIES)
