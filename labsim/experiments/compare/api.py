"""`labsim.compare`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.runs.arguments import Changes, Options, PathLike, Policies, Scenarios, takes_options


@takes_options
def compare(
    scenario: Scenarios = None,
    *,
    vs: Changes | Iterable[Mapping[str, Any]] = None,
    explain: bool | None = None,
    skill: Policies = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Measure how a change moves the win rate, by playing both versions on the same seeds.

    Args:
        scenario: Version A: a built-in name, a file, a dict or a study file.
        vs: What B changes: scenario keys, a side's policy, or the whole `scenario`. A list of
            dicts makes several Bs.
        explain: Add a row for each difference, named by `change`, with its effect on A by itself.
        skill: Other US players to ask the same of. Each adds rows, whose `agreement` says whether
            the finding holds for all.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 10,000 `games` by default, or fewer with `expert`.

    Returns:
        A row for each comparison, with the `difference` (B - A) and its paired 95% interval.

    Example:
        >>> labsim.compare("lets-roll", vs={"prestige": 5}, games=20)["changes"].item()
        {'prestige': 5}
        >>> v2 = {"extends": "lets-roll", "prestige": 5, "funding": 7}
        >>> rows = labsim.compare("lets-roll", vs={"scenario": v2}, explain=True, games=20)
        >>> rows["change"].to_list()
        [None, 'prestige', 'funding']
    """
    return experiment_table("compare", scenario, out, options, vs=vs, explain=explain, skill=skill)
