"""From what a user asks for to the list of matchups that answers it."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from labsim.core.difficulties import ladder
from labsim.core.game import Game, Scenario
from labsim.core.tables import Log
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario, scenario_id
from labsim.input.field_types import FieldType, Integer, attempt
from labsim.input.names import Names
from labsim.input.problems import Problem, catching, refuse
from labsim.input.spelling import word
from labsim.runs.limits import MAX_GAMES, MAX_MATCHUPS, MAX_SEED, PRECISION, listed, whole_number
from labsim.runs.optional_parts import inapplicable, needed
from labsim.runs.plan.changes import NO_CHANGE, combined, variant_name
from labsim.runs.plan.default_games import SLOW_PLAYER, WITH_SLOW_PLAYER
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Recipe, ScenarioLike, Study
from labsim.runs.policies.loading import Player, load_player

LOGS: Names[Log] = Names("log level", {"games": "games", "turns": "turns", "plays": "plays"})
NUMBERS: dict[str, FieldType] = {
    "games": Integer(1, MAX_GAMES),
    "precision": PRECISION,
    "seed": Integer(0, MAX_SEED),
}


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
    study = Study(tuple(recipes), recipes=tuple(recipes.values()), **numbers)
    skill = _skill(study, request, problems)
    refuse(problems, request.file)
    return dataclasses.replace(study, skill=skill)


def with_default_games(study: Study, command: str, request: Request) -> Study:
    """The study with fewer games, if the request leaves them open and its players are slow."""
    players = [*study.skill, *(player for each in study.matchups for player in each.players)]
    if any(map(is_slow, players)) and request.games is None and command in WITH_SLOW_PLAYER:
        return dataclasses.replace(study, games=WITH_SLOW_PLAYER[command])
    return study


def is_slow(player: Player) -> bool:
    return any(getattr(kind, "name", "") == SLOW_PLAYER for kind in type(player.policy).mro())


def _skill(study: Study, request: Request, problems: list[Problem]) -> tuple[Player, ...]:
    """The other levels of skill. One that plays in the study already is left out."""
    asked, game, side = request.skill, study.game, study.game.sides[0]
    named: list[tuple[Any, Any]] = list(asked.items()) if isinstance(asked, Mapping) else []
    for source in [] if named else listed(asked):
        words = {"default": game.default_skill, "none": ()}
        named += [(None, each) for each in words.get(word(source), [source])]
    if len(listed(asked)) > 1 and "none" in map(word, listed(asked)):
        problems.append(Problem("skill", "none stands alone; leave it out, or the others"))
    known, levels = study.players(side), list[Player]()
    for label, source in named:
        with catching(problems, "skill"):
            player = load_player(game, side, source, request.base)
            if not any(map(player.is_same, known.values())):
                levels.append(named_apart(player, known, None if label is None else str(label)))
                study.played_by(levels[-1])  # refuses one that cannot play these matchups
    check_size(len(study.matchups), len(levels) + 1)
    return tuple(levels)


def only_matchup(request: Request) -> Matchup:
    """The matchup of a request that must have just one."""
    matchups = plan(request).matchups
    if len(matchups) > 1:
        raise BadInput(f"this takes one matchup, but the settings make {len(matchups)}")
    return matchups[0]


def _matchups(request: Request, problems: list[Problem]) -> dict[Matchup, Recipe]:
    sources = _sources(request.scenarios)
    variants = request.variants or {variant_name(request.changes): {}}
    sizes = [len(sources), len(variants), len(listed(request.decks))]
    sizes += [len(listed(policies)) for policies in request.policies.values()]
    check_size(*sizes)

    games: dict[str, Game] = {}
    sound: dict[str, ScenarioLike] = {}
    loaded: dict[str, Scenario] = {}
    for source in sources:
        with catching(problems, "scenarios" if request.file else ""):
            game, scenario = load_scenario(source, request.changes, base=request.base)
            games[game.id] = game
            if source not in sound.values():
                name = unused_name(scenario_name(game, source, request.base), sound)
                sound[name], loaded[name] = source, scenario
    if len(games) > 1:
        message = f"a study is of one game, but these are of {' and '.join(games)}"
        problems.append(Problem("scenarios", message))
    game = next(iter(games.values())) if games else _likeliest_game(request)
    difficulties = _difficulties(game, list(loaded.values()), request, problems)
    by_name = set(map(word, _split(request.difficulty)))
    check_size(*sizes, len(difficulties))
    players = {side: _players(game, side, request, problems) for side in request.policies}

    recipes: dict[str, tuple[Matchup, Recipe]] = {}
    seats = [[(side, player) for player in players[side]] for side in players if players[side]]
    lengths = _lengths(game, request, problems)
    for (name, source), difficulty, decks, variant in itertools.product(
        sound.items(), _or_default(difficulties), _or_default(lengths), variants
    ):
        if difficulty not in {None, *by_name, *ladder(game.difficulties, [loaded[name]])}:
            continue  # `all` are each scenario's own
        chosen = {"difficulty": difficulty, "decks": decks}
        chosen = {key: value for key, value in chosen.items() if value is not None}
        with catching(problems, f"variants.{variant}" if variants[variant] else ""):
            changes = combined(request.changes, chosen, variants[variant])
            for pair in itertools.product(*seats):
                recipe = Recipe(game, name, source, request.base, changes, dict(pair), variant)
                matchup = recipe.matchup()
                recipes.setdefault(matchup.id, (matchup, recipe))
    # Within a scenario, its difficulties stay together and the two-player matchups follow.
    places = {name: place for place, name in enumerate(sound)}
    return dict(
        sorted(
            recipes.values(),
            key=lambda pair: (places[pair[0].scenario_id], pair[0].seats),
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


def scenario_name(game: Game, source: ScenarioLike, base: Path | None) -> str:
    """A dict that extends a printed scenario, or a file of its name, must not pass for it."""
    name = scenario_id(source)
    if name not in game.scenarios() or source == name:
        return name
    own, printed = load_scenario(source, base=base)[1], load_scenario(name)[1]
    same = all(own.get(key) == printed[key] for key in printed if key not in NO_CHANGE)
    return name if same else f"{name}-changed"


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


def _difficulties(
    game: Game, scenarios: list[Scenario], request: Request, problems: list[Problem]
) -> list[str]:
    every = ladder(game.difficulties, scenarios)
    names = Names("difficulty", {name: [name] for name in every} | {"all": every})
    found: list[str] = []
    for name in _split(request.difficulty):
        with catching(problems, "difficulty" if request.file else ""):
            if not game.difficulties and word(name) != "all":
                raise inapplicable("difficulty", game, "it has no difficulties")
            # A scenario that could not be read may have had this one.
            if scenarios or not _names_a_design(request):
                found += names.find(name)
    return list(dict.fromkeys(found))


def _names_a_design(request: Request) -> bool:
    built_in = [scenario for game in GAMES.values() for scenario in game.scenarios()]
    return any(source not in built_in for source in _sources(request.scenarios))


def _lengths(game: Game, request: Request, problems: list[Problem]) -> list[int]:
    found = []
    for decks in _split(request.decks):
        with catching(problems):
            if not (most := needed(game.cards, game, "decks").most_decks):
                raise inapplicable("decks", game, "it has no cards")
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
            named_apart(player, players, None if label is None else str(label))
    return list(players.values())


def named_apart(player: Player, known: dict[str, Player], label: str | None = None) -> Player:
    """Add a player to the `known` ones, under a name that no different one has."""
    others = {name: other for name, other in known.items() if not other.is_same(player)}
    name = unused_name(player.name if label is None else label, others)
    return known.setdefault(name, dataclasses.replace(player, name=name))
