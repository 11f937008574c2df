"""The tree of a play's rolls gives each result the chance that the rulebook does."""

from collections import Counter
from fractions import Fraction as F

import pytest

from labsim.games.labyrinth.moves.resolve import Resolver
from labsim.games.labyrinth.rules.dice_tree import WHOLE, DiceTree
from labsim.games.labyrinth.scenario_files.position import write_position
from labsim.games.scenarios import load_scenario

FINEST = 1
POOR_ALLY = {"governance": "poor", "alignment": "ally"}


def walk(tree, play, finest=FINEST, luck=0):
    chances = Counter()
    tree.begin(finest, luck)
    while True:
        result = play()
        chances[result] += F(tree.weight, WHOLE)
        if not tree.next_branch():
            return dict(chances)


def chances(move, result, **keys):
    _, scenario = load_scenario({"extends": "lets-roll", "players": 2, **keys})
    resolver = Resolver(scenario, [move], [None, None], 0)

    def play():
        resolver.apply_all(0)
        return result(write_position(resolver.game, scenario))

    return walk(resolver.game.tree, play)


def of(country, *keys):
    return lambda position: tuple(position["countries"][country][key] for key in keys)


@pytest.mark.parametrize(
    ("prestige", "aid", "wanted"),
    [
        (5, 0, {("poor", 0): F(3, 6), ("poor", 1): F(1, 6), ("fair", 0): F(2, 6)}),
        (2, 0, {("poor", 0): F(4, 6), ("poor", 1): F(1, 6), ("fair", 0): F(1, 6)}),
        (12, 0, {("poor", 0): F(1, 6), ("poor", 1): F(1, 6), ("fair", 0): F(4, 6)}),
        (5, 1, {("poor", 1): F(3, 6), ("fair", 1): F(3, 6)}),
        (12, 2, {("fair", 2): 1}),
    ],
)
def test_war_of_ideas_needs_5_and_leaves_aid_on_4(prestige, aid, wanted):
    keys = {"prestige": prestige, "countries": {"egypt": POOR_ALLY | {"aid": aid}}}
    assert chances("us 43 war-of-ideas egypt", of("egypt", "governance", "aid"), **keys) == wanted


def test_an_unmarked_country_is_tested_first():
    """It is Fair on 5 or 6 (4.9.4), and then goes from Neutral to Ally on 5 or 6."""
    result = of("egypt", "governance", "alignment")
    assert chances("us 43 war-of-ideas egypt", result, prestige=5) == {
        ("poor", "neutral"): F(4, 9),
        ("poor", "ally"): F(2, 9),
        ("fair", "neutral"): F(2, 9),
        ("fair", "ally"): F(1, 9),
    }


def test_a_posture_is_hard_on_5_or_6():
    wanted = {("soft",): F(4, 6), ("hard",): F(2, 6)}
    assert chances("us 43 war-of-ideas france", of("france", "posture")) == wanted


@pytest.mark.parametrize(("besieged", "falls"), [(False, F(4, 8)), (True, F(7, 8))])
def test_major_jihad_needs_two_successes_of_three_or_one_if_besieged(besieged, falls):
    egypt = POOR_ALLY | {"sleepers": 6, "besieged": besieged}
    found = chances(
        "jihadist 81 major-jihad egypt", of("egypt", "governance"), countries={"egypt": egypt}
    )
    assert found == {("islamist",): falls, ("poor",): 1 - falls}


def test_each_failed_jihad_die_costs_a_cell():
    found = chances(
        "jihadist 81 jihad pakistan pakistan",
        of("pakistan", "actives"),
        countries={"pakistan": {"governance": "fair", "sleepers": 2}},
    )
    assert found == {(0,): F(4, 9), (1,): F(4, 9), (2,): F(1, 9)}


def test_the_lower_of_two_dice_is_exact_for_1_and_2_and_near_in_the_mean():
    tree = DiceTree()
    found = walk(tree, tree.lower_of_two)
    lower = [min(one, other) for one in range(1, 7) for other in range(1, 7)]
    assert [found[face] for face in (1, 2)] == [F(lower.count(face), 36) for face in (1, 2)]
    assert sum(face * found[face] for face in found) == pytest.approx(sum(lower) / 36, abs=0.06)


def test_a_coarse_tree_is_whole_and_right_on_average():
    """Five dice, of which it forks on only the first two. The margin is 4 standard errors."""
    tree, mean = DiceTree(), 0
    for luck in range(400):
        found = walk(tree, lambda: sum(tree.die(4, 4) >= 4 for _ in range(5)), WHOLE // 3, luck)
        assert sum(found.values()) == 1
        mean += sum(successes * chance for successes, chance in found.items()) / 400
    assert mean == pytest.approx(2.5, abs=0.09)
