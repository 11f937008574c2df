"""What differs between two scenarios of a game, and which of those keys only work together."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from labsim.core.difficulties import OWN, REPLACED, as_designed
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games.scenarios import FILE_KEYS, load_scenario
from labsim.input.dotted_keys import differing, patched, value_at

LABELS: Final = ("name", "description", REPLACED)


@dataclass(frozen=True)
class Difference:
    """Keys that are changed together."""

    name: str
    """The dotted key, or the tables that hold the keys, such as `cards.drone-campaign`."""
    changes: dict[str, Any]
    scenario: Scenario
    """The old scenario with this difference alone."""


def changed_keys(game: Game, old: Scenario, new: Scenario) -> dict[str, Any]:
    """The dotted keys that make one loaded scenario of another, with None for one that goes.

    Titles are left out, and so is what follows from other keys, as a new country's blank markers.
    """
    changes = _unlike(game, old, new)
    for key in reversed(list(changes)):
        fewer = {other: value for other, value in changes.items() if other != key}
        if (made := _with(game, old, fewer)) and not _unlike(game, made, new):
            changes = fewer
    return changes


def old_value(game: Game, old: Scenario, key: str) -> Any:
    """What a changed key was, even where the scenario left it to the printed game."""
    designed = as_designed(old, game.difficulty_keys)
    value = value_at(designed, key)
    return game.setting(old, key) if value is None else value


def differences(
    game: Game, old: Scenario, new: Scenario, *, coarse: bool = False
) -> list[Difference]:
    """The changed keys in groups, each of which makes a valid scenario of the old one by itself.

    The keys of a new card, country or the like go together, and with `coarse` those of an old one.
    So do keys that cannot do without each other.
    """
    changes = changed_keys(game, old, new)
    records = _records(game, old, changes, coarse)

    def keys_of(group: Iterable[str]) -> dict[str, Any]:
        return {
            key: changes[key] for record in records if record in group for key in records[record]
        }

    @functools.cache
    def made(group: frozenset[str]) -> Scenario | None:
        return new if len(group) == len(records) else _with(game, old, keys_of(group))

    groups = [frozenset([record]) for record in records]
    while broken := [group for group in groups if not made(group)]:
        pairs = ((a, b) for a, b in itertools.product(broken, groups) if a != b and made(a | b))
        together = list(next(pairs, groups))
        # No two will do: from all of them, drop each that the first broken one can do without.
        while spare := [
            group
            for group in together
            if len(together) > 2
            and group != broken[0]
            and made(frozenset().union(*together) - group)
        ]:
            together.remove(spare[0])
        first = min(map(groups.index, together))
        groups = [group for group in groups if group not in together]
        groups.insert(first, frozenset().union(*together))

    found = []
    for group in groups:
        names = [record for record in records if record in group]
        found.append(Difference(", ".join(names), keys_of(group), made(group) or new))
    return found


def _records(game: Game, old: Scenario, keys: Iterable[str], coarse: bool) -> dict[str, list[str]]:
    """Each key by itself, but for those of a card, a country or the like that gains a key."""
    entries: dict[str, list[str]] = {}
    for key in keys:
        entries.setdefault(_entry_of(key, old), []).append(key)
    records: dict[str, list[str]] = {}
    for entry, own in entries.items():
        whole = coarse or any(old_value(game, old, key) is None for key in own)
        records |= {entry: own} if whole and len(own) > 1 else {key: [key] for key in own}
    return records


def _entry_of(key: str, old: Mapping[str, Any]) -> str:
    """`cards.ID` for a card's keys; and all of a table, such as a bid, that was None."""
    first, *rest = parts = key.split(".")
    if first == OWN and len(rest) > 1 and rest[0] in old.get(OWN, {}):
        return f"{OWN}.{rest[0]}.{_entry_of('.'.join(rest[1:]), old)}"
    return first if old.get(first, {}) is None else ".".join(parts[: 2 + (first in FILE_KEYS)])


def _unlike(game: Game, old: Scenario, new: Scenario) -> dict[str, Any]:
    before, after = (
        {k: v for k, v in as_designed(each, game.difficulty_keys).items() if k not in LABELS}
        for each in (old, new)
    )
    found: dict[str, Any] = {}
    for key, value in differing(before, after).items():
        was = value_at(before, key)
        # A table of tables that goes, such as all the changed cards, goes entry by entry.
        entries = isinstance(was, Mapping) and "." not in key and after.get(key, {}) is not None
        found |= {f"{key}.{entry}": None for entry in was} if entries else {key: value}
    return found


def _with(game: Game, scenario: Scenario, changes: Mapping[str, Any]) -> Scenario | None:
    try:
        return load_scenario(patched(as_designed(scenario, game.difficulty_keys), changes))[1]
    except BadInput:
        return None
