"""`list` and `check`."""

from __future__ import annotations

from typing import Any

import polars as pl

from labsim.analysis.experiments.conduct import check_request
from labsim.api.arguments import request
from labsim.engine.files import read_toml
from labsim.engine.names import Names
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.runs.players import load_player, weighted_sides
from labsim.runs.runner import study_size
from labsim.runs.study import ScenarioLike, Study
from labsim.runs.study_file import is_study_file, shipped_studies

TOPICS = Names(
    "topic",
    {
        t: t
        for t in ("scenarios", "studies", "policies", "difficulties", "cards", "countries", "rules")
    },
)


def listing(topic: str, scenario: ScenarioLike | None = None) -> pl.DataFrame:
    """The `scenarios`, `studies`, `policies`, `difficulties`, `cards`, `countries` or `rules`.

    Cards and rules are the printed ones, or as `scenario` changes them.
    """
    return pl.DataFrame(listing_rows(topic, scenario), infer_schema_length=None, strict=False)


def listing_rows(topic: str, scenario: ScenarioLike | None = None) -> list[dict[str, Any]]:
    topic = TOPICS.find(topic)
    game, position = next(iter(GAMES.values())), None
    if scenario is not None:
        game, position = load_scenario(scenario)
    if topic == "scenarios":
        return [
            {"id": id_, "name": name, "game": each.id}
            for each in GAMES.values()
            for id_, name in each.scenarios().items()
        ]
    if topic == "studies":
        return [
            {"id": id_, **{key: read_toml(path)[key] for key in ("name", "description")}}
            for id_, path in shipped_studies().items()
        ]
    if topic == "policies":
        return [
            {"id": name, "side": side, "description": description}
            for side in game.sides
            for name, description in game.policy_names(side).items()
        ]
    if topic == "difficulties":
        return [{"id": id_, "default": id_ == game.default_difficulty} for id_ in game.difficulties]
    return game.listing(topic, position)


def check(file: ScenarioLike) -> str:
    """Say what a sound scenario, study or weights file is, or raise all its problems as `BadInput`.

    Checking a study loads its policies, which runs any Python files that it names.
    """
    for game in GAMES.values():
        if sides := weighted_sides(game, file):
            for side in sides:
                load_player(game, side, str(file))
            return f"valid weights for {' and '.join(sides)}"
    if is_study_file(file):
        planned = check_request(request(file))
        if isinstance(planned, Study):
            return f"a valid study: {study_size(planned)}"
        return f"a valid {planned.kind} study: {planned.size()}"
    game, scenario = load_scenario(file)
    return f"a valid {game.name} scenario: {scenario.get('name') or 'unnamed'}"
