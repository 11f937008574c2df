"""The guide's questions, each a pair of matchups, and the games that they get."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labsim.analysis.precision import wins
from labsim.runs.execute.runner import Rounds
from labsim.runs.progress import notify
from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import LEVEL, Pairs, q_values
from labsim.stats.sequential import Look, StoppingRule, looks

THOROUGH = {1 / 8: 0.1, 1 / 4: 0.1, 1 / 2: 0.1, 1.0: 0.7}
"""The part of the error that is spent at each share of the most games."""
SPENDING = {
    "operations": THOROUGH,
    "openings": THOROUGH,
    "countries": {1 / 8: 0.1, 1 / 2: 0.6, 1.0: 0.3},
    "cards": {1 / 8: 0.6, 1 / 4: 0.1, 1 / 2: 0.3},
}
"""There are many countries and more cards, so these go past their usual look only if promising."""
WIDEST_MARGIN, NARROWEST_MARGIN = 0.02, 0.005


def margin_at(rate: float) -> float:
    """What counts as next to nothing. A point is more where a side seldom wins, or seldom loses."""
    return max(WIDEST_MARGIN * 4 * rate * (1 - rate), NARROWEST_MARGIN)


class Games:
    """The results of a run's matchups, by their places in it."""

    def __init__(self, rounds: Rounds) -> None:
        self.rounds = rounds
        self._wins: dict[int, NDArray[np.bool_]] = {}

    def play(self, wanted: Sequence[tuple[int, int]]) -> None:
        """See that the matchup at each place has so many games."""
        games = [0] * len(self.rounds.held)
        for place, number in wanted:
            games[place] = max(games[place], number)
        self.rounds.play(games)

    def wins(self, place: int, games: int) -> NDArray[np.bool_]:
        if len(self._wins.get(place, ())) < games:
            self._wins[place] = wins(self.rounds, place, games)
        return self._wins[place][:games]

    def pairs(self, a: int, b: int, games: int) -> Pairs:
        return Pairs.of(self.wins(a, games), self.wins(b, games))


@dataclass(eq=False)
class Question:
    """What the matchup at `having` gains over the one at `lacking`."""

    part: str
    about: Mapping[str, Any]
    """The first keys of its row."""
    lacking: int
    having: int
    look: Look = field(init=False)
    """The last that it has had."""
    row: Row = field(init=False)

    def pairs(self, games: Games) -> Pairs:
        return games.pairs(self.lacking, self.having, self.look.games)


def settle(
    games: Games,
    questions: Sequence[Question],
    most: int,
    margin: float,
    precision: float | None,
    progress: bool,
) -> None:
    """Play each question until it stops, and give it its row. The openings stop together."""
    rules = {}
    for part, spending in SPENDING.items():
        own = looks(most, THOROUGH if precision else spending)
        usual = max(own, key=lambda look: look.spent).games
        rules[part] = StoppingRule(own, usual, len(questions), margin, precision)
    openings = [each for each in questions if each.part == "openings"]
    open_, number = list(questions), 0
    while open_:
        if progress:
            last = max(len(rules[each.part].looks) for each in open_)
            notify(f"Look {number + 1} of at most {last}: {len(open_)} of {len(questions)} open")
        for each in open_:
            each.look = rules[each.part].looks[number]
        games.play([(p, each.look.games) for each in open_ for p in (each.lacking, each.having)])
        going = [e for e in open_ if not rules[e.part].stops(e.look, e.pairs(games))]
        ranking_goes_on = any(each.part == "openings" for each in going) and (
            precision or sum(row["tied"] for row in ranked(games, openings).values()) > 1
        )
        open_ = [each for each in going if each.part != "openings"]
        open_ += openings if ranking_goes_on else []
        number += 1
    p_values = [each.look.p_value(each.pairs(games)) for each in questions]
    for each, p_value, q_value in zip(questions, p_values, q_values(p_values), strict=True):
        pairs = each.pairs(games)
        low, high = each.look.interval(pairs)
        each.row = {
            **each.about,
            "games": pairs.games,
            "effect": pairs.difference,
            "ci_low": low,
            "ci_high": high,
            "p_value": p_value,
            "q_value": q_value,
            "significant": q_value <= LEVEL,
            "held_again": None,
        }


def ranked(games: Games, openings: Sequence[Question]) -> dict[int, Row]:
    """By place, from the best: how far each opening, and the play as it stands, is behind that."""
    look = openings[0].look
    places = list(dict.fromkeys([openings[0].lacking, *(each.having for each in openings)]))
    places.sort(key=lambda place: -int(games.wins(place, look.games).sum()))
    rows = {places[0]: {"behind": 0.0, "behind_low": 0.0, "behind_high": 0.0, "tied": True}}
    for place in places[1:]:
        pairs = games.pairs(place, places[0], look.games)
        low, high = look.interval(pairs, len(places) - 1)
        rows[place] = {
            "behind": pairs.difference,
            "behind_low": low,
            "behind_high": high,
            "tied": low <= 0,
        }
    return rows
