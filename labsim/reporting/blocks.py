"""What a page is made of. All text is plain; only the templates make HTML of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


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
class Picture:
    """A saved chart: `name.svg`, and `name.csv` with its numbers."""

    name: str
    alt: str
    width: int
    height: int


@dataclass(frozen=True)
class Gallery:
    """Charts side by side, as far as the screen allows."""

    pictures: Sequence[Picture]


@dataclass(frozen=True)
class Grid:
    """Figures by row and column. On a phone each row's name moves above it."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell | None]]]


@dataclass(frozen=True)
class Table:
    """Each row is a name, then figures."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Facts:
    """Terms, each with what there is to say of it."""

    items: Sequence[tuple[str | Link, Sequence[str | Code | Link]]]


@dataclass(frozen=True)
class Bullets:
    """Sentences, each after a few words in bold, which may be none."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Note:
    """Small print."""

    parts: Sequence[str | Link]


@dataclass(frozen=True)
class Listing:
    """Text whose spacing matters."""

    text: str


Block: TypeAlias = str | Code | Gallery | Grid | Table | Facts | Bullets | Note | Listing


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]
