"""The map of a game's page, as shapes for its template. A script can change what a tile shows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from labsim.core.board_layout import Layout
from labsim.plots.board import name_lines
from labsim.plots.board_geometry import (
    STUB,
    Box,
    area_boxes,
    area_label,
    arranged,
    link_lines,
    routes,
    tile_box,
)
from labsim.plots.canvas import Pair

WIDE, TALL = 104, 88
"""The drawing's units to a step of the layout."""


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Label(NamedTuple):
    """Lines that hang from the middle of an upper edge."""

    x: int
    y: int
    lines: list[str]


@dataclass(frozen=True)
class ReplayMap:
    frame: Rectangle
    tile: Rectangle
    """Around a label."""
    tiles: dict[str, Label]
    areas: list[Rectangle]
    notes: list[Label]
    links: str
    new_links: str
    far_links: str
    """Each kind as one SVG path."""


@lru_cache(maxsize=16)
def replay_map(layout: Layout) -> ReplayMap:
    layout = arranged(layout)
    spaces, areas = {space.id: space for space in layout.spaces}, area_boxes(layout)
    boxes = {id_: tile_box(space) for id_, space in spaces.items()}
    notes = [_label(area_label(areas[a.id]), [f"{a.name}:", a.note]) for a in layout.areas]
    stubs = []
    for here, there in (ends for link in layout.far_links for ends in (link, link[::-1])):
        x, y = spaces[here].x, boxes[here][3]
        stubs.append([(x, y), (x, y + STUB)])
        notes.append(_label((x, x, y + STUB, y + STUB), [f"to {spaces[there].name}"]))
    lefts, rights, tops, bottoms = zip(*boxes.values(), *areas.values(), strict=True)
    tile = _rectangle(next(iter(boxes.values())))
    return ReplayMap(
        frame=_rectangle(
            (min(lefts) - 0.15, max(rights) + 0.15, min(tops) - 0.15, max(bottoms) + 0.15)
        ),
        tile=tile._replace(x=-tile.width // 2, y=0),
        tiles={id_: _label(boxes[id_], name_lines(space)) for id_, space in spaces.items()},
        areas=list(map(_rectangle, areas.values())),
        notes=notes,
        links=_path(link_lines(layout)),
        new_links=_path(routes(layout)),
        far_links=_path(stubs),
    )


def _rectangle(box: Box) -> Rectangle:
    left, right, top, bottom = box
    sizes = WIDE * left, TALL * top, WIDE * (right - left), TALL * (bottom - top)
    return Rectangle(*map(round, sizes))


def _label(box: Box, lines: list[str]) -> Label:
    return Label(round(WIDE * (box[0] + box[1]) / 2), round(TALL * box[2]), lines)


def _path(lines: Iterable[Iterable[Pair]]) -> str:
    ways = (" ".join(f"{round(WIDE * x)},{round(TALL * y)}" for x, y in line) for line in lines)
    return "".join(f"M{way}" for way in ways)
