"""What a review finds in real games."""

from statistics import fmean, stdev

import pytest

import labsim
from labsim import _loader
from labsim.analysis.play_review import luck_of, review_plays
from tests.labyrinth.test_puzzles import PUZZLES, Line
from tests.review.support import MARKS, judged, reenacted
from tests.sizes import size

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="too many trials to interpret")

NEARLY_WON = {"us-kemalist-republic-before-hijab", "jihadist-oil-makes-six"}
"""After the wrong line the side still wins 98% or more, and its loss may lie within the noise."""


def attempt(puzzle, policy, solved):
    """The first game in which the policy does, or does not, meet the puzzle's metric."""
    side, position = puzzle["side"], puzzle["position"]
    other = "flowchart" if position["players"] == 1 else "heuristic"
    seats = {"us": other, "jihadist": other, side: policy}
    for game_id in range(50):
        game = labsim.play(position, game_id=game_id, **seats)
        ended, won = game.plays <= puzzle["plays"], game.winner == side
        if (ended and won if puzzle["metric"] == "wins_within" else won or not ended) == solved:
            return judged(reenacted(position, game_id, side, **seats), puzzle["plays"])
    pytest.fail("no such game")


@pytest.mark.parametrize(
    "name", [name for name in PUZZLES if name not in NEARLY_WON][: size(14, 99)]
)
def test_a_line_that_fails_a_puzzle_is_marked(name):
    puzzle = PUZZLES[name]
    plays = attempt(puzzle, Line(puzzle["wrong"]) if "wrong" in puzzle else "random", False)
    assert [play for play in plays if play.verdict in MARKS and play.best != play.move]


@pytest.mark.parametrize(
    "name", [name for name, p in PUZZLES.items() if "right" in p and p["metric"] == "wins_within"]
)
def test_the_line_that_wins_a_puzzle_is_not_marked(name):
    plays = attempt(PUZZLES[name], Line(PUZZLES[name]["right"]), True)
    assert plays
    assert not [play for play in plays if play.verdict in MARKS]


def test_neither_the_dice_nor_the_hidden_cards_touch_a_loss():
    line = Line([{"card": 19, "use": "war-of-ideas", "war-of-ideas": "gulf-states"}])
    seen, luck = set(), set()
    for seed, pile in enumerate([[50, 51], [90, 91], [66, 67], [68, 60], [70, 72], [80, 81]]):
        hands = {"us": [19, 43, 36], "jihadist": pile}
        position = {"extends": "lets-roll", "to_move": "us", "hands": hands}
        game = reenacted(position, seed=seed, us=line, difficulty="potent")
        luck.add(luck_of(game, 1, 60) > 0)
        (play,) = judged(game, 1, 0.02)
        seen.add((play.move, play.best, play.chance, play.loss, *play.others.values()))
    assert len(seen) == 1
    assert luck == {False, True}


def test_a_choice_after_a_roll_is_weighed_apart_and_with_that_roll():
    """A low roll sends Prestige to 1 before the US picks its operation."""
    table = {"1-3": [{"prestige": -11}], "4-6": [{"prestige": 11}]}
    card = {"name": "Toss", "side": "jihadist", "ops": 3, "effects": [{"roll": table}]}
    position = {"extends": "lets-roll", "to_move": "us", "cards": {"toss": card}}
    position["hands"] = {"us": ["toss", 19, 43], "jihadist": ["unknown"] * 2}
    line, before, after = Line([{"card": 121, "order": "event-first"}]), set(), {}
    for seed in range(6):
        game = reenacted(position, seed=seed, us=line, difficulty="potent")
        span = game.spans[1]
        first, second = (stage for stage in span.stages if stage.judged)
        prestige = labsim.play(position, seed=seed, us=line, difficulty="potent").position(1)[
            "prestige"
        ]
        before.add(fmean(game.worth(span, first, first.choice, n, False) for n in range(40)))
        after[prestige > 6] = fmean(game.worth(span, second, (), n, False) for n in range(40))
    (even,) = before
    assert after[False] + 0.05 < even < after[True] - 0.05


def test_a_weaker_player_loses_more_for_each_play():
    def loss(player):
        games = (
            reenacted("anaconda", n, us=player, difficulty="potent") for n in range(size(3, 30))
        )
        return fmean(play.loss.size for game in games for play in review_plays(game, 0.03)[1])

    assert loss("random") > loss("heuristic") > loss("expert")


@pytest.mark.parametrize(
    ("games", "scenario", "settings"),
    [
        (40, "lets-roll", {"us": "random", "difficulty": "potent"}),
        (20, "anaconda", {"us": "heuristic", "set": {"mini_decks": True}}),
        (8, "anaconda", {"us": "heuristic", "jihadist": "random"}),
        (8, "mission-accomplished", {"us": "random", "jihadist": "random", "side": "jihadist"}),
        (20, "tw-historical", {"us": "random"}),
    ],
)
def test_luck_averages_zero_however_badly_a_side_plays(games, scenario, settings):
    """Each span's luck has mean zero whatever came before, so they are uncorrelated."""
    played = (reenacted(scenario, n, **settings) for n in range(size(games, 30 * games)))
    luck = [luck_of(game, number, 2) for game in played for number in range(len(game.spans))]
    assert stdev(luck) > 0.01
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


def test_a_likely_roll_that_wins_is_a_little_luck_and_its_miss_much_bad_luck():
    """Three dice in besieged Syria win 7 times in 8."""
    position = PUZZLES["jihadist-adjacent-sixth-resource"]["position"]
    seats = {"us": "heuristic", "jihadist": "expert", "side": "jihadist"}
    games = {len(g.spans) == 2: g for g in (reenacted(position, n, **seats) for n in range(20))}
    hit, miss = (luck_of(games[won], 1, 200) for won in (True, False))
    assert 0 < hit < 1 / 8
    assert miss < -3 * hit


def test_in_terror_war_refusing_every_battle_is_marked():
    class Idle(labsim.Heuristic):
        def choose(self, view, decision):
            if decision.kind == "battle":
                return next(option for option in decision.options if option.id == "done")
            return super().choose(view, decision)

    plays = review_plays(reenacted("tw-historical", us=Idle()), 0.1)[1]
    marked = [play for play in plays if play.verdict in MARKS]
    assert marked
    assert all("battle" in play.best for play in marked)
    assert sum(play.loss.size - play.others["heuristic"] for play in plays) > 0.3
