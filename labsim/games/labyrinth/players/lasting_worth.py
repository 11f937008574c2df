"""What the built-in players make of a lasting change to the rules.

Each rule's worth was measured over whole games, by tools/rule_worths.py. A change counts for the
share of a game that it will last, whatever the position.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, least
from labsim.games.labyrinth.data import RULE_WORTHS
from labsim.games.labyrinth.data.rule_kinds import AT_DEAL, AT_TURN_END, FINAL_COUNT, VICTORY
from labsim.games.labyrinth.rules.parameters import REMEMBERED_VARIANTS, Rules
from labsim.games.labyrinth.rules.state import State

CARDS_PER_GAME: Final = 120
CARDS_PER_TURN: Final = 17
MOST_STEPS: Final = 4
"""A rule that moves further is worth no more."""
MOST_WORTH: Final = 400


def numbers_in_force(rules: Rules) -> dict[str, int]:
    """The numbers, with what the difficulty and the game's length make of them."""
    return {
        **rules.numbers,
        "coherent_plots": rules.plots_per_success,
        "attractive_cells": rules.cells_per_recruit,
        "major_jihad_margin": rules.major_jihad_margin,
        "solitaire_good_resources_1_deck": rules.solitaire_good_resources,
    }


def _gains(before: Rules, after: Rules) -> dict[str, int]:
    worths = RULE_WORTHS["solitaire" if before.solitaire else "two-player"]
    old, new = numbers_in_force(before), numbers_in_force(after)
    return {
        name: worth * clamp(new[name] - old[name], -MOST_STEPS, MOST_STEPS)
        for name, worth in worths.items()
    }


@final
class Alteration:
    """How one variant of the rules differs from the scenario's, in hundredths of US log-odds."""

    def __init__(self, rules: Rules, sees_victory: bool) -> None:
        markers = rules.markers
        enduring = [marker for marker in rules.lasting if not marker & markers.lapsing]
        decisive = [
            m for m in enduring if sees_victory and not VICTORY.isdisjoint(markers.rules[m])
        ]
        self.seen: Final = rules.under(tuple(decisive))
        """The rules to judge the position by. The worths are of all that these leave out."""
        for_good = rules.under(tuple(enduring))
        self.in_game: Final[i64] = sum(_gains(self.seen, for_good).values())
        self.in_turn: i64 = 0
        self.at_turn_end: i64 = 0
        for name, worth in _gains(for_good, rules).items():
            if name in AT_TURN_END:
                self.at_turn_end += worth
            elif name not in AT_DEAL and name not in FINAL_COUNT:
                self.in_turn += worth

    def worth(self, state: State) -> i64:
        in_hand = state.us_hand.size + state.jihadist_hand.size
        later = state.deck.size + CARDS_PER_GAME * (state.rules.decks - state.deck_pass)
        total = self.in_game * least(in_hand + later, CARDS_PER_GAME) + self.in_turn * in_hand
        total += self.at_turn_end * CARDS_PER_TURN
        return clamp((total + CARDS_PER_GAME // 2) // CARDS_PER_GAME, -MOST_WORTH, MOST_WORTH)


@final
class Alterations:
    """With `sees_victory`, the player itself judges victory conditions that change for good."""

    def __init__(self, sees_victory: bool) -> None:
        self.sees_victory: Final = sees_victory
        self.known: Final[dict[Rules, Alteration]] = {}

    def of(self, rules: Rules) -> Alteration:
        found = self.known.get(rules)
        if found is None:
            if len(self.known) >= REMEMBERED_VARIANTS:
                self.known.clear()
            found = Alteration(rules, self.sees_victory)
            self.known[rules] = found
        return found
