"""Random countries in the 1-player game (9.5)."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.board import (
    AFGHANISTAN,
    EASTERN_EUROPE,
    GULF_STATES,
    IRAQ,
    LEBANON,
    NOWHERE,
    PAKISTAN,
    PRINTED_COUNTRIES,
    SAUDI_ARABIA,
    SCHENGEN,
    TURKEY,
    YEMEN,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.state import State

SHIA_MIX_TABLE: Final = vec[i64](
    [TURKEY, SAUDI_ARABIA, LEBANON, YEMEN, IRAQ, PAKISTAN, GULF_STATES, AFGHANISTAN]
)
"""By the sum of three dice: 3-4, 5-6 and so on (M5)."""


def shia_mix_table(game: Match, stream: Stream) -> Country:
    """Each new Shia-Mix country has an equal share of the chance, and the table the rest (D1)."""
    if game.board.shia_mix >> PRINTED_COUNTRIES:
        drawn = stream.pick(game.board.shia_mix)
        if drawn >= PRINTED_COUNTRIES:
            return drawn
    total: i64 = 0
    for _i in range(3):
        die = stream.die()
        game.show_die("Shia-Mix table", NOWHERE, die)
        total += die
    return SHIA_MIX_TABLE[(total - 3) // 2]


def schengen_table(stream: Stream, candidates: Countries) -> Country:
    """A random Schengen country.

    The table leaves out Eastern Europe (M6), and all candidates are equally close (S17).
    """
    rolled = stream.pick(SCHENGEN & ~bit(EASTERN_EUROPE))
    return rolled if has(candidates, rolled) else stream.pick(candidates)


def global_table(state: State, stream: Stream, candidates: Countries, pool: Countries) -> Country:
    """Our substitute for the printed table (M7): the candidate closest to any one of the pool."""
    if state.rules.global_table_is_uniform:
        return stream.pick(candidates)
    return stream.pick(state.closest(stream.pick(pool), candidates))


def at_random(state: State, stream: Stream, candidates: Countries, pool: Countries) -> Country:
    """Choose among equals (S7). The pool is the kind of country that is called for."""
    if count(candidates) <= 6:
        return stream.pick(candidates)
    return global_table(state, stream, candidates, pool)
