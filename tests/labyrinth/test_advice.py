"""`advise` and `resolve`: chances that follow from the position, on luck of their own."""

import json
import math

import pytest
from typer.testing import CliRunner

import labsim
from labsim import _loader
from labsim.cli import app
from labsim.core.game import Advice
from labsim.games.labyrinth.game import LabyrinthMoves
from tests.labyrinth.support import SHORT_GAME
from tests.sizes import size

compiled = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
QUIET = {"jobs": 1, "progress": False}
GOOD = {"governance": "good", "alignment": "ally"}
PLOT_IN_THE_US = {
    "extends": "lets-roll",
    "players": 2,
    "to_move": "us",
    "cards_played": 1,
    "wmd_available": 1,
    "hands": {"us": [1, 2]},
    "countries": {"united-states": {"plots": ["unknown"]}},
}
HAND = {"extends": "lets-roll", "hands": {"us": [19, 66, 30]}}


def agree(one, other, games):
    """Within four standard errors of their difference."""
    mean = (one + other) / 2
    return abs(one - other) <= 4 * math.sqrt(2 * mean * (1 - mean) / games)


@compiled
@pytest.mark.parametrize(
    ("us", "jihadist", "games"),
    [
        *(("heuristic", j, 1000) for j in ("random", "heuristic", "flowchart")),
        (None, "flowchart", 250),
    ],
)
def test_the_first_move_has_the_chance_that_a_run_gives(us, jihadist, games):
    options = {"us": us, "jihadist": jihadist, "games": games, **QUIET}
    advice = labsim.advise(PLOT_IN_THE_US, moves=1, **options)
    run = labsim.simulate(PLOT_IN_THE_US, **options)
    assert agree(advice["win_rate"][0], run.win_rates()["us_win_rate"][0], games)


@compiled
def test_an_unknown_plot_is_drawn_for_each_game_of_the_jihadists_too():
    position = {**PLOT_IN_THE_US, "to_move": "jihadist", "hands": {"us": [], "jihadist": [1]}}
    position |= {"wmd_available": 6, "wmd_in_box": 0, "arsenal": False}
    options = {"us": "heuristic", "jihadist": "heuristic", "games": 400, **QUIET}
    advice = labsim.advise(position, moves=1, **options)
    run = labsim.simulate(position, **options)
    assert agree(advice["win_rate"][0], 1 - run.win_rates()["us_win_rate"][0], 400)


def test_the_default_is_to_play_on_as_expert():
    default, expert, heuristic = (
        labsim.advise(HAND | SHORT_GAME, us=us, moves=4, games=8, **QUIET)
        for us in (None, "expert", "heuristic")
    )
    assert default.equals(expert)
    assert set(default["move"]) == set(heuristic["move"])


@compiled
@pytest.mark.parametrize("side", ["us", "jihadist"])
def test_every_advised_move_is_legal_whatever_the_dice(side):
    """In positions from games, where events come first or last and Reserves are in hand."""
    quick = {"us": "heuristic", "jihadist": "heuristic"}
    uses = set()
    for game_id in range(size(3, 40)):
        game = labsim.play("anaconda", us="random", jihadist="heuristic", game_id=game_id)
        plays = [e.play for e in game.entries if e.play and e.move.startswith(side)]
        for play in plays[1:12:5]:
            position = game.position(play - 1)
            for move in labsim.advise(position, side=side, moves=12, games=1, **quick, **QUIET)[
                "move"
            ]:
                actor, card, use, *_ = move.split()
                assert actor == side
                assert int(card) in position["hands"][side]
                labsim.resolve(position, [move], samples=3, seed=game_id, **quick)
                uses.add(use)
    assert len(uses) >= 3


def test_the_jihadists_advice_does_not_depend_on_the_us_hand():
    def advice(hand):
        hands = {"us": hand, "jihadist": [68, 19, 81]}
        position = {"extends": "lets-roll", "players": 2, "hands": hands, **SHORT_GAME}
        return labsim.advise(position, side="jihadist", games=2, moves=3, **QUIET).rows()

    assert advice([4, 44]) == advice([116, 8]) == advice(["unknown", "unknown"])


def test_the_us_advice_does_not_depend_on_a_face_down_plot():
    def advice(marker):
        position = PLOT_IN_THE_US | SHORT_GAME | {"hands": {"us": [44, 4]}}
        position["wmd_available"] = int(marker != "wmd")
        position["countries"] = {"united-states": {"plots": [marker]}}
        return labsim.advise(position, games=4, moves=3, **QUIET).rows()

    assert advice("wmd") == advice(1)


SEEN = []


class Seer(labsim.Heuristic):
    """Keeps the first position in which it decides."""

    def choose(self, view, decision):
        if not SEEN:
            SEEN.append(view.to_dict())
        return super().choose(view, decision)


@compiled
@pytest.mark.parametrize("seed", size([0], [0, 1]))
def test_resolve_foresees_neither_the_dice_nor_the_pile_of_a_game(seed):
    start = {"extends": "lets-roll", "to_move": "us", "hands": {"us": [43, 1]}}
    dice = piles = 0
    for game_id in range(60):
        SEEN.clear()
        game = labsim.play(start, us=Seer(), seed=seed, game_id=game_id)
        real = game.position(1, exact=True)
        moves = [next(entry.move for entry in game.entries if entry.play)]
        seen = labsim.resolve(SEEN[0], moves, samples=game_id + 1, seed=seed)[game_id]
        dice += (seen["countries"], seen["prestige"]) == (real["countries"], real["prestige"])
        piles += len({*seen["hands"]["jihadist"]} & {*real["hands"]["jihadist"]}) > 5
    assert dice < 52
    assert piles == 0


def test_resolve_repeats_from_its_seed():
    one, again, other = (labsim.resolve("lets-roll", ["end-turn"], seed=s) for s in (1, 1, 2))
    assert one == again != other


def test_advice_does_not_deal_the_hand_of_a_runs_game():
    start = {"extends": "lets-roll", "hands": {"jihadist": []}}
    advice = labsim.advise(start, games=1, moves=20, progress=False)
    dealt = {int(move.split()[1]) for move in advice["move"]}
    real = labsim.play(start, us="random").position(0)["hands"]["us"]
    assert len(dealt) >= 4
    assert len(dealt & set(real)) <= 2


def test_moves_are_ranked_by_some_games_and_measured_on_the_others(monkeypatch):
    def games(ranking, measuring):
        return bytes(won for pair in zip(ranking, measuring, strict=True) for won in pair)

    def wins(count):
        return [1] * count + [0] * (100 - count)

    moves = (
        ("equal", "A", games(wins(60), wins(52))),
        ("lucky", "B", games(wins(90), wins(50))),
        ("poor", "C", games(wins(20), wins(30))),
        ("doubtful", "D", games(wins(50), wins(45))),
    )
    monkeypatch.setattr(LabyrinthMoves, "advise", lambda *_, **__: Advice("us", moves, ()))
    advice = labsim.advise(HAND, games=100, **QUIET)
    assert advice.columns[:7] == ["move", "side", "card", "games", "win_rate", "ci_low", "ci_high"]
    assert advice.select("move", "games", "win_rate", "behind", "clearly_behind").rows() == [
        ("lucky", 100, 0.5, None, False),
        ("equal", 100, 0.52, -0.02, False),
        ("doubtful", 100, 0.45, 0.05, False),
        ("poor", 100, 0.3, 0.2, True),
    ]
    # Five games lost and none gained is 2.24 standard errors: beyond luck for one row, not three.
    assert advice["behind_low"][2] > 0


def test_a_move_that_passes_up_a_win_is_clearly_behind(tmp_path):
    position = {
        "extends": "lets-roll",
        "hands": {"us": [117, 19], "jihadist": [68]},
        "cards_played": 1,
        "to_move": "us",
        "countries": {
            **dict.fromkeys(("iraq", "saudi-arabia", "gulf-states"), GOOD),
            "united-states": {"plots": ["wmd"], "plots_seen": ["value"]},
        },
    }
    path = tmp_path / "board.toml"
    path.write_text(labsim.show(position, toml=True), "utf-8")
    command = ["advise", str(path), "--games=12", "--moves=6"]
    best, *others = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (best["move"], best["win_rate"], best["behind"]) == ("us 117 event", 1, None)
    assert (others[-1]["behind"], others[-1]["clearly_behind"]) == (1, True)
    lines = CliRunner().invoke(app, command).stdout.splitlines()
    assert any("us 117 event" in line and "could be best" in line for line in lines)
    assert any("-100.0" in line and "clearly behind" in line for line in lines)
