"""Numbers and lists as a reader would say them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def percent(share: float, decimals: int = 0) -> str:
    """Format a share as a percentage, without rounding a rare thing to 0% or a common to 100%."""
    step = 10.0**-decimals
    if 0 < 100 * share <= step / 2:
        return f"<{step:.{decimals}f}%"
    if 0 < 100 * (1 - share) <= step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{100 * share:.{0 if share in (0, 1) else decimals}f}%"


def decimals_for(games: int) -> int:
    return 1 if games >= 1000 else 0


def interval(low: float, high: float, decimals: int = 1) -> str:
    return f"{100 * low:.{decimals}f}\N{EN DASH}{100 * high:.{decimals}f}%"


def points(difference: float, decimals: int | None = 1) -> str:
    """A difference of two rates in percentage points, with its sign."""
    text = format(100 * difference, "+.4g" if decimals is None else f"+.{decimals}f")
    return text[1:] if float(text) == 0 else text.replace("-", "\N{MINUS SIGN}")


def span(row: Mapping[str, Any]) -> str:
    """Format a row's `ci_low` and `ci_high` as an interval in percentage points."""
    return f"{points(row['ci_low'])} to {points(row['ci_high'])}"


def series(items: Iterable[str], most: int = 6) -> str:
    """Join items as "a, b and c", or as "a; b; and c" where they hold commas."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    if any(", " in word or " and " in word for word in words):
        return f"{'; '.join(words[:-1])}; and {words[-1]}"
    return f"{', '.join(words[:-1])} and {words[-1]}"


def plural(noun: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith("s") else "s")


def drawn(row: Mapping[str, Any], decimals: int = 0) -> str:
    """Such as "12% drawn", for a row of a win rate; empty in a game that has no draws."""
    return f"{percent(row['draw_rate'], decimals)} drawn" if "draw_rate" in row else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int) -> str:
    """Fit text into one printable line by cutting its middle: like names differ at their ends."""
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    half = (most - 1) // 2
    return line if len(line) <= most else f"{line[:half]}…{line[-half:]}"


def named(player: str) -> str:
    """A policy's name within a sentence."""
    return f"“{shortened(player, 60)}”"


def count(number: int, noun: str) -> str:
    """`1 game`, `2,000 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def bullets(items: list[str], most: int = 30) -> str:
    lines = ["  - " + item.replace("\n", "\n    ") for item in items[:most]]
    if len(items) > most:
        lines.append(f"  ... and {len(items) - most:,} more")
    return "\n".join(lines)


def games_each(rows: Sequence[Mapping[str, Any]]) -> str:
    """Such as "2,000 games", or "200 to 1,020 games"."""
    fewest, most = (pick(row["games"] for row in rows) for pick in (min, max))
    return count(most, "game") if fewest == most else f"{fewest:,} to {most:,} games"


def lead_over(row: Mapping[str, Any]) -> str:
    """How a row stands against the best, in points with the interval; empty for the best."""
    if row["behind"] is None:
        return ""
    gap, low, high = (points(-row[f"behind{end}"]) for end in ("", "_high", "_low"))
    return f"{gap} ({low} to {high})"
