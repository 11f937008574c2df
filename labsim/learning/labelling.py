"""Playing the games that a network learns from. A worker does one `Lesson` at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

from labsim.core.game import Game, Learning, Scenario
from labsim.core.networks import Examples, Networks
from labsim.core.policy import Policy
from labsim.errors import BadInput
from labsim.games.scenarios import load_scenario
from labsim.runs.limits import MAX_SEED
from labsim.runs.optional_parts import needed
from labsim.runs.plan.study import Matchup
from labsim.runs.policies.loading import playing

GAMES_A_SCENARIO: Final = {1: 24, 2: 10}
"""By the number of players. Fewer would spend the time on loading scenarios."""
POSITIONS_A_GAME: Final = 30
"""Roughly, for one side."""
POOL_SHARE: Final = 0.25
"""Of two-player scenarios, those in which a member of the pool plays one side."""
PAST_SHARE: Final = 0.4
"""Of those, the ones that go to an earlier round's network and not to a built-in policy."""
MOST_FRUITLESS: Final = 200


@dataclass(frozen=True)
class Lesson:
    matchup: Matchup
    """Its players of the learning `sides` give way to `networks`."""
    sides: tuple[str, ...]
    networks: Networks
    past: Networks | None
    """Those of an earlier round."""
    variations: bool
    """Whether the game's random variations take the place of the matchup's scenario."""
    positions: int
    """The fewest to label, on average for each side."""
    trace: float
    seed: str


def label(lesson: Lesson) -> dict[str, list[Examples]]:
    """Play a lesson, and give its positions by their network's section."""
    game, rng = lesson.matchup.game, Random(lesson.seed)
    learning = needed(game.learning, game, "training")
    found, left, fruitless = defaultdict[str, list[Examples]](list), float(lesson.positions), 0
    with playing(lesson.matchup.players) as asked:
        while left > 0:
            policies, sides = _seated(game, learning, lesson, asked, rng)
            games = min(GAMES_A_SCENARIO[lesson.matchup.seats], 1 + int(left) // POSITIONS_A_GAME)
            seed = MAX_SEED + 1 + rng.getrandbits(63)  # which no study can have
            scenario = _scenario(learning, lesson, rng)
            labelled = learning.examples(scenario, policies, sides, seed, games, lesson.trace)
            fruitless += 1
            for section, examples in labelled.items():
                if len(examples.ends):
                    found[section].append(examples)
                    left -= len(examples.ends) / len(lesson.sides)
                    fruitless = 0
            if fruitless > MOST_FRUITLESS:
                raise BadInput(f"{lesson.matchup.id} ends too soon to leave anything to learn")
    return dict(found)


def _scenario(learning: Learning, lesson: Lesson, rng: Random) -> Scenario:
    while lesson.variations:
        try:
            return load_scenario(*learning.variation(rng, lesson.matchup.seats))[1]
        except BadInput:
            continue
    return lesson.matchup.scenario


def _seated(
    game: Game, learning: Learning, lesson: Lesson, asked: Sequence[Policy], rng: Random
) -> tuple[list[Policy], Sequence[str]]:
    """The policy of each side, and the sides that learn from these games."""

    def learned(side: str, networks: Networks) -> Policy:
        return game.policy(side, learning.policy, {"networks": networks})

    policies: Mapping[str, Policy] = dict(zip(game.sides, asked, strict=True))
    policies = {**policies, **{side: learned(side, lesson.networks) for side in lesson.sides}}
    if lesson.matchup.seats < 2 or rng.random() >= POOL_SHARE:
        return list(policies.values()), lesson.sides
    own = rng.choice(lesson.sides)
    other = game.sides[1 - game.sides.index(own)]
    if lesson.past and other in lesson.sides and rng.random() < PAST_SHARE:
        member = learned(other, lesson.past)
    else:
        member = game.policy(other, rng.choice(learning.opponents(other)), {})
    return list({**policies, other: member}.values()), [own]
