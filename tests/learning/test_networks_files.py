"""Reading `.npz` files, and playing by them."""

import io
import json
import os
import tracemalloc
import zipfile

import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i16, i32

import labsim
from labsim.core.fast.layers import HIDDEN, MOST_ACTIVE, MOST_HIDDEN_WEIGHT, WIDTH, log_odds
from labsim.core.networks import MOST_END_WEIGHT, Networks, read_networks, write_networks
from labsim.games.labyrinth.expert import DESIGN, network_of
from labsim.learning.network_fitting import random_network
from tests.cli.support import cli
from tests.learning.support import untrained
from tests.runs.support import quick

TABLE, HIDDEN_LAYER, ENDS = (f"us-solitaire/{layer}" for layer in ("table", "hidden", "ends"))


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return untrained(tmp_path / "mine.npz")


def games(us, **options):
    """How some games went, whatever the policies are called."""
    played = quick(us=us, games=3, **options).games
    return played.drop("matchup", "us", "jihadist").collect().rows()


def rewrite(path, name, change):
    with np.load(path) as file:
        arrays = dict(file)
    arrays[name] = change(arrays[name])
    np.savez(path, **{key: value for key, value in arrays.items() if value is not None})


def test_every_way_of_naming_a_file_plays_by_it(mine):
    class Own(labsim.Expert):
        def choose(self, view, decision):
            return super().choose(view, decision)

    first = games("mine.npz")
    assert first != games("expert")
    for policy in (mine, labsim.Expert(mine), "expert:networks=mine.npz", Own("mine.npz")):
        assert games(policy) == first
    assert games(Own) == games("expert")
    for policy in (mine, Own(mine)):
        assert games(policy, jobs=2) == first


def test_a_file_of_the_shipped_networks_plays_as_expert_does(tmp_path):
    shipped = {name: network_of(labsim.Expert(), name) for name in DESIGN.sections}
    write_networks(file := tmp_path / "copy.npz", Networks("labyrinth", DESIGN.inputs, shipped))
    assert games(file, jihadist=file) == games("expert", jihadist="expert")


def test_search_and_advice_stand_on_a_file(mine):
    own = games("search:rollouts=2,networks=mine.npz")
    assert own == games(labsim.Search(2, networks=mine)) != games("search:rollouts=2")
    position = {"extends": "lets-roll", "hands": {"us": [43, 19, 66]}}
    advice = [labsim.advise(position, us=us, moves=3, games=2) for us in (mine, "expert")]
    assert set(advice[0]["move"]) != set(advice[1]["move"])


def test_a_tournament_takes_files(mine):
    other = untrained(mine.with_name("other.npz"), ["jihadist"])
    untrained(mine, ["us-two-player"])
    found = labsim.tournament(us=[mine, "random"], jihadist=[other], games=2, jobs=1)
    assert {"mine", "other"} <= set(found.ratings["policy"])


@pytest.mark.parametrize("policy", ["{}.npz", "search:networks={}.npz,rollouts=1"])
def test_paths_start_from_a_studys_folder_or_on_the_command_line_from_ours(mine, policy):
    (folder := mine.parent / "studies").mkdir()
    untrained(folder / "beside.npz")
    study = f'scenarios = ["lets-roll"]\ngames = 1\nus = "{policy.format("beside")}"'
    (folder / "study.toml").write_text(study)
    for given, name in ((None, "beside"), (policy.format("mine"), "mine")):
        run = labsim.simulate("studies/study.toml", us=given, jobs=1)
        assert run.matchups["us"].item() == policy.format(name).replace(".npz", "")


def test_a_run_keeps_one_copy_and_replays_without_the_file(mine):
    run = quick(us=mine, difficulty=["basic", "potent"], games=2, out="run")
    (copy,) = (run.path / "networks").iterdir()
    assert (run.path / "manifest.json").stat().st_size < 100_000
    story = str(run.replay(1, 0))
    mine.unlink()
    assert str(labsim.open_run("run").replay(1, 0)) == story
    untrained(copy, seed=1)
    with pytest.raises(labsim.ReplayError, match="has changed since"):
        run.replay(1, 0)


def test_a_manifest_cannot_name_a_file_outside_its_run(mine):
    manifest = quick(us=mine, games=1, out="run").path / "manifest.json"
    content = json.loads(manifest.read_text())
    content["matchups"][0]["policies"]["us"]["settings"]["networks"] = "../../mine"
    manifest.write_text(json.dumps(content))
    with pytest.raises(labsim.ReplayError, match="manifest is damaged"):
        labsim.open_run("run").replay(0)


def test_a_retrained_file_never_takes_up_the_old_games(mine):
    quick(us=mine, games=2, out="run")
    assert quick(us=mine, games=3, out="run").games.collect().height == 3
    untrained(mine, seed=1)
    with pytest.raises(labsim.BadInput, match="its networks are not those"):
        quick(us=mine, games=3, out="run")


def test_a_missing_section_is_treated_as_in_a_weights_file(mine):
    with pytest.raises(labsim.BadInput, match="no network for the jihadist side"):
        quick(jihadist=mine)
    with pytest.warns(UserWarning, match=r"networks have no \[us-two-player\]"):
        assert games(mine, jihadist="random") == games("expert", jihadist="random")


@pytest.mark.parametrize("policy", ["mine.npz", "search:networks=mine.npz"])
def test_terror_war_takes_no_networks(mine, policy):
    assert "Terror War" in cli(f"run tw-historical --us {policy}", status=2).stderr


def test_networks_from_before_some_inputs_were_added_ignore_those(mine):
    old = random_network(DESIGN.inputs[:-1], 0)
    write_networks(mine, Networks("labyrinth", DESIGN.inputs[:-1], {"us-solitaire": old}))
    table = network_of(labsim.Expert(mine), "us-solitaire").table
    assert table.shape == network_of(labsim.Expert(), "us-solitaire").table.shape
    assert (table[: len(old.table)] == old.table).all()
    assert not table[len(old.table) :].any()


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_weights_allowed_do_not_overflow(sign):
    unit = WIDTH * MOST_ACTIVE * MOST_HIDDEN_WEIGHT + MOST_END_WEIGHT * 1024
    exact = sign * MOST_END_WEIGHT * (HIDDEN * unit + 1024**2)
    ends = vec[i32]([MOST_END_WEIGHT] * HIDDEN + [sign * MOST_END_WEIGHT] * (HIDDEN + 1))
    hidden = vec[i16]([MOST_HIDDEN_WEIGHT] * HIDDEN * WIDTH)
    assert log_odds(vec[i16]([32767] * WIDTH), hidden, ends) == exact


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("format", lambda _: None, "not a networks file"),
        ("format", lambda number: number + 1, "upgrade labsim"),
        ("game", lambda _: "chess", "chess"),
        ("game", lambda _: 3, "must be a text"),
        ("inputs", lambda sizes: sizes[:, ::-1], "another version"),
        ("inputs", lambda sizes: sizes * 1000, "65,536 rows"),
        (TABLE, lambda table: table[1:], "shape"),
        (TABLE, lambda table: table.astype(float), "float64"),
        (TABLE, lambda table: table + 1, "first row"),
        (HIDDEN_LAYER, lambda layer: np.full_like(layer, -32768), "beyond ±2,048"),
        (ENDS, lambda layer: np.full_like(layer, -(2**31)), "beyond ±1,048,576"),
        (ENDS, lambda _: None, "has no us-solitaire/ends"),
    ],
)
def test_a_wrong_array_is_refused(mine, name, change, message):
    rewrite(mine, name, change)
    for line in ("check mine.npz", "run --us mine.npz"):
        said = cli(line, status=2).stderr
        assert "mine.npz" in said
        assert message in said


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"prestige = 4",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(100) + data[5100:],
    ],
)
def test_a_damaged_or_foreign_file_is_refused(mine, spoil):
    mine.write_bytes(spoil(mine.read_bytes()))
    with pytest.raises(labsim.BadInput, match=r"mine\.npz: it is damaged, or is not a networks"):
        labsim.Expert(mine)


def test_a_missing_file_or_a_folder_is_refused(mine):
    os.mkdir("folder.npz")
    assert "no such file" in cli("run --us absent.npz", status=2).stderr
    assert "no plain file" in cli("run --us folder.npz", status=2).stderr


def test_a_pickle_is_never_loaded(mine):
    class Marking:
        def __reduce__(self):
            return os.mkdir, (str(mine.with_name("ran")),)

    rewrite(mine, TABLE, lambda _: np.array([Marking()]))
    with pytest.raises(labsim.BadInput, match="object"):
        labsim.check(mine)
    assert not mine.with_name("ran").exists()


@pytest.mark.parametrize("packing", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
@pytest.mark.parametrize("claims_it", [True, False])
def test_a_huge_array_is_refused_without_being_unpacked(mine, packing, claims_it):
    with zipfile.ZipFile(mine) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    np.save(huge := io.BytesIO(), np.zeros(10**7 if claims_it else 1, np.int16))
    table = members.pop(f"{TABLE}.npy")
    with zipfile.ZipFile(mine, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        content = huge.getvalue() if claims_it else table + bytes(2 * 10**7)
        archive.writestr(f"{TABLE}.npy", content, packing)
    tracemalloc.start()
    try:
        with pytest.raises(labsim.BadInput, match=r"mine\.npz"):
            read_networks(mine)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
