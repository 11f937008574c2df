"""Printing rows: as a table to read, as JSON or as CSV."""

import csv
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any, TypeAlias

from labsim.errors import BadInput

Rows: TypeAlias = Sequence[Mapping[str, Any]]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Output:
    """The format that a command prints in. Make it before the work, to refuse a clash at once."""

    def __init__(self, as_json: bool, as_csv: bool) -> None:
        if as_json and as_csv:
            raise BadInput("choose one of --json and --csv")
        self.json, self.csv = as_json, as_csv

    @property
    def for_people(self) -> bool:
        return not (self.json or self.csv)

    def notes(self, *notes: str | None) -> None:
        """Print sentences under the table; with JSON or CSV, on standard error."""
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
    from labsim.reporting import terminal

    terminal.print_text(text)


def print_table(rows: Rows, right: Sequence[str] = ()) -> None:
    """Numbers, and the columns named in `right`, are set flush right."""
    from labsim.reporting.terminal import print_columns

    cells = {key: [_plain(row.get(key)) for row in rows] for key in _columns(rows)}
    numbers = [k for k in cells if all(type(r.get(k)) in (int, float, type(None)) for r in rows)]
    print_columns(cells, [*right, *numbers])


def facts_of(row: Mapping[str, Any], but: str) -> str:
    """A row on one line, without what is empty or false."""
    shown = {key: _plain(value) for key, value in row.items() if key != but and value is not False}
    return "; ".join(f"{key}: {text}" for key, text in shown.items() if text)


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
    """Put `'` before text that a spreadsheet would take for a formula."""
    text = _plain(value)
    risky = not isinstance(value, int | float) and text.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{text}" if risky else text
