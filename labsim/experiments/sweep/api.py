"""`labsim.sweep`."""

from __future__ import annotations

from typing import Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.experiments.common.value_lists import Values
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options


@takes_options
def sweep(
    scenario: Scenarios = None,
    *,
    vary: Values = None,
    chart: PathLike | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Measure the win rate at each value of a setting, or over a grid of several.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        vary: Keys with their values, or texts such as `"funding=5..9"`.
        chart: A .png, .svg or .pdf file for the curve or heat map.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 2,000 `games` for each point by default.

    Returns:
        A row for each point, with the varied keys, the win rate and its 95% interval.

    Example:
        >>> labsim.sweep("lets-roll", vary={"funding": [5, 9]}, games=20)["funding"].to_list()
        [5, 9]
    """
    return experiment_table("sweep", scenario, out, options, vary=vary, chart=chart)
