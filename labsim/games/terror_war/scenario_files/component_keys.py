"""The components as keys of a scenario: what each value may be changed to, and what it means."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Final

from labsim.errors import BadInput
from labsim.games.terror_war.data import ASSUMED, FILE, FOLDER, STRATEGIES, source_of
from labsim.games.terror_war.data.components import ANNOTATIONS, SHIPPED, plain
from labsim.games.terror_war.data.names import regions
from labsim.games.terror_war.data.provenance import PLACEMENTS
from labsim.games.terror_war.scenario_files.event_names import EventName
from labsim.input.field_types import Choice, FieldType, Flag, Integer, ListOf, Share, Table
from labsim.input.problems import Problem, Problems, quoted, refuse
from labsim.input.spelling import key_name, typed, word

Path = tuple[str, ...]

_ID_SETS: Final = {
    "regions": tuple(SHIPPED["regions"]),
    "countries": regions("country"),
    "boxes": regions("box"),
}
_RECORDS: Final = {
    "regions": "region",
    "objectives": "objective",
    "sites": "site",
    "airbases": "airbase",
    "units": "unit",
    "strategies": "strategy",
    "rolls": "roll",
    "picks": "pick",
    "tables": "table",
    "events": "event",
    "event_tables": "event table",
}
_PROSE: Final = ("name", "effect", "requires")


@cache
def _ranges() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "ranges.toml").read_text("utf-8"))


def entry_of(path: Path) -> dict[str, Any]:
    """What ranges.toml says of a value; nothing if it has no entry."""
    found: dict[str, Any] = {}
    for table in _entries(path[:-1]):
        found |= table.get(path[-1], {})
    return found


def _entries(record: Path) -> list[dict[str, Any]]:
    section = _ranges().get(record[0], {})
    return [section.get("*", {}), section.get(record[1], {})] if record[1:] else [section]


@dataclass(frozen=True)
class _Row:
    """A list with a certain number of entries."""

    item: FieldType
    fewest: int
    most: int

    def read(self, value: Any) -> list[Any]:
        row = ListOf(self.item).read(value)
        if not self.fewest <= len(row) <= self.most:
            wanted = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
            raise BadInput(f"must have {wanted} entries, not {len(row)}: {quoted(row)}")
        return row

    def schema(self) -> dict[str, Any]:
        return {**ListOf(self.item, self.most).schema(), "minItems": self.fewest}


@dataclass(frozen=True)
class _Fixed:
    """Part of the file that may be repeated but not changed."""

    shipped: Any
    why: str

    def read(self, value: Any) -> Any:
        if _spelling(plain(value)) != _spelling(self.shipped):
            raise BadInput(f"cannot be changed: {self.why}")
        return plain(self.shipped)

    def schema(self) -> dict[str, Any]:
        return {"const": self.shipped}


def _spelling(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {word(key): _spelling(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_spelling(item) for item in value]
    return word(value) if isinstance(value, str) else value


class _Placements:
    """The whole set-up. A printed one keeps its marks on the shipped values still assumed."""

    def __init__(self, printed: bool) -> None:
        self.printed = printed
        places = (*SHIPPED["regions"], *SHIPPED["objectives"], *SHIPPED["sites"])
        self.fields = Table(
            {
                "unit": Choice("unit", SHIPPED["units"]),
                "draw": Choice("insurgents", ("al_qaeda", "taliban")),
                "count": Integer(0, 30),
                "at": Choice("place", places),
                "face": Choice("face", ("up", "down")),
            }
        )

    def read(self, value: Any) -> list[dict[str, Any]]:
        written = typed(value) if isinstance(value, str) else value
        if not isinstance(written, list | tuple) or len(written) > 200:
            example = '[{unit = "us_air", count = 2, at = "us_box"}]'
            raise BadInput(f"must be the whole list of up to 200 placements, such as {example}")
        placements, problems = [], list[Problem]()
        for number, record in enumerate(written, 1):
            try:
                placements.append(self._placement(record))
            except Problems as error:
                keys = [f"{number}.{problem.key}" for problem in error.problems]
                problems += (p._replace(key=k) for p, k in zip(error.problems, keys, strict=True))
            except BadInput as error:
                problems.append(Problem(str(number), str(error)))
        refuse(problems)
        return placements

    def _placement(self, record: Any) -> dict[str, Any]:
        fields, marks = _split(record)
        found = self.fields.read(fields)
        if ("unit" in found) == ("draw" in found) or "at" not in found:
            raise BadInput("needs `at`, and either `unit` or `draw`")
        placement = {
            key: found.get(key, 1) for key in self.fields.kinds if key in {*found, "count"}
        }
        assumed = {
            field: ASSUMED
            for shipped in FILE["setup"]["placements"]
            for field in placement
            if self.printed
            and plain(shipped) == placement
            and source_of(marks, field) == ASSUMED == source_of(shipped, field)
        }
        return {**placement, "source_of": assumed} if assumed else placement

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": _annotated(self.fields.schema())}


def _split(value: Any) -> tuple[Any, dict[str, Any]]:
    """A record's fields, and its `source` and `source_of` in their standard spelling."""
    table = typed(value) if isinstance(value, str) else value
    if not isinstance(table, Mapping):
        return value, {}
    notes = {key_name(key): item for key, item in table.items() if key_name(key) in ANNOTATIONS}
    each = notes.get("source_of", {})
    if not isinstance(each, Mapping):
        raise BadInput(f'source_of must be a table such as {{cf = "assumed"}}, not {quoted(each)}')
    marks: dict[str, Any] = {"source_of": {key_name(k): _mark(v) for k, v in each.items()}}
    marks["source"] = _mark(notes.get("source", ""))
    return {key: item for key, item in table.items() if key_name(key) not in ANNOTATIONS}, marks


def _mark(source: Any) -> str:
    return " ".join(str(source).lower().split())


def _annotated(schema: dict[str, Any]) -> dict[str, Any]:
    return {**schema, "patternProperties": {f"^({'|'.join(ANNOTATIONS)})$": {}}}


class Value:
    """One value of the components, written plainly or as `{value = x}`."""

    def __init__(self, path: Path, shipped: Any, printed: bool = False) -> None:
        self.path, self.shipped, self.printed = path, shipped, printed
        self.entry = entry_of(path)
        self.meaning: str = self.entry.get("meaning", "")

    @cached_property
    def kind(self) -> FieldType:
        if ".".join(self.path) == PLACEMENTS:
            return _Placements(self.printed)
        if self.entry.get("fixed"):
            return _Fixed(self.shipped, "it would make no difference to play")
        if isinstance(self.shipped, bool):
            return Flag()
        if "range" in self.entry:
            item: FieldType = (Share if isinstance(self.shipped, float) else Integer)(
                *self.entry["range"]
            )
        elif self.entry.get("choices") == "events":
            item = EventName()
        elif "choices" in self.entry:
            choices = self.entry["choices"]
            item = Choice("choice", _ID_SETS[choices] if isinstance(choices, str) else choices)
        elif self.path[-1] in _PROSE:
            return _Fixed(self.shipped, "it is only a description; write your own as a `note`")
        else:
            return _Fixed(self.shipped, "the rules are built on it as it is")
        if "length" in self.entry:
            is_grid = bool(self.shipped) and isinstance(self.shipped[0], list)
            return _Row(ListOf(item, 41) if is_grid else item, *self.entry["length"])
        return _shaped_like(self.shipped, item)

    @property
    def allowed(self) -> str:
        """The values allowed, as `labsim list rules` shows them."""
        if isinstance(self.kind, Flag):
            return "true,false"
        if isinstance(self.kind, _Fixed):
            return "fixed"
        if "range" in self.entry:
            return "..".join(map(str, self.entry["range"]))
        choices = self.entry["choices"]
        return choices if isinstance(choices, str) else ",".join(choices)

    def read(self, value: Any) -> Any:
        fields, _ = _split(value)
        if isinstance(fields, Mapping) and [key_name(key) for key in fields] == ["value"]:
            (value,) = fields.values()
        try:
            return self.kind.read(value)
        except Problems as error:
            # Half a list would be a second mistake.
            raise Problems(error.problems) from None

    def schema(self) -> dict[str, Any]:
        schema = self.kind.schema()
        if len(self.path) == 2 and ".".join(self.path) != PLACEMENTS:
            wrapped = _annotated(Table({"value": self.kind}).schema())
            schema = {"anyOf": [schema, wrapped]}
        return {"description": self.meaning, **schema} if self.meaning else schema


def _shaped_like(shipped: Any, item: FieldType) -> FieldType:
    if not isinstance(shipped, list):
        return item
    return _Row(_shaped_like(shipped[0], item), len(shipped), len(shipped))


class Record:
    """A section of the components, or a record in one, of which any part may be given.

    A `printed` one leaves out a value that still has both its shipped value and its shipped
    source, so that a copy of the file gives only what its owner has edited.
    """

    def __init__(self, path: Path, printed: bool = False) -> None:
        self.path, self.printed = path, printed
        self.written: Any = FILE
        for part in path:
            self.written = self.written[part]

    def _kinds(self) -> Iterator[tuple[str, FieldType]]:
        shipped = plain(self.written)
        for key, value in shipped.items():
            if isinstance(value, dict):
                yield key, Record((*self.path, key), self.printed)
            else:
                yield key, Value((*self.path, key), value, self.printed)
        for key in (key for table in _entries(self.path) for key in table if key not in shipped):
            entry = entry_of((*self.path, key))
            if _is_open_to(entry.get("optional"), shipped):
                yield key, Value((*self.path, key), entry.get("default"))

    @cached_property
    def kinds(self) -> dict[str, FieldType]:
        return dict(self._kinds())

    @cached_property
    def table(self) -> Table:
        what = _RECORDS.get(self.path[0], "key") if len(self.path) == 1 else "key"
        numbers = {id_: str(number) for number, id_ in enumerate(STRATEGIES, 1)}
        return Table(self.kinds, what, numbers if self.path == ("strategies",) else {})

    def read(self, value: Any) -> dict[str, Any]:
        fields, marks = _split(value)
        found = self.table.read(fields)
        if self.printed:
            written = typed(fields) if isinstance(fields, str) else fields
            for key, item in written.items():
                name = self.table.entry(key)[0]
                if self._is_as_shipped(name, found.get(name), item, marks):
                    found.pop(name, None)
        return {key: item for key, item in found.items() if item != {}}

    def _is_as_shipped(self, key: str, value: Any, item: Any, marks: dict[str, Any]) -> bool:
        if key not in self.written or plain(value) != plain(self.written[key]):
            return False
        if ".".join((*self.path, key)) == PLACEMENTS and isinstance(item, list):
            return all(
                source_of(_split(record)[1], field) in (ASSUMED, source_of(shipped, field))
                for record, shipped in zip(item, self.written[key], strict=True)
                for field in plain(shipped)
            )
        mark = source_of(_split(item)[1], "value") or source_of(marks, key)
        return key in _PROSE or mark in (ASSUMED, source_of(self.written, key))

    def schema(self) -> dict[str, Any]:
        return _annotated(self.table.schema())


def _is_open_to(optional: bool | dict[str, Any] | None, record: dict[str, Any]) -> bool:
    """`optional` is true for every record, or gives the fields of those that it is true for."""
    if isinstance(optional, dict):
        return optional.items() <= record.items()
    return bool(optional)


def unplayed(section: str) -> FieldType:
    """A part of the file that is no component, and that a full copy of it repeats."""
    why = {
        "schema": "it is the version of the file's format",
        "ladder": "give `difficulty`, or change [options]",
        "sensitivity": "give a scenario's `sensitivity`, or change the values themselves",
        "scenarios": "give a scenario's `strategy`",
    }
    return _Fixed(plain(FILE[section]), why[section])
