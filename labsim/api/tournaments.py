"""`tournament`."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any, Unpack

from labsim.analysis.precision import first_look, play_rates
from labsim.analysis.run import Run
from labsim.analysis.tournament import Tournament, notes, tournament_of
from labsim.api.arguments import (
    Options,
    PathLike,
    Scenarios,
    command_line,
    request,
    run_folder,
    shows_progress,
    takes_options,
    workers_for,
)
from labsim.engine.errors import BadInput
from labsim.engine.game import Game
from labsim.engine.names import slug
from labsim.runs.request import Request
from labsim.runs.runner import open_rounds
from labsim.runs.study import Study
from labsim.runs.study_file import load_study, with_file

ONLY_BY_NAME = ("search",)
"""Policies so slow that they would take nearly all of a tournament's time."""
MOST_POLICIES = 40
ASKED: dict[str, Any] = {"kind": "tournament", "settings": {}}


@takes_options
def tournament(
    scenario: Scenarios = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> Tournament:
    """Play each policy of one side against each of the other on the same seeds, and rate them.

    A side's default is `"all"`: its built-in policies but `search`. Write `us=["all", Mine()]` to
    add to them. Each pair plays `games` games (default 1,000), or until its own interval's
    half-width is at most `precision`. The flowchart plays the solitaire rules, once for each
    `difficulty`, so it is in the matrix but has no rating and no share. Where the second side makes
    no decisions, the matrix ranks the US policies.
    """
    asked = request(scenario, **options)
    study = _plan(asked, kept=out is not None)
    command = command_line("tournament", asked)
    folder = run_folder(out)
    with (
        workers_for(options) as workers,
        open_rounds(
            dataclasses.replace(study, command=command),
            folder,
            workers,
            progress=shows_progress(options),
            temporary=out is None,
        ) as rounds,
    ):
        play_rates(rounds)
        shards = sorted(rounds.store.shards)
        result = tournament_of(Run(folder, shards))
        rounds.store.record({**ASKED, "rows": result.ratings.to_dicts(), "notes": notes(result)})
    return dataclasses.replace(result, run=Run(folder, shards))


def _plan(asked: Request, kept: bool) -> Study:
    if question := with_file(asked).question:
        raise BadInput(f"this study holds a [{question.kind}] experiment; give it to `labsim run`")
    game = load_study(dataclasses.replace(asked, policies={})).game
    named = {side: _spelled_out(game, side, policies) for side, policies in asked.policies.items()}
    everyone = {side: _spelled_out(game, side, ["all"]) for side in game.sides}
    defaults = Request(policies=everyone, log=None if kept else "games")
    study = load_study(dataclasses.replace(asked, policies=named), defaults)
    for index, side in enumerate(game.sides):
        entrants = len({matchup.players[index].name for matchup in study.matchups})
        if entrants > MOST_POLICIES:
            raise BadInput(
                f"{side}: a tournament takes {MOST_POLICIES} policies a side, not {entrants:,}"
            )
    games = first_look(study.precision) if study.precision else study.games
    return dataclasses.replace(study, games=games, experiment=ASKED)


def _spelled_out(game: Game, side: str, policies: Any) -> Any:
    if isinstance(policies, Mapping) or side not in game.sides:
        return policies
    built_in = [name for name in game.policy_names(side) if name not in ONLY_BY_NAME]
    return [
        each
        for policy in policies
        for each in (built_in if isinstance(policy, str) and slug(policy) == "all" else [policy])
    ]
