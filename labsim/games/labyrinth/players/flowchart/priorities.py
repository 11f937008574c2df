"""Narrowing a set of countries by the flowchart's priorities (9.4.2, S8)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, prefer
from labsim.games.labyrinth.rules.board import PAKISTAN, Countries, Country
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.random_country import at_random


def favour(game: Match, candidates: Countries, favoured: Countries, reason: str) -> Countries:
    """Apply one priority, unless it would leave no candidate."""
    chosen = prefer(candidates, favoured)
    if game.narrating and chosen != candidates:
        explain(game, reason, chosen)
    return chosen


def explain(game: Match, reason: str, countries: Countries) -> None:
    if game.narrating:
        names = ", ".join([game.board.names[country] for country in each(countries)])
        game.say(f"Flowchart: {reason}: {names if count(countries) <= 6 else 'several'}")


def richest(game: Match, candidates: Countries) -> Countries:
    """The candidates with the most resources; all of them, unless all are Muslim."""
    if candidates & ~game.board.muslim or not candidates & (candidates - 1):
        return candidates
    best: i64 = 0
    highest: i64 = 0
    rest = candidates
    while rest:
        country = first(rest)
        resources = game.state.resources(country)
        if resources >= highest:
            best = best | bit(country) if resources == highest else bit(country)
            highest = resources
        rest &= rest - 1
    return favour(game, candidates, best, "the most resources")


def pakistan_then_richest(game: Match, candidates: Countries) -> Countries:
    return richest(game, favour(game, candidates, bit(PAKISTAN), "Pakistan first"))


def any_of(game: Match, candidates: Countries, pool: Countries) -> Country:
    """One of the candidates, at random (S7)."""
    if not candidates & (candidates - 1):
        return first(candidates)
    return by_chance(game, at_random(game.state, game.jihadist_stream, candidates, pool))


def by_chance(game: Match, country: Country) -> Country:
    explain(game, "at random (9.5)", bit(country))
    return country
