"""The analyses behind a report's charts and sentences, each computed once and cached."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import polars as pl

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.card_uses import card_uses, early_play
from labsim.analysis.chances import Forecast
from labsim.analysis.country_fates import country_fates
from labsim.analysis.difficulty_steps import difficulty_steps
from labsim.analysis.endings import game_lengths, ways_of_ending
from labsim.analysis.matchup_names import MatchupName, matchup_names, side_names
from labsim.analysis.rates import Rate
from labsim.analysis.sample import Sample
from labsim.analysis.tracks import tracks_by_turn
from labsim.analysis.verdicts import Verdict, shared_verdict
from labsim.analysis.win_rates import win_rates
from labsim.core.tables import DRAW
from labsim.runs.optional_parts import is_solo
from labsim.wording import plural

FEWEST_WINS = 30


class RunSummary:
    """The cached analyses that span all of a run's matchups.

    `skills` are the runs of other levels of skill, if not those that were played with it.
    """

    def __init__(self, run: AnalysedRun, skills: Mapping[str, AnalysedRun] | None = None) -> None:
        self.run = run
        self.names = matchup_names(run)
        self.named = {name.matchup: name for name in self.names}
        self.sides = side_names(run)
        self.first, self.second = self.sides.values()
        self.words = run.game.words
        self.undrawn = "the games that are not drawn" if run.has_draws else "its games"
        """What `Rate.decisive` counts."""
        self.others: dict[str, RunSummary | None]
        """The other levels of skill by their players' names; None where one has not been begun."""
        if skills is None and run.experiment and run.experiment.settings.get("skill"):
            self.others = {name.player: self for name in self.names}
        else:
            held = run.skills if skills is None else skills
            self.others = dict.fromkeys(run.manifest.get("skill", ()) if skills is None else ())
            self.others |= {name: RunSummary(own, {}) for name, own in held.items()}

    def at_each_skill(self, name: MatchupName) -> dict[str, tuple[RunSummary, MatchupName] | None]:
        """Where a matchup was played by each player, its own first; None if it has no games."""
        found: dict[str, tuple[RunSummary, MatchupName] | None] = {}
        for player, summary in ({name.player: self} | self.others).items():
            own = summary and summary._played_by.get((player, name.position))
            found[player] = (summary, own) if summary and own else None
        return found

    def skill_rates(self, name: MatchupName) -> dict[str, Rate | None]:
        return {p: at and at[0].rates[at[1].matchup] for p, at in self.at_each_skill(name).items()}

    def skill_steps(self, name: MatchupName) -> dict[str, dict[str, Any] | None]:
        """Each player's row of `steps` for the step up to this matchup."""
        each = self.at_each_skill(name).items()
        return {player: at and at[0]._step_to.get(at[1].matchup) for player, at in each}

    def verdict(self, name: MatchupName) -> Verdict:
        return shared_verdict(list(self.skill_rates(name).values()), (self.first, self.second))

    @property
    def every_level(self) -> str:
        """Where a finding holds, if other levels of skill were played."""
        levels = len({self.names[0].player, *self.others})
        return "at both levels of skill" if levels == 2 else "at every level of skill"

    @cached_property
    def _played_by(self) -> dict[tuple[str, tuple[Any, ...]], MatchupName]:
        return {(name.player, name.position): name for name in self.played}

    @cached_property
    def _step_to(self) -> dict[str, dict[str, Any]]:
        return {step["matchup"]: step for step in self.steps.to_dicts()}

    def result(self, winner: str) -> str:
        """Name a game with this `winner`: "US win" or "draw"; against the rules, "US loss"."""
        if winner == DRAW:
            return "draw"
        lost = is_solo(self.run.game) and self.sides[winner] != self.first
        return f"{self.first} loss" if lost else f"{self.sides[winner]} win"

    @cached_property
    def reasons(self) -> list[str]:
        """The endings that occur, the commonest first."""
        seen = self.run.games.group_by("matchup", "reason").len().collect(engine="streaming")
        shares = seen.with_columns(pl.col("len") / pl.col("len").sum().over("matchup"))
        totals = shares.group_by("reason").agg(pl.col("len").sum().round(9))
        return totals.sort("len", "reason", descending=True)["reason"].to_list()

    @cached_property
    def win_rates(self) -> pl.DataFrame:
        return win_rates(self.run)

    @cached_property
    def win_rates_by_skill(self) -> pl.DataFrame:
        """`win_rates`, then columns for each other level and the verdict, if there are levels."""
        if not self.others:
            return self.win_rates
        names = [self.named[matchup] for matchup in self.win_rates["matchup"]]
        rates, verdicts = list(map(self.skill_rates, names)), list(map(self.verdict, names))
        parts = {"games": "games", "us_win_rate": "rate", "ci_low": "low", "ci_high": "high"}
        return self.win_rates.with_columns(
            *(
                pl.Series(
                    f"{column}_{player}",
                    [each[player] and getattr(each[player], part) for each in rates],
                    self.win_rates.schema[column],
                )
                for player in self.others
                for column, part in parts.items()
            ),
            verdict=pl.Series([verdict.label for verdict in verdicts], dtype=pl.String),
            holds=pl.Series([verdict.holds for verdict in verdicts], dtype=pl.Boolean),
        )

    @cached_property
    def rates(self) -> dict[str, Rate]:
        """The record of each matchup that has games, by its id."""
        return {
            row["matchup"]: Rate(
                row["games"], row["us_wins"], row["ci_low"], row["ci_high"], row.get("draws")
            )
            for row in self.win_rates.to_dicts()
        }

    @cached_property
    def played(self) -> list[MatchupName]:
        return [name for name in self.names if name.matchup in self.rates]

    @cached_property
    def ladders(self) -> list[list[MatchupName]]:
        """The rows of the grid, each from its easiest difficulty. Two-player ones come last."""
        order = [*self.run.manifest["game"]["difficulties"], None]
        rows: dict[int, list[MatchupName]] = {}
        for name in sorted(self.names, key=lambda name: (name.row, order.index(name.difficulty))):
            rows.setdefault(name.row, []).append(name)
        return sorted(rows.values(), key=lambda row: row[0].difficulty is None)

    @cached_property
    def levels(self) -> list[str]:
        """The columns of the grid."""
        order = [*self.run.manifest["game"]["difficulties"], None]
        ranked = sorted(self.names, key=lambda name: order.index(name.difficulty))
        return list(dict.fromkeys(name.level for name in ranked))

    @cached_property
    def steps(self) -> pl.DataFrame:
        return difficulty_steps(self.run)


class MatchupSummary:
    """The cached analyses of one matchup."""

    def __init__(self, summary: RunSummary, matchup: str | int | None) -> None:
        self.overall, self.run, self.sides = summary, summary.run, summary.sides
        self.words = summary.words
        self.sample = Sample(summary.run, matchup)
        self.name = summary.names[self.sample.index]
        self.stored: dict[str, Any] = self.run.manifest["matchups"][self.sample.index]
        self.has_turns = "turns" in self.stored["tables"]

    @property
    def spenders(self) -> dict[str, str]:
        """The ids and names of the sides that have cards or other means to spend."""
        uses = self.run.game.uses
        return {s: name for s, name in self.sides.items() if any(use.side == s for use in uses)}

    def wins_of(self, winner: str) -> str:
        """What to call the games with this `winner`."""
        return plural(self.overall.result(winner))

    @cached_property
    def wins(self) -> dict[str, int]:
        """The number of games by `winner`: both sides, and draws where the game has them."""
        found = self.endings.group_by("winner", maintain_order=True).agg(pl.col("games").sum())
        return dict.fromkeys(self.sides, 0) | dict(found.iter_rows())

    @property
    def contested(self) -> bool:
        """Whether each side wins often enough to learn what its wins look like."""
        return all(self.wins[side] >= FEWEST_WINS for side in self.sides)

    @cached_property
    def endings(self) -> pl.DataFrame:
        return ways_of_ending(self.sample)

    @cached_property
    def lengths(self) -> pl.DataFrame:
        return game_lengths(self.sample)

    @cached_property
    def tracks(self) -> pl.DataFrame:
        return tracks_by_turn(self.sample)

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.sample)

    @cached_property
    def fates(self) -> pl.DataFrame:
        return country_fates(self.sample)

    @cached_property
    def uses(self) -> pl.DataFrame:
        return card_uses(self.sample)

    @cached_property
    def early_play(self) -> pl.DataFrame:
        return early_play(self.sample)
