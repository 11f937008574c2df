"""`advise` with a user's own moves and policies, and with several jobs."""

import json
import random

import pytest
from typer.testing import CliRunner

import labsim
from labsim import _loader
from labsim.cli import app
from labsim.games.scenarios import load_scenario
from tests.labyrinth.support import LABYRINTH
from tests.sizes import size

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
QUICK = {"us": "heuristic", "jobs": 1, "progress": False}
HAND = {"extends": "lets-roll", "hands": {"us": [19, 66, 2]}}
GOOD = {"governance": "good", "alignment": "ally"}
ONE_ROLL_WINS = {
    "extends": "lets-roll",
    "to_move": "us",
    "cards_played": 1,
    "hands": {"us": [19, 43], "jihadist": [68]},
    "countries": {
        **dict.fromkeys(("iraq", "saudi-arabia", "gulf-states", "pakistan"), GOOD),
        "egypt": {"governance": "fair", "alignment": "ally"},
        "united-states": {"plots": ["wmd"], "plots_seen": ["value"]},
    },
}


def test_a_named_move_has_the_chance_that_the_rules_give():
    """Egypt turns Good on a 5 or 6, with +1 for Prestige and -1 for Good; else the WMD goes off."""
    named = ["us 43 war-of-ideas egypt", "us 19 reserves"]
    advice = labsim.advise(ONE_ROLL_WINS, move=named, moves=0, games=600, **QUICK)
    assert advice.select("move", "named").rows() == [(move, True) for move in named]
    assert advice["win_rate"].to_list() == [pytest.approx(1 / 3, abs=0.06), 0]
    assert advice["clearly_behind"][1]


def test_a_named_move_joins_the_candidates_and_changes_none():
    plain = labsim.advise(HAND, moves=3, games=20, **QUICK)
    candidate, other = plain["move"][0].upper(), "us 2 deploy saudi-arabia track 1"
    both = labsim.advise(HAND, moves=3, move=[candidate, other, other], games=20, **QUICK)
    assert (both.height, set(both.filter("named")["move"])) == (4, {candidate, other})
    rates = {move.lower(): rate for move, rate in both.select("move", "win_rate").rows()}
    assert rates.items() > set(plain.select("move", "win_rate").rows())


def test_a_cards_name_means_the_copy_in_hand():
    position = {"extends": "lets-roll", "hands": {"us": [7, 19]}}
    advice = labsim.advise(position, moves=0, move="us Sanctions reserves", games=1, **QUICK)
    assert advice["card"].item() == "Sanctions"
    with pytest.raises(labsim.IllegalMove, match="6 Sanctions is not in the hand"):
        labsim.advise(position, moves=0, move="us 6 reserves", games=1, **QUICK)


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        ("us 19 disrupt france", r"7\.4\.1"),
        ("us 43 reserves", r"not in the hand, which holds 19 .*5\.2\.2"),
        ("us 19 reassess 43", "not in the hand"),
        ("us 19 hold", r"5\.2\.4"),
        ("us 66 event", r"6\.2"),
        ("us 19 reserves with iraq", r"6\.2\.1"),
        ("jihadist 19 recruit afghanistan", "for us to play"),
        ("end-turn", "for us to play"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(move, complaint):
    with pytest.raises(labsim.IllegalMove, match=complaint):
        labsim.advise(HAND, move=move, moves=0, games=1, **QUICK)


def test_a_move_that_only_some_dice_allow_is_rated_with_a_note(capsys):
    """Lebanon War puts a cell in a random Shia-Mix country."""
    position = {
        "extends": "lets-roll",
        "to_move": "us",
        "hands": {"us": ["Lebanon War", 19, 43, 2]},
    }
    move = "us Lebanon War disrupt gulf-states +event-first"
    assert labsim.advise(position, move=move, moves=0, games=5, **QUICK)["move"].item() == move
    assert "from being made as named" in capsys.readouterr().err


class Dice(labsim.Policy):
    def choose(self, view, decision):
        return view.rng.choice(decision.options)


class Copy(labsim.Heuristic):
    """Plays as the heuristic does, and is started at the position as often as it is finished."""

    def start(self, view):
        self.turn = view.turn

    def finish(self, view, outcome):
        assert self.turn == 1


def test_a_users_policy_plays_on_for_either_side():
    def rates(**sides):
        return labsim.advise(HAND, side="us", moves=2, games=15, **QUICK | sides)["win_rate"]

    usual = rates(jihadist="heuristic")
    assert rates(us=Copy, jihadist=Copy).equals(usual)
    assert rates(us=Dice).max() < 0.2 < 0.8 < rates(jihadist=Dice).min()


def test_a_policy_that_plays_on_may_imagine():
    imagined = set()

    class Dreamer(labsim.Heuristic):
        def choose(self, view, decision):
            if view.turn == 1:
                guess = view.imagine()
                assert guess.decision.options == decision.options
                imagined.add(decision.kind)
            return super().choose(view, decision)

    labsim.advise(HAND, moves=1, move="us 66 reserves", games=1, **QUICK | {"us": Dreamer})
    assert "card" in imagined


def test_a_policy_that_fails_or_cannot_repeat_itself_is_named():
    class Broken(labsim.Policy):
        def choose(self, view, decision):
            raise KeyError("oops")

    class Fickle(labsim.Policy):
        def choose(self, view, decision):
            return random.choice(decision.options)

    with pytest.raises(labsim.PolicyError, match="Broken raised KeyError"):
        labsim.advise(HAND, moves=1, games=2, **QUICK | {"us": Broken})
    with pytest.raises(labsim.BadInput, match=r"view\.rng"):
        labsim.advise(HAND, moves=1, games=2, **QUICK | {"us": Fickle})


@pytest.mark.parametrize(
    ("us", "jihadist"), [("expert", "flowchart"), ("heuristic", "expert"), ("random", "heuristic")]
)
def test_a_samples_result_does_not_depend_on_the_samples_before_it(us, jihadist):
    policies = [LABYRINTH.policy("us", us, {}), LABYRINTH.policy("jihadist", jihadist, {})]
    position = LABYRINTH.seat(load_scenario(HAND, {})[1], policies)

    def wins(samples):
        asked = {"side": "us", "moves": 2, "named": ["us 19 reserves"], "names": [us, jihadist]}
        advice = LABYRINTH.moves.advise(
            position, policies, samples=samples, seed=1, progress=lambda _: None, **asked
        )
        return [list(won) for *_, won in advice.moves]

    last = size(12, 200)
    assert wins(range(last)) == [won[::-1] for won in wins(range(last)[::-1])]


def test_the_command_gives_the_same_with_any_number_of_jobs(tmp_path):
    board, policy = tmp_path / "board.toml", tmp_path / "mine.py"
    board.write_text(labsim.show(HAND, toml=True), "utf-8")
    policy.write_text("import labsim\nclass Mine(labsim.Heuristic):\n    pass\n")
    command = ["advise", str(board), "--games=10", "--moves=2", "--move", "us 19 reserves"]

    def advice(*more):
        result = CliRunner().invoke(app, [*command, *more])
        assert result.exit_code == 0, result.output
        return result.stdout

    shared = json.loads(advice("--us", f"{policy}:Mine", "--jobs=2", "--json"))
    assert shared == json.loads(advice("--us=heuristic", "--jobs=1", "--json"))
    assert "us 19 reserves (yours)" in advice("--us=heuristic", "--jobs=1")
