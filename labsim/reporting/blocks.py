"""What findings are made of. All text is plain; a renderer makes HTML or terminal text of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import polars as pl

    from labsim.core.faces import Face
    from labsim.plots.canvas import Chart


@dataclass(frozen=True)
class Link:
    text: str
    href: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Cell:
    """A figure, with a smaller line under it, such as its interval."""

    text: str
    under: str = ""
    href: str = ""
    colour: str = ""
    current: bool = False
    aside: str = ""
    """A second smaller line."""


@dataclass(frozen=True)
class Download:
    """A link to a table, which is saved as `name.csv`."""

    text: str
    name: str
    data: pl.DataFrame


class Gallery:
    """Charts side by side. One that is given as a function is drawn only for a report."""

    def __init__(self, *charts: Chart | Callable[[], Chart]) -> None:
        self.charts = charts


@dataclass(frozen=True)
class Grid:
    """Figures by row and column. On a phone each row's name moves above it."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell | None]]]


@dataclass(frozen=True)
class Table:
    """Each row is some `names`, then figures."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    names: int = 1

    @classmethod
    def of(cls, caption: str, rows: Sequence[Mapping[str, str]], names: int = 1) -> Table:
        """From rows that have the headings as their keys."""
        return cls(caption, list(rows[0]), [list(row.values()) for row in rows], names)


@dataclass(frozen=True)
class Facts:
    """Terms, each with what there is to say of it."""

    items: Sequence[tuple[str | Link, Sequence[str | Code | Link]]]


@dataclass(frozen=True)
class Bullets:
    """Sentences, each after a few words in bold, which may be none."""

    items: Sequence[tuple[str, str]]
    printed: bool = False
    """Whether a terminal shows them too."""


@dataclass(frozen=True)
class Note:
    """Small print."""

    parts: Sequence[str | Link | Download]


@dataclass(frozen=True)
class Listing:
    """Text whose spacing matters."""

    text: str


@dataclass(frozen=True)
class Cards:
    """Cards side by side, in their sides' colours, each with a remark, which may be none."""

    items: Sequence[tuple[Face, str]]
    sides: Sequence[str]


@dataclass(frozen=True)
class File:
    """A file to read or to save."""

    name: str
    text: str


Block: TypeAlias = (
    str | Code | Gallery | Grid | Table | Facts | Bullets | Note | Listing | Cards | File
)


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]
    essential: bool = True
    """The terminal and Jupyter show only these."""
