"""Gathering what is wrong with some input, so that one error can list it all."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from labsim.errors import BadInput

MOST_SHOWN = 40
"""Problems that one error spells out. A table stops looking for more after as many."""

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60
_short.maxlevel = 2


def quoted(value: object) -> str:
    """A user's value for an error message: short, and free of control characters."""
    try:
        return _short.repr(value)
    except ValueError:
        return "a number of thousands of digits"


class Problem(NamedTuple):
    key: str
    """Dotted, or empty for the value as a whole."""
    message: str
    source: str = ""
    certain: bool = False
    """Whether it stands even if a key beside it could not be read."""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.key, self.message) if part)


class Problems(BadInput):
    """Everything that is wrong with some input, and the part of it that could be read."""

    def __init__(self, problems: Iterable[Problem], readable: Any = None):
        self.problems = list(dict.fromkeys(problems))
        self.readable = readable
        super().__init__(self.problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return str(self.problems[0])
        count = len(self.problems)
        title = f"{count} problems:" if count < MOST_SHOWN else f"the first {MOST_SHOWN} problems:"
        return "\n  ".join([title, *map(str, self.problems[:MOST_SHOWN])])


def refuse(problems: Sequence[Problem], source: str = "", readable: Any = None) -> None:
    """Raise these problems, if there are any, as those of `source`."""
    if problems:
        raise Problems((p._replace(source=p.source or source) for p in problems), readable)


@contextmanager
def catching(problems: list[Problem], key: str = "") -> Iterator[None]:
    """Add what goes wrong to `problems`, under `key`, and carry on after the block."""
    try:
        yield
    except BadInput as error:
        found = error.problems if isinstance(error, Problems) else [error]
        problems += (Problem(key, str(each)) for each in found)
