"""Reading the rows of a sweep: which of their keys vary."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from labsim.runs.store.experiment_record import Rows


def varied_keys(rows: Rows) -> list[str]:
    """The keys that a sweep varied, which come before `matchup` in its rows."""
    return list(itertools.takewhile(lambda key: key != "matchup", rows[0]))


def sweep_axes(rows: Rows) -> list[str]:
    """The varied keys, then as many of the matchup's columns as it takes to tell the rows apart."""

    def kinds(keys: Sequence[str]) -> int:
        return len({repr([row[key] for key in keys]) for row in rows})

    axes = varied_keys(rows)
    for key in itertools.takewhile(lambda key: key != "games", rows[0]):
        if key not in ("matchup", "players") and kinds([*axes, key]) > kinds(axes):
            axes.append(key)
    return axes
