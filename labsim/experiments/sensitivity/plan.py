"""How far the doubts about a reconstruction move the win rate, and the choice of policy."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from labsim.analysis.precision import Interval, wins
from labsim.analysis.scores import Scores, lead, ranks, scores
from labsim.core.game import Case
from labsim.experiments.common.plan import Change, Plan, play_groups, rate_row, tidy_keys
from labsim.experiments.common.rivals import Contest, RivalsPlan, alike, entrants_of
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
class Variation:
    """The baseline or one end of a case, with its place in the run for each rival."""

    contest: Contest
    places: tuple[int, ...]
    case: Case | None = None
    end: str | None = None


class SensitivityPlan(RivalsPlan):
    def enter_matchups(self) -> None:
        self.contests: list[list[Variation]] = []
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
                self.contests.append(list(self._variations(contest, own)))

    def _variations(self, contest: Contest, cases: list[Case]) -> Iterator[Variation]:
        yield Variation(contest, tuple(self.enter(matchup) for matchup, _ in contest.entrants))
        for case in cases:
            for end, keys in (("low", case.low), ("high", case.high)):
                if keys:
                    change = Change(tidy_keys(self.game, keys))
                    changed = (change.applied_to(recipe) for _, recipe in contest.entrants)
                    yield Variation(contest, tuple(map(self.enter, changed)), case, end)

    def play(self, rounds: Rounds) -> list[Row]:
        def widest(contest: int, games: int) -> Interval:
            baseline, *ends = self.contests[contest]
            before = [wins(rounds, place, games) for place in baseline.places]
            intervals = (
                Pairs.of(won, wins(rounds, place, games)).interval()
                for variation in ends
                for won, place in zip(before, variation.places, strict=True)
            )
            return max(intervals, key=lambda ends: ends[1] - ends[0])

        groups = [[place for each in contest for place in each.places] for contest in self.contests]
        games = play_groups(rounds, groups, widest)
        rows: list[Row] = []
        for contest, number in zip(self.contests, games, strict=True):
            rows += self._rows(rounds, contest, number)
        moved = [row for row in rows if row["case"]]
        for row, q_value in zip(moved, q_values([row["p_value"] for row in moved]), strict=True):
            row["significant"] = q_value <= LEVEL
        return rows

    def companions(self, folder: Path, progress: bool) -> dict[Path, Plan]:
        """One case at a time understates what is unknown, so whole reconstructions go with them."""
        if self.settings["case"] or not (contests := open_contests(self.asked_contests())):
            return {}
        if progress:
            notify("Playing whole reconstructions")
        planned, folder = BesideCases(self.base, contests), folder / "reconstructions"
        held = existing_run(folder)
        if held and held["command"] is None and len(held["matchups"]) < len(planned.matchups):
            shutil.rmtree(folder)  # more games bring more reconstructions, among them all of these
        return {folder: planned}

    def _rows(self, rounds: Rounds, contest: list[Variation], games: int) -> Iterator[Row]:
        side, bases = self.game.sides[0], [self.matchups[place] for place in contest[0].places]
        before = [wins(rounds, place, games) for place in contest[0].places]
        names, favourite = contest[0].contest.names(), 0
        for variation in contest:
            scored = [scores(rounds.table("games", each, games), side) for each in variation.places]
            ranked, case = ranks(scored), variation.case
            favourite = favourite if case else ranked.index(1)
            standing = _standing(scored, favourite, len(contest))
            for policy, (base, place) in enumerate(zip(bases, variation.places, strict=True)):
                row = {**base.columns, "matchup": self.matchups[place].id, "base": base.id}
                row |= {"case": case and case.id, "end": variation.end}
                row |= rate_row(rounds, place, games)
                pairs = Pairs.of(before[policy], wins(rounds, place, games)) if case else None
                row |= _moved(pairs)
                row |= {"score": float(scored[policy].mean()), "rank": ranked[policy]}
                row |= {"contest": variation.contest.id, "rival": names[policy]}
                row |= {"favourite": names[favourite], "standing": standing}
                yield row | {"name": case and case.name, "why": case and case.why}


class BalanceSensitivity(SensitivityPlan):
    """The cases that go with a balance report, on a part of its games."""

    def __init__(self, study: Study, games: int) -> None:
        order = [*study.difficulties, None]
        usual = order.index(study.game.default_difficulty)
        nearest = [
            min(ladder, key=lambda pair: abs(order.index(pair[0].columns["difficulty"]) - usual))
            for ladder in alike(entrants_of(study), "difficulty")
        ]
        base = Study(
            tuple(matchup for matchup, _ in nearest),
            games=max(min(games, FEWEST_IN_BALANCE), int(games * SHARE_IN_BALANCE)),
            seed=study.seed,
            log="games",
            recipes=tuple(recipe for _, recipe in nearest),
        )
        super().__init__(Request(question=Question("sensitivity", {})), base)


def _moved(pairs: Pairs | None) -> Row:
    """The win rate at an end of a case, less that of the baseline."""
    keys = "difference", "difference_low", "difference_high", "p_value", "significant"
    if pairs is None:
        return dict.fromkeys(keys)
    return dict(zip(keys, (pairs.difference, *pairs.interval(), pairs.p_value, None), strict=True))


def _standing(scored: list[Scores], favourite: int, variations: int) -> str | None:
    """The favourite must beat every rival to hold. Being overturned allows for all the tries."""
    own, rivals = scored[favourite], scored[:favourite] + scored[favourite + 1 :]
    if not rivals:
        return None
    if all(lead(own, rival)[1] > 0 for rival in rivals):
        return "holds"
    z = z_for_all(len(rivals) * variations)
    return "overturned" if any(lead(own, rival, z)[2] < 0 for rival in rivals) else "unclear"
