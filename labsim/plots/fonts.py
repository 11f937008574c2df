"""Installed fonts for the letters of a user's text that the charts' own font lacks."""

from __future__ import annotations

import functools
from contextlib import suppress
from typing import NamedTuple

from matplotlib.font_manager import (
    FontEntry,
    FontProperties,
    findSystemFonts,
    fontManager,
    get_font,
)

FONT = "DejaVu Sans"
PLACEHOLDERS = ("last resort", "lastresort")
"""Fonts that have a box for every letter."""


class Fonts(NamedTuple):
    families: list[str]
    missing: str
    """The letters that no font has."""


def fonts_for(text: str) -> Fonts:
    found = {letter: _family_with(letter) for letter in text if letter > "~"}
    families = dict.fromkeys([FONT, *filter(None, found.values())])
    return Fonts(list(families), "".join(letter for letter in found if not found[letter]))


@functools.cache
def _family_with(letter: str) -> str | None:
    if _has(fontManager.findfont(FontProperties(family=[FONT], weight="normal")), letter):
        return FONT
    return next((font.name for font in _installed() if _has(font.fname, letter)), None)


def _has(path: str, letter: str) -> bool:
    with suppress(OSError, RuntimeError):
        return bool(get_font(path).get_char_index(ord(letter)))
    return False


@functools.cache
def _installed() -> list[FontEntry]:
    """The plainest first. matplotlib's own list lacks fonts installed since it was made."""
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)
    upright = [
        font
        for font in fontManager.ttflist
        if (font.style, font.weight) in (("normal", 400), ("normal", 500))
        and not font.name.lower().lstrip(".").startswith(PLACEHOLDERS)
    ]
    return sorted(upright, key=lambda f: (f.weight, "Sans" not in f.name, "Mono" in f.name, f.name))
