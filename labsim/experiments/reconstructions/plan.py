"""Playing many whole reconstructions, each with all the assumed values drawn together."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from labsim.analysis.precision import games_for
from labsim.analysis.scores import lead, scores
from labsim.core.game import Doubt
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, tidy_keys
from labsim.experiments.common.rivals import Contest, RivalsPlan, across_scenarios
from labsim.experiments.reconstructions.options import DEFAULT_COUNT, FEWEST
from labsim.experiments.reconstructions.rows import QUANTILES, Range, Share
from labsim.runs.execute.runner import Rounds
from labsim.runs.limits import MAX_MATCHUPS
from labsim.runs.optional_parts import inapplicable
from labsim.runs.plan.planner import check_size
from labsim.runs.plan.request import Question, Request
from labsim.runs.plan.study import Study
from labsim.runs.store.experiment_record import Row
from labsim.stats.variance import (
    Array,
    noise_of,
    quantile_margin,
    variance_shares,
    without_noise,
)

TRIES = 10
"""For each reconstruction wanted, since a position may rule some out."""


@dataclass(frozen=True)
class DrawnReconstruction:
    """One reconstruction, with its place in the run and its doubts for each rival."""

    number: int
    places: tuple[int, ...]
    doubts: tuple[tuple[Doubt, ...], ...]


class ReconstructionsPlan(RivalsPlan):
    def plan_base(self, request: Request) -> Study:
        return super().plan_base(dataclasses.replace(request, log=request.log or "games"))

    def enter_matchups(self) -> None:
        self.settings |= self.asked
        if not (contests := across_scenarios(open_contests(self.asked_contests()))):
            why = "nothing is assumed in these scenarios that could be drawn"
            raise inapplicable("labsim reconstructions", self.game, why)
        check_size(sum(len(each.entrants) for each in contests), 1 + self.settings["count"])
        for contest in contests:
            for matchup, _ in contest.entrants:
                self.enter(matchup)
        self.drawn = [(contest, self._draw(contest)) for contest in contests]

    def _draw(self, contest: Contest) -> list[DrawnReconstruction]:
        """Every rival plays the same ones."""
        wanted, found, misfit = self.settings["count"], list[DrawnReconstruction](), None
        first = first_number(self.base.seed)
        for number in range(first, first + TRIES * wanted):
            values = [
                matchup.game.reconstruction(matchup.scenario, number)
                for matchup, _ in contest.entrants
            ]
            try:
                matchups = [
                    Change(tidy_keys(self.game, own.changes if own else {})).applied_to(recipe)
                    for own, (_, recipe) in zip(values, contest.entrants, strict=True)
                ]
            except BadInput as error:
                misfit = error
                continue
            doubts = tuple(own.doubts if own else () for own in values)
            found.append(DrawnReconstruction(number, tuple(map(self.enter, matchups)), doubts))
            if len(found) == wanted:
                return found
        raise BadInput(f"too few reconstructions fit this position. In the last one: {misfit}")

    def play(self, rounds: Rounds) -> list[Row]:
        precision, side = rounds.study.precision, self.game.sides[0]
        games = max(games_for(precision) if precision else 0, rounds.study.games)
        rounds.play([games] * len(self.matchups))
        rows = []
        for contest, drawn in self.drawn:
            places = [each.places for each in drawn]
            scored = [
                [scores(rounds.table("games", p, games), side) for p in own] for own in places
            ]
            own_ranges = _ranges(contest, drawn, np.array(scored))
            for (matchup, _), own in zip(contest.entrants, own_ranges, strict=True):
                rows.append(matchup.columns | dataclasses.asdict(own))
        return rows


class BesideCases(ReconstructionsPlan):
    """The reconstructions that go with the sensitivity cases, in about as many games as those."""

    def __init__(self, study: Study, contests: list[Contest]) -> None:
        games = games_for(study.precision) if study.precision else study.games
        room = MAX_MATCHUPS // sum(len(each.entrants) for each in contests) - 1
        wanted = max(FEWEST, min(games // 5, DEFAULT_COUNT, room))
        each = min(games, max(50, games // 10))
        base = dataclasses.replace(study, games=each, precision=None, log="games")
        self._contests = contests
        super().__init__(Request(question=Question("reconstructions", {"count": wanted})), base)

    def asked_contests(self) -> list[Contest]:
        return self._contests


def first_number(seed: int) -> int:
    """Each seed has reconstructions of its own."""
    return 1 + seed % 10**9 * TRIES * MAX_MATCHUPS


def open_contests(contests: Sequence[Contest]) -> list[Contest]:
    """The contests whose scenarios still have assumed values to draw."""
    return [
        each
        for each in contests
        if any(matchup.game.reconstruction(matchup.scenario, 1) for matchup, _ in each.entrants)
    ]


def _ranges(contest: Contest, drawn: list[DrawnReconstruction], scored: Array) -> Iterator[Range]:
    """`scored` has each game's score, by reconstruction, rival and game id."""
    games = scored.shape[2]
    names = contest.names()
    for rival, (matchup, _) in enumerate(contest.entrants):
        rates = np.mean(scored[:, rival] == 1, axis=1)
        noise = noise_of(rates, games)
        denoised = without_noise(rates, noise)
        low, median, high = np.quantile(denoised, QUANTILES).tolist()
        best, clearly_best, maybe_best = best_shares(scored, rival) or (None, None, None)
        yield Range(
            base=matchup.id,
            reconstructions=len(drawn),
            games=games,
            low=low,
            median=median,
            high=high,
            margin=quantile_margin(rates, QUANTILES),
            noise=math.sqrt(noise),
            score=float(scored[:, rival].mean()),
            contest=contest.id,
            rival=names[rival],
            best=best,
            clearly_best=clearly_best,
            maybe_best=maybe_best,
            doubts=_shares(rates, noise, [each.doubts[rival] for each in drawn]),
            numbers=[each.number for each in drawn],
            win_rates=rates.tolist(),
        )


def best_shares(scored: Array, rival: int) -> list[float] | None:
    """The shares of reconstructions in which a rival is best, clearly so, and not clearly beaten.

    Equal scores split a reconstruction between them.
    """
    if scored.shape[1] == 1:
        return None
    means = scored.mean(axis=2)
    top = means == means.max(axis=1, keepdims=True)
    others = [other for other in range(scored.shape[1]) if other != rival]
    leads = np.array([[lead(each[rival], each[other]) for other in others] for each in scored])
    ahead, unbeaten = np.all(leads[..., 1] > 0, axis=1), np.all(leads[..., 2] >= 0, axis=1)
    return [float(np.mean(each)) for each in (top[:, rival] / top.sum(axis=1), ahead, unbeaten)]


def _shares(rates: Array, noise: float, doubts: list[tuple[Doubt, ...]]) -> list[Share]:
    inputs = [np.array([each.measures for each in own]) for own in zip(*doubts, strict=True)]
    if not (inputs and (found := variance_shares(rates, noise, inputs))):
        return []
    shares = (
        Share(doubt.id, doubt.name, share, low, high, list(doubt.keys), doubt.why)
        for doubt, (share, low, high) in zip(doubts[0], found, strict=True)
    )
    return sorted(shares, key=lambda each: -each.share)
