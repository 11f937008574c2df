"""Drawing a whole reconstruction: every assumed value at once, as doubts.toml says."""

from __future__ import annotations

import hashlib
import itertools
import math
import tomllib
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from statistics import NormalDist, fmean
from typing import Any, Final

from labsim.games.terror_war.data import ASSUMED, FILE, FOLDER, source_of
from labsim.input.dotted_keys import flatten, value_at

TOGETHER: Final = 0.5
CELLS: Final = 36
_OPTIONS: Final = ("values", "steps", "runs", "at_least", "at_most", "factors")
_NORMAL: Final = NormalDist()

Entry = Mapping[str, Any]


@dataclass(frozen=True)
class Drawn:
    """One doubt's part of a reconstruction."""

    values: dict[str, Any]
    """By dotted key."""
    measures: tuple[float, ...]
    """For each of the doubt's entries, the mean place of the options that it took."""


@cache
def doubts_file() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "doubts.toml").read_text("utf-8"))


def matching(patterns: Iterable[str], keys: Iterable[str]) -> list[str]:
    return [key for key in keys if any(fnmatchcase(key, pattern) for pattern in patterns)]


@cache
def _assumed() -> dict[str, Any]:
    """The shipped values that are assumed, but for the placements."""
    found = {}
    for path, value in flatten({k: FILE[k] for k in FILE if k not in ("ladder", "sensitivity")}):
        record, _, field = path.rpartition(".")
        if (
            field not in ("source", "note")
            and source_of(value_at(FILE, record) or {}, field) == ASSUMED
        ):
            found[path.removesuffix(".value")] = value
    return found


@cache
def _assumed_keys(patterns: tuple[str, ...]) -> list[str]:
    return matching(patterns, _assumed())


def open_keys(entry: Entry, given: Mapping[str, Any]) -> list[str]:
    """The keys that an entry draws in a scenario that gives these values."""
    if matching(entry.get("unless", ()), given):
        return []
    return [key for key in _assumed_keys(tuple(entry["keys"])) if key not in given]


def draw(number: int, given: Mapping[str, Any]) -> dict[str, Drawn]:
    """Reconstruction `number`, for each doubt that the `given` dotted keys leave open.

    Each value has luck of its own, so giving one does not change how the others fall.
    """
    found = {}
    for id_, doubt in doubts_file()["doubts"].items():
        entries = [(e, keys) for e in doubt["vary"] if (keys := open_keys(e, given))]
        luck = _Luck(f"{number} {id_}", doubt.get("together", TOGETHER))
        if entries and "factors" in entries[0][0]:
            found[id_] = _grids(doubt["vary"], entries[0][1], luck)
        elif entries:
            found[id_] = _values(entries, luck, given)
    return found


class _Luck:
    """Correlated random draws: a Gaussian copula over hashes, the same on every machine."""

    def __init__(self, seed: str, together: float) -> None:
        self.seed = seed
        self.shared = math.sqrt(together) * _NORMAL.inv_cdf(self.even(""))
        self.apart = math.sqrt(1 - together)

    def even(self, name: str) -> float:
        """A uniform draw between 0 and 1, independent of all others."""
        digest = hashlib.sha256(f"{self.seed} {name}".encode()).digest()
        return (int.from_bytes(digest[:6]) + 0.5) / 2**48

    def place(self, name: str, odds: list[int]) -> int:
        chance = _NORMAL.cdf(self.shared + self.apart * _NORMAL.inv_cdf(self.even(name)))
        return bisect(list(itertools.accumulate(odds[:-1])), chance * sum(odds))


def _values(entries: list[tuple[Entry, list[str]]], luck: _Luck, given: Mapping[str, Any]) -> Drawn:
    values, measures = {}, []
    for entry, keys in entries:
        kind = next(kind for kind in _OPTIONS if kind in entry)
        places = [luck.place(key, entry["odds"]) for key in keys]
        measures.append(fmean(places))
        for key, place in zip(keys, places, strict=True):
            values[key] = _value(key, kind, entry[kind][place], given)
    for key in values:
        if key.endswith(".upgraded_cf"):  # an upgrade adds at least 1 (7.3.2)
            plain = key.replace("upgraded_", "")
            values[key] = min(max(values[key], values.get(plain, given.get(plain, 1)) + 1), 9)
    return Drawn(values, tuple(measures))


def _value(key: str, kind: str, option: Any, given: Mapping[str, Any]) -> Any:
    shipped = _assumed()[key]
    if kind == "values":
        return option
    if kind == "steps":
        if isinstance(shipped, bool):
            return shipped + option > 0
        return max(shipped + option, 0) if key.startswith("units.") else shipped + option
    if kind == "runs":
        runs = zip(dict.fromkeys(shipped), option, strict=True)
        return [result for result, rolls in runs for _ in range(rolls)]
    columns = given.get("tables.combat.columns", FILE["tables"]["combat"]["columns"])
    sign = 1 if kind == "at_least" else -1
    return [
        [sum(sign * (roll + column - limit) >= 0 for limit in option) for column in columns]
        for roll in range(len(shipped))
    ]


def _grids(entries: list[Entry], keys: list[str], luck: _Luck) -> Drawn:
    """Deal out the cells of the event tables in proportion to the shipped ones, as reweighted.

    The rulebook describes every event, so each is sure of one cell in one of the three tables.
    """
    events = FILE["events"]
    groups = {
        "crises": [[id_ for id_ in events if events[id_]["crisis"]]],
        "terror_strikes": [["terror_strikes"]],
        "each": [[id_] for id_ in events],
    }
    weights = dict.fromkeys(events, 1.0)
    for entry in entries:
        for group in groups[entry["events"]]:
            factor = entry["factors"][luck.place(f"{entry['events']} {group[0]}", entry["odds"])]
            weights |= {id_: weights[id_] * factor for id_ in group}
    tables = [f"event_tables.{name}.grid" for name in FILE["event_tables"]]
    home = {id_: tables[int(len(tables) * luck.even(f"home {id_}"))] for id_ in events}
    grids, dealt = {}, Counter[str]()
    for key in keys:
        shipped = Counter(id_ for row in _assumed()[key] for id_ in row)
        scale = CELLS / sum(shipped[id_] * weights[id_] for id_ in events)
        order = sorted(events, key=lambda id_: luck.even(f"{key} {id_}"))
        cells = [id_ for id_ in order if home[id_] == key]
        due = (max(scale * shipped[id_] * weights[id_] - (id_ in cells), 0) for id_ in order)
        ends, left, start = list(itertools.accumulate(due)), CELLS - len(cells), luck.even(key)
        cells += [order[bisect(ends, (start + n) / left * ends[-1])] for n in range(left)]
        grids[key] = [cells[row : row + 6] for row in range(0, CELLS, 6)]
        dealt.update(cells)
    counted = (*groups["crises"], *groups["terror_strikes"])
    return Drawn(grids, tuple(sum(dealt[id_] for id_ in group) for group in counted))
