"""Playing a stored game again, and checking that it ends as it did."""

import dataclasses
from typing import Any, NamedTuple

import polars as pl

from labsim.core.account import Account
from labsim.core.game import Scenario
from labsim.core.policy import Policy
from labsim.core.tables import Answers
from labsim.errors import BadInput, ReplayError
from labsim.games.scenarios import load_scenario
from labsim.runs.limits import MAX_GAMES, whole_number
from labsim.runs.progress import notify
from labsim.runs.store.policies import stored_policy
from labsim.runs.store.reader import StoredRun


class StoredGame(NamedTuple):
    """A game that has been played again, with what it was played from."""

    account: Account
    scenario: Scenario
    policies: list[Policy | None]
    names: dict[str, str]
    answers: Answers | None


def replay_game(run: StoredRun, game_id: int, matchup: str | int | None) -> Account:
    return stored_game(run, game_id, matchup).account


def stored_game(run: StoredRun, game_id: int, matchup: str | int | None) -> StoredGame:
    """Play a game of a matchup, by default the first. Users' policies repeat their answers."""
    matchups = run.manifest["matchups"]
    if matchup is None and len(matchups) > 1:
        notify(f"This is the first of {len(matchups)} matchups; --matchup picks another.")
    index = 0 if matchup is None else run._find(matchup)
    stored, game = matchups[index], run.game
    game_id = whole_number("game_id", game_id, 0, MAX_GAMES)
    shards = [s for s in run.shards if s.matchup == index and s.start <= game_id < s.stop]
    if not shards:
        lack = "has not been played" if game_id < stored["games"] else "is not in the run"
        raise BadInput(
            f"game {game_id} {lack}: {stored['id']} has games 0 to {stored['games'] - 1}"
        )

    def row(table: str) -> dict[str, Any]:
        rows = run._scan(table, shards).filter(pl.col("game_id") == game_id)
        return rows.collect().row(0, named=True)

    answers = None
    if "answers" in stored["tables"]:
        said = row("answers")
        answers = Answers(said["choices"], said["notes"])
    try:
        policies = [
            stored_policy(run.path, game, side, stored["policies"][side]) for side in game.sides
        ]
        scenario = stored["scenario"]
        if run.manifest["signature"] != game.signature:  # it may lack today's keys
            scenario = load_scenario(scenario)[1]
        account = game.narrate(scenario, policies, seed=run.seed, game_id=game_id, answers=answers)
    except (BadInput, ReplayError) as error:
        raise ReplayError(_cannot_replay(run, game_id, str(error))) from error
    played = row("games")
    if differences := [
        f"{key} is {value}, but the run has {played[key]}"
        for key, value in account.row.items()
        if played.get(key, value) != value
    ]:
        raise ReplayError(_cannot_replay(run, game_id, "; ".join(differences[:3])))
    title = f"{stored['id']}, seed {run.seed}, game {game_id}"
    account = dataclasses.replace(account, title=title, notice=stored.get("notice"))
    names = {side: stored["columns"][side] for side in game.sides}
    return StoredGame(account, scenario, policies, names, answers)


def _cannot_replay(run: StoredRun, game_id: int, symptom: str) -> str:
    stored, game = run.manifest, run.game
    if stored["signature"] != game.signature:
        cause = f"The rules or policies have changed since labsim {stored['labsim']} played it."
    elif stored.get("source_digest") != game.source_digest:
        cause = "The rules' source has been edited since it was played."
    else:
        cause = "The rules are the same, so the run's files may have been edited."
    return f"game {game_id} does not replay to its stored outcome: {symptom}. {cause}"
