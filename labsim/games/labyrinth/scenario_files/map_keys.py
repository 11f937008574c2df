"""How a scenario file names countries, and what it may say of the map."""

from __future__ import annotations

from typing import Any, Final

from labsim.errors import BadInput
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import MOST_NEW, MOST_RESOURCES, MUSLIM_KINDS
from labsim.input.field_types import (
    Choice,
    Described,
    FieldType,
    Flag,
    Integer,
    ListOf,
    Table,
    Text,
)
from labsim.input.names import Names
from labsim.input.problems import quoted
from labsim.input.spelling import word

LONGEST_NAME: Final = 40
SCHENGEN: Final = "schengen"
"""In a list of links, all seven."""
SHORT_NAMES: Final = {
    **dict.fromkeys(("us", "usa", "u.s."), "united-states"),
    **dict.fromkeys(("uk", "u.k."), "united-kingdom"),
    **{part: id_ for id_, country in COUNTRIES.items() for part in country["name"].split("/")},
}
PRINTED: Final = Names("country", {id_: id_ for id_ in COUNTRIES}, SHORT_NAMES)


class CountryName:
    """A printed country's id, or a word. What is new is known only once all layers are merged."""

    def read(self, value: Any) -> str:
        spelling = word(value) if isinstance(value, str) else ""
        if not 0 < len(spelling) <= LONGEST_NAME:
            raise BadInput(
                f"a country is given by an id of 1 to {LONGEST_NAME} letters, not {quoted(value)}"
            )
        return PRINTED.get(spelling) or spelling

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"enum": list(COUNTRIES)}, {"type": "string", "maxLength": LONGEST_NAME}]}


class ByCountry(Table):
    """A table whose keys are printed countries or new ones."""

    def __init__(self, kind: FieldType) -> None:
        super().__init__(dict.fromkeys(COUNTRIES, kind), "country")
        self.kind = kind

    def entry(self, key: Any) -> tuple[str, FieldType]:
        return CountryName().read(key), self.kind


COUNTRY_LIST: Final = ListOf(CountryName(), len(COUNTRIES) + MOST_NEW + 1, repeats=False)
MAP_KEYS: Final[dict[str, FieldType]] = {
    "name": Described(Text(LONGEST_NAME), "Of a new country. Left out, it is made from the id."),
    "kind": Described(
        Choice("kind", (*MUSLIM_KINDS, "non-muslim"), {"shia": "shia-mix"}), "Of a new country."
    ),
    "governance": Described(
        Choice("fixed governance", ("good", "fair")), "Of a new non-Muslim country. Left out, fair."
    ),
    "resources": Described(Integer(0, MOST_RESOURCES), "Of a Muslim country. A new one has 1."),
    "oil": Described(Flag(), "A Muslim country that Oil Price Spike gives a resource."),
    "recruit": Described(Integer(1, 6), "The highest roll that recruits, whatever the governance."),
    "adjacent": Described(COUNTRY_LIST, "All of its links. `schengen` stands for all seven."),
    "adjacent_add": Described(COUNTRY_LIST, "Links to add. A link runs both ways."),
    "adjacent_remove": Described(COUNTRY_LIST, "Links to remove."),
}
