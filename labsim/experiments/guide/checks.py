"""The games that test a guide's advice: on fresh seeds, and in other reconstructions.

Which matchups they need is known only once the guide's own games are played, so each check is a
run of its own, in the folder `checks`.
"""

from __future__ import annotations

import dataclasses
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, tidy_keys
from labsim.experiments.guide import advice
from labsim.experiments.guide.questions import Games, Question
from labsim.experiments.guide.survey import Survey
from labsim.experiments.reconstructions.plan import TRIES, first_number
from labsim.experiments.reconstructions.rows import QUANTILES
from labsim.runs.execute.runner import open_rounds
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_SEED
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.store.experiment_record import Row
from labsim.stats.sequential import FEWEST
from labsim.stats.variance import Array, noise_of, without_noise
from labsim.wording import count

ID_KEYS = {"operations": "use", "openings": "opening", "countries": "country", "cards": "card"}
SEED_STEP = 1_000_000_007
MOST_DRAWN, FEWEST_DRAWN = 40, 5
GAMES_A_DRAW = 200
"""There is a reconstruction for so many of the most games, and it is played twice as often."""


@dataclass(frozen=True)
class Checks:
    study: Study
    """The guide's own."""
    folder: Path
    workers: Workers
    progress: bool
    most: int

    @property
    def seed(self) -> int:
        return (self.study.seed + SEED_STEP) % (MAX_SEED + 1)

    def advice(self, survey: Survey, margin: float) -> tuple[list[Row], Row]:
        """The rows of advice, and what the guide's overview says of their checks."""
        tried = advice.candidates(survey.questions)
        held = self._on_fresh_seeds(tried, margin)
        dropped = [each.row["name"] for each in tried if each not in held]
        overview = {"retested": len(tried), "dropped": dropped, "fresh_seed": self.seed}
        overview |= self._in_reconstructions(survey, held, margin)
        sides = dict(zip(survey.game.sides, survey.game.side_names, strict=True))
        rows = [advice.sentence(row, each, sides) | row for each, row in held.items()]
        parts = list(advice.SHARES)
        return sorted(rows, key=lambda r: (parts.index(r["part"]), -abs(r["effect"]))), overview

    def _on_fresh_seeds(self, tried: Sequence[Question], margin: float) -> dict[Question, Row]:
        if not tried:
            return {}
        places = _places(tried)
        # Fixed beforehand, so that no stopping biases the figures which are quoted.
        numbers = [min(self.most, max(self.most // 2, 2 * each.look.games)) for each in tried]
        asked = [(places.index(e.lacking), places.index(e.having)) for e in tried]
        wanted = [(place, n) for pair, n in zip(asked, numbers, strict=True) for place in pair]
        size = f"Measuring {count(len(tried), 'finding')} again on fresh seeds"
        held = {}
        with self._run("fresh", [self.study.matchups[place] for place in places], size) as games:
            games.play(wanted)
            for each, pair, number in zip(tried, asked, numbers, strict=True):
                fresh = games.pairs(*pair, number)
                each.row["held_again"] = advice.holds_again(each, fresh, len(tried), margin)
                if each.row["held_again"]:
                    about = each.row[ID_KEYS[each.part]]
                    row = {"part": each.part, "about": about, "side": each.row.get("side")}
                    row |= {"games": number, "seed": self.seed, "effect": fresh.difference}
                    row["ci_low"], row["ci_high"] = fresh.interval()
                    held[each] = row | {"first_effect": each.row["effect"]}
        return held

    def _in_reconstructions(self, survey: Survey, held: dict[Question, Row], margin: float) -> Row:
        """Add to each row the range of its effect, and give that of the win rate."""
        places = list(dict.fromkeys([survey.base, *_places(list(held))]))
        if len(drawn := list(self._drawn(survey, places))) < FEWEST_DRAWN:
            return {}
        number = min(self.most, max(2 * self.most // MOST_DRAWN, FEWEST))
        size = f"Playing the advice in {count(len(drawn), 'reconstruction')}"
        with self._run("reconstructions", [m for each in drawn for m in each], size) as games:
            every = range(len(drawn) * len(places))
            games.play([(place, number) for place in every])
            won = np.array([games.wins(place, number) for place in every], float)
        won = won.reshape(len(drawn), len(places), number)
        for each, row in held.items():
            gains = won[:, places.index(each.having)] - won[:, places.index(each.lacking)]
            noise = float(gains.var(axis=1).mean()) / max(number - 1, 1)
            low, high = row["range_low"], row["range_high"] = _range(gains.mean(axis=1), noise)
            same_sign = low > 0 if row["effect"] > 0 else high < 0
            row["robust"] = max(-low, high) <= margin if advice.is_dead(each) else same_sign
        rates = won[:, 0].mean(axis=1)
        low, high = _range(rates, noise_of(rates, number))
        return {"reconstructions": len(drawn), "range_low": low, "range_high": high}

    def _drawn(self, survey: Survey, places: Sequence[int]) -> Iterator[list[Matchup]]:
        """These matchups in each reconstruction that fits them all."""
        left = min(max(self.most // GAMES_A_DRAW, FEWEST_DRAWN), MOST_DRAWN)
        first = first_number(self.study.seed)
        for number in range(first, first + TRIES * left):
            if not (left and (own := survey.game.reconstruction(survey.matchup.scenario, number))):
                return
            change = Change(tidy_keys(survey.game, own.changes))
            try:
                matchups = [change.applied_to(survey.recipes[place]) for place in places]
            except BadInput:
                continue
            left -= 1
            yield matchups

    @contextmanager
    def _run(self, name: str, matchups: Sequence[Matchup], size: str) -> Iterator[Games]:
        plain = [dataclasses.replace(m, counts_cards=False, least_log="games") for m in matchups]
        study = Study(tuple(plain), self.most, self.seed, "games")
        digest = hashlib.sha256(repr([self.most, *(m.id for m in plain)]).encode()).hexdigest()
        folder = self.folder / "checks" / f"{name}-{digest[:8]}"
        with open_rounds(
            study, folder, self.workers, progress=self.progress, temporary=True, size=size
        ) as rounds:
            yield Games(rounds)


def _places(questions: Sequence[Question]) -> list[int]:
    return list(dict.fromkeys(p for each in questions for p in (each.lacking, each.having)))


def _range(values: Array, noise: float) -> tuple[float, float]:
    low, _, high = np.quantile(without_noise(values, noise), QUANTILES).tolist()
    return low, high
