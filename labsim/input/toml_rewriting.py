"""Writing keys into a TOML file that someone may have commented or laid out."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError

from labsim.input.toml_reading import mended, read_text, read_toml


def open_document(path: Path) -> tomlkit.TOMLDocument:
    """A file's keys with its comments and layout. Raises `BadInput`, naming it."""
    read_toml(path)  # For its errors, which say more than tomlkit's.
    text = read_text(path)
    try:
        return tomlkit.parse(text)
    except ParseError:
        return tomlkit.parse(mended(text))


def set_keys(table: MutableMapping[str, Any], keys: Mapping[str, Any]) -> None:
    """Give a document's table just these keys. What stays keeps its comment and its place."""
    for key in table.keys() - keys.keys():
        del table[key]
    for key, value in keys.items():
        if isinstance(value, Mapping) and isinstance(table.get(key), MutableMapping):
            set_keys(table[key], value)
        elif table.get(key) != value:
            table[key] = value


def replace_text(path: Path, text: str) -> None:
    """Write a file in UTF-8, whole or not at all. Its links, permissions and line ends stay."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".labsim-{os.getpid()}")
    windows = path.is_file() and b"\r" in path.read_bytes()
    draft.write_text(text, encoding="utf-8", newline="\r\n" if windows else "\n")
    if path.is_file():
        shutil.copymode(path, draft)
    draft.replace(path)
