"""Every command on a game that the shared code has never heard of."""

import pytest

import labsim
from tests.cli.support import cli, rows
from tests.runs.support import Dice

ONE = "--jobs 1 -q"
NOTICE = "This describes a reconstruction: 2 of 3 values."
# A climb gains 4 times in 6 and holds once. A win is two gains in three days with no fall.
WIN, DRAW = (4 / 6) ** 2 * (1 + 2 / 6), (1 + 3 * 4) / 6**3


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_draws_stand_between_wins_and_losses():
    climber, timid = rows(f"run north-face --us heuristic --us timid --games 3000 {ONE} --out r")
    assert climber["us_win_rate"] == pytest.approx(WIN, abs=0.03)
    assert climber["draw_rate"] == pytest.approx(DRAW, abs=0.015)
    assert climber["loss_rate"] == pytest.approx(1 - WIN - DRAW, abs=0.03)
    assert (timid["us_wins"], timid["draws"], timid["losses"]) == (0, 3000, 0)
    (pooled,) = rows("summary r --by scenario")
    assert (pooled["draws"], pooled["losses"]) == (climber["draws"] + 3000, climber["losses"])
    assert cli("summary r --by us").stdout.split()[:8][-2:] == ["draws", "losses"]


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "compare --vs slip=2",
        "sweep --vary slip=1,2",
        "rebalance --target 0.25 --tolerance 0.2",
        "sensitivity",
        "tournament",
        "train --out w.toml --generations 1 --population 4 --test-games 5",
    ],
)
def test_every_result_says_that_it_is_of_a_reconstruction_and_has_its_draws(command):
    line = f"{command} north-face --games 20 {ONE}"
    shown, piped = cli(line), cli(f"{line} --csv")
    assert NOTICE in shown.stdout
    assert "draw" in shown.stdout.lower()
    assert NOTICE in piped.stderr
    heading, first = piped.stdout.splitlines()[:2]
    assert "reconstruction" in heading.split(",")
    assert "draw" in heading
    assert "true" in first


def test_printed_values_end_the_notice_and_the_cases():
    result = cli(f"run north-face --set printed=true --games 2 {ONE} --json")
    assert "reconstruction" not in result.output
    assert "no sensitivity case" in cli("sensitivity north-face --set printed=true", 2).stderr
    assert rows("list rules --game ridge --set printed=true --assumed") == []


def test_games_and_positions_say_so_too(tmp_path):
    labsim.simulate("north-face", us=Dice(), games=2, jobs=1, out="r")
    told = cli("replay r 1").stdout
    assert "=== Day 1 ===" in told
    assert "None" not in told
    cli("replay r 1 --at 1 --save day.toml")
    for text in (
        told,
        cli("replay r 1 --at 1").stdout,
        cli("show day.toml").stdout,
        cli("show day.toml --json").stderr,
        (tmp_path / "day.toml").read_text(),
        (tmp_path / "r/manifest.json").read_text(),
        str(labsim.play("north-face")),
        labsim.show("north-face")._repr_html_(),
        labsim.open_run("r")._repr_html_(),
    ):
        assert NOTICE in text
    assert labsim.show("day.toml")["days"] == 2


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("cards north-face", "it has no cards"),
        ("run north-face --decks 1", "it has no cards"),
        ("list cards --game ridge", "it has no cards"),
        ("resolve north-face climb", "no notation for moves"),
        ("advise north-face", "no notation for moves"),
        ("run north-face --jihadist random", "its sides are us and rock"),
        ("train north-face --side rock --out w.toml", "makes no decisions"),
        ("compare north-face --vs rock=tests.runs.support:Dice", "makes no decisions"),
        ("tournament north-face --table ratings", "makes no decisions"),
        ("sensitivity lets-roll", "no sensitivity case"),
        ("list rules --assumed", "none of its rules"),
    ],
)
def test_what_does_not_apply_says_why(line, why):
    message = cli(line, 2).stderr
    assert "does not apply to" in message
    assert why in message


def test_a_bad_scenario_does_not_make_its_games_settings_unknown():
    message = cli("run north-face --set slip=9 --difficulty easy --us timid", 2).stderr
    assert "slip" in message
    assert "unknown" not in message


def test_a_games_name_is_all_its_scenarios():
    played = rows(f"run Ridge --games 1 {ONE}")
    assert [row["scenario"] for row in played] == ["north-face", "south-face"]


def test_lists_cover_every_game_unless_one_is_named():
    assert {"labyrinth", "ridge"} <= {row["game"] for row in rows("list policies")}
    assert [row["id"] for row in rows("list difficulties --game ridge")] == ["easy", "hard"]
    assumed = rows("list rules --scenario south-face --assumed")
    assert [(row["key"], row["value"]) for row in assumed] == [("slip", 6), ("days", 3)]
    assert "not of labyrinth" in cli("list rules --scenario south-face --game labyrinth", 2).stderr


def test_a_comparison_tells_a_draw_from_a_loss():
    # Nobody wins on the south face: every climber falls, and everyone who rests draws.
    line = f"compare south-face --vs us=timid --games 50 {ONE}"
    (row,) = rows(line)
    assert (row["difference"], row["draw_difference"]) == (0, 1)
    assert (row["a_loss_rate"], row["b_loss_rate"]) == (1, 0)
    assert "Nightfall" in cli(line).stdout
    assert "winner changed in none" not in row["verdict"]


def test_a_tournament_ranks_with_a_draw_as_half_a_win():
    ranked = rows(f"tournament south-face --games 200 {ONE}")
    assert [(row["us"], row["rank"], row["clearly_behind"]) for row in ranked] == [
        ("timid", 1, False),
        ("random", 2, True),
        ("heuristic", 3, True),
    ]
    assert (ranked[0]["score"], ranked[2]["score"], ranked[2]["behind"]) == (0.5, 0, 0.5)


def test_training_prefers_a_draw_to_a_loss():
    how = {"generations": 8, "population": 6, "games": 40, "test_games": 200, "jobs": 1}
    (gain,) = labsim.train("south-face", from_scratch=True, out="w.toml", **how).gains.to_dicts()
    assert gain["draws_before"] < 0.25 < 0.75 < gain["draws_after"]
    assert labsim.check("w.toml") == "valid weights for us in Ridge"
    assert "are for Ridge, not Labyrinth" in cli("run lets-roll --us w.toml", 2).stderr
