import copy
import html
import json
import re
import shutil

import polars as pl
import pytest

import labsim
from labsim import charts
from labsim.analysis.summaries import RunSummary
from labsim.experiments import EXPERIMENTS
from labsim.experiments.cards.charts import draw_cards
from labsim.experiments.cards.result import CardsResult
from labsim.experiments.tournament.tables import tables_of
from labsim.stats.paired import Pairs
from tests.reporting.conftest import ODD_POLICY
from tests.reporting.test_charts import assert_legible
from tests.reporting.test_report import OWN_SCRIPT, commands, files, text
from tests.runs.support import Dice, quick

KINDS = [kind for kind in EXPERIMENTS if kind not in ("sensitivity", "reconstructions", "guide")]
"""Labyrinth has no assumed values, and the guide's page has tests of its own."""
CHARTS = {
    "comparison": "compare",
    "moved_endings": "compare",
    **{kind: kind for kind in ("sweep", "cards", "rebalance", "tournament")},
    "ratings": "tournament",
}


def lead(report):
    page = (report / "index.html").read_text("utf-8")
    return html.unescape(re.search('class="lead">(.*?)</p>', page)[1])


def games_of(*runs):
    """Every game, without the names of its matchup."""
    tables = [pl.read_parquet(run / "games") for run in runs]
    return sorted(pl.concat(tables).select("game_id", "reason", "plays", "decisions").rows())


def games_of_script(report, folder, monkeypatch):
    page = (report / "index.html").read_text("utf-8")
    script = html.unescape(re.search("<code>(import labsim.*?)</code>", page, re.DOTALL)[1])
    for file in report.glob("*.toml"):
        shutil.copy(file, folder)
    monkeypatch.chdir(folder)
    exec(script.replace("out=", "jobs=1, out="), {"Dice": Dice})
    return games_of(*folder.glob("new-run*"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_report_has_the_notes_and_warnings_and_each_charts_data(kind, experiments):
    report = experiments[kind]
    found, page = labsim.open_run(report).experiment, report / "index.html"
    assert all(said in text(page) for said in (*found.notes, *found.warnings))
    images = re.findall('<img src="(.*?).svg" alt="(.*?)"', page.read_text("utf-8"))
    assert images
    for name, alt in images:
        assert len(alt) > 40
        assert len(pl.read_csv(report / f"{name}.csv")) > 0
    for name, content in files(report).items():
        assert not re.search(rb"\b(nan|NaN|inf|None)\b", content), name
        assert name.endswith(".csv") or b"<script" not in content.replace(OWN_SCRIPT, b"")


def test_only_the_main_matchups_have_pages(experiments):
    pages = {kind: len(list(each.glob("matchups/*"))) for kind, each in experiments.items()}
    assert pages.pop("sweep") <= 3
    assert pages == {"compare": 2, "cards": 1, "rebalance": 2, "tournament": 2}


def test_a_comparison_leads_with_its_difference_and_its_flips_replay(experiments):
    run = labsim.open_run(report := experiments["compare"])
    [row] = run.experiment.rows
    assert f"lowers the US win rate from {row['a_win_rate']:.1%} to " in lead(report)
    assert "clearly move, as a share of all games: “Good resources”" in text(report / "index.html")
    a, b = [words for words in commands(report / "index.html") if words[0] == "replay"][:2]
    assert a[2] == b[2]
    won = [
        run.table("games", w[4]).filter(game_id=int(w[2])).collect()["us_won"][0] for w in (a, b)
    ]
    assert won == [True, False]


def test_a_few_games_claim_nothing(experiments):
    assert "No two of them clearly differ" in lead(experiments["sweep"])
    assert "none of 3 events clearly moves" in lead(experiments["cards"])
    assert "More games could change" in lead(experiments["tournament"])


def test_a_rebalance_gives_its_change_ready_to_type(experiments):
    assert "The smallest change found that reaches 5%" in lead(experiments["rebalance"])
    assert "--set rules.good_resources_to_win=12" in text(experiments["rebalance"] / "index.html")


def test_clear_cards_come_before_larger_ones_that_may_be_luck(experiments):
    summary = RunSummary(labsim.open_run(experiments["cards"]))
    rows = copy.deepcopy(summary.run.experiment.rows)
    flips = {"Lucky": (10, 0, 2), "Good": (1000, 0, 50), "Bad": (1000, 80, 0)}
    for row, (name, counts) in zip(rows, flips.items(), strict=True):
        pairs = Pairs(*counts)
        row.update(zip(("ci_low", "ci_high"), pairs.interval(), strict=True))
        row.update(name=name, effect=pairs.difference, significant=pairs.p_value < 0.05)
    told = CardsResult(summary, rows, {}).headline()
    assert "2 of 3 events clearly move " in told
    assert "Good helps the US most (+5.0 points). Bad helps the Jihadist most" in told
    assert "Lucky" not in draw_cards(rows, summary.sides, "", top=2).alt


def test_an_unfinished_experiment_gives_no_answer(experiments, tmp_path):
    manifest = shutil.copytree(experiments["cards"] / "run", tmp_path / "run") / "manifest.json"
    stored = json.loads(manifest.read_text())
    del stored["experiment"]["rows"]
    manifest.write_text(json.dumps(stored))
    labsim.report(tmp_path / "run", tmp_path)
    assert "no answer until all its games are played" in lead(tmp_path)
    with pytest.raises(labsim.BadInput, match="finished"):
        charts.cards(tmp_path)


@pytest.mark.parametrize(("name", "kind"), CHARTS.items())
def test_each_chart_is_drawn_from_a_run_or_a_frame_of_its_own_kind(name, kind, experiments):
    run, chart = labsim.open_run(experiments[kind]), getattr(charts, name)
    frame = tables_of(run).matrix if name == "tournament" else run.experiment.table
    for result in (run, frame):
        assert_legible(chart(result))
    for other in (experiments["sweep" if kind == "cards" else "cards"], pl.DataFrame({"a": [1]})):
        with pytest.raises(labsim.BadInput, match="this chart needs"):
            chart(other)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["compare", "sweep", "rebalance", "tournament"])
def test_an_experiment_made_in_python_is_reproduced(kind, experiments, tmp_path, monkeypatch):
    report = experiments[kind]
    assert games_of_script(report, tmp_path, monkeypatch) == games_of(report / "run")


def test_users_scenarios_policies_and_variants_are_reproduced(mixed, tmp_path, monkeypatch):
    assert ODD_POLICY in text(mixed / "index.html")
    assert games_of_script(mixed, tmp_path, monkeypatch) == games_of(mixed / "run")


def test_weights_are_reproduced(tmp_path, monkeypatch):
    weights = tmp_path / "mine.toml"
    weights.write_text("[us]\nprestige = -9.0\n")
    run = quick(us=weights, variants={"a": {}}, games=1, log="games", out=tmp_path / "run")
    weights.unlink()
    report = labsim.report(run, tmp_path / "report").parent
    assert games_of_script(report, tmp_path, monkeypatch) == games_of(run.path)


def test_a_long_change_is_wrapped_and_loses_no_word(experiments):
    words = "Prestige 7 to 1; Aid in Libya 0 to 2; Aid in Central Asia 0 to 2; Aid in Iraq 0 to 1"
    table = labsim.open_run(experiments["rebalance"]).experiment.table
    figure = charts.rebalance(table.with_columns(description=pl.lit(words)))
    assert_legible(figure)
    assert set(words.split()) <= {
        w for each in figure.axes[0].texts for w in each.get_text().split()
    }
