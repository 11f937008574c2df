import re
import runpy
from pathlib import Path

import matplotlib.image
import polars as pl
import pytest

import labsim

ROOT = Path(__file__).parents[1]
TOOL = ROOT / "tools" / "findings.py"
GAMES = 5
TINY = ["--games", str(GAMES), "--rollouts", "2", "--us", "heuristic", "--jobs", "1"]

pytestmark = pytest.mark.skipif(not TOOL.exists(), reason="tools/ is only in a clone")


@pytest.fixture(scope="module")
def tool():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(TOOL.parent)
        return runpy.run_path(str(TOOL))


@pytest.fixture(scope="module")
def written(tool, tmp_path_factory):
    """The page's folder, and the shards that were in it beforehand."""
    folder = tmp_path_factory.mktemp("reports")
    run = labsim.simulate("all", difficulty="all", games=GAMES, jobs=1, out=folder / "balance/run")
    before = shards(run.path)
    assert tool["main"]([*TINY, "--out", str(folder)]) == 0
    return folder, before


def shards(run):
    return {file: file.stat().st_mtime_ns for file in run.rglob("*.parquet")}


def cells(folder, start):
    line = re.search(rf"^\| {re.escape(start)} \|(.*)\|$", page(folder), re.MULTILINE)[1]
    return [cell.strip(" *").replace("\N{MINUS SIGN}", "-") for cell in line.split("|")]


def rate(run, **place):
    games = pl.read_parquet(run / "games").filter(**place)
    return f"{games['us_won'].mean():.0%}"


def page(folder):
    return (folder / "README.md").read_text(encoding="utf-8")


def test_the_balance_run_is_not_played_again(written):
    folder, before = written
    assert before
    assert before.items() <= shards(folder / "balance/run").items()


def test_labyrinths_part_plays_nothing_twice(tool, written):
    folder, _ = written
    before, text = shards(folder), page(folder)
    assert tool["main"]([*TINY, "--game", "labyrinth", "--out", str(folder)]) == 0
    assert (shards(folder), page(folder)) == (before, text)


def test_each_guide_has_the_rates_of_its_openings(written):
    folder, _ = written
    parts = page(folder).split("## The guide to ")[1:]
    for mode, text in zip(("solitaire", "two-players"), parts, strict=True):
        games = labsim.open_run(folder / f"runs/guide-{mode}").games.collect()
        rate = games.filter(pl.col("variant").str.contains("opening.use=reassess"))["us_won"].mean()
        shown = re.search(r"\| Reassess to Soft \| ([\d.]+)%", text)[1]
        assert float(shown) == pytest.approx(100 * rate)


def test_each_matchup_has_the_rate_of_every_level(written):
    folder, _ = written
    run = labsim.open_run(folder / "balance")
    played = {
        "`expert`": run.path,
        "`heuristic`": run.skills["heuristic"].path,
        "`search:rollouts=2`": folder / "runs/search-2",
    }
    runs = [played[player] for player in cells(folder, "scenario | difficulty")[:-1]]
    assert len(runs) == len(played)
    for difficulty in run.game.difficulties:
        shown = cells(folder, f"Anaconda | {difficulty.title()}")[:-1]
        stored = [rate(each, scenario="anaconda", difficulty=difficulty) for each in runs]
        assert [cell.split()[0] for cell in shown] == stored


def test_the_bracket_runs_from_the_jihadists_search_to_that_of_the_us(written):
    folder, _ = written
    ends = ("-lets-roll-jihadist-search-2", "", "-lets-roll-us-search-2")
    runs = [folder / f"runs/two-player{end}" for end in ends]
    seats = [labsim.open_run(run).matchups.row(0, named=True) for run in runs]
    assert [[side for side in ("us", "jihadist") if "search" in row[side]] for row in seats] == [
        ["jihadist"],
        [],
        ["us"],
    ]
    part = page(folder).partition("## Two players")[2]
    shown = re.findall(r"(\d+%) \(", re.search(r"\| Let's Roll! \|.*", part)[0])
    assert shown == [rate(run, scenario="lets-roll") for run in runs]
    assert f"Anaconda:** {rate(runs[1], scenario='anaconda')} (" in part


def test_the_page_shows_all_its_charts_and_its_links_lead_somewhere(written):
    folder, _ = written
    shown = re.findall(r'<img src="(.+?)" width="\d+" alt=".+?">', page(folder))
    assert shown[0] == "balance.png"
    assert sorted(shown) == sorted(file.name for file in folder.glob("*.png"))
    assert sum((folder / name).stat().st_size for name in shown) < 3_000_000
    links = re.findall(r"\]\(\.\./([^)#]+)", page(folder))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_charts_are_opaque_so_that_a_dark_page_cannot_hide_their_text(written):
    for file in written[0].glob("*.png"):
        assert matplotlib.image.imread(file)[..., 3].min() == 1


def test_the_steps_are_those_of_the_stored_games(written):
    folder, _ = written
    games = pl.read_parquet(folder / "balance/run/games").filter(scenario="anaconda")
    rates = games.group_by("difficulty", maintain_order=True).agg(pl.col("us_won").mean())
    steps = [float(cell) for cell in cells(folder, f"Anaconda, `{games['us'][0]}`")]
    assert steps == pytest.approx(list(100 * rates["us_won"].diff()[1:]))


def test_the_page_says_what_it_rests_on(written):
    folder, _ = written
    caveats = labsim.open_run(folder / "balance/run").manifest["game"]["caveats"]
    for words in (
        f"{GAMES} one-deck games",
        "US: heuristic",
        "US: search:rollouts=2",
        "Jihadist: flowchart",
        *caveats,
    ):
        assert words in page(folder)


def test_the_commonest_win_is_a_share_of_that_sides_wins(tool):
    ways = pl.DataFrame(
        {
            "winner": ["us", "us", "us", "jihadist"],
            "ending": ["early", "late", "early", "other"],
            "games": [3, 4, 3, 0],
        }
    )
    usual_win = tool["PARTS"]["labyrinth"].usual_win
    assert "*early* (60% of its wins)" in usual_win(ways, "us", "US")
    assert usual_win(ways, "jihadist", "Jihadist") == "There is no Jihadist win."


def test_terror_wars_results_are_those_of_its_games(written):
    run = labsim.simulate("tw-total-war", difficulty="all", games=GAMES, jobs=1)
    shown = [
        " / ".join(f"{100 * row[key]:.0f}" for key in ("us_win_rate", "draw_rate", "loss_rate"))
        for row in run.win_rates().to_dicts()
    ]
    part = page(written[0]).partition("# How Terror War is balanced")[2]
    assert f"| Total War | {' | '.join(shown)} |" in part
    assert run.notice in part


def test_a_part_is_replaced_and_the_other_kept(tool, written, tmp_path):
    before = page(written[0])
    labyrinth, heading, _ = before.partition("# How Terror War is balanced")
    (tmp_path / "README.md").write_text(before, encoding="utf-8")
    tool["write"](tmp_path, {"terror-war": tool["Page"](["New."])})
    assert page(tmp_path) == f"{labyrinth}{heading}\n\nNew.\n"
    (tmp_path / "README.md").write_text(before, encoding="utf-8")
    tool["write"](tmp_path, {"labyrinth": tool["Page"](["New."])})
    rest = before[before.index("# How to win Let's Roll!") :]
    assert page(tmp_path).endswith(f"balanced\n\nNew.\n\n{rest}")


def test_losses_are_told_apart_by_their_cause(tool):
    reasons = ["victory", "draw-time", "timeout", "timeout", "deadline-missed", "wmd"]
    games = pl.DataFrame({"reason": reasons, "winner": ["us", "draw", *["terror"] * 4]})
    sudden = games.filter(tool["PARTS"]["terror-war"].SUDDEN)
    assert sudden["reason"].to_list() == ["wmd"]


def test_a_run_of_other_settings_is_refused_and_the_page_kept(tool, tmp_path, capsys):
    labsim.simulate(games=1, jobs=1, out=tmp_path / "balance/run")
    (tmp_path / "README.md").write_text("as it was")
    assert tool["main"](["--games", "1", "--jobs", "1", "--out", str(tmp_path)]) == 2
    assert str(tmp_path) in capsys.readouterr().err
    assert page(tmp_path) == "as it was"
