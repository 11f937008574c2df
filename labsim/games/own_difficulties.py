"""Reading the `[difficulties]` of a scenario, and putting the chosen one into force."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any, Final

from labsim.core.difficulties import ABOUT, OWN, REPLACED, DifficultyKeys, as_designed, lineage
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.input.dotted_keys import differing, flatten, merged, patched, value_at
from labsim.input.field_types import FieldType, ListOf, Table, Text, attempt
from labsim.input.names import nearest
from labsim.input.problems import Problem, Problems, quoted, refuse
from labsim.input.spelling import key_name, number_in, typed, word

Layer = Mapping[str, Any]

MOST: Final = 20
LONGEST_ID: Final = 40
RESERVED: Final = ("all", "none", "null", "default", "solitaire", "two-player")
_LINKS: Final = ("extends", "before")


@dataclass(frozen=True)
class _Name:
    """A difficulty's id. Which own ones exist is known only once all layers are merged."""

    game: Game

    def read(self, value: Any) -> Any:
        try:
            return self.game.tidy({"difficulty": value}, "")["difficulty"]
        except Problems as error:
            if number_in(value) is None and 0 < len(word(value)) <= LONGEST_ID:
                return word(value)
            raise BadInput(error.problems[0].message) from None

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class _Unread:
    """A value that is read with the rest of the scenario."""

    def read(self, value: Any) -> Any:
        return value

    def schema(self) -> dict[str, Any]:
        return {}


class _Definition(Table):
    """One difficulty. The game reads its changes, as it would at the top of a file."""

    def __init__(self, game: Game, allowed: DifficultyKeys) -> None:
        about: dict[str, FieldType] = {"extends": _Name(game), "before": _Name(game)}
        about |= {"name": Text(80), "description": Text(2000, lines=True)}
        super().__init__(about)
        self.game, self.changes = game, (*allowed.lasting, *allowed.at_start)

    def read(self, value: Any) -> dict[str, Any]:
        table = typed(value) if isinstance(value, str) else value
        if not isinstance(table, Mapping):
            raise BadInput(f"must be a table of keys and values, not {quoted(value)}")
        problems: list[Problem] = []
        about = {key: item for key, item in table.items() if key_name(key) in ABOUT}
        found = attempt(Table(self.kinds), about, "", problems)
        try:
            changes = self.game.tidy({k: v for k, v in table.items() if k not in about}, "")
        except Problems as error:
            changes = error.readable or {}
            problems += map(self._reworded, error.problems)
        may = f"is not for a difficulty, which may change {', '.join(self.changes)}"
        problems += (Problem(key, may) for key in changes if key not in self.changes)
        found |= {key: item for key, item in changes.items() if key in self.changes and item != {}}
        refuse(problems, readable=found)
        return dict(found)

    def _reworded(self, problem: Problem) -> Problem:
        """The game would suggest keys that a difficulty does not have."""
        unknown = "." not in problem.key and problem.message.startswith("unknown key")
        if not unknown or problem.message.startswith("unknown key; write"):
            return problem
        hint = nearest(problem.key, (*ABOUT, *self.changes))
        return problem._replace(message=f"unknown key; {hint}")


class _Definitions(Table):
    def __init__(self, game: Game, allowed: DifficultyKeys) -> None:
        super().__init__({}, "difficulty")
        self.game, self.definition = game, _Definition(game, allowed)

    def entry(self, key: Any) -> tuple[str, FieldType]:
        id_ = word(key)
        if id_ in self.game.difficulties:
            raise BadInput(f'is printed; give yours another name, with extends = "{id_}"')
        if id_ in RESERVED or number_in(id_) is not None:
            raise BadInput("this word has another meaning as a difficulty; choose another")
        if not 0 < len(id_) <= LONGEST_ID:
            raise BadInput(f"a difficulty's name has from 1 to {LONGEST_ID} letters")
        return id_, self.definition


_RECORDS: Final = ListOf(Table({"key": Text(), "was": _Unread()}), 10_000)


def _kinds(game: Game, allowed: DifficultyKeys) -> dict[str, FieldType]:
    return {
        "difficulty": _Name(game),
        OWN: _Definitions(game, allowed),
        REPLACED: _RECORDS,
    }


def tidy(game: Game, keys: Layer, source: str) -> dict[str, Any]:
    """As `Game.tidy`, with the keys of own difficulties, and with `replaced` values put back."""
    if (allowed := game.difficulty_keys) is None:
        return game.tidy(keys, source)
    kinds, problems = _kinds(game, allowed), list[Problem]()
    ours = {key: value for key, value in keys.items() if key_name(key) in kinds}
    rest = {key: value for key, value in keys.items() if key not in ours}
    found = attempt(Table(kinds), ours, "", problems)
    if records := [each for each in found.pop(REPLACED, ()) if "key" in each]:
        rest = as_designed({**rest, REPLACED: records}, allowed)
        found |= {REPLACED: rest.pop(REPLACED)} if REPLACED in rest else {}
    try:
        found = game.tidy(rest, source) | found
    except Problems as error:
        found, problems = (error.readable or {}) | found, [*error.problems, *problems]
    refuse(problems, source, found)
    return dict(found)


def complete(game: Game, files: Sequence[Layer], changes: Sequence[Layer], source: str) -> Scenario:
    """As `Game.complete`. An own difficulty lies over the `files`, and under the `changes`."""
    every = [*files, *changes]
    if (allowed := game.difficulty_keys) is None:
        return game.complete(every, source)
    written = reduce(merged, every)
    own = _definitions(game, files, changes)
    problems = list(_faults(game, own, chosen := written.get("difficulty")))
    line = [None] if problems else lineage(own, chosen)
    layers = [{k: v for k, v in layer.items() if k not in (OWN, REPLACED)} for layer in every]
    layers.append({"difficulty": line[-1] or game.default_difficulty})
    holding = allowed.holding_in(written)
    steps = [{k: v for k, v in own[id_].items() if k in holding} for id_ in reversed(line[:-1])]
    try:
        scenario = game.complete([*layers, *steps], source)
    except Problems as error:
        at = f" (at the difficulty {chosen})" * bool(steps)
        raise Problems(
            [*(p._replace(source=source) for p in problems)]
            + [p._replace(message=p.message + at) for p in error.problems]
        ) from None
    refuse(problems, source)
    records = [
        each for each in written.get(REPLACED, ()) if each["key"].partition(".")[0] not in holding
    ]
    if steps and not scenario["difficulty"]:  # two players have none
        scenario = game.complete(layers, source)
    elif steps:
        plain = reduce(merged, layers)
        with suppress(Problems):  # The position may hold a card that only this difficulty has.
            plain = game.complete(layers, source)
        records += (
            {"key": key} | ({} if was is None else {"was": was})
            for key, was in differing(scenario, plain).items()
            if key.partition(".")[0] in holding
        )
        scenario["difficulty"] = chosen
    extra = {OWN: own, REPLACED: sorted(records, key=lambda each: each["key"])}
    return scenario | copy.deepcopy({key: value for key, value in extra.items() if value})


def _definitions(game: Game, files: Sequence[Layer], changes: Sequence[Layer]) -> dict[str, Any]:
    """A changed key is changed too in each difficulty of the files that has it."""
    own: dict[str, Any] = reduce(merged, (layer.get(OWN, {}) for layer in files), {})
    changed = [
        (key, value)
        for layer in changes
        for key, value in flatten({k: v for k, v in layer.items() if k not in (OWN, *ABOUT)})
        if value != {}
    ]
    for id_, keys in own.items():
        own = own | {id_: patched(keys, {k: v for k, v in changed if _has(keys, k)})}
    own = reduce(merged, (layer.get(OWN, {}) for layer in changes), own)
    return {id_: {"extends": game.default_difficulty} | keys for id_, keys in own.items()}


def _has(keys: Layer, key: str) -> bool:
    return value_at(keys, key) is not None


def _faults(game: Game, own: Layer, chosen: str | None) -> Iterator[Problem]:
    known = (*game.difficulties, *own)
    if len(own) > MOST:
        yield Problem(OWN, f"may hold at most {MOST} difficulties, not {len(own)}")
        return
    named = {"difficulty": chosen} if chosen else {}
    for id_, keys in own.items():
        named |= {f"{OWN}.{id_}.{key}": keys[key] for key in _LINKS if key in keys}
    for key, name in named.items():
        if name not in known:
            yield Problem(key, f"unknown difficulty {name!r}; {nearest(name or '', known)}")
    places = {id_: {"extends": keys.get("before", keys["extends"])} for id_, keys in own.items()}
    looped: set[str] = set()
    for key, links in (("extends", own), ("before", places)):
        for id_ in own:
            line = lineage(links, id_)
            if line[-1] == id_ and id_ not in looped and key in own[id_]:
                looped |= set(line)
                loop = " \u2192 ".join(line)
                yield Problem(f"{OWN}.{id_}.{key}", f"makes a loop, {loop}; name a printed one")


def schema_keys(printed: Sequence[str], allowed: DifficultyKeys) -> dict[str, Any]:
    """What own difficulties add to the `properties` of a game's JSON Schema."""
    name = {"type": "string", "examples": list(printed)}
    about = {key: name if key in _LINKS else {"type": "string"} for key in ABOUT}
    keys = {key: {"description": ABOUT[key], **kind} for key, kind in about.items()}
    keys |= {key: {"$ref": f"#/properties/{key}"} for key in (*allowed.lasting, *allowed.at_start)}
    return {
        "difficulty": {
            "description": "A printed difficulty, or one of `difficulties`.",
            **name,
            "type": ["string", "null"],
        },
        OWN: {
            "description": "Difficulties of your own, by id.",
            "type": "object",
            "maxProperties": MOST,
            "propertyNames": {"not": {"enum": [*printed, *RESERVED]}},
            "additionalProperties": {
                "type": "object",
                "properties": keys,
                "additionalProperties": False,
            },
        },
        REPLACED: {
            "description": "Written by labsim: the values that an own difficulty has covered.",
            **_RECORDS.schema(),
        },
    }
