"""`labsim.advise`: the best moves in a position."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Unpack

import numpy as np
import polars as pl

from labsim.analysis.precision import first_look, next_look
from labsim.errors import BadInput
from labsim.runs.arguments import Options, plan_unlogged, request, shows_progress, takes_options
from labsim.runs.limits import MAX_JOBS, MAX_TRIALS, whole_number
from labsim.runs.optional_parts import needed, side_named
from labsim.runs.plan.planner import with_default_games
from labsim.runs.plan.study import ScenarioLike
from labsim.runs.progress import mentioning_slow_engine, notify, progress_bar
from labsim.stats.intervals import wilson
from labsim.stats.paired import Pairs
from labsim.stats.unpaired import z_for_all

RANKING, MEASURING = slice(0, None, 2), slice(1, None, 2)
"""The samples that rank the moves are kept out of their rates, or luck would flatter the best."""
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
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Rank the best moves of a Labyrinth position by playing each out, with only what is seen.

    Args:
        scenario: The position: a built-in name, a file or a dict.
        side: Who moves. The default is the US in a solitaire game, else the position's `to_move`,
            else the side whose hand is given.
        moves: How many of `expert`'s best moves to try, up to 200.
        **options: The shared `Options`, one value each. A move gets `games` games to rank it and
            as many to measure it: 1,000, or fewer with `expert`. `scheduler` is refused.

    Returns:
        A row for each `move`, best first, with its `win_rate`, how far it is `behind` the first,
        their 95% intervals, and whether it is `clearly_behind`.

    Example:
        >>> position = {"extends": "lets-roll", "hands": {"us": ["Patriot Act", 19]}}
        >>> labsim.advise(position, moves=2, games=5)["side"].to_list()
        ['us', 'us']
    """
    if (games := options.get("games")) is not None:
        whole_number("games", games, 1, MAX_TRIALS)
    asked = request([scenario], **options)
    study = with_default_games(plan_unlogged("advise", asked), "advise", asked)
    game = study.game
    notation = needed(game.moves, game, "labsim advise")
    if len(study.matchups) > 1:
        raise BadInput(
            f"advise takes one position, but the settings make {len(study.matchups)}: "
            "give one scenario, difficulty and length, and one policy for each side"
        )
    if options.get("scheduler") is not None:
        raise BadInput("scheduler: advise plays in this process, not on a cluster; leave it out")
    if (jobs := options.get("jobs")) is not None:
        whole_number("jobs", jobs, 1, MAX_JOBS)
    matchup = study.matchups[0]
    side = None if side is None else side_named(game, side)
    moves = whole_number("moves", moves, 1, 200)

    wins: defaultdict[str, bytearray] = defaultdict(bytearray)
    played, wanted = 0, first_look(study.precision) if study.precision else study.games
    while played < wanted:
        samples = range(2 * played, 2 * wanted)
        with progress_bar(len(samples), shown=shows_progress(options)) as advance:
            advice = notation.advise(
                matchup.scenario,
                [player.policy for player in matchup.players],
                side=side,
                moves=moves,
                samples=samples,
                seed=study.seed,
                progress=mentioning_slow_engine(advance),
            )
        for move, _, won in advice.moves:
            wins[move] += won
        played = wanted
        if study.precision:
            wanted = max(
                next_look(played, wilson(won[MEASURING].count(1), played), study.precision)
                for won in wins.values()
            )
    for note in advice.notes:
        notify(note)
    return _table(advice.side, {move: card for move, card, _ in advice.moves}, wins)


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
