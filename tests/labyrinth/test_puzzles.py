"""Positions in which one line of play is plainly right. They are model-written.

A policy plays a puzzle's `side` from its `position`. The `metric` is `wins_within` or `survives`,
over the next `plays` card plays of both sides, and `best` is its chance under the right line.
Those of further_puzzles.jsonl also give a `right` and a `wrong` line: for each card in the order
of play, the answer to each kind of decision that matters.
"""

import json
import math
from pathlib import Path

import pytest

import labsim
from labsim import _loader
from tests.labyrinth.support import tables

PUZZLES = {
    puzzle["id"]: puzzle
    for file in ("puzzles.jsonl", "further_puzzles.jsonl")
    for puzzle in map(json.loads, Path(__file__).with_name(file).read_text("utf-8").splitlines())
}
GAMES = 200 if _loader.COMPILED else 10
SHARE_OF_BEST = 0.9
SIGMAS = 3.0

UNSOLVED = {
    "heuristic": {
        "us-reserves-then-regime-change",
        "us-kemalist-republic-before-hijab",
        "us-turnout-lifts-the-green-marker",
        "jihadist-ksm-before-martyrdom",
        "jihadist-two-more-poor-countries",
        "jihadist-flee-before-predator",
    },
    "expert": {
        "us-reserves-then-regime-change",
        "jihadist-ksm-before-martyrdom",
        "jihadist-flee-before-predator",
    },
}
"""The policies under test, each with the puzzles that are beyond it."""


class Line(labsim.Heuristic):
    """Plays a line, and leaves the rest to the heuristic."""

    def __init__(self, line):
        super().__init__()
        self.line = line

    def choose(self, view, decision):
        options = {str(option.id): option for option in decision.options}
        for play in self.line:
            if decision.kind == "card" or decision.card == play["card"]:
                answer = str({"last-card": "play", **play}.get(decision.kind))
                if answer in options:
                    return options[answer]
        return super().choose(view, decision)


def rate(puzzle, policy, games=GAMES):
    """The share of games in which the policy meets the puzzle's metric."""
    side, position = puzzle["side"], puzzle["position"]
    other = "flowchart" if position["players"] == 1 else "heuristic"
    seats = (policy, other) if side == "us" else (other, policy)
    played = tables(position, *seats, games, seed=1, log="games")["games"]
    endings = zip(played["us_won"], played["plays"], strict=True)
    won = [us_won == (side == "us") for us_won, plays in endings if plays <= puzzle["plays"]]
    return (sum(won) if puzzle["metric"] == "wins_within" else games - won.count(False)) / games


def luck(chance, games=GAMES):
    return SIGMAS * math.sqrt(chance * (1 - chance) / games)


def solves(puzzle, policy, games=GAMES):
    seen, wanted = rate(puzzle, policy, games), SHARE_OF_BEST * puzzle["best"]
    return seen > 0 and seen >= wanted - luck(wanted, games)


@pytest.mark.parametrize(
    ("policy", "name"),
    [(policy, name) for policy in UNSOLVED for name in PUZZLES if name not in UNSOLVED[policy]],
)
def test_a_policy_solves_the_puzzle(policy, name):
    assert solves(PUZZLES[name], policy), PUZZLES[name]["why"]


@pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
@pytest.mark.parametrize("name", [name for name in PUZZLES if "right" in PUZZLES[name]])
def test_the_right_line_gives_the_best_chance_and_the_wrong_one_fails(name):
    puzzle = PUZZLES[name]
    games = 20 if puzzle["best"] == 1 else GAMES
    right = rate(puzzle, Line(puzzle["right"]), games)
    assert abs(right - puzzle["best"]) <= luck(puzzle["best"], games)
    assert not solves(puzzle, Line(puzzle["wrong"]), 3 * games)
