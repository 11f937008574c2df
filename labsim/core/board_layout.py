"""What a report needs to know of a game's board, and of what its sides do."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Space:
    """A country's place on the schematic. A step of 1 is room for a tile; `y` grows downwards."""

    id: str
    name: str
    x: float
    y: float
    contested: bool
    """Whether it can meet one of the game's fates."""
    new: bool = False
    """Whether a scenario has added it. Its place is then found when it is drawn."""


@dataclass(frozen=True)
class Area:
    """Spaces that are all adjacent to each other, and to whatever the area is linked to."""

    id: str
    name: str
    spaces: tuple[str, ...]
    note: str = "all adjacent"


@dataclass(frozen=True)
class Layout:
    """A schematic of the board. A link joins two ids, each of a space or an area."""

    spaces: tuple[Space, ...]
    areas: tuple[Area, ...]
    links: tuple[tuple[str, str], ...]
    far_links: tuple[tuple[str, str], ...]
    """Those that go round the back of the world."""
    new_links: tuple[tuple[str, str], ...] = ()
    """Those that a scenario has added, for which the schematic has left no room."""


@dataclass(frozen=True)
class Fate:
    """A state of a country that a side plays for: the board's `field` has this `label`."""

    side: str
    field: str
    label: str
    name: str
    verb: str
    """What a country does when it meets this fate."""


@dataclass(frozen=True)
class Use:
    """A way in which a side spends its means, and the metric that counts it so far in a game."""

    side: str
    column: str
    name: str


@dataclass(frozen=True)
class Tile:
    """A country in one position."""

    lean: float
    """From 1, the first side's, to -1, the second's."""
    lines: tuple[str, ...]
    """At most three, of about 16 letters each."""
