"""`play`, `replay`, `show` and `resolve`: one game or one position at a time."""

from __future__ import annotations

import dataclasses
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from labsim.api.position import Position, with_displayed_positions
from labsim.api.terminal import opening
from labsim.core.account import Account
from labsim.core.faces import Face, find_face
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games.scenarios import check_unfinished, load_scenario, to_toml
from labsim.input.paths import probe_writing, trying_to
from labsim.input.toml_reading import read_text
from labsim.input.toml_rewriting import open_document, replace_text, set_keys
from labsim.input.toml_writing import laid_out
from labsim.runs.arguments import Changes, PathLike, check_keywords, request
from labsim.runs.limits import MAX_GAMES, MAX_SAMPLES, MAX_SEED, listed, whole_number
from labsim.runs.optional_parts import inapplicable, needed
from labsim.runs.plan.changes import changes_of, combined
from labsim.runs.plan.planner import only_matchup
from labsim.runs.plan.study import ScenarioLike
from labsim.runs.policies.loading import PolicyLike, load_player, playing
from labsim.runs.saved_game import is_saved_game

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
    save: PathLike | None = None,
    table: bool = False,
    dice: bool = False,
    **sides: Any,
) -> Account:
    """Play one game in this process, where a debugger can stop in a policy, or play it yourself.

    Args:
        scenario: A built-in name (default `lets-roll`), a file or a dict; or a saved game, to go on
            with it.
        us: One policy, as in `Options`, or `human`.
        jihadist: One policy, as in `Options`.
        difficulty: One difficulty.
        decks: The game's length.
        set: Scenario keys to change. They correct the position of a saved game at the table.
        seed: The seed of a run.
        game_id: Which game to play. It is that game of any run with the same matchup and seed.
        save: A new file to keep the game in. A person's game gets one in any case.
        table: Play beside the printed Labyrinth, and type its cards.
        dice: At the table, type your own dice too.
        **sides: In an added game, a policy under each side's id.

    Returns:
        The game, play by play. If you quit, its `reason` is `unfinished`, and it tells only what
        you may know.

    Example:
        >>> labsim.play("lets-roll", game_id=17).entries == run.replay(17).entries
        True
    """
    check_keywords(play, sides)
    sides |= {"us": us, "jihadist": jihadist}
    number = whole_number("seed", seed, 0, MAX_SEED), whole_number("game_id", game_id, 0, MAX_GAMES)
    sitting: dict[str, Any] = {"table": table, "dice": dice, "save": save, "given": sides}
    if isinstance(scenario, str | os.PathLike) and is_saved_game(scenario):
        fixed = {"difficulty": difficulty, "decks": decks, "seed": seed, "game_id": game_id}
        if named := [key for key, value in fixed.items() if value]:
            raise BadInput(f"{named[0]}: a saved game has its own; leave it out")
        return with_displayed_positions(opening.go_on(scenario, changes=set, **sitting))
    matchup = only_matchup(request(scenario, difficulty=difficulty, decks=decks, set=set, **sides))
    if table or dice or save is not None or any(player.human for player in matchup.players):
        return with_displayed_positions(opening.begin(matchup, *number, **sitting))
    with playing(matchup.players) as policies:
        account = matchup.game.narrate(
            matchup.scenario, policies, seed=number[0], game_id=number[1]
        )
    title = f"{matchup.id}, seed {seed}, game {game_id}"
    return dataclasses.replace(
        with_displayed_positions(account), title=title, notice=matchup.notice
    )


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
    """Play a stored game again, as `Run.replay` does, and take or save one of its positions.

    Args:
        run: A run or its folder.
        game_id: Which game, from 0.
        matchup: Which matchup, as in `Run`; by default the first.
        at: Return the position after this many plays, instead of the whole game.
        save: A scenario file to write that position to, by default the last one.
        exact: Keep what no deciding side has seen, instead of making it unknown.

    Example:
        >>> labsim.replay(run, 17, at=2, save="early.toml")["turn"]
        1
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
    scenario: ScenarioLike,
    *,
    card: None = None,
    difficulty: str | None = None,
    set: Changes = None,
    toml: Literal[False] = False,
) -> Position: ...
@overload
def show(
    scenario: ScenarioLike,
    *,
    card: str | int,
    difficulty: str | None = None,
    set: Changes = None,
    toml: Literal[False] = False,
) -> Face: ...
@overload
def show(
    scenario: ScenarioLike,
    *,
    card: str | int | None = None,
    difficulty: str | None = None,
    set: Changes = None,
    toml: Literal[True],
) -> str: ...
def show(
    scenario: ScenarioLike,
    *,
    card: str | int | None = None,
    difficulty: str | None = None,
    set: Changes = None,
    toml: bool = False,
) -> Position | Face | str:
    """Return a scenario's position, with everything that it extends filled in, or one of its cards.

    Args:
        scenario: A built-in name, a file or a dict.
        card: The id, name or number of a card, or in Terror War of a random event.
        difficulty: One difficulty, whose changes are then in force.
        set: Scenario keys to change.
        toml: Return the text of a scenario file instead; for a card, its keys to copy and change.

    Example:
        >>> labsim.show("lets-roll", set={"funding": 5})["funding"]
        5
    """
    game, position = _load(scenario, set, difficulty)
    if card is None:
        return _notice_line(position) + to_toml(position) if toml else Position(position)
    if not (faces := game.faces(position)):
        raise inapplicable("card", game, f"it has no {game.words.card}s to show")
    face = find_face(faces, card, game.words.card)
    if toml:
        return _notice_line(position) + laid_out(face.keys, face.table)
    return dataclasses.replace(face, notice=game.notice(position))


def _load(
    scenario: ScenarioLike, changes: Changes, difficulty: str | None
) -> tuple[Game, Scenario]:
    chosen = {} if difficulty is None else {"difficulty": difficulty}
    return load_scenario(scenario, combined(changes_of(changes), chosen))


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
    """Return the positions that some moves lead to in Labyrinth, one for each roll of the dice.

    Args:
        scenario: The position: a built-in name, a file or a dict.
        moves: One move or several, in the notation that `replay` writes.
        samples: How many times to try them, up to 100,000.
        seed: The seed of the dice and deals, which are never those of a run's game.
        us: The policy for choices that the moves leave open; by default `random`.
        jihadist: Likewise; in a solitaire game by default `flowchart`.
        difficulty: One difficulty.
        set: Scenario keys to change.

    Raises:
        UnreadableMove: A move is not in the notation.
        IllegalMove: The rules forbid a move.

    Example:
        >>> labsim.resolve("lets-roll", "us 3 reserves")[0]["reserves"]["us"]
        1
    """
    game, position = _load(scenario, set, difficulty)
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
