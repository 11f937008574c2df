"""`labsim.list` and `labsim.check`: what is built in, and whether a file is valid."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from types import NoneType
from typing import Any, TypeAlias

import polars as pl

from labsim.core.difficulties import ABOUT, OWN, ladder
from labsim.core.game import Game, Scenario
from labsim.core.networks import names_networks, read_networks
from labsim.errors import BadInput
from labsim.experiments import EXPERIMENTS
from labsim.experiments.common.play import check_request
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario, shipped_folder
from labsim.input.dotted_keys import flatten
from labsim.input.names import Names
from labsim.input.problems import Problem, Problems, catching, quoted, refuse
from labsim.input.toml_reading import read_toml
from labsim.runs.arguments import Changes, request
from labsim.runs.execute.runner import study_size
from labsim.runs.limits import listed
from labsim.runs.optional_parts import inapplicable, needed
from labsim.runs.plan.changes import as_typed, changes_of, settings_text
from labsim.runs.plan.planner import default_scenario, game_of
from labsim.runs.plan.study import ScenarioLike, Study
from labsim.runs.plan.study_file import shipped_studies, study_path
from labsim.runs.policies.loading import load_player, sides_in_weights_file
from labsim.wording import bullets, shortened

Row: TypeAlias = dict[str, Any]


def listing(
    topic: str,
    scenario: ScenarioLike | None = None,
    *,
    game: str | None = None,
    set: Changes = None,
    assumed: bool = False,
) -> pl.DataFrame:
    """Return a table of what is built in. Call it as `labsim.list`.

    Args:
        topic: `scenarios`, `studies`, `policies` or `difficulties`, of every game unless one is
            named; `countries` or `rules`; Labyrinth's `cards`; or Terror War's `units`, `events`
            or `sensitivity`.
        scenario: List the values as this scenario changes them, instead of the printed ones.
        game: A game's id; by default the scenario's game, or Labyrinth.
        set: Scenario keys to change.
        assumed: Keep only the values that a reconstruction assumes.

    Example:
        >>> len(labsim.list("cards"))
        120
    """
    rows, _ = listing_rows(topic, scenario, game, set, assumed)
    # A column of a frame has one type, and the values of rules are of many.
    mixed = {
        key
        for key in {key for row in rows for key in row}
        if len({type(row.get(key)) for row in rows} - {NoneType}) > 1
        and any(isinstance(row.get(key), list | dict | bool | float) for row in rows)
    }
    rows = [row | {key: as_typed(row[key]) for key in mixed & row.keys()} for row in rows]
    return pl.DataFrame(rows, infer_schema_length=None, strict=False)


def listing_rows(
    topic: str, scenario: ScenarioLike | None, named: str | None, changes: Changes, assumed: bool
) -> tuple[list[Row], str | None]:
    """Return the rows of `labsim.list`, and any warning that their values are assumed."""
    topics = [*_OF_EVERY_GAME, *(each for game in GAMES.values() for each in game.topics)]
    topic = Names("topic", {each: each for each in topics}).find(topic)
    game = next(iter(GAMES.values())) if named is None else Names("game", GAMES).find(named)
    source = default_scenario(game) if scenario is None else scenario
    game, position = load_scenario(source, changes_of(changes))
    if named is not None and Names("game", GAMES).find(named) is not game:
        raise BadInput(f"that scenario is of {game.id}, not of {named}; leave out the game")
    notice = None
    if topic == "difficulties" and OWN in position:
        rows = _own_difficulties(game, position)
    elif topic in _OF_EVERY_GAME:
        games = GAMES.values() if named is None and scenario is None else [game]
        rows = [row | {"game": each.id} for each in games for row in _OF_EVERY_GAME[topic](each)]
    elif topic in game.topics:
        rows = game.listing(topic, position if scenario is not None or changes else None)
        notice = game.notice(position)
    else:
        other = next(each for each in GAMES.values() if topic in each.topics)
        why = f"it has no {topic}; for those of {other.name}, give --game {other.id}"
        raise inapplicable(f"labsim list {topic}", game, why)
    if assumed and not any("assumed" in row for row in rows):
        raise inapplicable("assumed", game, f"none of its {topic} can be a reconstruction")
    return [row for row in rows if row.get("assumed") or not assumed], notice


def _own_difficulties(game: Game, scenario: Scenario) -> list[Row]:
    rows = []
    for id_ in ladder(game.difficulties, [scenario]):
        keys = dict(scenario[OWN].get(id_, {}))
        about = {key: keys.pop(key, None) for key in ABOUT}
        row = {"id": id_, "default": id_ == (scenario["difficulty"] or game.default_difficulty)}
        row |= {"extends": about["extends"], "changes": settings_text(dict(flatten(keys))) or None}
        rows.append(row | {key: about[key] for key in ("name", "description")} | {"game": game.id})
    return rows


def _studies(game: Game) -> list[Row]:
    studies = {id_: read_toml(path) for id_, path in shipped_studies().items()}
    return [
        {"id": id_, "name": keys["name"], "description": keys["description"]}
        for id_, keys in studies.items()
        if game_of(listed(keys["scenarios"])[0], shipped_folder()) is game
    ]


_OF_EVERY_GAME: dict[str, Callable[[Game], list[Row]]] = {
    "scenarios": lambda game: [{"id": i, "name": name} for i, name in game.scenarios().items()],
    "studies": _studies,
    "policies": lambda game: [
        {"id": name, "side": side, "description": description}
        for side in game.sides
        for name, description in game.policy_names(side).items()
    ],
    "difficulties": lambda game: [
        {"id": id_, "default": id_ == game.default_difficulty} for id_ in game.difficulties
    ],
}


def check(file: ScenarioLike) -> str:
    """Validate a file, and return a sentence that says what it is.

    Below it stands each new or changed event that can never occur, or has no effect.

    Args:
        file: A scenario, study, weights or networks file. A study's policies are loaded, which
            runs any Python files that it names.

    Raises:
        BadInput: The file is not valid. The message lists all its problems.

    Example:
        >>> labsim.check({"extends": "lets-roll", "name": "Brink", "prestige": 2})
        'a valid Labyrinth: The War on Terror scenario: Brink'
    """
    if isinstance(file, str | os.PathLike) and names_networks(file):
        return _check_networks(Path(file))
    if weighted := {g: sides for g in GAMES.values() if (sides := sides_in_weights_file(g, file))}:
        return _check_weights(str(file), weighted)
    if study_path(file, EXPERIMENTS):
        planned = check_request(request(file))
        if isinstance(planned, Study):
            return f"a valid study: {study_size(planned)}"
        return f"a valid {planned.definition.name} study: {planned.size()}"
    game, scenario = load_scenario(file)
    _check_difficulties(file, scenario)
    verdict = f"a valid {game.name} scenario: {scenario.get('name') or 'unnamed'}"
    remarks = game.remarks(scenario)
    return f"{verdict}, but:\n{bullets(list(remarks))}" if remarks else verdict


def _check_difficulties(file: ScenarioLike, scenario: Scenario) -> None:
    """Loading tries only the difficulty that is played."""
    problems: list[Problem] = []
    for difficulty in scenario.get(OWN, ()):
        with catching(problems):
            load_scenario(file, {"difficulty": difficulty, "players": 1})
    refuse(problems)


def _check_networks(path: Path) -> str:
    networks = read_networks(path)
    if (game := GAMES.get(networks.game_id)) is None:
        raise BadInput(f"{path}: its game, {quoted(networks.game_id)}, is not installed")
    needed(game.learning, game, f"a networks file such as {path}").design.check(networks)
    lines = [f"[{name}] {shortened(text, 2000)}".strip() for name, text in networks.about.items()]
    return f"valid networks for {game.name}:\n{bullets(lines)}"


def _check_weights(file: str, sides: dict[Game, list[str]]) -> str:
    """A weights file does not name its game, so it is taken for the one that it fits best."""
    refusals = []
    for game, own in sides.items():
        try:
            for side in own:
                load_player(game, side, file)
        except BadInput as error:
            refusals.append(error)
        else:
            return f"valid weights for {' and '.join(own)} in {game.name}"
    raise min(refusals, key=lambda error: len(error.problems) if isinstance(error, Problems) else 1)
