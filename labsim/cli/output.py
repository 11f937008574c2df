"""Printing rows: as a table to read, as JSON or as CSV."""

import csv
import itertools
import json
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any, TypeAlias

from labsim.engine.errors import BadInput

Rows: TypeAlias = Sequence[Mapping[str, Any]]

UNWRAPPED_WIDTH = 10_000
WIDEST_PADDED = 100
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Output:
    """Make it before the work, so that a clash of options is refused at once."""

    def __init__(self, as_json: bool, as_csv: bool) -> None:
        if as_json and as_csv:
            raise BadInput("choose one of --json and --csv")
        self.json, self.csv = as_json, as_csv

    @property
    def for_people(self) -> bool:
        return not (self.json or self.csv)

    def notes(self, *notes: str | None) -> None:
        """Sentences under the table, or on standard error where a program reads the rows."""
        from labsim.runs.progress import notify

        if text := "\n".join(filter(None, notes)):
            if self.for_people:
                print_text(f"\n{text}")
            else:
                notify(text)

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

    cells = {key: [printable(_plain(row.get(key))) for row in rows] for key in _columns(rows)}
    cells = {key: texts for key, texts in cells.items() if any(texts)}
    flush = [
        key in right or all(type(row.get(key)) in (int, float, type(None)) for row in rows)
        for key in cells
    ]
    console = Console()
    if not sys.stdout.isatty():
        _print_unwrapped(cells, flush, "-" if console.options.ascii_only else "─")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for key, to_right in zip(cells, flush, strict=True):
        table.add_column(Text(key), justify="right" if to_right else "left", overflow="fold")
    for texts in zip(*cells.values(), strict=True):
        table.add_row(*map(Text, texts))
    words = [max(map(len, " ".join([key, *texts]).split())) for key, texts in cells.items()]
    if sum(words) + 2 * (len(words) - 1) > console.width:
        _print_records(cells, console.width)
        return
    for column, key, width in zip(table.columns, cells, words, strict=True):
        column.min_width = width
        column.no_wrap = not any(" " in text for text in cells[key])
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def _print_unwrapped(cells: Mapping[str, Sequence[str]], flush: Sequence[bool], rule: str) -> None:
    """A row stays on one line, for grep. A very long cell widens only its own row."""
    from rich.cells import cell_len

    columns = []
    for (key, texts), to_right in zip(cells.items(), flush, strict=True):
        sizes = [cell_len(text) for text in (key, *texts)]
        width = max((size for size in sizes if size <= WIDEST_PADDED), default=0)
        padded = zip((key, *texts), (" " * (width - size) for size in sizes), strict=True)
        columns.append([pad + text if to_right else text + pad for text, pad in padded])
    head, *lines = map("  ".join, zip(*columns, strict=True))
    print("\n".join(line.rstrip() for line in (head, rule * cell_len(head), *lines)))


def _print_records(cells: Mapping[str, Sequence[str]], width: int) -> None:
    """A paragraph for each row, where the terminal is too narrow for columns."""
    for texts in zip(*cells.values(), strict=True):
        facts = "; ".join(f"{key}: {text}" for key, text in zip(cells, texts, strict=True) if text)
        print(textwrap.fill(facts, width, subsequent_indent="    ", break_on_hyphens=False))


def print_win_rates(rows: Rows) -> None:
    """What all rows share is said once, above the table."""
    if not rows:
        print("No games yet.")
        return
    keys = list(itertools.takewhile(lambda key: key != "games", rows[0]))
    if "matchup" in keys and len(keys) > 1 and "share" not in rows[0]:
        shared = [key for key in keys if len({row[key] for row in rows}) == 1]
        said = {key: rows[0][key] for key in shared if key != "matchup"}
        said = {k: v for k, v in said.items() if v is not None and (k, v) != ("variant", "base")}
        print_text(", ".join(f"{key} {value}" for key, value in said.items()))
        print()
        keys = [key for key in keys if key not in (*shared, "matchup")]
    table = [
        {**{key: row[key] for key in keys}, "games": f"{row['games']:,}", **_figures(row)}
        for row in rows
    ]
    print_table(table, right=[key for key in table[0] if key not in keys])


def _figures(row: Mapping[str, Any]) -> dict[str, str]:
    """A row of one result has its share of the games, since its win rate goes without saying."""
    if "share" in row:
        return {
            "share of games": f"{row['share']:.1%}",
            "95% interval": f"{row['share_low']:.1%} to {row['share_high']:>5.1%}",
        }
    return {
        "US wins": f"{row['us_win_rate']:.1%}",
        "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
        **draws_and_losses(row),
    }


def draws_and_losses(row: Mapping[str, Any]) -> dict[str, str]:
    """The columns that stand beside the wins of a game that has draws."""
    if "draw_rate" not in row:
        return {}
    return {"draws": f"{row['draw_rate']:.1%}", "losses": f"{row['loss_rate']:.1%}"}


def points(difference: float) -> str:
    text = f"{100 * difference:+.1f}"
    return "0.0" if float(text) == 0 else text


def span(low: float, high: float) -> str:
    return f"{points(low)} to {points(high):>4}"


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
