"""A against B on the same game ids."""

from __future__ import annotations

from typing import Any

import numpy as np

from labsim.analysis.precision import Interval, draws, wins
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, play_groups, read_change, same_games
from labsim.experiments.common.skill import SkillPlan, findings
from labsim.experiments.compare.rows import across_skill, interval_text, size_with_interval
from labsim.runs.execute.runner import Rounds
from labsim.runs.limits import listed
from labsim.runs.optional_parts import has_draws
from labsim.runs.plan.changes import changes_of
from labsim.runs.plan.planner import check_size, named_apart
from labsim.runs.plan.study import MODES, Matchup
from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import LEVEL, Pairs, q_values
from labsim.wording import count

IDS_KEPT = 100


class ComparePlan(SkillPlan):
    def enter_matchups(self) -> None:
        self.pairs: list[tuple[int, int, Change]] = []
        if not self.require("vs", f"{self.game.words.setting} or {self.game.sides[0]}=random"):
            return
        changes, known = [], {side: self.base.players(side) for side in self.game.sides}
        for keys in _sets_of_keys(self.asked["vs"]):
            with self.reading("vs"):
                change = read_change(self.game, changes_of(keys), self.folder_of("vs"))
                if self.asks_skill and (side := self.game.sides[0]) in change.players:
                    raise BadInput(
                        f"B changes the {side} policy, which skill sets in both A and B; leave "
                        "out skill, or compare each policy with a vs of its own"
                    )
                players = {side: named_apart(p, known[side]) for side, p in change.players.items()}
                changes.append(Change(change.keys, players))
        check_size(len(self.base.matchups), len(changes) + 1)
        self.settings = {"vs": [change.plain for change in changes]}
        self.keep_skill()
        for a, recipe in zip(self.base.matchups, self.base.recipes, strict=True):
            for change in changes:
                with self.reading("vs"):
                    b = change.applied_to(recipe)
                    self.pairs.append((self.enter(a), self.enter(b), change))
                    self._warn(a, b)
        self.warnings = list(dict.fromkeys(self.warnings))

    def _warn(self, a: Matchup, b: Matchup) -> None:
        rules = [MODES[each.seats] for each in (a, b)]
        if rules[0] != rules[1]:
            self.warnings.append(
                f"A plays under the {rules[0]} rules and B under the {rules[1]} rules. The "
                "difference is that of the rules as well as the players."
            )
        elif same_games(a, b):
            self.warnings.append(f"B changes nothing in {a.id}, so both play the same games.")

    def play(self, rounds: Rounds) -> list[Row]:
        def interval(row: int, games: int) -> Interval:
            a, b, _ = self.pairs[row]
            return Pairs.of(wins(rounds, a, games), wins(rounds, b, games)).interval()

        games = play_groups(rounds, [(a, b) for a, b, _ in self.pairs], interval)
        rows = [self._row(rounds, *pair, n) for pair, n in zip(self.pairs, games, strict=True)]
        levels: dict[str, list[Row]] = {}
        for row, (a, _, _) in zip(rows, self.pairs, strict=True):
            levels.setdefault(self.level_of(self.matchups[a]), []).append(row)
        side = self.game.side_names[0]
        for own in levels.values():
            for row, q_value in zip(own, q_values([row["p_value"] for row in own]), strict=True):
                row.update(q_value=q_value, significant=q_value <= LEVEL)
                row["verdict"] = _verdict(row, side, len(own))
        asked = [(self.matchups[a], id(change)) for a, _, change in self.pairs]
        rows = self.across_levels(rows, "difference", asked)
        for own in findings(rows) if self.skill else ():
            for row in own:
                row["verdict"] = across_skill(own, side)
        return rows

    def _row(self, rounds: Rounds, a: int, b: int, change: Change, games: int) -> Row:
        won_a, won_b = wins(rounds, a, games), wins(rounds, b, games)
        pairs, first, second = Pairs.of(won_a, won_b), self.matchups[a], self.matchups[b]
        low, high = pairs.interval()
        if_unpaired = float(won_a.var() + won_b.var())
        return {
            "a": first.id,
            "b": second.id,
            "changes": change.plain,
            "games": games,
            "a_win_rate": int(won_a.sum()) / games,
            "b_win_rate": int(won_b.sum()) / games,
            "difference": pairs.difference,
            "ci_low": low,
            "ci_high": high,
            **(_draws(rounds, a, b, games) if has_draws(self.game.endings) else {}),
            "p_value": pairs.p_value,
            **dict.fromkeys(("q_value", "significant", "verdict")),
            "same_rules": first.seats == second.seats,
            "pairing_saving": if_unpaired / pairs.variance if pairs.variance > 0 else None,
            "won_only_in_a": pairs.only_a,
            "won_only_in_b": pairs.only_b,
            "ids_won_only_in_a": np.flatnonzero(won_a & ~won_b)[:IDS_KEPT].tolist(),
            "ids_won_only_in_b": np.flatnonzero(won_b & ~won_a)[:IDS_KEPT].tolist(),
            "endings": self._endings(rounds, a, b, games),
        }

    def _endings(self, rounds: Rounds, a: int, b: int, games: int) -> list[Row]:
        """The ways of ending that either has, the one that moved most first."""
        reasons = [rounds.table("games", m, games).select("reason").collect() for m in (a, b)]
        rows: list[Row] = []
        for ending in self.game.endings:
            in_a, in_b = ((each["reason"] == ending.reason).to_numpy() for each in reasons)
            if in_a.any() or in_b.any():
                pairs = Pairs.of(in_a, in_b)
                row: Row = {"reason": ending.reason, "winner": ending.winner}
                row |= {"a_share": float(in_a.mean()), "b_share": float(in_b.mean())}
                row["difference"] = pairs.difference
                row["ci_low"], row["ci_high"] = pairs.interval()
                rows.append(row)
        return sorted(rows, key=lambda row: -abs(row["difference"]))


def _draws(rounds: Rounds, a: int, b: int, games: int) -> Row:
    row: Row = {}
    drawn = [draws(rounds, matchup, games) for matchup in (a, b)]
    for arm, matchup, own in zip("ab", (a, b), drawn, strict=True):
        row[f"{arm}_draw_rate"] = int(own.sum()) / games
        row[f"{arm}_loss_rate"] = int((~own & ~wins(rounds, matchup, games)).sum()) / games
    pairs = Pairs.of(*drawn)
    row["draw_difference"] = pairs.difference
    row["draw_ci_low"], row["draw_ci_high"] = pairs.interval()
    return row


def _sets_of_keys(vs: Any) -> list[Any]:
    """Texts together make one B, and so does a table; each table of a list is a B of its own."""
    entries = listed(vs)
    return [entries] if all(isinstance(entry, str) for entry in entries) else entries


def _verdict(row: Row, side: str, comparisons: int) -> str:
    span = interval_text(row)
    if row["significant"]:
        way = "more" if row["difference"] > 0 else "less"
        return f"The {side} wins {way} often in B, {size_with_interval(row)}."
    if not row["won_only_in_a"] + row["won_only_in_b"]:
        changed = f"Whether the {side} won" if "draw_difference" in row else "The winner"
        return (
            f"{changed} changed in none of {count(row['games'], 'game')}; any difference is "
            f"likely within {span}."
        )
    if row["p_value"] <= LEVEL:
        return (
            f"Not clear: B differs by {span}, but among {comparisons} comparisons that may be luck."
        )
    return f"No clear difference: B's win rate is likely within {span} of A's."
