"""labsim's 95% intervals, for the rows of your own query.

Rows that share a `game_id` are not independent: they come from one game, or from matchups that had
the same luck. Each function allows for that, and counts every row equally in its estimate.
"""

from labsim.stats.estimates import difference, mean, rate

__all__ = ["difference", "mean", "rate"]
