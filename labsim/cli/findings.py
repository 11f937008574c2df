"""Printing what an experiment found."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from labsim.cli.output import (
    Output,
    Rows,
    draws_and_losses,
    points,
    print_table,
    print_text,
    print_win_rates,
    span,
)

if TYPE_CHECKING:
    from labsim.analysis.run import Run

IDS_SHOWN = 8
INTERVAL = "95% interval"


def print_findings(run: Run, output: Output, *, kept: bool) -> None:
    """`kept` says whether the run will still be there to replay."""
    found = run.experiment
    assert found is not None
    if found.kind == "sensitivity":
        lead_with_ranges(run, output)
    if output.for_people and found.kind == "compare" and len(found.rows) == 1:
        _print_comparison(found.rows[0], run, kept)
        output.notes(run.notice)
    else:
        output.rows(found.rows, TABLES[found.kind])
        output.notes(*found.notes, run.notice)


def lead_with_ranges(run: Run, output: Output) -> None:
    """Where whole reconstructions were played beside a run's own games."""
    if output.for_people and (found := run.reconstructions):
        _print_ranges(found.rows)
        output.notes(*found.notes)
        print("\nAll that follows starts from the values as they are assumed.\n")


def _span(row: Mapping[str, Any]) -> str:
    return span(row["ci_low"], row["ci_high"])


def _settings(changes: Mapping[str, Any]) -> list[str]:
    from labsim.runs.changes import as_typed

    return [f"{key}={as_typed(value)}" for key, value in changes.items()]


def _print_figures(table: Rows, *words: str) -> None:
    """All columns but `words` are figures. A first column that never varies is said once."""
    first = next(iter(table[0]))
    if len({row[first] for row in table}) == 1:
        print_text(table[0][first])
        print()
        table = [{key: row[key] for key in row if key != first} for row in table]
    print_table(table, right=[key for key in table[0] if key not in (first, *words)])


def _print_comparison(row: Mapping[str, Any], run: Run, kept: bool) -> None:
    from labsim.engine.phrases import count

    side, games = run.game.side_names[0], count(row["games"], "game")
    print_text(f"A: {row['a']}\nB: A with {', '.join(_settings(row['changes']))}")
    rates = f"{row['a_win_rate']:.1%} in A and {row['b_win_rate']:.1%} in B"
    print_text(f"\n{side} wins: {rates}, over {games} each.\n{row['verdict']}")
    if "draw_difference" in row:
        change = span(row["draw_ci_low"], row["draw_ci_high"])
        print(
            f"Draws: {row['a_draw_rate']:.1%} in A and {row['b_draw_rate']:.1%} in B (95% interval "
            f"of the change {change} points).\n"
            f"Losses: {row['a_loss_rate']:.1%} in A and {row['b_loss_rate']:.1%} in B."
        )
    flips = row["won_only_in_a"] + row["won_only_in_b"]
    if not (flips or any(ending["difference"] for ending in row["endings"])):
        return
    print()
    names = {ending.reason: ending.name for ending in run.endings}
    sides = dict(zip(run.game.sides, run.game.side_names, strict=True))
    table = [
        {
            "ending": names[each["reason"]],
            "winner": sides.get(each["winner"], each["winner"]),
            "A": f"{each['a_share']:.1%}",
            "B": f"{each['b_share']:.1%}",
            "points": points(each["difference"]),
            INTERVAL: _span(each),
        }
        for each in row["endings"]
    ]
    print_table(table, right=("A", "B", "points", INTERVAL))
    if not flips:
        return
    print()
    for arm in "ab":
        if flipped := row[f"won_only_in_{arm}"]:
            ids = ", ".join(map(str, row[f"ids_won_only_in_{arm}"][:IDS_SHOWN]))
            more = ", ..." if flipped > IDS_SHOWN else ""
            print(f"{side} wins only in {arm.upper()}: {count(flipped, 'game')} ({ids}{more})")
    if kept:
        game_id = str((row["ids_won_only_in_a"] or row["ids_won_only_in_b"])[0])
        for arm in "ab":
            name = row[arm] if row[arm].isprintable() else str(run._find(row[arm]))
            replay = ["labsim", "replay", str(run.path), game_id, "--matchup", name]
            print_text(f"Game {game_id} in {arm.upper()}: {shlex.join(replay)}")
    else:
        print("Keep the games with --out, and `labsim replay` tells any of them.")


def _print_comparisons(rows: Rows) -> None:
    table = [
        {
            "matchup A": row["a"],
            "B changes": ", ".join(_settings(row["changes"])),
            "games": f"{row['games']:,}",
            "A": f"{row['a_win_rate']:.1%}",
            "B": f"{row['b_win_rate']:.1%}",
            "points": points(row["difference"]),
            INTERVAL: _span(row),
            "clear": "yes" if row["significant"] else "",
            **{
                f"{name} {arm.upper()}": f"{row[key]:.1%}"
                for name, kind in (("draws", "draw"), ("losses", "loss"))
                for arm in "ab"
                if (key := f"{arm}_{kind}_rate") in row
            },
        }
        for row in rows
    ]
    _print_figures(table, "B changes", "clear")


def _print_sweep(rows: Rows) -> None:
    from labsim.analysis.experiment_result import sweep_axes
    from labsim.runs.changes import as_typed

    # A variant's name would only repeat the varied keys.
    axes = sweep_axes(rows)
    plain = [{key: row[key] for key in row if key != "variant" or key in axes} for row in rows]
    for row in plain:
        row.update({key: as_typed(row[key]) for key in axes if isinstance(row[key], list | dict)})
    print_win_rates(plain)


def _print_cards(rows: Rows) -> None:
    from labsim.analysis.experiments.cards import clarity

    table = [
        {
            "matchup": row["matchup"],
            "card": row["card"],
            "side": row["side"],
            **({"games": f"{row['games']:,}"} if len({r["games"] for r in rows}) > 1 else {}),
            "effect": points(row["effect"]),
            INTERVAL: _span(row),
            "clear": clarity(row, ""),
            "drawn": f"{row['drawn']:.0%}",
            "played": f"{row['played']:.0%}",
            "as event": f"{row['event_played']:.0%}",
            "triggered": f"{row['triggered']:.0%}",
        }
        for row in rows
    ]
    _print_figures(table, "card", "side", "clear")
    print(
        "\nAn effect is the US win rate with the event less that without it, in points. "
        "The other figures are shares of games."
    )


def _print_rebalance(rows: Rows) -> None:
    from labsim.runs.changes import setting_words

    table = [
        {
            "matchup": row["base"],
            "change": row["description"],
            "size": f"{row['size']:g}",
            "games": f"{row['games']:,}",
            "US wins": f"{row['us_win_rate']:.1%}",
            INTERVAL: f"{row['ci_low']:.1%} to {row['ci_high']:.1%}",
            **draws_and_losses(row),
            "reached": "yes" if row["reached"] else "no",
        }
        for row in rows
    ]
    _print_figures(table, "change", "reached")
    if rows[0]["changes"]:
        print_text(f"\nTo play the first: {shlex.join(setting_words(rows[0]['changes']))}")


def _print_sensitivity(rows: Rows) -> None:
    from labsim.analysis.experiments.spread import contests, end_name
    from labsim.engine.phrases import count

    for number, (name, contest) in enumerate(contests(rows).items()):
        games = count(contest[0][0]["games"], "game")
        print_text("\n" * bool(number) + f"{name}, {games} each")
        if len(contest) > 1:
            drawn = ", and after it the draws" if "draw_rate" in rows[0] else ""
            print(f"Each rival's win rate{drawn}. A star marks the best score.")
        print()
        table = [
            {"case": end_name(trial[0]), **(_rivals(trial) if len(trial) > 1 else _moved(trial[0]))}
            for trial in zip(*contest, strict=True)
        ]
        print_table(table, right=list(table[0])[1:-1])


def _moved(row: Mapping[str, Any]) -> dict[str, str]:
    return {
        "US wins": f"{row['us_win_rate']:.1%}",
        **draws_and_losses(row),
        "points": points(row["difference"]) if row["case"] else "",
        INTERVAL: span(row["difference_low"], row["difference_high"]) if row["case"] else "",
        "clear": "yes" if row["significant"] else "",
    }


def _rivals(trial: Rows) -> dict[str, str]:
    cells = {}
    for row in trial:
        drawn = f"/{row['draw_rate']:.1%}" if "draw_rate" in row else ""
        cells[row["rival"]] = f"{'*' * (row['rank'] == 1)}{row['us_win_rate']:.1%}{drawn}"
    return cells | {"favourite's lead": trial[0]["standing"]}


def _print_ranges(rows: Rows) -> None:
    from labsim.analysis.experiments.ranges import best_table, range_table, ranges_of, rankings

    ranges = ranges_of(rows)
    print(f"The US win rate over {ranges[0].reconstructions:,} whole reconstructions")
    for table in (range_table(ranges), *map(best_table, rankings(ranges).values())):
        print()
        print_table(table, right=list(table[0])[1:])


TABLES = {
    "compare": _print_comparisons,
    "sweep": _print_sweep,
    "cards": _print_cards,
    "rebalance": _print_rebalance,
    "sensitivity": _print_sensitivity,
    "reconstructions": _print_ranges,
}
