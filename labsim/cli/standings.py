"""Printing what a tournament found."""

import sys
from typing import Any

import labsim
from labsim.cli.output import (
    UNWRAPPED_WIDTH,
    Rows,
    draws_and_losses,
    points,
    print_table,
    print_text,
    span,
)
from labsim.engine.phrases import count

SETTING = ("scenario", "decks", "variant")
POOR_FIT = 0.05


def print_rankings(result: "labsim.Tournament") -> None:
    from labsim.analysis.ranking import GROUP, ranking_told
    from labsim.analysis.tournament import setting_told

    for number, frame in enumerate(result.matrix.partition_by(GROUP)):
        rows = frame.to_dicts()
        print_text("\n" * bool(number) + f"{setting_told(rows[0])}, {_games(rows)} a policy")
        print()
        table = [
            {
                "rank": row["rank"],
                "policy": row["us"],
                "US wins": f"{row['us_win_rate']:.1%}",
                "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
                **draws_and_losses(row),
                "score": f"{row['score']:.1%}",
                "against the best": ""
                if row["behind"] is None
                else f"{points(-row['behind'])} ({span(-row['behind_high'], -row['behind_low'])})",
            }
            for row in rows
        ]
        print_table(table, right=list(table[0])[2:])
        print_text(f"\nHere {ranking_told(rows)}")


def print_standings(result: "labsim.Tournament") -> None:
    game = result.run.game
    names = dict(zip(game.sides, game.side_names, strict=True))
    settings = result.matrix.partition_by(SETTING, as_dict=True)
    for number, (keys, frame) in enumerate(settings.items()):
        setting, cells = dict(zip(SETTING, keys, strict=True)), frame.to_dicts()
        shown = [f"{k} {v}" for k, v in setting.items() if (k, v) != ("variant", "base")]
        print_text("\n" * bool(number) + f"{', '.join(shown)}, {_games(cells)} a pair")
        print(f"\n{game.side_names[0]} win rate, with its 95% interval")
        _print_matrix(cells, *game.sides)
        for value in result.equilibrium.filter(**setting).to_dicts():
            print()
            _print_ratings(result.ratings.filter(**setting).to_dicts(), names)
            print(
                f"\nWhen both sides play their mixes, the {game.side_names[0]} wins "
                f"{value['us_win_rate']:.1%} ({value['ci_low']:.1%} to {value['ci_high']:.1%})."
            )
            if not result.run.has_draws:
                _print_poor_fit(cells, *game.sides)
        if any(cell["players"] == 1 for cell in cells):
            print("A column with a difficulty is played under the solitaire rules, and not rated.")


def _games(cells: Rows) -> str:
    fewest, most = (pick(cell["games"] for cell in cells) for pick in (min, max))
    return count(most, "game") if fewest == most else f"{fewest:,} to {most:,} games"


def _print_matrix(cells: Rows, first: str, second: str) -> None:
    """Columns that the terminal has no room for go into further blocks."""
    corner = f"{first} \\ {second}"
    rows: dict[str, dict[str, str]] = {}
    for cell in sorted(cells, key=lambda cell: -cell["players"]):
        column = cell[second] + (f" ({cell['difficulty']})" if cell["difficulty"] else "")
        rate, low, high = (100 * cell[key] for key in ("us_win_rate", "ci_low", "ci_high"))
        row = rows.setdefault(cell[first], {corner: cell[first]})
        row[column] = f"{rate:.1f}% ({low:.1f}-{high:.1f})"
        row[column] += f", {cell['draw_rate']:.1%} drawn" if "draw_rate" in cell else ""
    table = list(rows.values())
    widths = {key: 2 + max(len(key), *(len(row[key]) for row in table)) for key in table[0]}
    from rich.console import Console

    room = Console().width if sys.stdout.isatty() else UNWRAPPED_WIDTH
    room -= widths.pop(corner)
    blocks: list[list[str]] = []
    for column in widths:
        if not blocks or sum(widths[each] for each in (*blocks[-1], column)) > room:
            blocks.append([])
        blocks[-1].append(column)
    for block in blocks:
        print()
        print_table([{key: row[key] for key in (corner, *block)} for row in table], right=block)


def _print_ratings(ratings: Rows, names: dict[str, str]) -> None:
    ranked = sorted(ratings, key=lambda row: (list(names).index(row["side"]), -row["rating"]))
    table = [
        {
            "side": names[row["side"]],
            "policy": row["policy"],
            "rating": f"{row['rating']:.0f}",
            "95% interval": "by definition"
            if row["rating_low"] == row["rating_high"]
            else f"{row['rating_low']:.0f} to {row['rating_high']:.0f}",
            "share": f"{row['share']:.0%}",
            "resampled": f"{row['share_low']:.0%} to {row['share_high']:>4.0%}",
            "in mix": f"{row['in_mix']:.0%}",
            "wins against mix": f"{row['against_mix']:.1%}",
        }
        for row in ranked
    ]
    figures = list(table[0])[2:]
    for block, gap in ((figures[:2], "\n"), (figures[2:], "")):
        print_table([{key: row[key] for key in ("side", "policy", *block)} for row in table], block)
        print(end=gap)


def _print_poor_fit(cells: Rows, first: str, second: str) -> None:
    def miss(cell: Any) -> float:
        implied = cell["rated_win_rate"]
        return 0.0 if implied is None else max(cell["ci_low"] - implied, implied - cell["ci_high"])

    worst = max(cells, key=miss)
    if miss(worst) > POOR_FIT:
        print_text(
            f"Ratings fit this matrix poorly: they give {worst[first]} against {worst[second]} "
            f"{worst['rated_win_rate']:.1%}, not {worst['us_win_rate']:.1%}. Go by the mixes."
        )
