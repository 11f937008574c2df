"""`labsim.rebalance`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.experiments.common.value_lists import Values
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options


@takes_options
def rebalance(
    scenario: Scenarios = None,
    *,
    target: float | Mapping[str, float] | None = None,
    lever: Values = None,
    tolerance: float | None = None,
    top: int | None = None,
    save: PathLike | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Find the smallest changes that bring the win rate to a target.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        target: The win rate to reach; 0.5 by default. A dict gives one for each of several
            difficulties, which one change must fit together.
        lever: What may change: kinds such as `"prestige"` or `"bid"`, or keys with their values.
        tolerance: How near is near enough; 0.015 by default.
        top: How many changes to give; 3 by default.
        save: A file in which to write the first row as a scenario.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 10,000 fresh `games` confirm each change, or fewer with
            `expert`.

    Returns:
        A row for each set of `changes`. If none has `reached` the target, they are the nearest.

    Example:
        >>> len(labsim.rebalance("lets-roll", lever={"prestige": [1]}, top=1, games=20))
        1
    """
    own = {"target": target, "lever": lever, "tolerance": tolerance, "top": top, "save": save}
    return experiment_table("rebalance", scenario, out, options, **own)
