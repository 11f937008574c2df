import json
import tomllib

import pytest
from typer.testing import CliRunner

import labsim
from labsim import _loader
from labsim.cli import app

TINY = {
    "generations": 2,
    "population": 4,
    "games": 2,
    "test_games": 4,
    "jobs": 1,
    "progress": False,
}
GOOD = {"governance": "good", "alignment": "ally"}
ONE_STEP_FROM_VICTORY = {
    "extends": "lets-roll",
    "hands": {"us": [19, 117, 23], "jihadist": [68, 81]},
    "countries": {"iraq": GOOD, "saudi-arabia": GOOD, "gulf-states": GOOD},
}


@pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
def test_training_mends_a_bad_weight():
    training = labsim.train(
        "lets-roll",
        us="heuristic:disrupt=-6,war_of_ideas=-4,courting=3",
        generations=10,
        population=12,
        games=100,
        test_games=1000,
        step=1.5,
        jobs=1,
        progress=False,
    )
    assert training.gains["ci_low"][0] > 0


def test_the_file_plays_what_training_measured(tmp_path):
    out = tmp_path / "mine.toml"
    training = labsim.train("anaconda", out=out, **TINY)
    assert tomllib.loads(out.read_text("utf-8")) == training.weights
    run = labsim.simulate("anaconda", us=out, games=4, jobs=1, progress=False)
    assert run.win_rates().select("us", "us_win_rate").row(0) == (
        "mine",
        training.gains["after"][0],
    )


def test_training_repeats_from_its_seed():
    one, again, other = (labsim.train("lets-roll", seed=s, **TINY).weights for s in (1, 1, 2))
    assert one == again != other


def test_training_the_other_side_keeps_the_files_first_section(tmp_path):
    out = tmp_path / "both.toml"
    first = labsim.train("lets-roll", out=out, **TINY).weights
    second = labsim.train("lets-roll", side="jihadist", us="random", out=out, **TINY).weights
    assert list(second) == ["jihadist"]
    assert tomllib.loads(out.read_text("utf-8")) == {**first, **second}


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_training_changes_only_the_numbers_in_a_file(tmp_path, encoding, line_end):
    above = "# Zoë's weights\n\n['US Solitaire']  # tuned\n  'War of Ideas'  =  {}  # too low?\n"
    below = "\n# Leave these.\n[jihadist]\nfunding=1   # as it was\n"
    out = tmp_path / "mine.toml"
    out.write_text(above.format("“1”") + below, encoding, newline=line_end)
    weights = labsim.train("lets-roll", out=out, **TINY).weights["us-solitaire"]
    text = out.read_bytes().decode()
    assert text.startswith(above.format(weights["war_of_ideas"]).replace("\n", line_end))
    assert text.endswith(below.replace("\n", line_end))
    weights["War of Ideas"] = weights.pop("war_of_ideas")
    assert tomllib.loads(text) == {"US Solitaire": weights, "jihadist": {"funding": 1}}


def test_training_writes_through_a_link(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("# Mine\n")
    link.symlink_to(real)
    training = labsim.train("lets-roll", out=link, **TINY)
    assert tomllib.loads(real.read_text("utf-8")) == training.weights


def test_training_does_not_overwrite_another_file(tmp_path):
    out = tmp_path / "scenario.toml"
    out.write_text("prestige = 4\n")
    with pytest.raises(labsim.BadInput, match="not a weights file"):
        labsim.train("lets-roll", out=out, **TINY)
    assert out.read_text() == "prestige = 4\n"


def test_advice_puts_a_winning_move_first_and_gives_only_legal_ones():
    advice = labsim.advise(ONE_STEP_FROM_VICTORY, games=20, moves=8, progress=False)
    best = advice.row(0, named=True)
    assert (best["move"], best["win_rate"], best["ci_high"]) == ("us 117 event", 1, 1)
    for move in advice["move"]:
        (after,) = labsim.resolve(ONE_STEP_FROM_VICTORY, [move])
        assert int(move.split()[1]) not in after["hands"]["us"]


def test_advice_does_not_depend_on_the_hidden_hand():
    def advice(pile):
        position = {"extends": "lets-roll", "hands": {"us": [19, 43, 66], "jihadist": pile}}
        return labsim.advise(position, games=5, moves=3, progress=False).rows()

    assert advice([90, 78]) == advice([1, 2]) == advice(["unknown", "unknown"])


def test_advice_is_for_the_side_whose_hand_is_given(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text('extends = "lets-roll"\nplayers = 2\n[hands]\njihadist = [68, 19]\n')
    result = CliRunner().invoke(app, ["advise", str(path), "--games=2", "--moves=3", "--json"])
    assert [row["move"].split()[0] for row in json.loads(result.stdout)] == ["jihadist"] * 3


def test_there_is_no_advice_for_a_finished_game():
    over = {
        **ONE_STEP_FROM_VICTORY,
        "countries": {"egypt": GOOD, **ONE_STEP_FROM_VICTORY["countries"]},
    }
    with pytest.raises(labsim.BadInput, match="over"):
        labsim.advise(over, progress=False)


HAND = {"extends": "lets-roll", "hands": {"us": [19, 43, 66]}}
QUICK = {"us": "heuristic", "difficulty": "potent"}


def test_advice_to_a_precision_is_that_of_as_many_games_whatever_the_jobs():
    precise = labsim.advise(HAND, moves=2, precision=0.11, jobs=1, **QUICK)
    assert (precise["ci_high"] - precise["ci_low"]).max() <= 0.22
    fixed = labsim.advise(HAND, moves=2, games=precise["games"][0], jobs=2, **QUICK)
    assert precise.equals(fixed)


def test_advice_is_played_out_by_the_policies_given():
    def best(**policies):
        return labsim.advise(HAND, side="us", moves=1, games=12, **policies)["win_rate"][0]

    idle = "heuristic:war_of_ideas=-50,disrupt=-50"
    assert best(jihadist="random") > best(jihadist="heuristic", us=idle)


def test_training_measures_its_gain_to_a_precision():
    (gain,) = labsim.train(**{**TINY, "test_games": None}, precision=0.2).gains.to_dicts()
    assert gain["ci_high"] - gain["ci_low"] <= 0.4
    assert gain["games"] < 500


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("advise lets-roll --difficulty basic --difficulty potent", "one position"),
        ("advise lets-roll --side jihadist", "the flowchart moves the Jihadists"),
        ("advise lets-roll --moves 0", "moves"),
        ("advise lets-roll --games 5 --precision 0.1", "one of the two"),
        ("advise lets-roll --jobs 0", "jobs"),
        ("advise lets-roll --log plays", "keeps no plays"),
        ("advise lets-roll --scheduler anywhere", "not on a cluster"),
        ("train --out new.toml --log turns", "keeps no turns"),
        ("train --out new.toml --test-games 5 --precision 0.1", "one of the two"),
    ],
)
def test_shared_options_that_cannot_apply_are_refused(command, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, command.split())
    assert result.exit_code == 2
    assert complaint in result.stderr
