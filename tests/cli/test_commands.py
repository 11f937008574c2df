import csv
import io
import json
import sys
import tomllib

import pytest

import labsim
from labsim import _loader
from tests.cli.support import cli, rows
from tests.runs.support import DICE, assert_same_tables, command, contents

SMALL = "--us random --games 4 --jobs 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return tmp_path


def test_run_and_summary_print_the_same_rows():
    played = rows(f"run anaconda {SMALL} --difficulty basic --difficulty potent --out r")
    assert played == rows("summary r")
    assert [row["difficulty"] for row in played] == ["basic", "potent"]
    assert {"matchup", "games", "us_wins", "us_win_rate", "ci_low", "ci_high"} <= played[0].keys()
    (pooled,) = rows("summary r --by scenario,us")
    assert (pooled["scenario"], pooled["us"], pooled["games"]) == ("anaconda", "random", 8)
    assert f"{played[1]['ci_high']:.1%}" in cli("summary r").stdout


def test_a_study_says_how_large_it_is():
    assert "6 matchups x 4 games = 24 games" in cli(f"run {SMALL} --difficulty all").stderr


def test_a_run_records_the_command_that_plays_it_again():
    cli(f"run {SMALL} --set 'events=[\"fata\"]' --set cards.quagmire.event=false --seed 3 --out a")
    cli(labsim.open_run("a").manifest["command"].removeprefix("labsim") + " --out b")
    assert_same_tables("a", "b")


def test_what_a_policy_prints_stays_out_of_the_json(folder):
    (folder / "loud.py").write_text(f"{DICE}\n    def start(self, view): print('hello')\nprint(1)")
    done = command("run", "--us", "loud.py:Dice", "--games", 4, "--jobs", 2, "--json")
    assert json.loads(done.stdout)[0]["games"] == 4
    assert "hello" in done.stderr


def test_users_text_stays_text(folder):
    names = ["=1+1", "[bold]x[/red]", "\\u001b[2J"]
    variants = "\n".join(f'[variants."{name}"]' for name in names)
    (folder / "s.toml").write_text(f'scenarios = "lets-roll"\n{variants}')
    table = cli(f"run s.toml {SMALL} --out r").stdout
    assert "[bold]x[/red]" in table
    assert "\x1b[2J" not in table
    assert next(csv.DictReader(io.StringIO(cli("summary r --csv").stdout)))["variant"] == "'=1+1"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("run lets-rol --out r", "lets-roll"),
        ("run --difficulty potant --out r", "potent"),
        ("run --games 0 --out r", "games: must be a whole number"),
        ("run --jobs 0 --out r", "jobs: must be a whole number"),
        ("run --seed -1 --out r", "seed: must be a whole number"),
        ("run --log all --out r", "games, turns, plays"),
        ("run --set prestige --out r", "KEY=VALUE"),
        ("run --set prestige=4 --set prestige=5 --out r", "set twice"),
        ("run --json --csv --out r", "choose one"),
        ("balance --us nobody", "unknown us policy"),
        ("summary r", "no such folder"),
        ("replay r 0", "no such folder"),
        ("show absent.toml", "absent.toml"),
        ("check absent.toml", "absent.toml"),
        ("list card", "cards"),
        ("resolve lets-roll 'us 43 dance'", "dance"),
        ("resolve lets-roll us 43 reserves", '"us 43 reserves"'),
        ("resolve lets-roll 'bot 68' --samples 0", "samples"),
        ("bench --seconds 0", "seconds"),
    ],
)
def test_bad_input_exits_2_and_leaves_nothing(folder, line, said):
    result = cli(line, status=2)
    assert said in result.stderr
    assert result.stdout == ""
    assert list(folder.iterdir()) == []


def test_a_failing_policy_exits_1_with_its_line(folder):
    (folder / "bad.py").write_text(DICE.replace("return view", "return 1 / 0 + view"))
    said = cli("run --us bad.py:Dice --jobs 1", status=1).stderr
    assert "ZeroDivisionError" in said
    assert 'bad.py", line 9' in said


def test_replay_tells_the_game_and_saves_a_position(folder):
    cli(f"run {SMALL} --out r")
    account = labsim.open_run("r").replay(2)
    assert cli("replay r 2").stdout.strip() == str(account)
    cli("replay r 2 --at 5 --save five.toml")
    assert labsim.show("five.toml")["countries"] == account.position(5)["countries"]
    assert "valid" in cli("check five.toml").stdout
    assert "games 0 to 3" in cli("replay r 4", status=2).stderr
    (folder / "mine.toml").write_text("prestige = 3")
    cli("replay r 2 --at 5 --save mine.toml", status=2)
    assert (folder / "mine.toml").read_text() == "prestige = 3"


def test_show_fills_in_what_a_scenario_extends(folder):
    (folder / "mine.toml").write_text('extends = "lets-roll"\nfunding = 3')
    shown = tomllib.loads(cli("show mine.toml --toml --set prestige=2").stdout)
    assert (shown["funding"], shown["prestige"]) == (3, 2)
    assert shown["countries"]["afghanistan"]["sleepers"] == 4
    assert "Afghanistan" in cli("show mine.toml").stdout


def test_resolve_counts_outcomes():
    move = "resolve lets-roll 'us 43 war-of-ideas gulf-states' --samples 300"
    assert rows(move) == labsim.resolve("lets-roll", "us 43 war-of-ideas gulf-states", samples=300)
    outcomes = list(csv.DictReader(io.StringIO(cli(f"{move} --csv").stdout)))
    assert sum(int(row["samples"]) for row in outcomes) == 300
    # 7.2.1: High Prestige and the shift to Good cancel, so 5-6 improves, 4 gives Aid, 1-3 fails.
    chances = [float(row["chance"]) for row in outcomes]
    assert chances == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.1)
    assert f"{chances[1]:.1%}" in cli(move).stdout


@pytest.mark.parametrize(
    ("topic", "length"), [("scenarios", 8), ("difficulties", 13), ("cards", 120), ("countries", 38)]
)
def test_list(topic, length):
    assert len(rows(f"list {topic}")) == labsim.list(topic).height == length


@pytest.mark.parametrize(
    ("topic", "entry"), [("policies", "flowchart"), ("rules", "major_jihad_margin")]
)
def test_list_as_a_table_and_a_frame(topic, entry):
    assert entry in cli(f"list {topic}").stdout
    assert entry in labsim.list(topic).write_json()


@pytest.mark.parametrize(
    ("line", "game"), [("list units", "terror-war"), ("list cards --game terror-war", "labyrinth")]
)
def test_a_topic_of_the_other_game_is_refused_with_the_option_that_lists_it(line, game):
    assert f"give --game {game}" in cli(line, status=2).stderr


@pytest.mark.parametrize(("games", "told"), [(1, "1 game a pair"), (2, "2 games a pair")])
def test_a_tournament_counts_its_games(games, told):
    assert told in cli(f"tournament --us random --jihadist random --games {games} --jobs 1").stdout


def test_balance_can_be_run_again_and_loses_no_run(folder):
    line = f"balance lets-roll --difficulty basic {SMALL}"
    first = rows(line)
    assert (folder / "reports/balance/index.html").is_file()
    assert rows(line) == first == rows("summary reports/balance")
    before = contents("reports/balance/run")
    assert "seed" in cli(f"{line} --seed 1 --out reports/balance", status=2).stderr
    assert contents("reports/balance/run") == before
    cli(f"{line} --seed 1")
    assert rows("summary reports/balance/earlier/run-1") == first


def test_balance_defaults_to_every_scenario_and_difficulty(monkeypatch):
    monkeypatch.setattr("labsim.api.studies.report", lambda *_, **__: None)
    assert len(rows("balance --us random --games 1 --jobs 1")) == 24


def test_bench_gives_ratios_within_the_run():
    measured = {row["what"]: row for row in rows("bench --seconds 0.02")}
    if _loader.COMPILED:
        expert = measured.pop("expert, 24 solitaire matchups")
        assert (expert["unit"], expert["against"]) == ("CPU ms/game", "heuristic")
        assert expert["ratio"] > 0
    ratios = [row for row in measured.values() if row["ratio"]]
    assert len(ratios) >= 2
    assert "terror-war: default matchup, --log turns" in measured
    assert measured["heuristic, --log plays"]["against"] == "heuristic, --log turns"
    assert measured["labyrinth: stepped with an observation"]["unit"] == "steps/CPU s"
    for row in ratios:
        assert row["ratio"] == pytest.approx(row["value"] / measured[row["against"]]["value"])
