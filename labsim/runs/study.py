"""From what a user asks for to the list of matchups that answers it."""

from __future__ import annotations

import dataclasses
import itertools
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from labsim.engine.errors import BadInput
from labsim.engine.game import Game, Log, Scenario
from labsim.engine.names import Names, slug
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario, scenario_id
from labsim.runs.inputs import MAX_GAMES, MAX_MATCHUPS, MAX_SEED, Problems, listed, whole_number
from labsim.runs.players import Player, load_player

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_GAMES = 1000
BASE_VARIANT = "base"
NO_CHANGE = ("name", "description", "players", "difficulty", "decks")
"""Scenario keys that leave it the same scenario: they are labels, or have a column of their own."""
LOGS: Names[Log] = Names("log level", {"games": "games", "turns": "turns", "plays": "plays"})


@dataclass(frozen=True, eq=False)
class Matchup:
    """Everything but the seed that decides how a game goes: one row of a result."""

    game_id: str
    scenario_id: str
    scenario: Scenario
    players: tuple[Player, ...]
    """In the order of the game's sides."""
    variant: str = BASE_VARIANT

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def id(self) -> str:
        """Such as `lets-roll/basic/heuristic-vs-flowchart`; a length or variant is added."""
        decks = self.scenario.get("decks") or 1
        parts = [self.scenario_id, self.scenario.get("difficulty") or "two-player"]
        parts += [f"{decks}-decks"] if decks > 1 else []
        parts += ["-vs-".join(player.name for player in self.players)]
        parts += [self.variant] if self.variant != BASE_VARIANT else []
        return "/".join(parts)

    @property
    def columns(self) -> dict[str, Any]:
        """The columns of the `games` table that describe this matchup."""
        return {
            "matchup": self.id,
            "scenario": self.scenario_id,
            **{key: self.scenario.get(key) for key in ("players", "difficulty", "decks")},
            **{
                side: player.name
                for side, player in zip(self.game.sides, self.players, strict=True)
            },
            "variant": self.variant,
        }

    def tables(self, log: Log, count_cards: bool = False) -> tuple[str, ...]:
        """The tables that its games fill."""
        wanted = {
            "games": True,
            "turns": log != "games",
            "plays": log == "plays",
            "answers": not all(player.built_in for player in self.players),
            "cards": count_cards,
        }
        return tuple(table for table, filled in wanted.items() if filled)


@dataclass(frozen=True)
class Study:
    """Matchups of one game, and how many games of each to play."""

    matchups: tuple[Matchup, ...]
    games: int = DEFAULT_GAMES
    seed: int = 0
    log: Log = "turns"
    count_cards: bool = False
    command: str | None = None
    """The command line that plays it again, where there is one."""

    @property
    def game(self) -> Game:
        return self.matchups[0].game


@dataclass(frozen=True)
class Request:
    """A study as it was asked for, unchecked. None or nothing stands for the default.

    `scenarios`, `difficulty`, `decks` and each side's policies are one value or several.
    """

    scenarios: Any = None
    policies: Mapping[str, Any] = field(default_factory=dict)
    difficulty: Any = None
    decks: Any = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    games: Any = None
    seed: Any = None
    log: Any = None
    base: Path | None = None
    """Where relative paths start."""


def plan(request: Request, problems: Problems | None = None) -> Study:
    """Check a request and spell out its matchups. Reports all of its problems at once."""
    problems = problems or Problems()
    numbers: dict[str, Any] = {}
    for key, low, high in (("games", 1, MAX_GAMES), ("seed", 0, MAX_SEED)):
        if getattr(request, key) is not None:
            with problems.catching():
                numbers[key] = whole_number(key, getattr(request, key), low, high)
    if request.log is not None:
        with problems.catching("log"):
            numbers["log"] = LOGS.find(request.log)
    matchups = _matchups(request, problems)
    problems.report()
    return Study(tuple(matchups), **numbers)


def only_matchup(request: Request) -> Matchup:
    """The matchup of a request that must have just one."""
    matchups = plan(request).matchups
    if len(matchups) > 1:
        raise BadInput(f"this takes one matchup, but the settings make {len(matchups)}")
    return matchups[0]


def seat(
    game: Game, name: str, scenario: Scenario, players: Sequence[Player], variant: str
) -> Matchup:
    """A matchup under the rules, solitaire or two-player, that these players select."""
    seated = game.seat(scenario, [player.policy for player in players])
    return Matchup(game.id, name, seated, tuple(players), variant)


def merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Sets of changes, dotted or nested, as one set of dotted keys. Later ones win."""
    changes: dict[tuple[str, ...], dict[str, Any]] = {}
    for layer in layers:
        spelled: dict[tuple[str, ...], dict[str, Any]] = {}
        for key, value in flatten(layer):
            spelled.setdefault(tuple(map(slug, key.split("."))), {})[key] = value
        changes |= spelled
    return {key: value for spellings in changes.values() for key, value in spellings.items()}


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _matchups(request: Request, problems: Problems) -> list[Matchup]:
    sources = _sources(request.scenarios)
    variants = request.variants or {_variant_name(request.changes): {}}
    sizes = [len(sources), len(variants), len(listed(request.decks))]
    sizes += [len(listed(policies)) for policies in request.policies.values()]
    _check_size(*sizes)

    games: dict[str, Game] = {}
    sound: dict[str, ScenarioLike] = {}
    for source in sources:
        with problems.catching("scenarios" if problems.source else None):
            game, _ = load_scenario(source, request.changes, base=request.base)
            games[game.id] = game
            if source not in sound.values():
                sound[_unused(_scenario_name(game, source, request.base), sound)] = source
    if len(games) > 1:
        problems.add(f"scenarios: a study is of one game, but these are of {' and '.join(games)}")
    game = next(iter((games or GAMES).values()))
    difficulties = _difficulties(game, request.difficulty, problems)
    _check_size(*sizes, len(difficulties))
    players = {side: _players(game, side, request, problems) for side in request.policies}

    matchups: dict[str, Matchup] = {}
    defaults: dict[tuple[str, str], Player] = {}

    def default(side: str, scenario: Scenario) -> Player:
        key = side, game.default_policy(side, scenario)
        if key not in defaults:
            defaults[key] = load_player(game, *key)
        return defaults[key]

    for (name, source), difficulty, decks, variant in itertools.product(
        sound.items(), _or_default(difficulties), _or_default(_lengths(request, problems)), variants
    ):
        chosen = {"difficulty": difficulty, "decks": decks}
        chosen = {key: value for key, value in chosen.items() if value is not None}
        with problems.catching(f"variants.{variant}" if variants[variant] else None):
            changes = merged(request.changes, chosen, variants[variant])
            _, scenario = load_scenario(source, changes, base=request.base)
            seats = [players.get(side) or [default(side, scenario)] for side in game.sides]
            for pair in itertools.product(*seats):
                matchup = seat(game, name, scenario, pair, variant)
                matchups.setdefault(matchup.id, matchup)
    # Within a scenario, its difficulties stay together and the two-player matchups follow.
    places = {name: place for place, name in enumerate(sound)}
    return sorted(
        matchups.values(), key=lambda m: (places[m.scenario_id], m.scenario.get("players", 1))
    )


def _or_default(values: list[Any]) -> list[Any]:
    return values or [None]


def _sources(scenarios: Any) -> list[ScenarioLike]:
    built_in = list(next(iter(GAMES.values())).scenarios())
    sources: list[ScenarioLike] = []
    for source in listed(scenarios) or built_in[:1]:
        sources += built_in if isinstance(source, str) and slug(source) == "all" else [source]
    return sources


def _check_size(*sizes: int) -> None:
    total = math.prod(size or 1 for size in sizes)
    if total > MAX_MATCHUPS:
        raise BadInput(f"this study has {total:,} matchups or more; the limit is {MAX_MATCHUPS:,}")


def _scenario_name(game: Game, source: ScenarioLike, base: Path | None) -> str:
    """A dict that extends a printed scenario, or a file of its name, must not pass for it."""
    name = scenario_id(source)
    if name not in game.scenarios() or source == name:
        return name
    own, printed = load_scenario(source, base=base)[1], load_scenario(name)[1]
    same = all(own.get(key) == printed[key] for key in printed if key not in NO_CHANGE)
    return name if same else f"{name}-changed"


def _variant_name(changes: Mapping[str, Any]) -> str:
    """Results of a changed scenario must not pass for those of the printed one."""
    shown = [f"{key}={value}" for key, value in flatten(changes) if slug(key) not in NO_CHANGE]
    name = ",".join(sorted(shown)) or BASE_VARIANT
    return name if len(name) <= 60 else f"{len(shown)}-changes"


def _unused(name: str, taken: Mapping[str, Any]) -> str:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _split(values: Any) -> list[Any]:
    """`--difficulty basic,potent` means both."""
    return [
        part
        for value in listed(values)
        for part in (value.split(",") if isinstance(value, str) else [value])
    ]


def _difficulties(game: Game, asked: Any, problems: Problems) -> list[str]:
    known = {name: (name,) for name in game.difficulties}
    names = Names[tuple[str, ...]]("difficulty", {**known, "all": game.difficulties})
    found: list[str] = []
    for name in _split(asked):
        with problems.catching("difficulty" if problems.source else None):
            found += names.find(name)
    return list(dict.fromkeys(found))


def _lengths(request: Request, problems: Problems) -> list[int]:
    found = []
    for decks in _split(request.decks):
        with problems.catching():
            found.append(whole_number("decks", decks, 1, 3))
    return list(dict.fromkeys(found))


def _players(game: Game, side: str, request: Request, problems: Problems) -> list[Player]:
    asked = request.policies[side]
    named = asked.items() if isinstance(asked, Mapping) else [(None, p) for p in listed(asked)]
    if named and side not in game.sides:
        problems.add(f"{side}: the sides of {game.name} are {' and '.join(game.sides)}")
        return []
    players: dict[str, Player] = {}
    for label, source in named:
        with problems.catching(side):
            player = load_player(game, side, source, request.base)
            name = player.name if label is None else str(label)
            if name not in players or players[name].record != player.record:
                name = _unused(name, players)
                players[name] = dataclasses.replace(player, name=name)
    return list(players.values())
