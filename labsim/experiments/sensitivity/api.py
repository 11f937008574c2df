"""`labsim.sensitivity`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options


@takes_options
def sensitivity(
    scenario: Scenarios = None,
    *,
    case: str | Iterable[str] | None = None,
    rival: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Measure the win rate at both ends of each doubt about a reconstruction, one at a time.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        case: Some cases; all by default.
        rival: Texts such as `"SCENARIO/POLICY"` to rank, or named lists of them.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 2,000 `games` for each end by default.

    Returns:
        A row for each policy as things stand, and at each `end` of each `case`.

    Example:
        >>> labsim.sensitivity("tw-historical", case="combat-table", games=5)["end"].to_list()
        [None, 'low', 'high']
    """
    return experiment_table("sensitivity", scenario, out, options, case=case, rival=rival)
