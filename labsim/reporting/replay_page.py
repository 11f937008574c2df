"""A game that can be watched: its map, its chance to win and its plays, on one page."""

from __future__ import annotations

import bisect
import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from labsim.core.account import Account
from labsim.core.board_layout import Tile
from labsim.core.game import Game
from labsim.plots.colours import colour_of, ink_on, leaning
from labsim.reporting.html import PageFolder
from labsim.reporting.replay_map import replay_map
from labsim.wording import percent


class Remark(NamedTuple):
    """What a review says of a play. A `sign` also marks it on the curve, at the chance `after`."""

    text: str
    sign: str = ""
    after: float = 0.0


@dataclass(frozen=True)
class Replay:
    game: Game
    account: Account
    side: str
    """Whose chance the curve shows."""
    chances: Mapping[int, float]
    """Just before some plays, by number."""
    judge: str = ""
    """The policy that those take to play on."""
    remarks: Mapping[int, Remark] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return bool(self.account.winner)


def write_replay(replay: Replay, folder: PageFolder, page: str, template: str, **own: Any) -> None:
    """The template extends `replay.html`. A step is the set-up, or a play with what follows it."""
    game, account = replay.game, replay.account
    plays = [0, *(entry.play for entry in account.entries if entry.play)]
    positions = [*(account._positions[play] for play in plays[:-1]), account._positions[-1]]
    steps = itertools.accumulate(int(bool(entry.play)) for entry in account.entries)
    entries = zip(steps, account.entries, strict=True)
    turns = itertools.groupby(entries, lambda pair: pair[1].turn)

    def before(play: int) -> int:
        return max(bisect.bisect_left(plays, play) - 1, 0)

    chances = {before(play): chance for play, chance in replay.chances.items()}
    if chances and replay.over:
        chances[len(plays) - 1] = float(account.winner == replay.side)
    layout = game.layout_of(positions[0])
    board = replay_map(layout) if layout.spaces else None
    shown = game.sides if replay.over else [replay.side]
    tiles = [
        [_look(game_tiles[id_]) for id_ in board.tiles] if board else []
        for game_tiles in map(game.tiles, positions)
    ]
    gauges = [game.gauges(position, shown) for position in positions]
    names = [name for name in gauges[0] if any(each.get(name) for each in gauges)]
    readings = [[each.get(name) or "\N{EN DASH}" for name in names] for each in gauges]
    script = {
        "tiles": _changes(tiles),
        "gauges": _changes(readings),
        "chances": {step: percent(chance) for step, chance in chances.items()},
    }
    across = 100 / max(len(plays) - 1, 1)
    folder.page(
        page,
        template,
        **own,
        replay=replay,
        game=game.name,
        words=game.words,
        colours={side: colour_of(side, game.sides) for side in game.sides},
        side_name=game.side_names[game.sides.index(replay.side)],
        turns=[(turn, list(pairs)) for turn, pairs in turns],
        arrows=any(line.startswith("↳") for entry in account.entries for line in entry.lines),
        last_step=len(plays) - 1,
        board=board,
        tiles=tiles[-1],
        gauges=zip(names, readings[-1], strict=True),
        curve=[
            (round(step * across, 1), round(100 - 100 * chances[step], 1))
            for step in sorted(chances)
        ],
        marks=[
            (round(plays.index(play) * across, 1), play, remark)
            for play, remark in replay.remarks.items()
            if remark.sign and play in plays
        ],
        # With no equals sign, no user's text looks like an attribute to `one_file.gather`.
        script=json.dumps(script, separators=(",", ":")).translate(ESCAPES),
        last=game.describe(account.position()) if replay.over else "",
        warnings=[],
    )


ESCAPES = {ord(letter): f"\\u{ord(letter):04x}" for letter in "<>&'="}


def _look(tile: Tile) -> tuple[str, ...]:
    """Its colour, the colour of its text, and its lines."""
    colour = leaning(tile.lean)
    return colour, ink_on(colour), *tile.lines


def _changes(steps: Sequence[Sequence[object]]) -> list[dict[int, object]]:
    """For each step, the items that differ from the step before, by their places."""
    return [
        {place: item for place, item in enumerate(now) if not old or old[place] != item}
        for old, now in itertools.pairwise([[], *steps])
    ]
