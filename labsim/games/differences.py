"""What differs between two scenarios of a game, and which of those keys only work together."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from labsim.core.difficulties import REPLACED, as_designed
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


def differences(game: Game, old: Scenario, new: Scenario) -> list[Difference]:
    """The changed keys in groups, each of which makes a valid scenario of the old one by itself.

    The keys of one card, country or the like go together, and with any that they cannot do without.
    """
    changes = changed_keys(game, old, new)
    records: dict[str, list[str]] = {}
    for key in changes:
        records.setdefault(_record_of(key, old), []).append(key)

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
        names = [keys[0] if len(keys) == 1 else r for r, keys in records.items() if r in group]
        found.append(Difference(", ".join(names), keys_of(group), made(group) or new))
    return found


def _record_of(key: str, old: Scenario) -> str:
    """`cards.ID` for all of a card's keys; and all of a table, such as a bid, that was None."""
    parts = key.split(".")
    return (
        parts[0]
        if old.get(parts[0], {}) is None
        else ".".join(parts[: 2 + (parts[0] in FILE_KEYS)])
    )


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
