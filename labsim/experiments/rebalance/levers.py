"""What a rebalance may change: the game's levers that are asked for, and the user's own keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from labsim.analysis.matchup_names import level_name
from labsim.core.difficulties import ABOUT, OWN
from labsim.core.game import Game
from labsim.core.levers import Lever, Step
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, tidy_keys
from labsim.experiments.common.rivals import Entrant
from labsim.experiments.common.value_lists import keyed_values
from labsim.input.names import Names
from labsim.input.spelling import key_name
from labsim.runs.limits import listed
from labsim.runs.optional_parts import inapplicable
from labsim.runs.plan.changes import as_typed
from labsim.runs.plan.study import Matchup, Recipe

MOST_STEPS = 1000


def read_levers(
    game: Game, matchups: Sequence[Matchup], given: Any
) -> tuple[list[str], dict[str, list[Any]]]:
    """The kinds of the game's levers that are asked for, and the user's own keys."""
    known = [lever for m in matchups for lever in game.levers(m.scenario)]
    usual = list(dict.fromkeys(lever.kind for lever in known if lever.by_default))
    names = Names("lever", {lever.kind: [lever.kind] for lever in known} | {"default": usual})
    asked = listed(given) or ["default"]
    named = [entry for entry in asked if isinstance(entry, str) and "=" not in entry]
    try:
        kinds = [k for entry in named for name in entry.split(",") for k in names.find(name)]
    except BadInput as error:
        example = game.words.setting_range
        raise BadInput(f"{error} (or give a key with its values, as {example})") from None
    own: dict[str, list[Any]] = {}
    for typed, values in keyed_values([e for e in asked if e not in named]).items():
        if key_name(typed) in game.sides:
            raise BadInput(f"{typed}: a lever is a scenario key; `labsim sweep` varies policies")
        for each in values:
            changes = tidy_keys(game, {typed: each})
            if len(changes) != 1:
                raise BadInput(f"{typed}: a lever is one key; name it in full, with dots")
            ((key, value),) = changes.items()
            own.setdefault(key, []).extend([] if value in own.get(key, []) else [value])
    if not (known or own):
        why = "it has no levers of its own; give a key and its values, as --lever KEY=LOW..HIGH"
        raise inapplicable("labsim rebalance", game, why)
    if sum(map(len, own.values())) > MOST_STEPS:
        raise BadInput(f"the levers may have at most {MOST_STEPS:,} values in all")
    return list(dict.fromkeys(kinds)), own


def levers_of(
    fitted: Sequence[Entrant], kinds: list[str], own: Mapping[str, list[Any]]
) -> list[Lever]:
    """The levers of matchups that are changed alike.

    One of the game's on which they differ is left out, since it would make them the same.
    """
    (first, *others), game = [matchup for matchup, _ in fitted], fitted[0][0].game
    elsewhere = [game.levers(matchup.scenario) for matchup in others]
    levers = []
    for lever in game.levers(first.scenario):
        shared = all(lever in each for each in elsewhere)
        if shared and lever.kind in kinds and not lever.steps[0].changes.keys() & own.keys():
            steps = [s for s in lever.steps if all(matchup_with(r, [s]) for _, r in fitted)]
            levers += [Lever(lever.kind, tuple(steps))] if steps else []
    for key, values in own.items():
        for value in values:
            for _, recipe in fitted:
                Change({key: value}).applied_to(recipe)
        name, now = _as_it_stands(fitted[0], key)
        levers += _own_levers(key, name, values, now)
    if not levers:
        apart = ", since its difficulties differ in them" * bool(others)
        raise BadInput(f"these levers can change nothing in {first.id}{apart}")
    return levers


def _as_it_stands(entrant: Entrant, key: str) -> tuple[str, Any]:
    """A key's name and value. One of an own difficulty has the value in force at that one."""
    matchup, recipe = entrant
    game, scenario, at = matchup.game, matchup.scenario, ""
    match key.split(".", 2):
        case [first, id_, inner] if first == OWN and inner not in ABOUT:
            scenario = Change({"difficulty": id_}).applied_to(recipe).scenario
            key, at = inner, f" at {level_name(id_)}"
    return game.setting_name(scenario, key) + at, game.setting(scenario, key)


def change_of(steps: Sequence[Step]) -> Change:
    return Change({key: value for step in steps for key, value in step.changes.items()})


def matchup_with(recipe: Recipe, steps: Sequence[Step]) -> Matchup | None:
    """None where the position would be impossible, as with more pieces than the box holds."""
    try:
        return change_of(steps).applied_to(recipe)
    except BadInput:
        return None


def _own_levers(key: str, name: str, values: list[Any], now: Any) -> list[Lever]:
    """Numbers make a lever each way from the scenario's own; any other value stands alone."""
    start = f"{name} {_value_name(now)}"
    if all(type(value) is int for value in (now, *values)):
        ways = sorted(v for v in values if v > now), sorted(v for v in values if v < now)[::-1]
        steps = [[Step({key: v}, abs(v - now), f"{start} to {v}") for v in way] for way in ways]
    else:
        steps = [[Step({key: v}, 1, f"{start} to {_value_name(v)}")] for v in values if v != now]
    return [Lever(key, tuple(each)) for each in steps if each]


def _value_name(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(_value_name, value)) or "none"
    return "none" if value is None else as_typed(value)
