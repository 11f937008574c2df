"""Installed fonts for the letters of a user's text that the charts' own font lacks."""

from __future__ import annotations

import functools
from contextlib import suppress
from typing import NamedTuple

from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font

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
    if _has(FONT, letter):
        return FONT
    return next((family for family in _families() if _has(family, letter)), None)


def _has(family: str, letter: str) -> bool:
    with suppress(OSError, RuntimeError, ValueError):
        path = fontManager.findfont(FontProperties(family=[family]), fallback_to_default=False)
        return bool(get_font(path).get_char_index(ord(letter)))
    return False


@functools.cache
def _families() -> list[str]:
    """Those without serifs first. matplotlib's own list lacks fonts installed since it was made."""
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)
    names = {font.name for font in fontManager.ttflist if font.weight in (400, 500, "normal")}
    real = (name for name in names if not name.lower().lstrip(".").startswith(PLACEHOLDERS))
    return sorted(real, key=lambda name: ("Sans" not in name, "Mono" in name, name))
