"""Which of B's differences did it: what is left over, and the finding in a few sentences."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import count_interval
from labsim.wording import count, points, series, shortened, span

LONGEST_NAME = 80


def left_over(
    a: NDArray[np.bool_], b: NDArray[np.bool_], parts: Sequence[NDArray[np.bool_]]
) -> Row:
    """B's effect less the sum of its parts' own, from the wins of each on the same game ids."""
    start = a.astype(np.int64)
    rest = b - start - sum(part - start for part in parts)
    low, high = count_interval(rest) if len(parts) > 1 else (0.0, 0.0)
    return {"left_over": float(rest.mean()), "left_over_low": low, "left_over_high": high}


def explanation(whole: Row, parts: Sequence[Row]) -> str:
    if len(parts) < 2:
        return f"The only difference is {_name(parts[0])}." if parts else "Nothing differs."
    every = count(len(parts), "difference")
    clear = sorted((p for p in parts if p["significant"]), key=lambda p: -abs(p["difference"]))
    total, told = whole["difference"], series(map(_with_effect, clear), 4)
    if not clear:
        text = f"None of the {every} has a clear effect by itself."
    elif len(clear) > 1:
        text = f"Of the {every}, {len(clear)} have a clear effect by themselves: {told}."
    elif whole["significant"] and clear[0]["difference"] / total > 0.5:
        text = f"It comes mainly from {told}, the only one of {every} with a clear effect alone."
    else:
        text = f"Of the {every}, only {told} has a clear effect by itself."
    low, high = whole["left_over_low"], whole["left_over_high"]
    why = "that may be luck" if low <= 0 <= high else "the differences work on each other"
    return (
        f"{text} One by one they add up to {points(total - whole['left_over'])} points, which "
        f"leaves {points(whole['left_over'])} over ({span({'ci_low': low, 'ci_high': high})}): "
        f"{why}."
    )


def _name(part: Row) -> str:
    return shortened(part["change"], LONGEST_NAME)


def _with_effect(part: Row) -> str:
    return f"{_name(part)} ({points(part['difference'])} points)"
