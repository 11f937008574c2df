"""Training networks in rounds: label positions with them, fit them to the labels, test them."""

from __future__ import annotations

import dataclasses
import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

import numpy as np
from threadpoolctl import threadpool_limits

from labsim.core.game import Game, Learning
from labsim.core.networks import Examples, Networks
from labsim.learning.checkpoints import Checkpoint
from labsim.learning.labelling import Lesson, label
from labsim.learning.network_fitting import Fitter
from labsim.learning.schedule import STEP_POSITIONS, Schedule
from labsim.learning.weight_training import FIRST_TRAINING_ID, with_policy
from labsim.runs.execute.runner import play_matchups
from labsim.runs.execute.workers import Workers
from labsim.runs.optional_parts import needed
from labsim.runs.plan.study import Matchup
from labsim.runs.progress import mentioning_slow_engine, notify, progress_bar
from labsim.wording import count, series

LESSON_POSITIONS: Final = 2000
REPLAYED_STEPS: Final = 60
REPLAYS: Final = 3
POOL_ROUNDS: Final = 10
SAVE_SECONDS: Final = 15.0

Labelled = Iterator[dict[str, list[Examples]]]


@dataclass(frozen=True)
class Course:
    """What to train, and on what. The matchups all have the same number of players."""

    matchups: Sequence[Matchup]
    sides: tuple[str, ...]
    start: Networks
    variations: bool
    schedule: Schedule
    seed: int

    @property
    def game(self) -> Game:
        return self.matchups[0].game

    @property
    def learning(self) -> Learning:
        return needed(self.game.learning, self.game, "training")

    def plain(self) -> object:
        """All that decides how the training goes, as plain data."""
        matchups = [(m.scenario, [player.record for player in m.players]) for m in self.matchups]
        start = self.start.digest, self.start.inputs
        return matchups, self.sides, start, self.variations, vars(self.schedule), self.seed

    def played_by(self, matchup: Matchup, networks: Mapping[str, Networks]) -> Matchup:
        """The matchup with these networks, by side."""
        for side, own in networks.items():
            policy = self.game.policy(side, self.learning.policy, {"networks": own})
            matchup = with_policy(matchup, side, policy)
        return matchup


class Trainer:
    """A training under way, which takes up whatever its checkpoint holds."""

    def __init__(
        self, course: Course, workers: Workers, checkpoint: Checkpoint, *, progress: bool
    ) -> None:
        self.course, self.schedule = course, course.schedule
        self._workers, self._checkpoint, self._progress = workers, checkpoint, progress
        self._counted = self._saved = time.monotonic()
        start = course.start
        self._fitters = {name: Fitter(start.inputs, each) for name, each in start.sections.items()}
        self._recent = {
            name: deque[list[Examples]](maxlen=REPLAYED_STEPS) for name in self._fitters
        }
        self.standing = checkpoint.restore(self._fitters)
        ended = range(1, len(self.standing.rounds))[-POOL_ROUNDS:]
        self._pool = deque(map(checkpoint.round, ended), POOL_ROUNDS)

    def networks(self) -> Networks:
        sections = {name: fitter.network() for name, fitter in self._fitters.items()}
        return dataclasses.replace(self.course.start, sections=sections)

    def run(self, games_after: int) -> Networks:
        """Train to the end, leaving time for so many more games."""
        standing = self.standing
        if standing.rounds:
            past = count(len(standing.rounds) - 1, "round"), count(standing.positions, "position")
            notify(f"Going on from {self._checkpoint.folder}, after {series(past)}")
        else:
            self._end_round(games_after)
        while not standing.ending:
            total, done, shown = self.schedule.positions, standing.positions, self._progress
            with progress_bar(total, done=done, shown=shown, unit="positions") as advance:
                self._learn(mentioning_slow_engine(advance))
            self._end_round(games_after)
        return self.networks()

    def _learn(self, advance: Callable[[int], None]) -> None:
        """The steps of one round. Workers label each while the one before is fitted."""
        standing, schedule = self.standing, self.schedule
        size = STEP_POSITIONS[self.course.matchups[0].seats]
        left = schedule.positions - standing.positions
        due = deque[tuple[int, Labelled]]()
        while True:
            while left and len(due) < 2 and schedule.time_used(standing) < 1:
                positions = min(size, left)
                due.append((positions, self._labelling(standing.steps + len(due), positions)))
                left -= positions
            if not due:
                return
            positions, labelled = due.popleft()
            self._fit(list(labelled))
            standing.steps += 1
            standing.positions += positions
            advance(positions)
            if self._clock() - self._saved > SAVE_SECONDS:
                self._save()

    def _labelling(self, step: int, positions: int) -> Labelled:
        course, networks = self.course, self.networks()
        parts = math.ceil(positions / LESSON_POSITIONS)
        lessons = []
        for part in range(parts):
            seed = f"{course.seed} {course.start.digest} {step} {part}"
            rng = Random(f"{seed} pairing")
            past = rng.choice(self._pool) if self._pool and len(course.sides) > 1 else None
            matchup, each = rng.choice(course.matchups), math.ceil(positions / parts)
            settings = course.variations, each, self.schedule.trace, seed
            lessons.append(Lesson(matchup, course.sides, networks, past, *settings))
        return self._workers.map(label, lessons, course.game)

    def _fit(self, lessons: Sequence[Mapping[str, list[Examples]]]) -> None:
        """Fit the new positions, and more from recent steps."""
        self._clock()
        rate = self.schedule.rate_at(self.standing)
        rng = np.random.default_rng([self.course.seed, self.standing.steps])
        for section, fitter in self._fitters.items():
            if new := [each for lesson in lessons for each in lesson.get(section, [])]:
                old = list(itertools.chain(*self._recent[section]))
                again = [old[index] for index in rng.permutation(len(old))[: REPLAYS * len(new)]]
                with threadpool_limits(1):  # more gain nothing, and would round otherwise
                    fitter.fit(new + again, rate, rng)
                self._recent[section].append(new)

    def _end_round(self, games_after: int) -> None:
        standing, networks, number = self.standing, self.networks(), len(self.standing.rounds)
        rate = self.schedule.rate_at(standing) if number else self.schedule.rate
        began = self._clock()
        rates, games = self._test(networks)
        standing.reserve = (self._clock() - began) * (1 + games_after / games)
        row = {"round": number, "positions": standing.positions, "rate": rate, **rates}
        standing.rounds.append(row | {"seconds": round(standing.seconds, 1)})
        standing.positions = 0
        self.schedule.judge(standing, rates["score"])
        if number:
            self._checkpoint.keep_round(number, networks)
            self._pool.append(networks)
        self._save()
        if self._progress:
            notify(self._told(standing.rounds[-1]))

    def _test(self, networks: Networks) -> tuple[dict[str, float], int]:
        """Win rates, and the games played for them: the same each round, and never learned from.

        Where both sides learn, their balance shows no gain, so each also plays the benchmark.
        """
        course, game = self.course, self.course.game
        own = [course.played_by(m, dict.fromkeys(course.sides, networks)) for m in course.matchups]
        tests = {f"{course.sides[0]}_win_rate": (course.sides[0], own)}
        if len(course.sides) > 1:
            for side, other in itertools.permutations(game.sides):
                rival = game.policy(other, course.learning.benchmark, {})
                against = [with_policy(matchup, other, rival) for matchup in own]
                tests[f"{side}_against_{course.learning.benchmark}"] = side, against
        each = math.ceil(self.schedule.games / len(own))
        ids, rates = range(FIRST_TRAINING_ID, FIRST_TRAINING_ID + each), {}
        for name, (side, matchups) in tests.items():
            played = play_matchups(self._workers, matchups, ids, seed=course.seed)
            wins = sum(int((tables["games"]["winner"] == side).sum()) for tables in played)
            rates[name] = wins / (each * len(own))
        scored = list(rates.values())[-len(course.sides) :]
        return rates | {"score": sum(scored) / len(scored)}, each * len(own) * len(tests)

    def _told(self, row: Mapping[str, float]) -> str:
        rates = [
            f"{key.replace('_', ' ')} {value:.1%}"
            for key, value in row.items()
            if key.startswith(tuple(f"{side}_" for side in self.course.sides))
        ]
        if not row["round"]:
            return f"At the start: {', '.join(rates)}"
        done = f"{row['positions']:,} positions, rate {row['rate']:.1e}, {row['seconds']:.0f} s"
        return f"Round {row['round']} ({done}): {', '.join(rates)}"

    def _clock(self) -> float:
        """Bring the seconds used up to date, and give the time."""
        before, self._counted = self._counted, time.monotonic()
        self.standing.seconds += self._counted - before
        return self._counted

    def _save(self) -> None:
        self._checkpoint.save(self.standing, self._fitters)
        self._saved = self._clock()
