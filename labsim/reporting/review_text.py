"""A review in words, once for the terminal, Jupyter and its page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from labsim.core.account import Account
from labsim.core.game import Game
from labsim.reporting.blocks import Block, Facts, Link, Note, Section, Table
from labsim.reporting.replay_page import Remark, Replay
from labsim.wording import capital, count, percent, points, series, shortened

Row: TypeAlias = Mapping[str, Any]

SIGNS = {"mistake": "?", "blunder": "??"}
TURNING_POINTS = 3
LONGEST_MOVE = 60
"""In the terminal's table. A step of Terror War may hold dozens of choices."""


def turning_points(rows: Sequence[Row]) -> list[Row]:
    """The plays with the most luck, good or bad, and marked loss, in the order of play."""

    def swing(row: Row) -> float:
        return float(abs(row["luck"] or 0) + row["loss"] * (row["verdict"] in SIGNS))

    largest = sorted(rows, key=swing, reverse=True)[:TURNING_POINTS]
    return sorted(largest, key=lambda row: row["play"])


def _signed(luck: float | None) -> str:
    return "" if luck is None else points(luck / 100)


@dataclass(frozen=True)
class ReviewText:
    game: Game
    account: Account
    side: str
    judge: str
    rows: Sequence[Row]
    players: Sequence[Row]
    opening_luck: float | None
    asides: Sequence[str]
    """Sentences on how the game was played."""

    @property
    def luck(self) -> float:
        return float((self.opening_luck or 0) + sum(row["luck"] or 0 for row in self.rows))

    def headline(self) -> str:
        name = self.game.side_names[self.game.sides.index(self.side)]
        verdicts = [row["verdict"] for row in self.rows]
        marks = [count(verdicts.count(kind), kind) for kind in SIGNS if kind in verdicts]
        return (
            f"In {count(len(self.rows), self.game.words.play)} the {name} made "
            f"{series(marks) or 'no clear mistake'}, and its luck came to "
            f"{_signed(self.luck)} points."
        )

    def table(self) -> Table:
        cells = [
            {
                self.game.words.play: str(row["play"]),
                "move": shortened(row["move"], LONGEST_MOVE),
                "best": shortened(row["best"], LONGEST_MOVE) * (row["best"] != row["move"]),
                "verdict": row["verdict"],
                "chance": percent(row["chance"]),
                "loss": f"{row['loss']:.1f}",
                "luck": _signed(row["luck"]),
            }
            for row in self.rows
        ]
        return Table.of("", cells, names=4)

    def remark(self, row: Row) -> str:
        loss, best = f"{row['loss']:.1f} points", f"\u201c{row['best']}\u201d"
        spread = f"{row['loss_low']:.1f} to {row['loss_high']:.1f}".replace("-", "\N{MINUS SIGN}")
        verdict = {
            "forced": "There was no choice.",
            "best": "No better move was found.",
            "fine": f"Fine: about {loss} behind {best}." if row["loss"] >= 0.05 else "Fine.",
            "unclear": f"Perhaps {loss} ({spread}) behind {best}, which may be noise.",
        }.get(row["verdict"], f"A {row['verdict']}: {loss} ({spread}) behind {best}.")
        luck = (
            ""
            if row["luck"] is None
            else f" Luck up to the next {self.game.words.play}: {_signed(row['luck'])}."
        )
        return f"The chance was {percent(row['chance'])}. {verdict}{luck}"

    def sections(self, on_page: bool) -> list[Section]:
        """The terminal's table has the mistakes already."""
        marked = [row for row in self.rows if row["verdict"] in SIGNS and on_page]
        word = self.game.words.play
        return [
            *([Section("mistakes", "Mistakes", [self._facts(marked)])] if marked else []),
            Section("turning-points", "Turning points", [self._facts(turning_points(self.rows))]),
            Section("losses", f"Loss for each {word}", [self._losses(), *self._notes()]),
        ]

    def _facts(self, rows: Sequence[Row]) -> Facts:
        titles = {entry.play: entry.title for entry in self.account.entries}
        items: list[tuple[str | Link, list[str]]] = []
        for row in rows:
            name, title = f"{capital(self.game.words.play)} {row['play']}", titles.get(row["play"])
            told = f"{title or capital(row['move'])}. {self.remark(row)}"
            items.append((Link(name, f"#play-{row['play']}") if title else name, [told]))
        return Facts(items)

    def _losses(self) -> Table:
        cells = [
            {
                "player": shortened(row["player"], LONGEST_MOVE) + " in its place" * bool(number),
                f"points a {self.game.words.play}": f"{row['loss']:.2f}",
                "in all": f"{row['loss'] * len(self.rows):.1f}",
            }
            for number, row in enumerate(self.players)
        ]
        return Table.of("", cells)

    def _notes(self) -> list[Block]:
        word, opening = self.game.words.play, _signed(self.opening_luck)
        method = (
            f"Loss and luck are points of the chance to win if {self.judge} plays on. A move is "
            "judged before its dice, by what its side could know. Luck is what "
            f"{self.game.words.luck} then did, up to the side's next {word}"
            + (f"; before its first, it was {opening}." if opening else ".")
        )
        return [Note([method, *self.asides])]

    def replay(self) -> Replay:
        remarks = {
            row["play"]: Remark(
                self.remark(row),
                SIGNS.get(row["verdict"], ""),
                max(row["chance"] - row["loss"] / 100, 0),
            )
            for row in self.rows
        }
        chances = {row["play"]: row["chance"] for row in self.rows}
        return Replay(self.game, self.account, self.side, chances, self.judge, remarks)
