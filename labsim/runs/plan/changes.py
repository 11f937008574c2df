"""Changes to a scenario, as `--set` and variants give them, and their names."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from labsim.errors import BadInput
from labsim.games.scenarios import parse_setting
from labsim.input.dotted_keys import flatten
from labsim.input.names import slug
from labsim.input.spelling import typed
from labsim.runs.limits import listed, some

BASE_VARIANT = "base"
NO_CHANGE = ("name", "description", "players", "difficulty", "decks")
"""Scenario keys that leave it the same scenario: they are labels, or have a column of their own."""

FILE_PATH = re.compile(
    r"(?:^|(?<==))(?P<folder>[^=]*?[/\\])(?=[^/\\=]+\.(?:toml|npz|py)(?:$|[:,/]))", re.IGNORECASE
)
"""The folder of a file that is a whole text, or the value of a `KEY=VALUE` in it."""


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
    for key, value in (parse_setting(str(text)) for text in some("set", listed(changes) or None)):
        if settings.setdefault(key, value) != value:
            raise BadInput(f"{key} is set twice; to try several values, use variants or a sweep")
    return settings


def setting_words(changes: Mapping[str, Any]) -> list[str]:
    """The `--set` options that read back as just these changes.

    Raises `TypeError` for a value that cannot be typed.
    """
    return [word for key, value in flatten(changes) for word in ("--set", f"{key}={_exact(value)}")]


def _exact(value: object) -> str:
    """The short form where it reads back the same, and else JSON."""
    plain = json.loads(json.dumps(value, default=_as_data))
    for text in (as_typed(plain), json.dumps(plain, ensure_ascii=False)):
        if text.isprintable() and repr(typed(text)) == repr(plain):
            return text
    return json.dumps(plain)


def _as_data(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)


def as_typed(value: object) -> str:
    """A value in short, for names and labels. Commands need `setting_words`."""
    if isinstance(value, Mapping):
        return f"{{{','.join(f'{key}={_in_toml(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_in_toml, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _in_toml(value: object) -> str:
    return json.dumps(value) if isinstance(value, str) else as_typed(value)


def settings_text(changes: Mapping[str, Any]) -> str:
    """Keys and values as they are typed, for a label."""
    return ", ".join(f"{key}={without_folders(as_typed(value))}" for key, value in changes.items())


def without_folders(text: str) -> str:
    """For a label, which has little room and may be shown to others."""
    return FILE_PATH.sub("", text)
