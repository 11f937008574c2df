"""Which of an experiment's matchups get a page. Most differ by one change, and get none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from labsim.analysis.experiment_result import Experiment, Row
from labsim.analysis.tournament import SETTING

MOST_PAGES = 12


def featured(experiment: Experiment, rates: list[Row], sides: Sequence[str]) -> dict[str, str]:
    """Matchups' ids, each with why it is chosen. `rates` are the rows of `win_rates`."""
    found: dict[str, str] = {}
    for matchup, why in _chosen(experiment, rates, sides):
        if len(found) < MOST_PAGES:
            found.setdefault(matchup, why)
    return found


def _chosen(
    experiment: Experiment, rates: list[Row], sides: Sequence[str]
) -> Iterator[tuple[str, str]]:
    rows = experiment.rows
    match experiment.kind:
        case "compare":
            for row in rows:
                yield from ((row["a"], "A"), (row["b"], "B"))
        case "sweep":
            yield min(rows, key=_rate)["matchup"], "The lowest rate"
            yield max(rows, key=_rate)["matchup"], "The highest rate"
            yield min(rows, key=lambda row: abs(_rate(row) - 0.5))["matchup"], "Nearest to even"
        case "cards":
            yield from ((row["matchup"], "With every event") for row in rows)
        case "rebalance":
            for base in dict.fromkeys(row["base"] for row in rows):
                yield base, "As it stands"
                yield next(row for row in rows if row["base"] == base)["matchup"], "Changed"
        case "sensitivity" | "reconstructions":
            yield from ((row["base"], "As it stands") for row in rows)
        case "tournament":
            yield from _finals(rows, rates, sides)


def _finals(
    ratings: list[Row], rates: list[Row], sides: Sequence[str]
) -> Iterator[tuple[str, str]]:
    def setting(row: Row) -> tuple[object, ...]:
        return tuple(row[key] for key in SETTING)

    shares = {(setting(row), row["side"], row["policy"]): row["share"] for row in ratings}
    groups: dict[object, list[Row]] = {}
    for row in rates:
        groups.setdefault((setting(row), row["difficulty"]), []).append(row)
    for rows in groups.values():
        if rows[0]["difficulty"]:
            yield max(rows, key=_rate)["matchup"], "Highest in solitaire"
        else:
            usual = max(rows, key=lambda r: sum(shares[setting(r), s, r[s]] for s in sides))
            yield usual["matchup"], "Each side's main policy"


def _rate(row: Row) -> float:
    return float(row["us_win_rate"])
