"""The public functions of `labsim.stats`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import polars as pl

from labsim.errors import BadInput
from labsim.stats.clusters import paired_interval
from labsim.stats.samples import GAME_ID, Sample, is_frame


def rate(
    data: Any, column: str | pl.Expr | None = None, *, by: Any = None, game_id: Any = GAME_ID
) -> pl.DataFrame:
    """Return the share of rows in which something is true, with its 95% interval.

    With one row for each game id the interval is Wilson's. With more, it allows for their shared
    luck as `Run.win_rates` does.

    Args:
        data: A Polars frame, lazy or not, or a pandas one. Or one column: a series, array or list.
        column: In a frame, the name of a column of booleans, or a Polars expression that gives one.
        by: The names of the columns to group by. Where `data` is a column, another such column.
        game_id: The name of the column whose equal values share their luck; None if no rows do.
            Where `data` is a column, a column of ids; without one, its rows count as independent.

    Returns:
        A row for each group, with its `rows`, `game_ids`, `rate`, `ci_low` and `ci_high`.

    Raises:
        BadInput: There are no rows, or a value is null or neither true nor false.

    Example:
        >>> labsim.stats.rate(run.games, "us_won")["rows"].item()
        200
        >>> found = labsim.stats.rate([True] * 81 + [False] * 19).row(0, named=True)
        >>> found["rate"], round(found["ci_low"], 3), round(found["ci_high"], 3)
        (0.81, 0.722, 0.875)
    """
    sample = Sample.of(data, column, by, game_id)
    if not sample.yes_or_no:
        raise BadInput(
            f"{sample.name} holds other values than true and false, or 0 and 1; "
            "for numbers there is labsim.stats.mean"
        )
    return _means(sample, "rate")


def mean(
    data: Any, column: str | pl.Expr | None = None, *, by: Any = None, game_id: Any = GAME_ID
) -> pl.DataFrame:
    """Return the mean of some rows, with a 95% interval that takes each game id as one sample.

    With as many rows for each id, it is Student's interval for the ids' own means. One id gives no
    interval. Values that are all 0 or 1 get that of `rate`.

    Args:
        data: A frame or a column, as for `rate`.
        column: In a frame, the name of a column of numbers, or a Polars expression that gives one.
        by: What to group by, as for `rate`.
        game_id: What tells the games apart, as for `rate`.

    Returns:
        A row for each group, with its `rows`, `game_ids`, `mean`, `ci_low` and `ci_high`.

    Raises:
        BadInput: There are no rows, or a value is null or no finite number.

    Example:
        >>> labsim.stats.mean(run.turns, "prestige", by="turn").row(0)
        (0, 200, 200, 7.0, 7.0, 7.0)
    """
    return _means(Sample.of(data, column, by, game_id), "mean")


def difference(
    a: Any, b: Any, column: str | pl.Expr | None = None, *, by: Any = None, game_id: Any = GAME_ID
) -> pl.DataFrame:
    """Return `b`'s rate or mean less `a`'s over the same game ids, with its paired 95% interval.

    For booleans with one row for each id, the interval is Tango's, as in `labsim.compare`.

    Args:
        a: A frame, as for `rate`; or a column.
        b: Another. Frames are paired by game id, in any order, and columns row by row.
        column: In both frames, the name of a column, or a Polars expression.
        by: What to group both by, as for `rate`.
        game_id: What tells the games apart, as for `rate`.

    Returns:
        A row for each group, with its `game_ids`, the means `a` and `b`, their `difference`,
        `ci_low` and `ci_high`.

    Raises:
        BadInput: As `mean` does, or a game id is in only one of the two.

    Example:
        >>> poorer = labsim.simulate("lets-roll", games=200, set={"prestige": 3})
        >>> labsim.stats.difference(run.games, poorer.games, "us_won").columns
        ['game_ids', 'a', 'b', 'difference', 'ci_low', 'ci_high']
    """
    if is_frame(a) != is_frame(b):
        raise BadInput("a and b must be two frames, or two columns")
    first, second = Sample.of(a, column, by, game_id, "a"), Sample.of(b, column, by, game_id, "b")
    first.check_paired_with(second)
    (keys, ones), (_, others) = first.split(), second.split()
    rows = [
        (len(one.sizes), one.mean, other.mean, other.mean - one.mean, *paired_interval(one, other))
        for one, other in zip(ones, others, strict=True)
    ]
    return _table(keys, rows, ["game_ids"], ["a", "b", "difference"])


def _means(sample: Sample, name: str) -> pl.DataFrame:
    keys, groups = sample.split()
    rows = [(each.rows, len(each.sizes), each.mean, *each.interval()) for each in groups]
    return _table(keys, rows, ["rows", "game_ids"], [name])


def _table(
    keys: pl.DataFrame, rows: Sequence[Any], counts: list[str], figures: list[str]
) -> pl.DataFrame:
    schema = {
        **dict.fromkeys(counts, pl.Int64),
        **dict.fromkeys([*figures, "ci_low", "ci_high"], pl.Float64),
    }
    if clashes := [name for name in keys.columns if name in schema]:
        raise BadInput(f"by: the result has a column {clashes[0]!r} of its own; rename yours")
    return pl.DataFrame([*keys, *pl.DataFrame(rows, schema, orient="row")])
