"""`labsim.cards`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

import polars as pl

from labsim.experiments.common.play import experiment_table
from labsim.runs.arguments import Options, PathLike, Policies, Scenarios, takes_options


@takes_options
def cards(
    scenario: Scenarios = None,
    *,
    card: str | int | Iterable[str | int] | None = None,
    fdr: float | None = None,
    skill: Policies = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Measure what each event is worth, by playing the same games with it switched off.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        card: Some cards or random events, by name or number; all by default. Unless `games` or
            `precision` is given, they are played until their effects are known to ± 2 points.
        fdr: The share of `significant` rows that may be luck; 0.05 by default.
        skill: Other US players to ask the same of. Each adds rows, whose `agreement` says whether
            the finding holds for all.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 2,000 `games` for each card, or fewer with `expert`.

    Returns:
        A row for each event, whose `effect` is the win rate with it less that without it.

    Example:
        >>> labsim.cards("lets-roll", card="fata", games=20)["name"].item()
        'FATA'
    """
    return experiment_table("cards", scenario, out, options, card=card, fdr=fdr, skill=skill)
