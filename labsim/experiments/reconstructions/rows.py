"""What playing many whole reconstructions found, and that in words and tables."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labsim.wording import count

QUANTILES = (0.05, 0.5, 0.95)
MOST_DOUBTS, MOST_KEYS = 3, 3
ROUGH = 0.08
"""A range with a wider margin is called rough."""


@dataclass(frozen=True)
class Share:
    """The part of a win rate's variance that one doubt explains alone, with its 95% interval."""

    doubt: str
    name: str
    share: float
    low: float
    high: float
    keys: list[str]
    why: str


@dataclass(frozen=True)
class Range:
    """One matchup over the reconstructions. docs/reference/experiments.md describes the fields."""

    base: str
    reconstructions: int
    games: int
    low: float
    median: float
    high: float
    margin: float
    noise: float
    score: float
    contest: str
    rival: str
    best: float | None
    clearly_best: float | None
    maybe_best: float | None
    doubts: list[Share]
    numbers: list[int]
    win_rates: list[float]

    @property
    def span(self) -> str:
        return f"{self.low:.0%} to {self.high:.0%}"

    @property
    def clear_doubts(self) -> list[Share]:
        """Those that surely explain something, from the largest share."""
        return [each for each in self.doubts if each.low > 0]


def ranges_of(rows: Sequence[Mapping[str, Any]]) -> list[Range]:
    """From the experiment's rows."""
    names = [field.name for field in dataclasses.fields(Range) if field.name != "doubts"]
    return [
        Range(doubts=[Share(**each) for each in row["doubts"]], **{key: row[key] for key in names})
        for row in rows
    ]


def rankings(ranges: Sequence[Range]) -> dict[str, list[Range]]:
    """The contests of several rivals, each from the one that is most often the best."""
    found: dict[str, list[Range]] = {each.contest: [] for each in ranges if each.best is not None}
    for each in sorted(ranges, key=lambda each: (-(each.best or 0), -each.score)):
        found.get(each.contest, []).append(each)
    return found


def describe_range(own: Range, side: str) -> str:
    """Say what the range is, beginning in lower case."""
    rough = f" From so few games that may be {100 * own.margin:.0f} points out."
    return (
        f"the {side} wins {own.span} of its games in the middle 90% of "
        f"{count(own.reconstructions, 'plausible reconstruction')}, and {own.median:.0%} in the "
        f"median one.{rough if own.margin > ROUGH else ''}"
    )


def describe_doubts(own: Range) -> str:
    if not (doubts := own.clear_doubts[:MOST_DOUBTS]):
        return "these games do not show which assumptions matter most."
    parts = "; ".join(f"{each.name}, {each.share:.0%} ({describe_keys(each)})" for each in doubts)
    return f"look up these first, which explain the largest shares of the variance: {parts}."


def describe_keys(doubt: Share, form: str = "{}") -> str:
    more = len(doubt.keys) - MOST_KEYS
    named = ", ".join(map(form.format, doubt.keys[:MOST_KEYS]))
    return f"{named} and {more} more" if more > 0 else named


def describe_best(ranking: Sequence[Range]) -> str:
    first, *others = ranking
    rest = "".join(
        f", “{each.rival}” in {each.best:.0%}" for each in others if round(each.best or 0, 2)
    )
    return (
        f"“{first.rival}” scores best in {first.best:.0%} of "
        f"{count(first.reconstructions, 'reconstruction')}{rest}. Close calls turn on the dice: it "
        f"is clearly the best in {first.clearly_best:.0%}, and not clearly beaten in "
        f"{first.maybe_best:.0%}."
    )


def describe_method(ranges: Sequence[Range]) -> str:
    noise, margin = (100 * max(getattr(r, key) for r in ranges) for key in ("noise", "margin"))
    return (
        "Each reconstruction draws the assumed values together from model-written ranges, and "
        f"gets {count(ranges[0].games, 'game')}. The dice's noise, a standard deviation of up to "
        f"{noise:.1f} points, is taken out of the range, whose ends and median are known to about "
        f"{margin:.0f} points or better. The players were not trained for the drawn values, and "
        "the printed game may lie outside the range."
    )


def best_table(ranking: Sequence[Range]) -> list[dict[str, str]]:
    return [
        {
            "Rival": own.rival,
            "Best in": f"{own.best:.0%}",
            "Clearly best": f"{own.clearly_best:.0%}",
            "Not clearly beaten": f"{own.maybe_best:.0%}",
            "Mean score": f"{own.score:.1%}",
        }
        for own in ranking
    ]
