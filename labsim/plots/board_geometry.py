"""Where the tiles and lines of a board's schematic lie, with room found for what is new."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
from scipy.sparse.csgraph import shortest_path

from labsim.core.board_layout import Layout, Space
from labsim.plots.canvas import Pair

Box: TypeAlias = tuple[float, float, float, float]
"""Left, right, top and bottom, in the layout's steps."""
Array: TypeAlias = npt.NDArray[np.float64]

HALF_WIDE, HALF_TALL, AREA_MARGIN = 0.41, 0.36, 0.09
STUB, STUB_LABEL = 0.32, 0.45
GAP = 0.2
"""Around a new tile: room for a link to pass."""
REACH, GRID = 3, 0.25
"""How far beyond the board a new tile may lie, and how finely its place is chosen."""
# What counts against a place, beside the length of its links
DETOUR, CROWDING, OUTSIDE = 1.2, 3.0, 0.5
LANES, CLEAR = (0.05, 0.13), 0.03
"""How far from a tile a link may turn, and how close to anything it may pass."""
WIDEST_DETOUR, BEND = 1.0, 0.15


def tile_box(space: Space) -> Box:
    return space.x - HALF_WIDE, space.x + HALF_WIDE, space.y - HALF_TALL, space.y + HALF_TALL


def area_boxes(layout: Layout) -> dict[str, Box]:
    boxes = {}
    for area in layout.areas:
        inside = (tile_box(space) for space in layout.spaces if space.id in area.spaces)
        lefts, rights, tops, bottoms = zip(*inside, strict=True)
        across = min(lefts) - AREA_MARGIN, max(rights) + AREA_MARGIN
        boxes[area.id] = (*across, min(tops) - AREA_MARGIN, max(bottoms) + AREA_MARGIN)
    return boxes


def area_label(box: Box) -> Box:
    """An area's name takes the place of a tile, in its upper left corner."""
    left, top = box[0] + AREA_MARGIN, box[2] + AREA_MARGIN
    return left, left + 2 * HALF_WIDE, top, top + 2 * HALF_TALL


def link_lines(layout: Layout) -> list[tuple[Pair, Pair]]:
    """From centre to centre, or to the nearest point of an area."""
    ends = _ends(layout)
    return [(_end(ends[a], ends[b]), _end(ends[b], ends[a])) for a, b in layout.links]


def _ends(layout: Layout) -> dict[str, Box]:
    return {s.id: (s.x, s.x, s.y, s.y) for s in layout.spaces} | area_boxes(layout)


def _end(box: Box, other: Box) -> Pair:
    x, y = (other[0] + other[1]) / 2, (other[2] + other[3]) / 2
    return min(max(x, box[0]), box[1]), min(max(y, box[2]), box[3])


def obstacles(layout: Layout, *ends: str) -> list[Box]:
    """All that is drawn but the links, and but what a link between these ends may touch."""
    spaces = {space.id: space for space in layout.spaces}
    found = [tile_box(space) for space in layout.spaces if space.id not in ends]
    for area, box in zip(layout.areas, area_boxes(layout).values(), strict=True):
        if area.id not in ends:
            found.append(box if set(area.spaces).isdisjoint(ends) else area_label(box))
    for left, right, _, bottom in (tile_box(spaces[i]) for far in layout.far_links for i in far):
        found.append((left + 0.05, right - 0.05, bottom + 0.01, bottom + STUB + STUB_LABEL))
    return found


def crossings(starts: Any, stops: Any, boxes: Any) -> npt.NDArray[np.bool_]:
    """Whether each line passes through each box, on a last axis. The lines' axes broadcast."""
    start, stop, box = (np.asarray(each, float) for each in (starts, stops, boxes))
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        origin = start[..., axis, None]
        step = stop[..., axis, None] - origin
        step = np.where(step == 0, 1e-12, step)
        one, other = ((box[..., 2 * axis + side] - origin) / step for side in (0, 1))
        enters = np.maximum(enters, np.minimum(one, other))
        leaves = np.minimum(leaves, np.maximum(one, other))
    return np.asarray(enters < leaves)


@lru_cache(maxsize=16)
def arranged(layout: Layout) -> Layout:
    """With each new space in a free place near its neighbours, the best connected first."""
    placed = dataclasses.replace(layout, spaces=tuple(s for s in layout.spaces if not s.new))
    waiting = [space for space in layout.spaces if space.new]
    while waiting:
        ends = _ends(placed)
        neighbours = {
            space: [b if a == space.id else a for a, b in layout.new_links if space.id in (a, b)]
            for space in waiting
        }
        space = max(waiting, key=lambda each: len(ends.keys() & neighbours[each]))
        waiting.remove(space)
        x, y = _best_place(placed, [id_ for id_ in neighbours[space] if id_ in ends])
        spaces = (*placed.spaces, dataclasses.replace(space, x=x, y=y))
        placed = dataclasses.replace(placed, spaces=spaces)
    return placed


def _best_place(layout: Layout, neighbours: Sequence[str]) -> Pair:
    centres = np.array([(space.x, space.y) for space in layout.spaces])
    low, high = centres.min(0), centres.max(0)
    axes = (np.arange(low[i] - REACH, high[i] + REACH, GRID) for i in (0, 1))
    places = np.stack(np.meshgrid(*axes), -1).reshape(-1, 2)
    taken = _grown(obstacles(layout), HALF_WIDE + GAP, HALF_TALL + GAP)
    places = places[~crossings(places, places, taken).any(-1)]
    room = _grown(places[:, [0, 0, 1, 1]], HALF_WIDE + GAP / 2, HALF_TALL + GAP / 2)
    lines = np.array(link_lines(layout))
    free = ~crossings(lines[:, 0], lines[:, 1], room).any(0)
    places, room = places[free], room[free]

    ends = _ends(layout)
    cost = OUTSIDE * np.abs(places - places.clip(low, high)).sum(-1)
    for a, b in layout.new_links:
        if a in ends and b in ends:
            cost += CROWDING * crossings(_end(ends[a], ends[b]), _end(ends[b], ends[a]), room)
    for id_ in neighbours:
        left, right, top, bottom = ends[id_]
        targets = places.clip((left, top), (right, bottom))
        cost += np.hypot(*(targets - places).T)
        cost += DETOUR * crossings(places, targets, obstacles(layout, id_)).sum(-1)
    x, y = places[cost.round(6).argmin()].tolist()
    return x, y


def _grown(boxes: Any, wide: float, tall: float) -> Array:
    return np.asarray(np.add(boxes, [-wide, wide, -tall, tall]), float)


@lru_cache(maxsize=16)
def routes(layout: Layout) -> list[list[Pair]]:
    """Each new link of an arranged layout, by the shortest way that passes under nothing."""
    ends, found = _ends(layout), []
    drawn = link_lines(layout)
    for a, b in layout.new_links:
        way = _route(_end(ends[a], ends[b]), _end(ends[b], ends[a]), obstacles(layout, a, b), drawn)
        drawn += pairwise(way)
        found.append(way)
    return found


def _route(start: Pair, stop: Pair, boxes: list[Box], drawn: list[tuple[Pair, Pair]]) -> list[Pair]:
    """It turns beside the corners of boxes, and not on a line that it could be taken for."""
    solid = _grown(boxes, CLEAR, CLEAR)
    if not crossings(start, stop, solid).any():
        return [start, stop]
    near = np.array(boxes)[crossings(start, stop, _grown(boxes, WIDEST_DETOUR, WIDEST_DETOUR))]
    lanes = np.concatenate([_grown(near, lane, lane) for lane in LANES])
    points = np.concatenate([[start, stop], lanes[:, [0, 2, 0, 3, 1, 2, 1, 3]].reshape(-1, 2)])
    lines, spots = np.array(drawn), _grown(points[:, [0, 0, 1, 1]], CLEAR, CLEAR)
    lengths = np.linalg.norm(points[:, None] - points, axis=-1) + BEND
    lengths += DETOUR * crossings(lines[:, 0], lines[:, 1], spots).any(0)
    # A blocked step is dear rather than barred, so that there is always a way.
    lengths += 100 * crossings(points[:, None], points, solid).sum(-1)
    _, before = shortest_path(lengths, "D", return_predecessors=True, indices=1)
    way = [0]
    while way[-1] != 1:
        way.append(before[way[-1]])
    return [(x, y) for x, y in points[way].tolist()]
