"""Reading a TOML file, however an editor saved it."""

from __future__ import annotations

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from labsim.engine.errors import BadInput

MOST_BYTES = 1_000_000


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The keys of a TOML file. Raises `BadInput`, naming the file."""
    text = re.sub(r"\r\n?", "\n", _decode(Path(path).read_bytes()))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: {error}") from None


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
