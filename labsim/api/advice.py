"""`advise`."""

from __future__ import annotations

from collections import Counter
from typing import Unpack

import polars as pl

from labsim.analysis.intervals import wilson
from labsim.analysis.precision import first_look, next_look
from labsim.api.arguments import Options, plan_unlogged, request, shows_progress, takes_options
from labsim.engine.errors import BadInput
from labsim.runs.features import needed, side_named
from labsim.runs.inputs import MAX_JOBS, MAX_TRIALS, whole_number
from labsim.runs.progress import mention_slow_engine, notify, progress_bar
from labsim.runs.study import ScenarioLike


@takes_options
def advise(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    moves: int = 20,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """The most promising moves of the side to move, best first, with their chances to win.

    Each is played out `games` times (1,000 by default), or until all have the `precision`, from
    only what that side can see. The games are played in this process, whatever `jobs` is.
    """
    if (games := options.get("games")) is not None:
        whole_number("games", games, 1, MAX_TRIALS)
    study = plan_unlogged("advise", request([scenario], **options))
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
    mention_slow_engine()

    wins, cards = Counter[str](), dict[str, str]()
    played, wanted = 0, first_look(study.precision) if study.precision else study.games
    while played < wanted:
        with progress_bar(wanted - played, shown=shows_progress(options)) as advance:
            advice = notation.advise(
                matchup.scenario,
                [player.policy for player in matchup.players],
                side=side,
                moves=moves,
                samples=range(played, wanted),
                seed=study.seed,
                progress=advance,
            )
        for move, card, won in advice.moves:
            wins[move] += won
            cards[move] = card
        played = wanted
        if study.precision:
            wanted = max(
                next_look(played, wilson(n, played), study.precision) for n in wins.values()
            )
    for note in advice.notes:
        notify(note)
    rows = [
        (move, advice.side, cards[move], played, won / played, *wilson(won, played))
        for move, won in wins.most_common()
    ]
    columns = ["move", "side", "card", "games", "win_rate", "ci_low", "ci_high"]
    return pl.DataFrame(rows, schema=columns, orient="row")
