"""`labsim.advise`: the best moves in a position."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
import polars as pl

from labsim.analysis.precision import first_look, next_look
from labsim.core.game import Advice
from labsim.errors import BadInput, PolicyError
from labsim.runs.arguments import Options, plan_unlogged, request, shows_progress, takes_options
from labsim.runs.execute.policy_repeat_check import check_policies
from labsim.runs.execute.tasks import note_users_lines
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_TRIALS, listed, whole_number
from labsim.runs.optional_parts import needed, side_named
from labsim.runs.plan.planner import with_default_games
from labsim.runs.plan.study import Matchup, ScenarioLike
from labsim.runs.policies.loading import playing
from labsim.runs.progress import mentioning_slow_engine, notify, progress_bar
from labsim.stats.intervals import wilson
from labsim.stats.paired import Pairs
from labsim.stats.unpaired import z_for_all

RANKING, MEASURING = slice(0, None, 2), slice(1, None, 2)
"""The samples that rank the moves are kept out of their rates, or luck would flatter the best."""
TIMED_SAMPLES = 3
WORTH_WORKERS_SECONDS = 3.0
TASK_SECONDS = 1.0
"""Long enough that finding the moves again, as each task does, costs little."""
MOST_TASKS_EACH = 50
COLUMNS = {
    **dict.fromkeys(("move", "side", "card"), pl.String()),
    "games": pl.Int64(),
    **dict.fromkeys(("win_rate", "ci_low", "ci_high"), pl.Float64()),
    **dict.fromkeys(("behind", "behind_low", "behind_high"), pl.Float64()),
    "clearly_behind": pl.Boolean(),
}


@takes_options
def advise(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    moves: int = 20,
    move: str | Sequence[str] | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Rank the best moves of a Labyrinth position by playing each out, with only what is seen.

    Args:
        scenario: The position: a built-in name, a file or a dict.
        side: Who moves. The default is the US in a solitaire game, else the position's `to_move`,
            else the side whose hand is given.
        moves: How many of `expert`'s best moves to try, up to 200; with a `move`, perhaps 0.
        move: One or more moves of your own to rate too, in the notation of `resolve`.
        **options: The shared `Options`, one value each. A move gets `games` games to rank it and
            as many to measure it: 1,000, or fewer with `expert`. `us` and `jihadist` play
            on, and may be your own. `scheduler` is refused.

    Returns:
        A row for each `move`, best first, with its `win_rate`, how far it is `behind` the first,
        their 95% intervals, whether it is `clearly_behind`, and whether you `named` it.

    Raises:
        IllegalMove: The rules forbid a move that you name.

    Example:
        >>> position = {"extends": "lets-roll", "hands": {"us": ["Patriot Act", 19]}}
        >>> labsim.advise(position, moves=2, games=5)["side"].to_list()
        ['us', 'us']
        >>> labsim.advise(position, move="us 19 reserves", moves=0, games=5)["move"].item()
        'us 19 reserves'
    """
    if (games := options.get("games")) is not None:
        whole_number("games", games, 1, MAX_TRIALS)
    asked = request([scenario], **options)
    study = with_default_games(plan_unlogged("advise", asked), "advise", asked)
    needed(study.game.moves, study.game, "labsim advise")
    if len(study.matchups) > 1:
        raise BadInput(
            f"advise takes one position, but the settings make {len(study.matchups)}: "
            "give one scenario, difficulty and length, and one policy for each side"
        )
    if options.get("scheduler") is not None:
        raise BadInput("scheduler: advise plays on this computer, not on a cluster; leave it out")
    named = [str(text) for text in listed(move)]
    if any(isinstance(each, str) and len(each.split()) > 1 for each in listed(moves)):
        raise BadInput("moves: expected how many to try; name a move of your own with `move`")
    question = Question(
        study.matchups[0],
        None if side is None else side_named(study.game, side),
        whole_number("moves", moves, 0 if named else 1, 200),
        named,
        study.seed,
    )

    parts: list[Advice] = []
    played, wanted = 0, first_look(study.precision) if study.precision else study.games
    with Workers(options.get("jobs")) as workers:
        question.play(range(0))  # A bad position or move is refused before any worker starts.
        check_policies(study, workers, paired=True)
        while played < wanted:
            samples = range(2 * played, 2 * wanted)
            with progress_bar(len(samples), shown=shows_progress(options)) as advance:
                parts += question.share_out(
                    samples, workers, mentioning_slow_engine(advance), options.get("jobs") is None
                )
            played, wins = wanted, _joined(parts)
            if study.precision:
                wanted = max(
                    next_look(played, wilson(won[MEASURING].count(1), played), study.precision)
                    for won in wins.values()
                )
    for note in dict.fromkeys(note for part in parts for note in part.notes):
        notify(note)
    table = _table(parts[0].side, {text: card for text, card, _ in parts[0].moves}, wins)
    return table.with_columns(
        named=pl.col("move").is_in(pl.Series(named, dtype=pl.String).implode())
    )


@dataclass(frozen=True)
class Question:
    """What is asked, in a form that a worker can be sent."""

    matchup: Matchup
    side: str | None
    moves: int
    named: list[str]
    seed: int

    def play(self, samples: range, progress: Callable[[int], None] = lambda _: None) -> Advice:
        game, players = self.matchup.game, self.matchup.players
        try:
            with playing(players) as policies:
                return needed(game.moves, game, "labsim advise").advise(
                    self.matchup.scenario,
                    policies,
                    names=[player.name for player in players],
                    side=self.side,
                    moves=self.moves,
                    named=self.named,
                    samples=samples,
                    seed=self.seed,
                    progress=progress,
                )
        except PolicyError as error:
            note_users_lines(error)
            error.add_note("That game is one of the advice's own, which no run has.")
            raise

    def share_out(
        self, samples: range, workers: Workers, advance: Callable[[int], None], may_stay: bool
    ) -> list[Advice]:
        """Play the samples, in order. With `may_stay`, a short job starts no workers."""
        if workers.plays_here or len(samples) <= TIMED_SAMPLES:
            return [self.play(samples, advance)]
        times: list[float] = []
        parts = [self.play(samples[:TIMED_SAMPLES], lambda _: times.append(time.monotonic()))]
        advance(TIMED_SAMPLES)
        rest = samples[TIMED_SAMPLES:]
        seconds = len(rest) * (times[-1] - times[0]) / max(len(times) - 1, 1)
        if may_stay and seconds < WORTH_WORKERS_SECONDS:
            return [*parts, self.play(rest, advance)]
        each = min(math.ceil(seconds / workers.count / TASK_SECONDS), MOST_TASKS_EACH)
        size = math.ceil(len(rest) / (workers.count * max(each, 1)))
        tasks = [rest[start : start + size] for start in range(0, len(rest), size)]
        for task, part in zip(tasks, workers.map(self.play, tasks, self.matchup.game), strict=True):
            advance(len(task))
            parts.append(part)
        return parts


def _joined(parts: list[Advice]) -> dict[str, bytearray]:
    wins: defaultdict[str, bytearray] = defaultdict(bytearray)
    for text, _, won in (move for part in parts for move in part.moves):
        wins[text] += won
    return wins


def _table(side: str, cards: Mapping[str, str], wins: Mapping[str, bytearray]) -> pl.DataFrame:
    ranked = sorted(wins, key=lambda move: -wins[move][RANKING].count(1))
    fresh = {move: np.frombuffer(wins[move], np.bool_)[MEASURING] for move in ranked}
    best, z = ranked[0], z_for_all(len(ranked) - 1)
    rows = []
    for move in ranked:
        won, games = int(fresh[move].sum()), len(fresh[move])
        lead = Pairs.of(fresh[move], fresh[best])
        behind = (None, None, None) if move == best else (lead.difference, *lead.interval())
        rate = won / games, *wilson(won, games)
        rows.append((move, side, cards[move], games, *rate, *behind, lead.interval(z)[0] > 0))
    return pl.DataFrame(rows, schema=COLUMNS, orient="row")
