import dataclasses
import json
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.games import GAMES
from labsim.runs.execute import tasks
from labsim.runs.store.shards import Shard, gaps
from tests.runs.support import Dice, assert_same_tables, contents, quick


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(tasks, "SHARD_GAMES", 2)


def edit_manifest(run, **keys):
    path = run / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def test_other_programs_read_the_tables(tmp_path):
    run = quick(out=tmp_path, jihadist=["flowchart", "random"], log="plays")
    for table in ("games", "turns", "plays", "rolls", "hands"):
        frame = pl.read_parquet(tmp_path / table)
        assert_frame_equal(frame, run.table(table).collect())
        assert pd.read_parquet(tmp_path / table).shape == frame.shape
        assert frame.columns[:2] == ["matchup", "game_id"]
        assert not any(kind.is_unsigned_integer() for kind in frame.dtypes)
    games = pd.read_parquet(tmp_path / "games")
    assert list(games["game_id"]) == [*range(6), *range(6)]
    assert list(games["difficulty"].isna()) == [False] * 6 + [True] * 6


def test_shard_size_and_other_matchups_change_no_game(tmp_path, monkeypatch):
    alone = quick(difficulty="potent").games.collect()
    monkeypatch.setattr(tasks, "SHARD_GAMES", 1)
    together = quick(difficulty=["basic", "potent"]).games.filter(difficulty="potent").collect()
    assert_frame_equal(alone, together)


def test_more_games_extend_a_run_and_keep_its_files(tmp_path):
    quick(out=tmp_path / "a", games=4)
    before = contents(tmp_path / "a" / "games")
    quick(out=tmp_path / "a", games=9)
    assert before.items() < contents(tmp_path / "a" / "games").items()
    assert_same_tables(tmp_path / "a", quick(games=9))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"seed": 1}, "seed: the run has 0, but this has 1"),
        ({"log": "games"}, "log: the run has turns, but this has games"),
        ({"games": 5}, "can only grow"),
        ({"set": {"prestige": 4}}, "prestige: the run has 7, but this has 4"),
        ({"us": "heuristic"}, "us: the run has random, but this has heuristic"),
        ({"difficulty": ["basic", "potent"]}, "lets-roll/potent/.* is not in the run"),
    ],
)
def test_other_settings_are_refused_and_change_nothing(tmp_path, options, named):
    quick(out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(labsim.BadInput, match=named):
        quick(out=tmp_path, **options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("keys", "named"),
    [({"signature": "old"}, "signature old"), ({"source_digest": "old"}, "source .* edited")],
)
def test_changed_rules_are_refused_but_the_run_still_reads(tmp_path, keys, named):
    quick(out=tmp_path)
    edit_manifest(tmp_path, **keys)
    with pytest.raises(labsim.BadInput, match=named):
        quick(out=tmp_path, games=8)
    assert labsim.summary(tmp_path)["games"].to_list() == [6]


def test_a_run_of_the_other_game_is_refused_as_that(tmp_path):
    quick(out=tmp_path)
    with pytest.raises(labsim.BadInput, match=r"game: the run has Labyrinth.*this has Terror War"):
        quick("tw-historical", out=tmp_path)


def test_another_release_with_the_same_signature_resumes(tmp_path):
    quick(out=tmp_path)
    edit_manifest(tmp_path, labsim="0.0.1", source_digest="old")
    assert quick(out=tmp_path, games=8).matchups["games"].to_list() == [8]


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("table", ["games", "turns"])
@pytest.mark.parametrize(
    ("harm", "state"),
    [
        (lambda path: path.unlink(), "missing"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (flip_a_byte, "damaged"),
    ],
)
@pytest.mark.usefixtures("small_shards")
def test_a_harmed_shard_is_named_left_out_and_played_again(tmp_path, capsys, table, harm, state):
    quick(out=tmp_path)
    path = sorted((tmp_path / table).iterdir())[1]
    harm(path)
    with pytest.warns(labsim.PartialRun, match=f"{table}/{path.name} is {state}"):
        run = labsim.open_run(tmp_path)
    assert not run.complete
    assert run.matchups.select("games", "planned").row(0) == (4, 6)
    assert set(run.turns.collect()["game_id"]) == {0, 1, 4, 5}
    with pytest.raises(labsim.BadInput, match="game 2 has not been played"):
        run.replay(2)
    quick(out=tmp_path)
    assert path.name in capsys.readouterr().err
    assert_same_tables(tmp_path, quick())


def test_a_run_without_games_reads_as_empty(tmp_path):
    schema = quick(out=tmp_path).games.collect_schema()
    for path in tmp_path.glob("*/*.parquet"):
        path.unlink()
    with pytest.warns(labsim.PartialRun, match="0 of 6 games"):
        run = labsim.open_run(tmp_path)
    assert run.games.collect().schema == schema
    assert run.win_rates().is_empty()
    assert run.win_rates("difficulty").is_empty()
    assert run.countries.collect().is_empty()


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_foreign_folder_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text('{"mine": true}')
    before = contents(tmp_path)
    with pytest.raises(labsim.BadInput, match=r"not a (labsim )?run"):
        quick(out=tmp_path)
    with pytest.raises(labsim.BadInput, match="not a labsim report"):
        labsim.balance(out=tmp_path, games=1)
    with pytest.raises(labsim.BadInput, match="is a file"):
        quick(out=tmp_path / name)
    assert contents(tmp_path) == before


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    quick(out=tmp_path)
    edit_manifest(tmp_path, format=99)
    with pytest.raises(labsim.BadInput, match="upgrade"):
        labsim.open_run(tmp_path)


def test_a_folders_name_is_not_a_pattern(tmp_path):
    quick(out=tmp_path / "seed=1" / "try [2]")
    assert labsim.open_run(tmp_path / "seed=1" / "try [2]").games.collect().height == 6


def test_a_table_that_was_not_logged_says_how_to_get_it():
    with pytest.raises(labsim.BadInput, match="--log plays"):
        _ = quick().plays


def test_countries_are_the_boards_of_the_replay():
    run = quick("mission-accomplished")
    countries = run.countries.filter(game_id=3).collect()
    last = countries.filter(pl.col("turn") == pl.col("turn").max()).to_dicts()
    board = run.replay(3).position()["countries"]
    assert [row["country"] for row in last] == list(run.game.board.countries)
    for row in last:
        country = board[row["country"]]
        assert row["cells"] == country["sleepers"] + country["actives"]
        assert row["troops"] == country.get("troops", 0)
    iraq = countries.filter(turn=0, country="iraq").row(0, named=True)
    assert (iraq["governance"], iraq["alignment"], iraq["troops"]) == ("poor", "ally", 6)


def test_a_replay_that_ends_otherwise_is_refused(monkeypatch):
    run, game = quick(), GAMES["labyrinth"]
    account = run.replay(0)
    other = dataclasses.replace(account, row={**account.row, "plays": account.row["plays"] + 1})
    monkeypatch.setattr(type(game), "narrate", lambda *_, **__: other)
    run.manifest["signature"] = "old"
    with pytest.raises(labsim.ReplayError, match=r"plays is .* rules or policies have changed"):
        run.replay(0)


def test_a_matchup_is_found_by_enough_of_its_id():
    run = quick(["lets-roll", "anaconda"], difficulty=["basic", "potent"], games=1)
    assert run.scenario("Anaconda/potent") == run.scenario(3)
    assert run.scenario(3)["difficulty"] == "potent"
    assert run.replay(0).title.startswith("lets-roll/basic/")
    with pytest.raises(labsim.BadInput, match="say which matchup"):
        run.replay(0, "potent")


def test_gaps_are_all_that_shards_leave():
    shards = [Shard(0, 2, 4, ""), Shard(0, 6, 10, ""), Shard(2, 0, 3, "")]
    expected = [(0, range(2)), (0, range(4, 6)), (1, range(10)), (2, range(3, 10))]
    assert gaps(shards, [10, 10, 10]) == expected


def test_the_manual_has_every_column_and_reason():
    docs = Path(__file__).parents[2] / "docs"
    pages = (docs / "reference/runs.md", docs / "reference/labyrinth/tables.md")
    manual = "".join(page.read_text("utf-8") for page in pages)
    run = quick(us=Dice, games=1, log="plays")
    names = {name for table in run.tables for name in run.table(table).collect_schema()}
    names = (names - set(run.game.board.all_columns)) | {ending.reason for ending in run.endings}
    assert [name for name in sorted(names) if f"`{name}`" not in manual] == []


def test_a_stray_copy_of_a_shard_is_named_and_not_counted(tmp_path):
    quick(out=tmp_path)
    shard = next((tmp_path / "games").iterdir())
    shard.with_stem(f"{shard.stem} - Copy").write_bytes(shard.read_bytes())
    with pytest.warns(UserWarning, match="did not write(?s:.*)- Copy.parquet"):
        assert labsim.open_run(tmp_path).games.collect().height == 6


@pytest.mark.parametrize("other", [{"seed": 2}, {"set": {"prestige": 3}}, {"games": 9, "seed": 2}])
def test_a_shard_of_another_run_is_never_counted_and_nothing_is_deleted(tmp_path, other):
    own = quick(out=tmp_path / "own", seed=1).games.collect()
    quick(out=tmp_path / "mixed", **{"seed": 1, **other})
    shutil.copytree(tmp_path / "own", tmp_path / "mixed", dirs_exist_ok=True)
    before = contents(tmp_path)
    with pytest.warns(UserWarning, match="shards of another run"):
        run = labsim.open_run(tmp_path / "mixed")
    assert run.complete
    assert_frame_equal(run.games.collect(), own)
    with pytest.raises(labsim.BadInput, match="shards of another run"):
        quick(out=tmp_path / "mixed", seed=1)
    assert contents(tmp_path) == before


def test_another_runs_manifest_counts_none_of_the_shards(tmp_path):
    quick(out=tmp_path / "a", seed=1)
    quick(out=tmp_path / "b", seed=2)
    shutil.copy(tmp_path / "a" / "manifest.json", tmp_path / "b")
    with pytest.warns(UserWarning, match="another run"), pytest.warns(labsim.PartialRun):
        assert labsim.open_run(tmp_path / "b").games.collect().is_empty()


@pytest.mark.parametrize("command", [labsim.simulate, labsim.balance])
@pytest.mark.parametrize(
    ("experiment", "own", "same_games"),
    [
        (labsim.tournament, {"us": "random", "jihadist": "random"}, {"jihadist": "random"}),
        (labsim.compare, {"vs": "us=heuristic"}, {"us": ["random", "heuristic"]}),
    ],
)
def test_an_experiments_result_is_never_erased(tmp_path, command, experiment, own, same_games):
    options = {"us": "random", "difficulty": "basic", "games": 4, "jobs": 1}
    experiment("lets-roll", **options | own, out=tmp_path / "run")
    before = contents(tmp_path)
    out = tmp_path if command is labsim.balance else tmp_path / "run"
    with pytest.raises(labsim.BadInput, match=f"result of `labsim {experiment.__name__}`"):
        command("lets-roll", **options | same_games, out=out)
    assert contents(tmp_path) == before


def test_the_manuals_way_to_read_a_table_survives_a_file_browser(tmp_path, monkeypatch):
    quick(out=tmp_path / "runs" / "first")
    for name in (".DS_Store", "Thumbs.db"):
        (tmp_path / "runs" / "first" / "games" / name).write_text("litter")
    manual = (Path(__file__).parents[2] / "docs/reference/runs.md").read_text("utf-8")
    *imports, polars, pandas = manual.split("```python")[1].split("```")[0].strip().splitlines()
    monkeypatch.chdir(tmp_path)
    exec("\n".join(imports), names := {})
    assert len(eval(polars, names)) == len(eval(pandas, names)) == 6


def test_a_manifest_that_lacks_any_key_still_serves_or_is_called_damaged(tmp_path):
    quick(out=tmp_path, games=1)
    file = tmp_path / "manifest.json"
    whole = json.loads(file.read_text())
    tables = [whole, whole["game"], whole["board"], whole["matchups"][0], whole["tracks"][0]]
    refusals = []
    for table, key in [(each, key) for each in tables for key in each]:
        value = table.pop(key)
        file.write_text(json.dumps(whole))
        table[key] = value
        try:
            run = labsim.open_run(tmp_path)
            assert run.win_rates()["games"].to_list() == [1]
            assert all([run.tracks, run.endings, run.countries.collect().height, run.replay(0)])
            quick(out=tmp_path, games=1)
        except labsim.BadInput as error:
            refusals.append(str(error))
    assert any("is damaged: /matchups/0/id is missing" in refusal for refusal in refusals)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported_with_the_runs_folder(tmp_path, monkeypatch):
    quick(out=tmp_path, games=2)
    monkeypatch.setattr("labsim.runs.execute.tasks.scratch_file", lambda *_: Path("/dev/full"))
    with pytest.raises(OSError, match=r"(?s)No space left.*holds 2 of 6 games") as failure:
        quick(out=tmp_path)
    assert failure.value.filename == str(tmp_path)
    monkeypatch.undo()
    assert_same_tables(quick(out=tmp_path), quick())
