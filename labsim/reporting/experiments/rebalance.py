"""The smallest changes that bring a scenario to a win rate."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from labsim.analysis.experiment_result import Experiment, Row
from labsim.analysis.scores import draw_keys
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Code, Facts, Link, Note, Section
from labsim.reporting.charts import effects
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import capital, drawn, interval, percent, series
from labsim.runs.changes import setting_words

TITLE = "Rebalance"


def headline(whole: Whole, found: Experiment) -> str:
    if len(bases := _bases(found)) == 1:
        return _told(whole, found, found.rows[0])
    best = [rows[0] for rows in bases.values()]
    fine = sum(row["reached"] and not row["changes"] for row in best)
    missed = sum(not row["reached"] for row in best)
    outcomes = {
        "a change reaches it in": len(best) - fine - missed,
        "no change is needed in": fine,
        "it is missed in": missed,
    }
    told = series(f"{what} {number}" for what, number in outcomes.items() if number)
    target = f"The target is a {whole.first} win rate of {_goal(found)}."
    return f"{target} Of {len(best)} matchups, {told}."


def _bases(found: Experiment) -> dict[str, list[Row]]:
    bases: dict[str, list[Row]] = {}
    for row in found.rows:
        bases.setdefault(row["base"], []).append(row)
    return bases


def _goal(found: Experiment) -> str:
    target, tolerance = (100 * found.settings[key] for key in ("target", "tolerance"))
    return f"{target:.4g}% ± {tolerance:.4g} points"


def _told(whole: Whole, found: Experiment, best: Row) -> str:
    now, goal = percent(whole.rates[best["base"]].rate, 1), _goal(found)
    start = f"The {whole.first} wins {now} of its games in {whole.named[best['base']].title}."
    start += whole.rates[best["base"]].rest
    result = f"“{best['description']}”, which gives {percent(best['us_win_rate'], 1)}"
    if not best["changes"]:
        if best["reached"]:
            return f"{start} That is within {goal}, so it needs no change."
        return f"{start} No change that was found comes nearer to {goal}."
    if best["reached"]:
        return f"{start} The smallest change found that reaches {goal} is {result}."
    return f"{start} No change that was found reaches {goal}; the nearest is {result}."


def with_start(whole: Whole, rows: list[Row]) -> list[Row]:
    """The rows, and before those of each matchup one for the matchup as it stands."""
    unchanged = {row["base"] for row in rows if not row["changes"]}
    found = []
    for row in rows:
        if row["base"] not in unchanged:
            unchanged.add(row["base"])
            rate = whole.rates[row["base"]]
            start = {"matchup": row["base"], "changes": {}, "description": "no change", "size": 0}
            start |= {"games": rate.games, "us_wins": rate.wins, "us_win_rate": rate.rate}
            if rate.draws is not None:
                start |= draw_keys(rate.games, rate.wins, rate.draws)
            found.append(row | start | {"ci_low": rate.low, "ci_high": rate.high, "reached": False})
        found.append(row)
    return found


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    bases = _bases(found)
    note = (
        "These rates come from games that the search never saw, and the changes' 95% intervals "
        "hold all at once. A change's size counts the points or pieces that it moves. "
        "The search does not try everything, so a smaller change may exist."
    )
    for number, (base, rows) in enumerate(bases.items(), 1):
        stem = f"rebalance-{number}"
        chart = effects.rebalance(with_start(whole, rows), whole.first, found.settings, stem)
        blocks: list[Block] = [
            *([_told(whole, found, rows[0])] if len(bases) > 1 else []),
            sheet.gallery(chart),
            Facts([_change(whole, row) for row in rows if row["changes"]]),
            Note([note]),
        ]
        title = whole.named[base].title if len(bases) > 1 else "What to change"
        yield Section(stem, title, blocks)


def _change(whole: Whole, row: Row) -> tuple[str | Link, list[str | Code]]:
    rest = f", with {drawn(row, 1)}" if drawn(row) else ""
    told = (
        f"{'On' if row['reached'] else 'Off'} target, size {row['size']}: the {whole.first} wins "
        f"{percent(row['us_win_rate'], 1)} ({interval(row['ci_low'], row['ci_high'])}) of "
        f"{count(row['games'], 'game')}{rest}. To play it, add:"
    )
    return capital(row["description"]), [told, Code(shlex.join(setting_words(row["changes"])))]
