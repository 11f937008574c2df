"""The search for the smallest changes that bring a win rate to a target.

Every lever is first tried far out, where its effect stands clear of the noise. A model of all the
games so far then proposes the smallest combinations that could reach the target; those are played,
and the model is fitted again. The model only chooses: what it chooses is measured afresh.
"""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from labsim.core.levers import Lever, Step
from labsim.stats.intervals import wilson

Candidate: TypeAlias = tuple[tuple[int, int], ...]
"""A change to try: some levers, each with one of its steps, by index and in order."""
Floats: TypeAlias = NDArray[np.float64]

MOST_LEVERS = 6
LESSENED = 3
FEWEST_GAMES = 50
ROUNDS, HOPEFUL_ROUNDS = 16, 10
"""In the hopeful rounds a candidate gets the benefit of the model's doubt."""
BEAM, POOL = 4, 12
"""Combinations of each size that are extended by another lever, and that are considered."""

# What the model expects before any game, as standard deviations in log odds.
LEVEL, SLOPE, WOBBLE, INTERPLAY = 4.0, 0.25, 0.07, 0.1
INTERPLAY_REACH = 4.0
OVERRULING_Z = 2.5
"""A candidate's own games overrule the model where it strays this far from them."""


@dataclass
class Search:
    levers: Sequence[Lever]
    target: float | Sequence[float]
    """A win rate, or one for each of several matchups that a candidate must fit together."""
    tolerance: float
    games: int
    """The most that one candidate gets."""
    play: Callable[[Sequence[Candidate], range], Sequence[int | Sequence[int]]]
    """The wins of each candidate over these game ids, in the shape of `target`."""
    allowed: Callable[[Candidate], bool]

    def __post_init__(self) -> None:
        self.trial_games = min(max(math.ceil(self.games / 5), FEWEST_GAMES), self.games)
        self.targets: Floats = np.atleast_1d(self.target)
        self.seen: dict[Candidate, tuple[NDArray[np.int64], int]] = {}
        """The wins in each matchup, and the games of each."""
        keys = [{key for step in lever.steps for key in step.changes} for lever in self.levers]
        self._clashes = [
            {j for j, other in enumerate(keys) if any(_overlap(a, b) for a in own for b in other)}
            for own in keys
        ]

    def finalists(self, wanted: int) -> list[Candidate]:
        """The smallest that seem to reach the target, then the nearest of the others."""
        self._measure([()])
        self._measure([(), *self._probes()])
        for round_ in range(ROUNDS):
            best = self._best(wanted, hope=float(round_ < HOPEFUL_ROUNDS))
            unsure = [candidate for candidate in best if self._games(candidate) < self.games]
            unsure += [less for less in self._one_step_less() if less not in unsure]
            if not unsure:
                return best
            self._measure(unsure)
        return self._best(wanted, hope=0.0)

    def size(self, candidate: Candidate) -> float:
        return sum(step.size for step in steps_of(self.levers, candidate))

    def _games(self, candidate: Candidate) -> int:
        return self.seen[candidate][1] if candidate in self.seen else 0

    def _one_step_less(self) -> list[Candidate]:
        """Untried neighbours of the smallest that have played on target.

        The model is smooth, and would not propose them where a lever's effect is a cliff.
        """
        on_target = [
            candidate
            for candidate, (wins, games) in self.seen.items()
            if max(abs(wins / games - self.targets)) <= self.tolerance + 0.5 / math.sqrt(games)
        ]
        smallest = sorted(on_target, key=self.size)[:LESSENED]
        lessened = dict.fromkeys(less for candidate in smallest for less in _lessened(candidate))
        return [less for less in lessened if less not in self.seen and self.allowed(less)]

    def _probes(self) -> list[Candidate]:
        return [
            ((index, step),)
            for index, lever in enumerate(self.levers)
            for step in sorted({len(lever.steps) - 1, len(lever.steps) // 2 - 1})
            if step > 1 or step == len(lever.steps) - 1
        ]

    def _measure(self, candidates: Sequence[Candidate]) -> None:
        """A candidate gets a trial the first time, and the rest of its games the second."""
        stages = range(self.trial_games), range(self.trial_games, self.games)
        groups = [[each for each in candidates if self._games(each) == s.start] for s in stages]
        for ids, group in zip(stages, groups, strict=True):
            if ids and group:
                for candidate, wins in zip(group, self.play(group, ids), strict=True):
                    before = self.seen[candidate][0] if ids.start else 0
                    self.seen[candidate] = before + np.atleast_1d(wins), ids.stop

    def _best(self, wanted: int, hope: float) -> list[Candidate]:
        positions = self._positions(self.seen)
        models = [
            Model(positions, [(int(wins[place]), games) for wins, games in self.seen.values()])
            for place in range(len(self.targets))
        ]
        pool = list(dict.fromkeys([*self._combinations(models), *filter(None, self.seen)]))
        each_target = [self._misses(pool, place, model) for place, model in enumerate(models)]
        ranked = []
        for candidate, *misses in zip(pool, *each_target, strict=True):
            hopeful = hope * (self._games(candidate) < self.games)
            near = all(miss <= self.tolerance + hopeful * error for miss, error in misses)
            miss = max(miss for miss, _ in misses)
            order = (self.size(candidate), miss) if near else (round(miss, 3), self.size(candidate))
            ranked.append((not near, order, candidate))
        best: list[Candidate] = []
        reaching: list[Candidate] = []
        for far, _, candidate in sorted(ranked):
            if len(best) == wanted:
                break
            needless = any(includes(candidate, other) for other in reaching)
            if not needless and self.allowed(candidate):
                best.append(candidate)
                reaching += [candidate] if not far and self._games(candidate) == self.games else []
        return best

    def _misses(
        self, pool: Sequence[Candidate], place: int, model: Model
    ) -> Iterator[tuple[float, float]]:
        """How far each candidate seems to be from one target, and the doubt about that."""
        log_odds, doubt = model.predict(self._positions(pool))
        rate = 1 / (1 + np.exp(-log_odds))
        for candidate, p, spread in zip(pool, rate.tolist(), doubt.tolist(), strict=True):
            games = self._games(candidate)
            wins = int(self.seen[candidate][0][place]) if games else 0
            low, high = wilson(wins, games, OVERRULING_Z)
            error = spread * p * (1 - p)
            if not low <= p <= high:
                p, error = wins / games, (high - low) / 2 / OVERRULING_Z
            # Rounded, so that the last bits of the arithmetic cannot decide between equals.
            yield round(abs(p - float(self.targets[place])), 6), error

    def _combinations(self, models: Sequence[Model]) -> list[Candidate]:
        """Every single step, and of each size the sums of helpful steps that come nearest."""
        singles = [(i, j) for i, lever in enumerate(self.levers) for j in range(len(lever.steps))]
        positions = self._positions([(), *((each,) for each in singles)])
        start, *after = np.stack([model.predict(positions)[0] for model in models], axis=1)
        gaps = np.log(self.targets / (1 - self.targets)) - start
        helpful = [
            (single, self.size((single,)), gains)
            for single, log_odds in zip(singles, after, strict=True)
            if max(gains := ((log_odds - start) * np.sign(gaps)).tolist()) > 0
        ]
        found: list[Candidate] = [(each,) for each in singles]
        beam: list[tuple[Candidate, float, list[float]]] = [((), 0.0, np.abs(gaps).tolist())]
        for _ in range(MOST_LEVERS):
            by_size: dict[float, dict[Candidate, list[float]]] = defaultdict(dict)
            for candidate, size, left in beam:
                barred = {other for lever, _ in candidate for other in self._clashes[lever]}
                for single, extra, gains in helpful:
                    if single[0] not in barred:
                        more = tuple(sorted((*candidate, single)))
                        by_size[size + extra][more] = list(map(operator.sub, left, gains))
            beam = []
            for size, sums in by_size.items():
                nearest = sorted(sums.items(), key=lambda item: max(map(abs, item[1])))
                found += [candidate for candidate, _ in nearest[:POOL]]
                beam += [(each, size, left) for each, left in nearest if max(left) > 0][:BEAM]
        return found

    def _positions(self, candidates: Iterable[Candidate]) -> Floats:
        """How far each candidate moves each lever."""
        rows = list(candidates)
        positions = np.zeros((len(rows), len(self.levers)))
        for row, candidate in enumerate(rows):
            for lever, step in candidate:
                positions[row, lever] = self.levers[lever].steps[step].size
        return positions


class Model:
    """A Gaussian process for the log odds of winning.

    Each lever adds a straight line and a random walk about it; levers moved together may depart
    from their sum, and like combinations do so alike.
    """

    def __init__(self, positions: Floats, records: Sequence[tuple[int, int]]) -> None:
        wins, games = np.array(records, dtype=np.float64).T
        wins, losses = wins + 0.5, games - wins + 0.5
        self._positions = positions
        noise = np.diag(1 / wins + 1 / losses)
        self._inverse = np.linalg.inv(_covariance(positions[:, None], positions) + noise)
        self._weights = self._inverse @ np.log(wins / losses)

    def predict(self, positions: Floats) -> tuple[Floats, Floats]:
        """Log odds, and their standard deviation."""
        links = np.stack([_covariance(positions, seen) for seen in self._positions], axis=1)
        variance = _covariance(positions, positions) - ((links @ self._inverse) * links).sum(axis=1)
        return links @ self._weights, np.sqrt(np.maximum(variance, 0))


def _covariance(a: Floats, b: Floats) -> Floats:
    further_a, further_b = (np.maximum((each > 0).sum(axis=-1) - 1, 0) for each in (a, b))
    likeness = np.exp(-np.abs(a - b).sum(axis=-1) / INTERPLAY_REACH)
    alone = (SLOPE**2 * a * b + WOBBLE**2 * np.minimum(a, b)).sum(axis=-1)
    return np.asarray(LEVEL**2 + alone + INTERPLAY**2 * np.sqrt(further_a * further_b) * likeness)


def steps_of(levers: Sequence[Lever], candidate: Candidate) -> list[Step]:
    return [levers[lever].steps[step] for lever, step in candidate]


def includes(larger: Candidate, smaller: Candidate) -> bool:
    """Whether one candidate does all that another does, and perhaps more."""
    steps = dict(larger)
    return all(steps.get(lever, -1) >= step for lever, step in smaller)


def _lessened(candidate: Candidate) -> list[Candidate]:
    return [
        (*candidate[:at], *([(lever, step - 1)] if step else []), *candidate[at + 1 :])
        for at, (lever, step) in enumerate(candidate)
    ]


def _overlap(a: str, b: str) -> bool:
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")
