"""Printing rows: as a table to read, as JSON or as CSV."""

import csv
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any, TypeAlias

from labsim.engine.errors import BadInput

Rows: TypeAlias = Sequence[Mapping[str, Any]]

RATE_COLUMNS = ("games", "us_wins", "us_win_rate", "ci_low", "ci_high")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Output:
    """Make it before the work, so that a clash of options is refused at once."""

    def __init__(self, as_json: bool, as_csv: bool) -> None:
        if as_json and as_csv:
            raise BadInput("choose one of --json and --csv")
        self.json, self.csv = as_json, as_csv

    def rows(self, rows: Rows, for_people: Callable[[Rows], None] | None = None) -> None:
        if self.json:
            print("[" + ",\n ".join(json.dumps(row) for row in rows) + "]")
        elif self.csv:
            writer, columns = csv.writer(sys.stdout, lineterminator="\n"), _columns(rows)
            writer.writerow(columns)
            writer.writerows([_csv_cell(row.get(key)) for key in columns] for row in rows)
        else:
            (for_people or print_table)(rows)


def keeping_stdout_clean() -> AbstractContextManager[object]:
    """What a user's policy prints goes to standard error, away from the results."""
    return redirect_stdout(sys.stderr)


def print_text(text: object) -> None:
    from labsim.runs.progress import printable

    print(printable(str(text).rstrip("\n")))


def print_table(rows: Rows, right: Sequence[str] = ()) -> None:
    """Numbers, and the columns named in `right`, are set flush right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from labsim.runs.progress import printable

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    columns = _columns(rows)
    for key in columns:
        flush = key in right or all(type(row.get(key)) in (int, float, type(None)) for row in rows)
        table.add_column(Text(key), justify="right" if flush else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(_plain(row.get(key)))) for key in columns))
    # In a pipe a row stays on one line, for grep.
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def print_win_rates(rows: Rows) -> None:
    """What all rows share is said once, above the table."""
    if not rows:
        print("No games yet.")
        return
    keys = [key for key in rows[0] if key not in RATE_COLUMNS]
    if "matchup" in keys and len(keys) > 1:
        shared = [key for key in keys if len({row[key] for row in rows}) == 1]
        said = {key: rows[0][key] for key in shared if key != "matchup"}
        said = {k: v for k, v in said.items() if v is not None and (k, v) != ("variant", "base")}
        print_text(", ".join(f"{key} {value}" for key, value in said.items()) + "\n ")
        keys = [key for key in keys if key not in (*shared, "matchup")]
    table = [
        {
            **{key: row[key] for key in keys},
            "games": f"{row['games']:,}",
            "US wins": f"{row['us_win_rate']:.1%}",
            "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
        }
        for row in rows
    ]
    print_table(table, right=("games", "US wins", "95% interval"))


def _columns(rows: Rows) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row))


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value))
    if isinstance(value, Mapping):
        return ", ".join(f"{key}={_plain(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _csv_cell(value: object) -> str:
    """A spreadsheet would take text that starts like a formula for one."""
    text = _plain(value)
    risky = not isinstance(value, int | float) and text.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{text}" if risky else text
