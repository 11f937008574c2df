"""From what a user asks for to the list of matchups that answers it."""

from __future__ import annotations

import dataclasses
import itertools
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from labsim.engine.dotted import flatten
from labsim.engine.errors import BadInput
from labsim.engine.game import Game, Log, Scenario
from labsim.engine.kinds import Kind, Whole, attempt
from labsim.engine.names import Names, slug
from labsim.engine.problems import Problem, catching, refuse
from labsim.engine.spelling import word
from labsim.games import GAMES
from labsim.games.scenarios import check_unfinished, load_scenario, scenario_id
from labsim.runs.features import inapplicable, needed
from labsim.runs.inputs import (
    MAX_GAMES,
    MAX_MATCHUPS,
    MAX_SEED,
    PRECISION,
    as_typed,
    listed,
    whole_number,
)
from labsim.runs.players import Player, load_player

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_GAMES = 1000
BASE_VARIANT = "base"
NO_CHANGE = ("name", "description", "players", "difficulty", "decks")
"""Scenario keys that leave it the same scenario: they are labels, or have a column of their own."""
LOGS: Names[Log] = Names("log level", {"games": "games", "turns": "turns", "plays": "plays"})
NUMBERS: dict[str, Kind] = {
    "games": Whole(1, MAX_GAMES),
    "precision": PRECISION,
    "seed": Whole(0, MAX_SEED),
}


@dataclass(frozen=True, eq=False)
class Matchup:
    """Everything but the seed that decides how a game goes: one row of a result."""

    game_id: str
    scenario_id: str
    scenario: Scenario
    players: tuple[Player, ...]
    """In the order of the game's sides."""
    variant: str = BASE_VARIANT
    counts_cards: bool = False
    """Whether it fills the `cards` table."""
    needed: bytes | None = None
    """A flag for each game id, where the other games are known without playing them."""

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
    def notice(self) -> str | None:
        return self.game.notice(self.scenario)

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

    def tables(self, log: Log) -> tuple[str, ...]:
        """The tables that its games fill."""
        wanted = {
            "games": True,
            "turns": log != "games",
            "plays": log == "plays",
            "answers": not all(player.built_in for player in self.players),
            "cards": self.counts_cards,
        }
        return tuple(table for table, filled in wanted.items() if filled)


@dataclass(frozen=True)
class Recipe:
    """What a matchup is made from. With a change, it makes the matchup that `--set` would."""

    game: Game
    name: str
    source: ScenarioLike
    base: Path | None
    changes: Mapping[str, Any]
    players: Mapping[str, Player]
    """By side. One that is left out gets the scenario's default."""
    variant: str

    def matchup(self) -> Matchup:
        game = self.game
        _, scenario = load_scenario(self.source, self.changes, base=self.base)
        players = [
            self.players.get(side) or load_player(game, side, game.default_policy(side, scenario))
            for side in game.sides
        ]
        matchup = seat(game, self.name, scenario, players, self.variant)
        if matchup.scenario.get("difficulty") and not scenario.get("difficulty"):
            # Read as a two-player scenario, it has lost any difficulty that was asked for.
            changes = merged(self.changes, {"players": matchup.scenario["players"]})
            _, scenario = load_scenario(self.source, changes, base=self.base)
            matchup = seat(game, self.name, scenario, players, self.variant)
        return matchup


@dataclass(frozen=True)
class Question:
    """An experiment as it was asked for, unchecked."""

    kind: str
    settings: Mapping[str, Any]
    written: frozenset[str] = frozenset()
    """The settings that come from a study file, whose paths start from its folder."""


@dataclass(frozen=True)
class Study:
    """Matchups of one game, and how many games of each to play."""

    matchups: tuple[Matchup, ...]
    games: int = DEFAULT_GAMES
    seed: int = 0
    log: Log = "turns"
    command: str | None = None
    """The command line that plays it again, where there is one."""
    precision: float | None = None
    """Where given, the half-width of interval to play for, in place of `games`."""
    experiment: Mapping[str, Any] | None = None
    """The `kind` and `settings` of the experiment that it is played for."""
    recipes: tuple[Recipe, ...] = ()
    """One for each matchup, as `plan` gives them."""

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
    precision: Any = None
    question: Question | None = None
    file: str = ""
    """The study file that it was read from."""
    problems: tuple[Problem, ...] = ()
    """What was wrong with that file."""


def plan(request: Request) -> Study:
    """Check a request and spell out its matchups. Reports all of its problems at once."""
    problems = list(request.problems)
    given = {key: getattr(request, key) for key in NUMBERS if getattr(request, key) is not None}
    numbers = {key: attempt(NUMBERS[key], value, key, problems) for key, value in given.items()}
    if {"games", "precision"} <= given.keys():
        problems.append(Problem("precision", "takes the place of games; give one of the two"))
    if request.log is not None:
        with catching(problems, "log"):
            numbers["log"] = LOGS.find(request.log)
    recipes = _matchups(request, problems)
    refuse(problems, request.file)
    return Study(tuple(recipes), recipes=tuple(recipes.values()), **numbers)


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
    check_unfinished(scenario)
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


def _matchups(request: Request, problems: list[Problem]) -> dict[Matchup, Recipe]:
    sources = _sources(request.scenarios)
    variants = request.variants or {variant_name(request.changes): {}}
    sizes = [len(sources), len(variants), len(listed(request.decks))]
    sizes += [len(listed(policies)) for policies in request.policies.values()]
    check_size(*sizes)

    games: dict[str, Game] = {}
    sound: dict[str, ScenarioLike] = {}
    for source in sources:
        with catching(problems, "scenarios" if request.file else ""):
            game, _ = load_scenario(source, request.changes, base=request.base)
            games[game.id] = game
            if source not in sound.values():
                sound[unused_name(_scenario_name(game, source, request.base), sound)] = source
    if len(games) > 1:
        message = f"a study is of one game, but these are of {' and '.join(games)}"
        problems.append(Problem("scenarios", message))
    game = next(iter(games.values())) if games else _likeliest_game(request)
    difficulties = _difficulties(game, request, problems)
    check_size(*sizes, len(difficulties))
    players = {side: _players(game, side, request, problems) for side in request.policies}

    recipes: dict[str, tuple[Matchup, Recipe]] = {}
    seats = [[(side, player) for player in players[side]] for side in players if players[side]]
    lengths = _lengths(game, request, problems)
    for (name, source), difficulty, decks, variant in itertools.product(
        sound.items(), _or_default(difficulties), _or_default(lengths), variants
    ):
        chosen = {"difficulty": difficulty, "decks": decks}
        chosen = {key: value for key, value in chosen.items() if value is not None}
        with catching(problems, f"variants.{variant}" if variants[variant] else ""):
            changes = merged(request.changes, chosen, variants[variant])
            for pair in itertools.product(*seats):
                recipe = Recipe(game, name, source, request.base, changes, dict(pair), variant)
                matchup = recipe.matchup()
                recipes.setdefault(matchup.id, (matchup, recipe))
    # Within a scenario, its difficulties stay together and the two-player matchups follow.
    places = {name: place for place, name in enumerate(sound)}
    return dict(
        sorted(
            recipes.values(),
            key=lambda pair: (places[pair[0].scenario_id], pair[0].scenario.get("players", 1)),
        )
    )


def _or_default(values: list[Any]) -> list[Any]:
    return values or [None]


def _sources(scenarios: Any) -> list[ScenarioLike]:
    """A game's id stands for all its scenarios, and `all` for those of the first game."""
    first = next(iter(GAMES.values()))
    games = Names("game", {"all": first, **GAMES})
    sources: list[ScenarioLike] = []
    for source in listed(scenarios) or [default_scenario(first)]:
        named = isinstance(source, str) and not {"/", "\\", "."} & set(source)
        game = games.get(source) if named else None
        sources += game.scenarios() if game else [source]
    return sources


def game_of(scenario: ScenarioLike | None, base: Path | None = None) -> Game:
    """The game of anything that a study takes for a scenario."""
    return load_scenario(_sources(scenario)[0], base=base)[0]


def default_scenario(game: Game) -> str:
    return next(iter(game.scenarios()))


def _likeliest_game(request: Request) -> Game:
    """With no sound scenario to go by, the other settings are checked against this one."""
    policies = [policy for asked in request.policies.values() for policy in listed(asked)]
    words = {word(each) for each in (*_split(request.difficulty), *policies)}

    def known(game: Game) -> int:
        return len(words & {*game.difficulties, *game.policy_names(game.sides[0])})

    return max(GAMES.values(), key=known)


def check_size(*sizes: int) -> None:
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


def variant_name(changes: Mapping[str, Any], longest: int = 60) -> str:
    """Results of a changed scenario must not pass for those of the printed one."""
    shown = [
        f"{key}={as_typed(value)}" for key, value in flatten(changes) if slug(key) not in NO_CHANGE
    ]
    name = ",".join(sorted(shown)) or BASE_VARIANT
    return name if len(name) <= longest else f"{len(shown)}-changes"


def unused_name(name: str, taken: Mapping[str, Any]) -> str:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _split(values: Any) -> list[Any]:
    """`--difficulty basic,potent` means both."""
    return [
        part
        for value in listed(values)
        for part in (value.split(",") if isinstance(value, str) else [value])
    ]


def _difficulties(game: Game, request: Request, problems: list[Problem]) -> list[str]:
    known = {name: (name,) for name in game.difficulties}
    names = Names[tuple[str, ...]]("difficulty", {**known, "all": game.difficulties})
    found: list[str] = []
    for name in _split(request.difficulty):
        with catching(problems, "difficulty" if request.file else ""):
            found += names.find(name)
    return list(dict.fromkeys(found))


def _lengths(game: Game, request: Request, problems: list[Problem]) -> list[int]:
    found = []
    for decks in _split(request.decks):
        with catching(problems):
            most = needed(game.cards, game, "decks").most_decks
            found.append(whole_number("decks", decks, 1, most))
    return list(dict.fromkeys(found))


def _players(game: Game, side: str, request: Request, problems: list[Problem]) -> list[Player]:
    asked = request.policies[side]
    named = asked.items() if isinstance(asked, Mapping) else [(None, p) for p in listed(asked)]
    if named and side not in game.sides:
        why = f"its sides are {' and '.join(game.sides)}"
        problems.append(Problem("", str(inapplicable(side, game, why))))
        return []
    players: dict[str, Player] = {}
    for label, source in named:
        with catching(problems, side):
            player = load_player(game, side, source, request.base)
            name = player.name if label is None else str(label)
            if name not in players or players[name].record != player.record:
                name = unused_name(name, players)
                players[name] = dataclasses.replace(player, name=name)
    return list(players.values())
