"""Plain text for a position, and for what differs between two."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

WIDTH: Final = 100
ARROW: Final = "\u2192"


def position_text(scenario: Mapping[str, Any], game: str, *parts: Iterable[tuple[str, str]]) -> str:
    """A title, a line on the game, and paragraphs of labelled facts."""
    heading = [scenario["name"], *textwrap.wrap(scenario["description"], WIDTH), game]
    return "\n\n".join("\n".join(lines) for lines in (heading, *map(_columns, parts)) if lines)


def _columns(rows: Iterable[tuple[str, str]]) -> list[str]:
    """Labels and their text side by side. A row without text is dropped."""
    filled = [(label, text) for label, text in rows if text]
    width = max((len(label) for label, _ in filled), default=0) + 2
    wrapper = textwrap.TextWrapper(WIDTH, subsequent_indent=" " * width, break_on_hyphens=False)
    return [line for label, text in filled for line in wrapper.wrap(label.ljust(width) + text)]


def came_and_went(
    old: Iterable[str], new: Iterable[str], came: str = "placed", went: str = "removed"
) -> Iterator[str]:
    before, after = Counter(old), Counter(new)
    for things, verb in ((before - after, went), (after - before, came)):
        for thing, times in things.items():
            yield f"{thing} {verb}" + (f" ({times} times)" if times > 1 else "")
