"""Blue for the first side and orange for the second, everywhere.

They differ in lightness as well as hue, so they stay apart in grey print and for every kind of
colour blindness. templates/style.css repeats them.
"""

from __future__ import annotations

from collections.abc import Iterable

FIRST, SECOND, NEITHER = "#1f5fa8", "#e8850c", "#8a8f98"
INK, FAINT_INK, RULE, WASH, PAPER = "#1c2128", "#59616c", "#dfe2e6", "#f3f4f6", "#ffffff"


def colour_of(winner: str, sides: Iterable[str]) -> str:
    return dict(zip(sides, (FIRST, SECOND), strict=True)).get(winner, NEITHER)


def mixed(start: str, end: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def leaning(lean: float) -> str:
    """From the first side's colour at 1, through a pale grey, to the second's at -1."""
    return mixed(WASH, FIRST if lean > 0 else SECOND, abs(lean))


def shades(colour: str, count: int) -> list[str]:
    """From dark to light, evenly."""
    steps = [-0.45 + 1.15 * step / (count - 1) for step in range(count)] if count > 1 else [0.0]
    return [mixed(colour, PAPER if step > 0 else "#000000", abs(step)) for step in steps]


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast: always 4.5 to 1 or more."""
    red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(colour[1:]))
    return PAPER if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179 else "#000000"
