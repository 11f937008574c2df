"""Lines in and out, in at most 80 columns."""

from __future__ import annotations

import math
import signal
import sys
from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from labsim.core.hosting import Label, Rows
from labsim.runs.progress import printable

WIDEST: Final = 80
NARROWEST: Final = 40
WIDEST_LABEL: Final = 22
LONGEST_LINE: Final = 2000
CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
"""The screen, and what has scrolled off it."""


class Quit(Exception):
    """The person has left, or their input has ended."""


class Screen:
    def __init__(self) -> None:
        self.console = Console()
        self.in_notebook = self.console.is_jupyter
        self.live = self.in_notebook or bool(sys.stdin and sys.stdin.isatty())
        """Whether a person types as the game goes, and no pipe."""

    @property
    def width(self) -> int:
        return max(NARROWEST, min(self.console.width, WIDEST)) if sys.stdout.isatty() else WIDEST

    def say(self, text: str = "", first: str = "", rest: str | None = None) -> None:
        """Print a paragraph. `first` begins its first line, and `rest` the others."""
        rest = " " * cell_len(first) if rest is None else rest
        room = self.width - max(cell_len(first), cell_len(rest))
        for number, line in enumerate(Text(printable(text)).wrap(self.console, room)):
            print(f"{rest if number else printable(first)}{line.plain}".rstrip())

    def rows(self, rows: Rows) -> None:
        """Labels and their text side by side, after an empty line. Empty rows are dropped."""
        if filled := [(label, text) for label, text in rows if text]:
            print()
            width = min(max(cell_len(label) for label, _ in filled), WIDEST_LABEL) + 2
            for label, text in filled:
                if cell_len(label) + 2 > width:
                    self.say(label)
                    label = ""
                self.say(text, label + " " * (width - cell_len(label)))

    def options(self, options: Sequence[tuple[str, Label]]) -> None:
        """Each after its number, in as many columns as fit."""
        digits = max(len(number) for number, _ in options)
        cells = [f" {number:>{digits}}) {label.title}" for number, label in options]
        width = max(map(cell_len, cells)) + 2
        if any(label.text for _, label in options) or 2 * width > self.width + 2:
            for number, label in options:
                self.say(label.title, f" {number:>{digits}}) ")
                if label.text:
                    self.say(label.text, " " * (digits + 5))
            return
        lines = math.ceil(len(cells) / ((self.width + 2) // width))
        for line in range(lines):
            padded = (cell + " " * (width - cell_len(cell)) for cell in cells[line::lines])
            print(printable("".join(padded).rstrip()))

    def read(self, prompt: str) -> str:
        """A line, without spaces at its ends. Raises `Quit` at the end of input."""
        if sys.platform != "win32":  # With the handler that polars installs, Ctrl-C ends no read.
            signal.siginterrupt(signal.SIGINT, True)
        try:
            line = input(prompt) if sys.stdin else "quit"
        except EOFError:
            print()
            raise Quit from None
        except KeyboardInterrupt:
            print()
            raise
        line = " ".join(line[:LONGEST_LINE].lstrip("\ufeff").split())
        if not self.live:
            self.say(line[: self.width - len(prompt)])
        return line

    def clear(self) -> None:
        if self.in_notebook:
            sys.modules["IPython.display"].clear_output()
        else:
            print(CLEAR, end="")
