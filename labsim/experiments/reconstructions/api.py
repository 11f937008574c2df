"""`labsim.reconstructions`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options


@takes_options
def reconstructions(
    scenario: Scenarios = None,
    *,
    count: int | None = None,
    rival: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Measure the range of the win rate when all of a game's assumed values are drawn together.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        count: How many reconstructions to draw; 300 by default.
        rival: Texts such as `"SCENARIO/POLICY"` to rank, or named lists of them.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 200 `games` for each reconstruction by default.

    Returns:
        A row for each matchup, with the `low`, `median` and `high` of the middle 90%, the `doubts`
        that explain the most, and among rivals the share in which it is `best`.

    Example:
        >>> labsim.reconstructions("tw-historical", count=10, games=2)["reconstructions"].item()
        10
    """
    return experiment_table("reconstructions", scenario, out, options, count=count, rival=rival)
