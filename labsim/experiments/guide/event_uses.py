"""How often an event could have been played, and how often it was."""

from __future__ import annotations

import polars as pl

from labsim.core.levers import CardEvent
from labsim.experiments.cards.rows import HARDLY
from labsim.runs.store.experiment_record import Row
from labsim.stats.intervals import wilson

NEARLY_ALWAYS = 0.9


def event_uses(cards: pl.DataFrame, event: CardEvent, games: int, matters: bool) -> Row:
    """Shares of the games in a `cards` table. An event that `matters` is never called dead."""
    own = cards.filter(pl.col("card").is_in(event.numbers))

    def games_with(*columns: str) -> int:
        found = [pl.col(name) > 0 for name in columns if name in own.columns]
        return own.filter(pl.any_horizontal(found))["game_id"].n_unique() if found else 0

    playable = games_with("playable", "event_played", "event_triggered")
    offered, chosen = games_with("offered", "chosen"), games_with("chosen")
    low, high = wilson(chosen, offered)
    if not matters and wilson(playable, games_with("drawn"))[1] < HARDLY:
        verdict = "unplayable"
    elif high < HARDLY and games_with("event_triggered") > NEARLY_ALWAYS * playable:
        verdict = "no choice"  # It occurs however its card is played.
    elif not matters and high < HARDLY:
        verdict = "dead"
    elif low > NEARLY_ALWAYS:
        verdict = "automatic"
    elif offered:
        verdict = "situational" if low > HARDLY and high < NEARLY_ALWAYS else "unclear"
    else:
        verdict = "no choice" if playable else "unclear"
    return {
        "drawn": games_with("drawn") / games,
        "playable": playable / games,
        "event_played": games_with("event_played") / games,
        "triggered": games_with("event_triggered") / games,
        "offered": offered / games,
        "taken": chosen / offered if offered else None,
        "verdict": verdict,
    }
