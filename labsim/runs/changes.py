"""Changes to a scenario, as `--set` and variants give them, and their names."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from labsim.engine.dotted import flatten
from labsim.engine.errors import BadInput
from labsim.engine.names import slug
from labsim.games.scenarios import parse_setting
from labsim.runs.inputs import listed

BASE_VARIANT = "base"
NO_CHANGE = ("name", "description", "players", "difficulty", "decks")
"""Scenario keys that leave it the same scenario: they are labels, or have a column of their own."""


def combined(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Sets of changes, dotted or nested, as one set of dotted keys. Later ones win."""
    changes: dict[tuple[str, ...], dict[str, Any]] = {}
    for layer in layers:
        spelled: dict[tuple[str, ...], dict[str, Any]] = {}
        for key, value in flatten(layer):
            spelled.setdefault(tuple(map(slug, key.split("."))), {})[key] = value
        changes |= spelled
    return {key: value for spellings in changes.values() for key, value in spellings.items()}


def variant_name(changes: Mapping[str, Any], longest: int = 60) -> str:
    """Results of a changed scenario must not pass for those of the printed one."""
    shown = [
        f"{key}={as_typed(value)}" for key, value in flatten(changes) if slug(key) not in NO_CHANGE
    ]
    name = ",".join(sorted(shown)) or BASE_VARIANT
    return name if len(name) <= longest else f"{len(shown)}-changes"


def changes_of(changes: Any) -> dict[str, Any]:
    """Scenario keys from a table, or from `KEY=VALUE` texts."""
    if isinstance(changes, Mapping):
        return dict(changes)
    settings: dict[str, Any] = {}
    for key, value in (parse_setting(str(text)) for text in listed(changes)):
        if settings.setdefault(key, value) != value:
            raise BadInput(f"{key} is set twice; to try several values, use variants or a sweep")
    return settings


def as_typed(value: object) -> str:
    """A value as it would follow `--set KEY=`."""
    if isinstance(value, Mapping):
        return f"{{{','.join(f'{key}={_in_toml(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_in_toml, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _in_toml(value: object) -> str:
    return json.dumps(value) if isinstance(value, str) else as_typed(value)
