"""The networks of `expert` know the printed countries by name. Others borrow their rows."""

from __future__ import annotations

from labsim.games.labyrinth.data.world import World


def stand_ins(world: World) -> list[int]:
    return [min(number, 36) if number > 37 else number for number in range(len(world))]
