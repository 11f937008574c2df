"""`play`, `replay`, `show` and `resolve`: one game or one position at a time."""

from __future__ import annotations

import dataclasses
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from labsim.api.position import Position, with_boards
from labsim.core.account import Account
from labsim.errors import BadInput
from labsim.games.scenarios import check_unfinished, load_scenario, to_toml
from labsim.input.paths import probe_writing, trying_to
from labsim.input.toml_reading import read_text
from labsim.input.toml_rewriting import open_document, replace_text, set_keys
from labsim.runs.arguments import Changes, PathLike, request
from labsim.runs.limits import MAX_GAMES, MAX_SAMPLES, MAX_SEED, listed, whole_number
from labsim.runs.optional_parts import needed
from labsim.runs.plan.changes import changes_of, combined
from labsim.runs.plan.planner import only_matchup
from labsim.runs.plan.study import ScenarioLike
from labsim.runs.policies.loading import PolicyLike, load_player, playing

if TYPE_CHECKING:
    from labsim.api.run import Run

SAVED_MARK = "# Saved by labsim replay"
OWN_HEADING = re.compile(rf"\A{SAVED_MARK}.*\n(?:# This describes a reconstruction: .*\n)?")


def play(
    scenario: ScenarioLike | None = None,
    *,
    us: PolicyLike | None = None,
    jihadist: PolicyLike | None = None,
    difficulty: str | None = None,
    decks: int | None = None,
    set: Changes = None,
    seed: int = 0,
    game_id: int = 0,
) -> Account:
    """Play one game in this process, where a debugger can stop in a policy.

    It is the game with this `game_id` in any run of the same matchup and seed.
    """
    matchup = only_matchup(
        request(scenario, us=us, jihadist=jihadist, difficulty=difficulty, decks=decks, set=set)
    )
    with playing(matchup.players) as policies:
        account = matchup.game.narrate(
            matchup.scenario,
            policies,
            seed=whole_number("seed", seed, 0, MAX_SEED),
            game_id=whole_number("game_id", game_id, 0, MAX_GAMES),
        )
    title = f"{matchup.id}, seed {seed}, game {game_id}"
    return dataclasses.replace(with_boards(account), title=title, notice=matchup.notice)


@overload
def replay(
    run: Run | PathLike,
    game_id: int,
    matchup: str | int | None = None,
    *,
    at: None = None,
    save: PathLike | None = None,
    exact: bool = False,
) -> Account: ...
@overload
def replay(
    run: Run | PathLike,
    game_id: int,
    matchup: str | int | None = None,
    *,
    at: int,
    save: PathLike | None = None,
    exact: bool = False,
) -> Position: ...
def replay(
    run: Run | PathLike,
    game_id: int,
    matchup: str | int | None = None,
    *,
    at: int | None = None,
    save: PathLike | None = None,
    exact: bool = False,
) -> Account | Position:
    """A stored game, play by play; or with `at`, its position after that many plays.

    `save` writes the position, by default the last one, as a scenario file. What no deciding side
    has seen is unknown in it, unless it is `exact`.
    """
    from labsim.api.studies import as_run

    account = as_run(run).replay(game_id, matchup)
    if save is not None:
        _save(account, account.plays if at is None else at, exact, Path(os.path.expanduser(save)))
    return account if at is None else Position(account.position(at, exact=exact))


def _save(account: Account, play: int, exact: bool, path: Path) -> None:
    title = "".join(filter(str.isprintable, account.title))
    position = account.position(play, exact=exact)
    heading = f"{SAVED_MARK}: {title}, after play {play}\n{_notice_line(position)}"
    with trying_to("save the position to", path):
        probe_writing(path)
        old = read_text(path) if path.exists() else ""
        if old and not old.startswith(SAVED_MARK):
            raise BadInput(f"{path} exists, and replay did not write it; name another file")
        body = to_toml(position)
        if "#" in OWN_HEADING.sub("", old):  # Someone has added comments.
            document = open_document(path)
            set_keys(document, tomllib.loads(body))
            body = OWN_HEADING.sub("", document.as_string())
        replace_text(path, heading + body)


def _notice_line(position: dict[str, Any]) -> str:
    notice = Position(position).notice
    return f"# {notice}\n" if notice else ""


@overload
def show(
    scenario: ScenarioLike, *, set: Changes = None, toml: Literal[False] = False
) -> Position: ...
@overload
def show(scenario: ScenarioLike, *, set: Changes = None, toml: Literal[True]) -> str: ...
def show(scenario: ScenarioLike, *, set: Changes = None, toml: bool = False) -> Position | str:
    """A position with everything that it extends filled in; with `toml`, as a file's text."""
    _, position = load_scenario(scenario, changes_of(set))
    return _notice_line(position) + to_toml(position) if toml else Position(position)


def resolve(
    scenario: ScenarioLike,
    moves: str | Sequence[str],
    *,
    samples: int = 1,
    seed: int = 0,
    us: PolicyLike | None = None,
    jihadist: PolicyLike | None = None,
    difficulty: str | None = None,
    set: Changes = None,
) -> list[dict[str, Any]]:
    """The positions that these moves lead to: one for each of `samples` rolls of the dice.

    Choices that a move leaves open go to `us` and `jihadist`. Raises `IllegalMove`.
    """
    changes = combined(changes_of(set), {} if difficulty is None else {"difficulty": difficulty})
    game, position = load_scenario(scenario, changes)
    notation = needed(game.moves, game, "labsim resolve")
    if moves := [str(move) for move in listed(moves)]:
        check_unfinished(position)
    asked = {"us": us, "jihadist": jihadist}
    players = {side: load_player(game, side, p) for side, p in asked.items() if p is not None}
    with playing(list(players.values())) as policies:
        results = notation.resolve(
            position,
            moves,
            list(map(dict(zip(players, policies, strict=True)).get, game.sides)),
            samples=whole_number("samples", samples, 1, MAX_SAMPLES),
            seed=whole_number("seed", seed, 0, MAX_SEED),
        )
    return [Position(result) for result in results]
