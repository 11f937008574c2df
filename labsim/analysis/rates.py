"""A side's record in one matchup."""

from __future__ import annotations

from dataclasses import dataclass

from labsim.stats.intervals import wilson
from labsim.wording import decimals_for, interval, percent


@dataclass(frozen=True)
class Rate:
    """The first side's record in a matchup."""

    games: int
    wins: int
    low: float
    high: float
    draws: int | None = None
    """None in a game that has no draws."""

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def text(self) -> str:
        return self.share(self.wins)

    @property
    def interval(self) -> str:
        return interval(self.low, self.high, decimals_for(self.games))

    @property
    def losses(self) -> int:
        return self.games - self.wins - (self.draws or 0)

    @property
    def lean(self) -> float:
        """Wins less losses as a share of the games: from 1, all won, to -1, all lost."""
        return (self.wins - self.losses) / self.games

    @property
    def decisive(self) -> Rate:
        """The record in the games that are not drawn."""
        games = self.wins + self.losses
        return Rate(games, self.wins, *wilson(self.wins, games)) if self.draws else self

    @property
    def drawn(self) -> str:
        """Such as "12% drawn"; empty in a game that has no draws."""
        return "" if self.draws is None else f"{self.share(self.draws)} drawn"

    @property
    def rest(self) -> str:
        """A space and a sentence on draws and losses; empty in a game that has no draws."""
        if self.draws is None:
            return ""
        return f" It draws {self.share(self.draws)} and loses {self.share(self.losses)}."

    def share(self, games: int) -> str:
        return percent(games / self.games, decimals_for(self.games))
