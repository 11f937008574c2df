"""Whatever a scenario may change, the engine reads, and can play."""

import random

import pytest

import labsim
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.events.registry import build_events
from labsim.games.terror_war.players.random_player import RandomPlayer
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.scenario_files.component_keys import Value
from labsim.games.terror_war.scenario_files.position import read_position
from tests.sizes import size
from tests.terror_war.files.loading import fields, load

ROWS = [
    row
    for row in GAMES["terror-war"].listing("rules")
    if row["allowed"] != "fixed" and not row["key"].startswith("setup.placements")
]
READ_ELSEWHERE = (
    *("setup.iran_stockpile_chance", "rolls.cancel_event_optional.min", ".first"),
    *("event_tables.early.years", "event_tables.middle.years", "event_tables.late.years"),
)


def any_value(schema, rng):
    if choices := schema.get("enum") or schema.get("examples"):
        return rng.choice(choices)
    if schema["type"] == "array":
        return [any_value(schema["items"], rng) for _ in range(schema.get("minItems") or 11)]
    if schema["type"] == "boolean":
        return rng.random() < 0.5
    return rng.choice([schema["minimum"], schema["maximum"], schema["minimum"] + 1])


def other_value(row, rng):
    schema = Value(tuple(row["key"].split(".")), row["value"]).kind.schema()
    return next(v for v in iter(lambda: any_value(schema, rng), None) if v != row["value"])


def as_the_engine_has_it(scenario):
    rules = Rules(components(scenario))
    game = Match(rules, build_events(rules.values), RandomPlayer())
    return fields([rules, game.events, game.event_tables, read_position(scenario, rules)])


def test_a_changed_value_reaches_the_engine():
    rng, usual, tried = random.Random(0), as_the_engine_has_it(load()), 0
    for row in rng.sample(ROWS, size(60, len(ROWS))):
        try:
            scenario = load({row["key"]: other_value(row, rng)})
        except BadInput:
            continue
        tried += 1
        assert row["key"].endswith(READ_ELSEWHERE) or as_the_engine_has_it(scenario) != usual, row
    assert tried > 40


@pytest.mark.parametrize("seed", range(size(3, 200)))
def test_extreme_values_together_still_play_to_an_end(seed):
    rng, scenario = random.Random(seed), load(source="tw-small-axis")
    for _ in range(20):
        try:
            scenario = load({r["key"]: other_value(r, rng) for r in rng.sample(ROWS, 5)}, scenario)
        except BadInput:
            continue
    assert components(scenario) != components({})
    assert labsim.play(scenario, us="random", seed=seed).winner in ("us", "draw", "terror")
