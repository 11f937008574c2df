"""How far the doubts about a reconstruction move the win rate, and the choice of policy."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labsim.analysis.precision import Interval, play_rows, wins
from labsim.analysis.scores import Scores, lead, ranks, scores
from labsim.core.game import Case
from labsim.experiments.common.plan import Change, rate_row, tidy_keys
from labsim.experiments.common.rivals import (
    Contest,
    Rivalry,
    alike,
    entrants_of,
)
from labsim.experiments.reconstructions.plan import BesideCases, open_contests
from labsim.input.names import Names
from labsim.runs.execute.runner import Rounds
from labsim.runs.optional_parts import inapplicable
from labsim.runs.plan.planner import check_size
from labsim.runs.plan.request import Question, Request
from labsim.runs.plan.study import Study
from labsim.runs.progress import notify
from labsim.runs.store.experiment_record import Row
from labsim.runs.store.writer import existing_run
from labsim.stats.paired import LEVEL, Pairs, q_values
from labsim.stats.unpaired import z_for_all

FEWEST_IN_BALANCE = 1000
SHARE_IN_BALANCE = 0.25


@dataclass(frozen=True)
class Trial:
    """The baseline or one end of a case, with its place in the run for each rival."""

    contest: Contest
    places: tuple[int, ...]
    case: Case | None = None
    end: str | None = None


class SensitivityPlan(Rivalry):
    def lay_out(self) -> None:
        self.contests: list[list[Trial]] = []
        """For each set of rivals; baseline first."""
        contests = self.asked_contests()
        cases = [contest.cases() for contest in contests]
        if not any(cases):
            why = "no sensitivity case is open in these scenarios"
            raise inapplicable("labsim sensitivity", self.game, why)
        names = Names("case", {case.id: case.id for each in cases for case in each})
        chosen = []
        for name in self.asked.get("case", ()):
            with self.reading("case"):
                chosen.append(names.find(name))
        self.settings = {**self.asked, "case": chosen}
        check_size(sum(len(each.entrants) for each in contests), 1 + 2 * len(chosen or names.ids))
        for contest, known in zip(contests, cases, strict=True):
            if own := [case for case in known if case.id in chosen or not chosen]:
                self.contests.append(list(self._trials(contest, own)))

    def _trials(self, contest: Contest, cases: list[Case]) -> Iterator[Trial]:
        yield Trial(contest, tuple(self.enter(matchup) for matchup, _ in contest.entrants))
        for case in cases:
            for end, keys in (("low", case.low), ("high", case.high)):
                if keys:
                    change = Change(tidy_keys(self.game, keys))
                    changed = (change.applied_to(recipe) for _, recipe in contest.entrants)
                    yield Trial(contest, tuple(map(self.enter, changed)), case, end)

    def play(self, rounds: Rounds) -> list[Row]:
        def play(games: Sequence[int]) -> None:
            wanted = {
                place: number
                for contest, number in zip(self.contests, games, strict=True)
                for trial in contest
                for place in trial.places
            }
            rounds.play([wanted[place] for place in range(len(self.matchups))])

        def widest(contest: int, games: int) -> Interval:
            baseline, *ends = self.contests[contest]
            before = [wins(rounds, place, games) for place in baseline.places]
            intervals = (
                Pairs.of(won, wins(rounds, place, games)).interval()
                for trial in ends
                for won, place in zip(before, trial.places, strict=True)
            )
            return max(intervals, key=lambda ends: ends[1] - ends[0])

        games = play_rows(rounds, len(self.contests), play, widest)
        rows = [
            row
            for contest, number in zip(self.contests, games, strict=True)
            for row in self._rows(rounds, contest, number)
        ]
        moved = [row for row in rows if row["case"]]
        for row, q_value in zip(moved, q_values([row["p_value"] for row in moved]), strict=True):
            row["significant"] = q_value <= LEVEL
        return rows

    def play_beside(self, runner: Any, folder: Path) -> None:
        """One case at a time understates what is unknown, so whole reconstructions go with them."""
        if self.settings["case"] or not (contests := open_contests(self.asked_contests())):
            return
        if runner.progress:
            notify("Playing whole reconstructions")
        planned, folder = BesideCases(self.base, contests), folder / "reconstructions"
        held = existing_run(folder)
        if held and held["command"] is None and len(held["matchups"]) < len(planned.matchups):
            shutil.rmtree(folder)  # more games bring more reconstructions, among them all of these
        runner.play(planned, folder, None)

    def _rows(self, rounds: Rounds, contest: list[Trial], games: int) -> Iterator[Row]:
        side, bases = self.game.sides[0], [self.matchups[place] for place in contest[0].places]
        before = [wins(rounds, place, games) for place in contest[0].places]
        names, favourite = contest[0].contest.names(), 0
        for trial in contest:
            scored = [scores(rounds.table("games", place, games), side) for place in trial.places]
            ranked, case = ranks(scored), trial.case
            favourite = favourite if case else ranked.index(1)
            standing = _standing(scored, favourite, len(contest))
            for policy, (base, place) in enumerate(zip(bases, trial.places, strict=True)):
                row = {**base.columns, "matchup": self.matchups[place].id, "base": base.id}
                row |= {"case": case and case.id, "end": trial.end}
                row |= rate_row(rounds, place, games)
                row |= _moved(
                    Pairs.of(before[policy], wins(rounds, place, games)) if case else None
                )
                row |= {"score": float(scored[policy].mean()), "rank": ranked[policy]}
                row |= {"contest": trial.contest.id, "rival": names[policy]}
                row |= {"favourite": names[favourite], "standing": standing}
                yield row | {"name": case and case.name, "why": case and case.why}


class BalanceSensitivity(SensitivityPlan):
    """The cases that go with a balance report, on a part of its games."""

    def __init__(self, study: Study, games: int) -> None:
        order = [*study.game.difficulties, None]
        usual = order.index(study.game.default_difficulty)
        nearest = [
            min(ladder, key=lambda pair: abs(order.index(pair[0].columns["difficulty"]) - usual))
            for ladder in alike(entrants_of(study), "difficulty")
        ]
        self._base = Study(
            tuple(matchup for matchup, _ in nearest),
            games=max(min(games, FEWEST_IN_BALANCE), int(games * SHARE_IN_BALANCE)),
            seed=study.seed,
            log="games",
            recipes=tuple(recipe for _, recipe in nearest),
        )
        super().__init__(Request(question=Question("sensitivity", {})))

    def plan_base(self, request: Request) -> Study:
        return self._base


def _moved(pairs: Pairs | None) -> Row:
    """The win rate at an end of a case, less that of the baseline."""
    keys = "difference", "difference_low", "difference_high", "p_value", "significant"
    if pairs is None:
        return dict.fromkeys(keys)
    return dict(zip(keys, (pairs.difference, *pairs.interval(), pairs.p_value, None), strict=True))


def _standing(scored: list[Scores], favourite: int, trials: int) -> str | None:
    """To hold, it must beat every rival; but any rival in any trial could overturn it by luck."""
    own, rivals = scored[favourite], scored[:favourite] + scored[favourite + 1 :]
    if not rivals:
        return None
    if all(lead(own, rival)[1] > 0 for rival in rivals):
        return "holds"
    z = z_for_all(len(rivals) * trials)
    return "overturned" if any(lead(own, rival, z)[2] < 0 for rival in rivals) else "unclear"
