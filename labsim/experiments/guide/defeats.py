"""How a side's games are lost. This describes them; nothing is varied."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from labsim.analysis.chances import win_chances
from labsim.analysis.notable_games import typical
from labsim.analysis.sample import Sample
from labsim.analysis.summaries import FEWEST_WINS
from labsim.runs.store.experiment_record import Row
from labsim.stats.intervals import wilson

COLLAPSED = 0.5
"""A chance has collapsed once it stays under this part of the side's win rate."""
MOST_COUNTRIES, RARE = 3, 0.2


def defeats(sample: Sample, sides: Sequence[str]) -> list[Row]:
    """For each of these sides, a row for each ending by which it lost, the commonest first."""
    game, games = sample.run.game, sample.games.collect()
    won = int(games["us_won"].sum())
    foreseeable = game.tracks and min(won, len(games) - won) >= FEWEST_WINS
    chances = win_chances(sample).collect() if foreseeable else None
    rows = []
    for side in sides:
        first = side == game.sides[0]
        winner = game.sides[first]
        lost = games.filter(pl.col("winner") == winner)
        gains = _gains(sample, lost, winner)
        own = []
        for ending in game.endings:
            if (road := lost.filter(pl.col("reason") == ending.reason)).is_empty():
                continue
            row: Row = {"side": side, "reason": ending.reason, "ending": ending.name}
            row |= {"games": len(road), "share": len(road) / len(lost)}
            row["ci_low"], row["ci_high"] = wilson(len(road), len(lost))
            row["last_turn"] = _quantile(road["turns"], 0.5)
            row |= dict.fromkeys(("collapse_turn", "collapse_from", "collapse_to", "chances"))
            if chances is not None and (first or not sample.run.has_draws):
                rate = won / len(games)
                row |= _collapse(chances.join(road, "game_id", "semi"), rate, first)
            counts = gains.join(road, "game_id", "semi").group_by("country").len()
            counts = counts.filter(pl.col("len") >= RARE * len(road))
            top = counts.sort("len", "country", descending=[True, False]).head(MOST_COUNTRIES)
            row["countries"] = top["country"].to_list()
            row["country_shares"] = [number / len(road) for number in top["len"]]
            row["game_id"] = typical(sample, road.lazy()).collect()["game_id"].item()
            own.append(row)
        rows += sorted(own, key=lambda row: -row["games"])
    return rows


def _quantile(turns: pl.Series, share: float) -> int:
    return int(turns.quantile(share, "lower") or 0)


def _collapse(turns: pl.DataFrame, rate: float, first: bool) -> Row:
    """When the loser's chance collapsed, and its mean after each turn, with 0 for a lost game."""
    chance = pl.col("chance") if first else 1 - pl.col("chance")
    hopeful = chance >= COLLAPSED * (rate if first else 1 - rate)
    fell = turns.group_by("game_id").agg(pl.col("turn").filter(hopeful).max().fill_null(0) + 1)
    sums = turns.group_by("turn").agg(chance.sum().alias("sum")).sort("turn")["sum"]
    return {
        "collapse_turn": _quantile(fell["turn"], 0.5),
        "collapse_from": _quantile(fell["turn"], 0.25),
        "collapse_to": _quantile(fell["turn"], 0.75),
        "chances": [round(total / len(fell), 4) for total in sums],
    }


def _gains(sample: Sample, lost: pl.DataFrame, winner: str) -> pl.DataFrame:
    """The countries that have come, by these games' ends, to a state that the winner plays for."""
    fates = [fate for fate in sample.run.game.fates if fate.side == winner]
    if not fates:
        return pl.DataFrame(schema={"game_id": lost["game_id"].dtype, "country": pl.String})
    contested = [space.id for space in sample.layout.spaces if space.contested]
    held = (
        sample.run.table("countries", sample.index)
        .filter(pl.any_horizontal(pl.col(fate.field) == fate.label for fate in fates))
        .select("game_id", "turn", pl.col("country").cast(pl.String))
        .filter(pl.col("country").is_in(contested))
        .join(lost.lazy().select("game_id", "turns"), "game_id")
        .collect()
    )
    at_end, at_start = held.filter(pl.col("turn") == pl.col("turns")), held.filter(turn=0)
    return at_end.join(at_start, ["game_id", "country"], "anti")
