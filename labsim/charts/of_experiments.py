"""The charts of what an experiment or a tournament found."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeAlias, TypeVar

import polars as pl
from matplotlib.figure import Figure

from labsim.analysis.experiment_result import Row
from labsim.analysis.experiments import spread
from labsim.analysis.experiments.ranges import ranges_of
from labsim.analysis.tournament import SETTING, Tournament
from labsim.api.studies import RunLike, as_run
from labsim.charts.figures import check_rows, signed
from labsim.engine.errors import BadInput
from labsim.engine.game import Game
from labsim.engine.names import slug
from labsim.engine.phrases import bullets, count
from labsim.games import GAMES
from labsim.reporting.charts import cases, effects, rates
from labsim.reporting.charts import ranges as range_charts
from labsim.reporting.charts import sweep as sweeps
from labsim.reporting.charts import tournament as tournaments
from labsim.reporting.charts.canvas import house_style
from labsim.reporting.experiments.rebalance import with_start
from labsim.reporting.subject import Whole
from labsim.reporting.words import series, settings
from labsim.runs.changes import BASE_VARIANT
from labsim.runs.inputs import whole_number

_Result: TypeAlias = pl.DataFrame | RunLike
_Part = TypeVar("_Part")
_COLUMNS = {
    "compare": "a changes games difference ci_low ci_high significant endings",
    "sweep": "matchup",
    "cards": "matchup name games effect ci_low ci_high significant",
    "rebalance": "base description games us_win_rate ci_low ci_high reached",
    "reconstructions": "base reconstructions low median high doubts win_rates",
    "sensitivity": "base case end name games us_wins difference_low score rank standing",
    "matrix": "us difficulty games us_win_rate ci_low ci_high",
    "ratings": "side policy rating rating_low rating_high",
}
"""What the chart of each kind of result reads."""


def comparison(result: _Result) -> Figure:
    """Each difference that `labsim.compare` found, with its interval."""
    rows, sides, _ = _result(result, "compare")
    check_rows(rows)
    with house_style():
        return signed(effects.comparison(rows, sides), _source(rows, "a"), rows)


def moved_endings(result: _Result, row: int = 0) -> Figure:
    """What moved in the ways games end, in one row of a comparison."""
    rows, sides, whole = _result(result, "compare")
    chosen = rows[whole_number("row", row, 0, len(rows) - 1)]
    endings = whole.run.endings if whole else _game_of(rows).endings
    with house_style():
        chart = effects.moved_endings(chosen, sides, endings, "")
        return signed(chart, f"{settings(chosen['changes'])} in {_source([chosen], 'a')}", rows)


def sweep(result: _Result) -> Figure:
    """The curve or heat map of what `labsim.sweep` gave, or of a run that it kept."""
    rows, sides, _ = _result(result, "sweep")
    with house_style():
        return signed(sweeps.sweep(rows, next(iter(sides.values()))), sweeps.source(rows), rows)


def cards(result: _Result, top: int = effects.MOST_CARDS) -> Figure:
    """The `top` events of `labsim.cards`: the clear ones, then the largest of the rest."""
    rows, sides, _ = _result(result, "cards")
    top = whole_number("top", top, 1, rates.MOST_ROWS)
    with house_style():
        return signed(effects.cards(rows, sides, "", top), _source(rows, "matchup"), rows)


def rebalance(result: _Result) -> Figure:
    """The changes that `labsim.rebalance` found. A run also gives the target and the start."""
    rows, sides, whole = _result(result, "rebalance")
    asked = whole.experiment.settings if whole and whole.experiment else {}
    rows = with_start(whole, rows) if whole else rows
    check_rows(rows)
    with house_style():
        chart = effects.rebalance(rows, next(iter(sides.values())), asked, "")
        return signed(chart, _source(rows, "base"), rows)


def tornado(result: _Result, matchup: str | None = None) -> Figure:
    """How far each sensitivity case moves one matchup's win rate, with the intervals.

    `result` may also be a run of `balance`. `matchup` is enough of a `base` to tell.
    """
    rows, sides, _ = _result(result, "sensitivity")
    own = _picked(spread.by_base(rows), matchup)
    with house_style():
        chart = cases.tornado(own, next(iter(sides.values())), "How far the assumptions matter", "")
        return signed(chart, _source([dict(own[0])], "base"), rows)


def rivals(result: _Result, matchup: str | None = None) -> Figure:
    """Each policy's win rate in each sensitivity case, and whether the best stays the best.

    `matchup` is enough of a `contest` to tell, where there are several.
    """
    rows, sides, _ = _result(result, "sensitivity")
    found = {name: each for name, each in spread.contests(rows).items() if len(each) > 1}
    if not found:
        raise BadInput("this chart needs the cases played by several policies; give us=[...]")
    contest = _picked(found, matchup)
    source = f"{contest[0][0]['contest']}; {count(contest[0][0]['games'], 'game')} each"
    with house_style():
        return signed(cases.rivals(contest, next(iter(sides.values())), ""), source, rows)


def ranges(result: _Result) -> Figure:
    """Each matchup's median win rate over whole reconstructions, and their middle 90%.

    `result` may also be a run of `balance` or `sensitivity`.
    """
    rows, sides, whole = _result(result, "reconstructions")
    with house_style():
        chart = range_charts.ranges(ranges_of(rows), next(iter(sides.values())), _titles(whole), "")
        return signed(chart, f"{count(rows[0]['games'], 'game')} each", rows)


def doubts(result: _Result, matchup: str | None = None) -> Figure:
    """The doubts that explain the most of one matchup's range. `matchup` is as for `tornado`."""
    rows, _, _ = _result(result, "reconstructions")
    own = _picked({each.base: each for each in ranges_of(rows)}, matchup)
    source = f"{own.base}; {count(own.reconstructions, 'reconstruction')}"
    with house_style():
        return signed(range_charts.doubts(own, "Which assumptions matter most", ""), source, rows)


def _titles(whole: Whole | None) -> Callable[[str], str]:
    return (lambda base: whole.named[base].title) if whole else str


def tournament(result: Tournament | _Result) -> Figure:
    """The matrix, or the ranking, of a tournament in one scenario, length and variant."""
    rows, sides = _standings(result, "matrix")
    with house_style():
        if "rank" in rows[0]:
            chart = tournaments.ranking(rows, next(iter(sides.values())), "")
        else:
            chart = tournaments.matrix(rows, sides, "")
        return signed(chart, _setting(rows), rows)


def ratings(result: Tournament | _Result) -> Figure:
    """The ratings of a tournament's policies in one scenario, length and variant."""
    rows, sides = _standings(result, "ratings")
    with house_style():
        return signed(tournaments.ratings(rows, sides, ""), _setting(rows), rows)


def _result(result: _Result, kind: str) -> tuple[list[Row], dict[str, str], Whole | None]:
    """An experiment's rows, the names of its sides, and its run if that was given."""
    whole = None if isinstance(result, pl.DataFrame) else Whole(as_run(result))
    rows = result.to_dicts() if isinstance(result, pl.DataFrame) else []
    if whole and kind == "sensitivity":
        rows = [dict(row) for own in whole.cases.values() for row in own]
    elif whole and kind == "reconstructions":
        rows = found.rows if (found := whole.run.reconstructions) else []
    elif whole and whole.experiment and whole.answered and whole.experiment.kind == kind:
        rows = whole.experiment.rows
    fits = rows and set(_COLUMNS[kind].split()) <= rows[0].keys()
    if not fits or (kind == "sweep" and not sweeps.is_sweep(rows)):
        raise BadInput(
            f"this chart needs the rows of `labsim.{kind}`, or the run of a finished one"
        )
    return rows, whole.sides if whole else _sides(_game_of(rows)), whole


def _picked(found: dict[str, _Part], matchup: str | None) -> _Part:
    """By an id, or enough of one to tell; a policy's name will do for the pair of them."""
    if matchup in found:
        return found[matchup]
    words = {slug(word) for word in (matchup or "").split("/")} - {""}
    fitting = [i for i in found if words <= set(map(slug, re.split("/|-vs-", i) + i.split("/")))]
    if len(fitting) != 1:
        choices = bullets(fitting or list(found))
        raise BadInput(f"say which matchup, by its id or enough of it to tell:\n{choices}")
    return found[fitting[0]]


def _standings(result: Tournament | _Result, table: str) -> tuple[list[Row], dict[str, str]]:
    if not isinstance(result, pl.DataFrame | Tournament):
        whole = Whole(as_run(result))
        if not (whole.experiment and whole.answered and whole.experiment.kind == "tournament"):
            raise BadInput(
                "this chart needs what `labsim.tournament` gave, or a finished one's run"
            )
        result = whole.tournament
    frame: pl.DataFrame = getattr(result, table) if isinstance(result, Tournament) else result
    if not {*SETTING, *_COLUMNS[table].split()} <= set(frame.columns):
        raise BadInput(f"this chart needs a tournament, or rows of its `{table}`")
    if not (rows := frame.to_dicts()):
        raise BadInput("there is nothing to draw; only two-player matchups have ratings")
    if len(tournaments.by_setting(rows)) > 1:
        raise BadInput(
            f"this tournament has several settings; filter its `{table}` to one "
            f"{series(SETTING)}, and give that"
        )
    return rows, _sides(result.run.game if isinstance(result, Tournament) else _game_of(rows))


def _game_of(rows: list[Row]) -> Game:
    """A frame does not name its game, but its columns or values name the sides."""
    named = {*rows[0], *(row.get("side") for row in rows)}
    named |= {ending["winner"] for row in rows for ending in row.get("endings") or ()}
    return max(GAMES.values(), key=lambda game: len(named & set(game.sides)))


def _sides(game: Game) -> dict[str, str]:
    return dict(zip(game.sides, game.side_names, strict=True))


def _source(rows: list[Row], key: str) -> str:
    games = sorted({row["games"] for row in rows})
    fewest = f"{games[0]:,} to " if len(games) > 1 else ""
    places = series(dict.fromkeys(row[key] for row in rows), 2)
    return f"{places}; {fewest}{count(games[-1], 'game')} each"


def _setting(rows: list[Row]) -> str:
    scenario, decks, variant = (rows[0][key] for key in SETTING)
    parts = [scenario, decks and count(decks, "deck"), variant != BASE_VARIANT and variant]
    return ", ".join(filter(None, parts))
