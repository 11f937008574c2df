"""The types of value that files and `--set` hold, read as people type them.

A field type reads a value into its standard spelling and describes that as JSON Schema. Tables
and lists read on past a mistake, so that one error can list them all.
"""

from __future__ import annotations

import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, Protocol

from labsim.errors import BadInput
from labsim.input.names import Names, nearest, sign_fault, slug
from labsim.input.problems import MOST_SHOWN, Problem, Problems, quoted, refuse
from labsim.input.spelling import check_signs, key_name, number_in, typed, word

DRAFT: Final = "http://json-schema.org/draft-07/schema#"
"""The version of JSON Schema that all editors read."""
THOUSANDS = re.compile(r"\s*[+-]?\d{1,3}([, _]\d{3}){1,9}\s*")


class FieldType(Protocol):
    def read(self, value: Any) -> Any:
        """The value in its standard spelling. Raises `BadInput`."""

    def schema(self) -> dict[str, Any]: ...


def read(kind: FieldType, value: Any, source: str) -> Any:
    """Read a value, naming `source` in every problem."""
    problems: list[Problem] = []
    result = attempt(kind, value, "", problems)
    refuse(problems, source, result)
    return result


def attempt(kind: FieldType, value: Any, key: str, problems: list[Problem]) -> Any:
    """Return what can be read of a value, and add its faults to `problems`, under `key`."""
    try:
        result = kind.read(value)
        if not isinstance(result, list | dict) and not sign_fault([str(result)]):
            check_signs([value])  # Free text keeps its minus, but a name has lost it.
        return result
    except Problems as error:
        problems += (p._replace(key=".".join(filter(None, (key, p.key)))) for p in error.problems)
        return error.readable
    except BadInput as error:
        problems.append(Problem(key, str(error)))
        return None


@dataclass(frozen=True)
class Integer:
    low: int
    high: int

    def read(self, value: Any) -> int:
        if isinstance(value, str) and THOUSANDS.fullmatch(value):
            value = int(re.sub(r"[,\s_]", "", value))
        number = number_in(value)
        if number is not None and number.is_integer():
            # A float would round a seed of more than 53 bits.
            exact = isinstance(value, numbers.Integral) or str(value).strip().isdecimal()
            whole = int(value) if exact and len(str(value)) < 100 else int(number)
            if self.low <= whole <= self.high:
                return whole
        raise BadInput(
            f"must be a whole number from {self.low} to {self.high:,}, not {quoted(value)}"
        )

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Share:
    """A proportion, as `0.05` or `"5%"`."""

    low: float
    high: float

    def read(self, value: Any) -> float:
        percent = isinstance(value, str) and value.strip().endswith("%")
        number = number_in(value.strip()[:-1] if percent else value)
        if number is not None:
            share = round(number / 100, 12) if percent else number
            if self.low <= share <= self.high:
                return share
        message = f"must be a number from {self.low:g} to {self.high:g}, not {quoted(value)}"
        if number and not percent and self.low <= number / 100 <= self.high:
            message += f"; did you mean {number / 100:g} or {number:g}%?"
        raise BadInput(message)

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Flag:
    def read(self, value: Any) -> bool:
        if isinstance(value, bool):
            return value
        spelt = word(value) or (slug(value) if getattr(value, "shape", None) == () else "")
        if spelt in ("true", "yes", "on") or number_in(value) == 1:
            return True
        if spelt in ("false", "no", "off") or number_in(value) == 0:
            return False
        raise BadInput(f"must be true or false, not {quoted(value)}")

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Text:
    longest: int = 200
    lines: bool = False

    def read(self, value: Any) -> str:
        if not isinstance(value, str) and number_in(value) is None:
            raise BadInput(f"must be text in quotes, not {quoted(value)}")
        text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", str(value))).strip()
        text = text if self.lines else " ".join(text.split())
        if len(text) > self.longest:
            raise BadInput(f"must be at most {self.longest} characters long, not {len(text)}")
        if odd := re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", text):
            raise BadInput(f"must be printable text, without {odd[0]!r}")
        return text

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


class Choice:
    """One of some ids or numbers. `what` is their name in messages."""

    def __init__(self, what: str, choices: Iterable[Any], aliases: Mapping[str, Any] | None = None):
        self.choices = list(choices)
        self.names = Names(what, {str(choice): choice for choice in self.choices}, aliases)

    def read(self, value: Any) -> Any:
        if type(value) is str and value in self.names.ids:
            return self.names.ids[value]
        number = number_in(value)
        if number is None:
            found = self.names.get(word(value))
        else:
            found = self.names.get(int(number)) if number.is_integer() and number >= 0 else None
        if found is None:
            hint = nearest(word(value), self.names.ids)
            raise BadInput(f"unknown {self.names.kind} {quoted(value)}; {hint}")
        return found

    def schema(self) -> dict[str, Any]:
        return {"enum": self.choices}


@dataclass(frozen=True)
class Either:
    """One of some words, or else a value of another kind."""

    kind: FieldType
    words: tuple[str, ...]

    def read(self, value: Any) -> Any:
        if word(value) in self.words:
            return word(value)
        try:
            return self.kind.read(value)
        except BadInput as error:
            raise BadInput(f"{error}; it also takes {', '.join(self.words)}") from None

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.kind.schema(), {"enum": list(self.words)}]}


@dataclass(frozen=True)
class Maybe:
    """A value or None, which TOML and the command line spell as one of `words`."""

    kind: FieldType
    words: tuple[str, ...] = ("none", "null")

    def read(self, value: Any) -> Any:
        return None if value is None or word(value) in self.words else self.kind.read(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.kind.schema(), {"enum": [None, *self.words]}]}


@dataclass(frozen=True)
class ListOf:
    """A list. One value alone will do, or text with commas."""

    item: FieldType
    longest: int = 250
    repeats: bool = True

    def read(self, value: Any) -> list[Any]:
        items = self._items(value)
        check_signs(items)
        if len(items) > self.longest:
            raise BadInput(f"may hold at most {self.longest} entries, not {len(items)}")
        problems: list[Problem] = []
        found = [attempt(self.item, item, "", problems) for item in items]
        found = [item for item in found if item is not None]
        found = found if self.repeats else list(dict.fromkeys(found))
        refuse(problems, readable=found)
        return found

    @staticmethod
    def _items(value: Any) -> Sequence[Any]:
        if isinstance(value, str):
            if isinstance(parsed := typed(value), list):
                return parsed
            parts = [part.strip().strip("\"'") for part in value.strip().strip("[]").split(",")]
            return [] if word(value) == "none" else [part for part in parts if part]
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, set | frozenset):
            return sorted(value, key=str)
        if value is None or isinstance(value, Mapping):
            raise BadInput(f"must be a list in square brackets, not {quoted(value)}")
        return value if isinstance(value, list | tuple | range) else [value]

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.item.schema(), "maxItems": self.longest}


@dataclass(frozen=True)
class Described:
    """A field type with a description for editors to show."""

    kind: FieldType
    meaning: str

    def read(self, value: Any) -> Any:
        return self.kind.read(value)

    def schema(self) -> dict[str, Any]:
        return {"description": self.meaning, **self.kind.schema()}


class Key(NamedTuple):
    """A key of a scenario file."""

    kind: FieldType
    default: Any
    meaning: str


def described(keys: Mapping[str, Key]) -> dict[str, FieldType]:
    return {name: Described(key.kind, key.meaning) for name, key in keys.items()}


@dataclass
class Table:
    """Known keys, each optional. `hints` say what to do about some keys that are not known."""

    kinds: Mapping[str, FieldType]
    what: str = "key"
    aliases: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._names = Names(self.what, {key: key for key in self.kinds}, self.aliases)

    def entry(self, key: Any) -> tuple[str, FieldType]:
        """The standard spelling of a key, and the kind of its value."""
        if name := (key if key in self.kinds else self._names.get(word(key))):
            return name, self.kinds[name]
        hint = self.hints.get(key_name(key)) or nearest(word(key), self.kinds)
        raise BadInput(f"unknown {self.what}; {hint}")

    def read(self, value: Any) -> dict[str, Any]:
        table = typed(value) if isinstance(value, str) else value
        if not isinstance(table, Mapping):
            raise BadInput(f"must be a table of keys and values, not {quoted(value)}")
        found: dict[str, Any] = {}
        problems: list[Problem] = []
        for key, item in table.items():
            if len(problems) >= MOST_SHOWN:
                break
            try:
                name, kind = self.entry(key)
            except BadInput as error:
                plain = isinstance(key, str) and key.isprintable() and 0 < len(key) < 60
                problems.append(Problem(key if plain else quoted(key), str(error)))
                continue
            before = len(problems)
            result = attempt(kind, item, name, problems)
            if result is not None or len(problems) == before:
                _put(found, name, result, name, problems)
        refuse(problems, readable=found)
        return found

    def schema(self) -> dict[str, Any]:
        properties = {key: kind.schema() for key, kind in self.kinds.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}


def _put(table: dict[str, Any], name: str, value: Any, key: str, problems: list[Problem]) -> None:
    """Store a value. Two spellings of one key may each give part of a table, but not disagree."""
    earlier = table.setdefault(name, value)
    if earlier is not value and isinstance(earlier, dict) and isinstance(value, dict):
        for inner, item in value.items():
            _put(earlier, inner, item, f"{key}.{inner}", problems)
    elif earlier != value:
        both = f"{quoted(earlier)} and {quoted(value)}"
        problems.append(Problem(key, f"is given twice, as {both}; keep one"))
