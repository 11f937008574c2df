"""A against B on the same game ids."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from labsim.analysis.precision import Interval, draws, wins
from labsim.errors import BadInput
from labsim.experiments import EXPERIMENTS
from labsim.experiments.common.plan import Change, play_groups, read_change, same_games
from labsim.experiments.common.skill import SkillPlan, findings
from labsim.experiments.compare.explanation import explanation, left_over
from labsim.experiments.compare.rows import across_skill, interval_text, size_with_interval
from labsim.experiments.compare.versions import Design, Version, values_before
from labsim.games.scenarios import load_scenario
from labsim.input.spelling import key_name
from labsim.runs.execute.runner import Rounds
from labsim.runs.limits import listed
from labsim.runs.optional_parts import has_draws
from labsim.runs.plan.changes import changes_of
from labsim.runs.plan.planner import check_size, named_apart, scenario_name, unused_name
from labsim.runs.plan.study import MODES, Matchup, Recipe
from labsim.runs.plan.study_file import study_path
from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import LEVEL, Pairs, q_values
from labsim.wording import count

IDS_KEPT = 100


@dataclass(frozen=True)
class Pair:
    """The places in the run of an A and a B, and what their row says of them."""

    a: int
    b: int
    about: Row
    asked: Hashable
    """The same at each level of skill."""
    parts: tuple[Pair, ...] = ()


class ComparePlan(SkillPlan):
    def enter_matchups(self) -> None:
        self.pairs: list[Pair] = []
        if not self.require("vs", f"{self.game.words.setting} or {self.game.sides[0]}=random"):
            return
        self._players = {side: self.base.players(side) for side in self.game.sides}
        self._designs = {each.name: (each.source, each.base) for each in self.base.recipes}
        versions: list[Version] = []
        for keys in _sets_of_keys(self.asked["vs"]):
            with self.reading("vs"):
                versions.append(self._version(changes_of(keys)))
        check_size(len(self.base.matchups), len(versions) + 1)
        self.settings = {"vs": [_as_settings(version) for version in versions]}
        self.settings |= {"explain": True} if self.asked.get("explain") else {}
        self.keep_skill()
        for a, recipe in zip(self.base.matchups, self.base.recipes, strict=True):
            for version in versions:
                with self.reading("vs"):
                    self.pairs.append(self._pair(a, recipe, version))
        check_size(len(self.matchups))
        self.warnings = list(dict.fromkeys(self.warnings))

    def _version(self, keys: dict[str, Any]) -> Version:
        sources = [keys.pop(key) for key in list(keys) if key_name(key) == "scenario"]
        design = self._design(sources[-1]) if sources else None
        change = read_change(self.game, keys, self.folder_of("vs"))
        if self.asks_skill and (side := self.game.sides[0]) in change.players:
            raise BadInput(
                f"B changes the {side} policy, which skill sets in both A and B; leave "
                "out skill, or compare each policy with a vs of its own"
            )
        players = {side: named_apart(p, self._players[side]) for side, p in change.players.items()}
        return Version(Change(change.keys, players), design)

    def _design(self, source: Any) -> Design:
        base = self.folder_of("vs")
        source = str(source) if isinstance(source, int | float) else source
        if study_path(base / source if base and isinstance(source, str) else source, EXPERIMENTS):
            raise BadInput(f"{source} is a study; B must be a scenario")
        if (game := load_scenario(source, base=base)[0]) is not self.game:
            raise BadInput(f"A is a scenario of {self.game.name}, but B is of {game.name}")
        others = {name: own for name, own in self._designs.items() if own != (source, base)}
        name = unused_name(scenario_name(game, source, base), others)
        self._designs[name] = source, base
        return Design(name, source, base)

    def _pair(self, a: Matchup, recipe: Recipe, version: Version) -> Pair:
        b, explains = version.recipe(recipe).matchup(), self.settings.get("explain")
        first, second = self.enter(a), self.enter(b)
        self._warn(a, b)

        def about(change: str | None, keys: dict[str, Any]) -> Row:
            row: Row = {"design": version.design.name} if version.design else {}
            row |= {"change": change} if explains else {}
            row["changes"] = keys
            if explains or version.design:
                row["was"] = values_before(recipe, a, keys)
            return row

        parts = []
        with self.reading("explain"):
            for part in version.parts(recipe, a) if explains else ():
                place = self.enter(part.matchup) if part.matchup else second
                asked = (id(version), part.name)
                parts.append(Pair(first, place, about(part.name, part.changes), asked))
        return Pair(first, second, about(None, version.changes(recipe)), id(version), (*parts,))

    def _warn(self, a: Matchup, b: Matchup) -> None:
        titles = {key: a.scenario.get(key) for key in ("name", "description")}
        rules = [MODES[each.seats] for each in (a, b)]
        if rules[0] != rules[1]:
            self.warnings.append(
                f"A plays under the {rules[0]} rules and B under the {rules[1]} rules. The "
                "difference is that of the rules as well as the players."
            )
        elif same_games(a, dataclasses.replace(b, scenario=b.scenario | titles)):
            self.warnings.append(f"B changes nothing in {a.id}, so both play the same games.")

    def play(self, rounds: Rounds) -> list[Row]:
        def widest(row: int, games: int) -> Interval:
            spans = (
                Pairs.of(wins(rounds, each.a, games), wins(rounds, each.b, games)).interval()
                for each in (self.pairs[row], *self.pairs[row].parts)
            )
            return max(spans, key=lambda span: span[1] - span[0])

        groups = [(pair.a, pair.b, *(part.b for part in pair.parts)) for pair in self.pairs]
        played = list(zip(self.pairs, play_groups(rounds, groups, widest), strict=True))
        wholes = [self._row(rounds, pair, games) for pair, games in played]
        levels: dict[str, list[Row]] = {}
        for row, pair in zip(wholes, self.pairs, strict=True):
            levels.setdefault(self.level_of(self.matchups[pair.a]), []).append(row)
        for own in levels.values():
            self._test_together(own)
        rows: list[Row] = []
        for whole, (pair, games) in zip(wholes, played, strict=True):
            rows += [whole, *self._explain(rounds, pair, games, whole)]
        asked = [(self.matchups[p.a], p.asked) for pair in self.pairs for p in (pair, *pair.parts)]
        rows = self.across_levels(rows, "difference", asked)
        for own in findings(rows) if self.skill else ():
            for row in own:
                row["verdict"] = across_skill(own, self.game.side_names[0])
        return rows

    def _test_together(self, rows: list[Row]) -> None:
        for row, q_value in zip(rows, q_values([row["p_value"] for row in rows]), strict=True):
            row.update(q_value=q_value, significant=q_value <= LEVEL)
            row["verdict"] = _verdict(row, self.game.side_names[0], len(rows))

    def _explain(self, rounds: Rounds, pair: Pair, games: int, whole: Row) -> list[Row]:
        """The rows of a comparison's parts. Its own row gets what they come to."""
        if not self.settings.get("explain"):
            return []
        parts = [self._row(rounds, part, games) for part in pair.parts]
        self._test_together(parts)
        a, b, *alone = (
            wins(rounds, m, games) for m in (pair.a, pair.b, *(p.b for p in pair.parts))
        )
        whole |= left_over(a, b, alone)
        whole["explanation"] = explanation(whole, parts)
        return parts

    def _row(self, rounds: Rounds, pair: Pair, games: int) -> Row:
        a, b = pair.a, pair.b
        won_a, won_b = wins(rounds, a, games), wins(rounds, b, games)
        pairs, first, second = Pairs.of(won_a, won_b), self.matchups[a], self.matchups[b]
        low, high = pairs.interval()
        if_unpaired = float(won_a.var() + won_b.var())
        return {
            "a": first.id,
            "b": second.id,
            **pair.about,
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


def _as_settings(version: Version) -> dict[str, Any]:
    """A path stays as it was given. A dict is spelled out, since it may hold anything."""
    if (design := version.design) is None:
        return version.change.plain
    source: Any = design.source
    if isinstance(source, Mapping):
        source = load_scenario(source, base=design.base)[1]
    return {"scenario": source if isinstance(source, dict) else str(source), **version.change.plain}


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
