"""Every chart of a report, as a function that gives a matplotlib figure.

`run` is a run or its folder. `matchup` is an id, enough of one to tell (`"anaconda/potent"`) or a
row of `run.matchups`; a run of one matchup needs none. `result` is what an experiment's function
gave, or the run that it kept. The figures do not belong to pyplot: they need no closing, show as
the last value of a notebook's cell, and are saved with `savefig`.
"""

from labsim.charts.of_experiments import (
    cards,
    comparison,
    doubts,
    moved_endings,
    ranges,
    ratings,
    rebalance,
    rivals,
    sweep,
    tornado,
    tournament,
)
from labsim.charts.of_runs import (
    calibration,
    card_uses,
    chances,
    comebacks,
    countries,
    country_map,
    decided,
    early_play,
    endings,
    grid,
    lengths,
    outcomes,
    position,
    stakes,
    track,
    win_rates,
)

__all__ = [
    "calibration",
    "card_uses",
    "cards",
    "chances",
    "comebacks",
    "comparison",
    "countries",
    "country_map",
    "decided",
    "doubts",
    "early_play",
    "endings",
    "grid",
    "lengths",
    "moved_endings",
    "outcomes",
    "position",
    "ranges",
    "ratings",
    "rebalance",
    "rivals",
    "stakes",
    "sweep",
    "tornado",
    "tournament",
    "track",
    "win_rates",
]
