"""Labyrinth's findings: solitaire and two-player balance, endings and cards."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from findings_page import Page, bullets, table

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.reporting import assumptions as grounds
from labsim.reporting import findings
from labsim.wording import percent, points, series

HEADING = "# How Labyrinth is balanced"
GAMES = 10_000
CARD_SCENARIO, LEADERS = "lets-roll", 6
SCREEN_SEED, RETEST_SEED = 1, 2


@dataclass(frozen=True)
class Evidence:
    solitaire: RunSummary
    two_player: RunSummary
    card_matchup: str
    """The id of the solitaire matchup in which the cards were measured."""
    screen: pl.DataFrame
    retest: pl.DataFrame


def gather(folder: Path, games: int, jobs: int | None) -> Evidence:
    kept = folder / "balance" / "run"
    solitaire = labsim.simulate("all", difficulty="all", games=games, jobs=jobs, out=kept)
    two_player = labsim.simulate("all", jihadist="heuristic", games=games, jobs=jobs, log="games")
    ladder = solitaire.win_rates().filter(scenario=CARD_SCENARIO)
    even = ladder.sort((pl.col("us_win_rate") - 0.5).abs(), maintain_order=True).row(0, named=True)
    asked = {"difficulty": even["difficulty"], "jobs": jobs}
    screen = labsim.cards(CARD_SCENARIO, games=max(games * 2 // 5, 1), seed=SCREEN_SEED, **asked)
    # Both ends, since luck in the games with every event on shifts all the effects one way.
    ranked = screen.sort("effect", maintain_order=True)["card"].to_list()
    leaders = ranked[:LEADERS] + ranked[-LEADERS:]
    retest = labsim.cards(CARD_SCENARIO, card=leaders, games=2 * games, seed=RETEST_SEED, **asked)
    return Evidence(RunSummary(solitaire), RunSummary(two_player), even["matchup"], screen, retest)


def compose(evidence: Evidence) -> Page:
    page = Page()
    page.add(
        "`make findings` plays these games and writes this page. The win rates are those of "
        "[labsim's players](#method-players-and-caveats), not of people.",
    )
    for section in (solitaire, steps, two_player, endings, cards, method):
        section(page, evidence)
    return page


def solitaire(page: Page, evidence: Evidence) -> None:
    summary = evidence.solitaire
    alt = "Grid of US win rates in solitaire, by scenario and difficulty"
    page.add(
        "## Solitaire",
        findings.headline(summary),
        page.image("balance", labsim.charts.grid(summary.run), alt),
        bullets(each for each in findings.findings(summary) if not about_steps(each)),
    )


def steps(page: Page, evidence: Evidence) -> None:
    summary = evidence.solitaire
    scenario_of = {name.matchup: name.scenario for name in summary.names}
    rows: dict[str, list[str]] = {}
    for step in summary.steps.iter_rows(named=True):
        clear = step["verdict"] in ("harder", "easier")
        size = points(step["difference"])
        rows.setdefault(scenario_of[step["matchup"]], []).append(f"**{size}**" if clear else size)
    span = max(summary.steps["ci_high"] - summary.steps["ci_low"])
    page.add(
        "## Which steps of difficulty matter",
        "The change in the US win rate, in points, on stepping up to each difficulty. Steps that "
        f"matter are bold. No 95% interval spans more than {100 * span:.1f} points.",
        table(["scenario", *summary.levels[1:]], ([name, *row] for name, row in rows.items())),
        bullets(filter(about_steps, findings.findings(summary))),
    )


def about_steps(finding: findings.Finding) -> bool:
    return finding[0].startswith("Steps")


def two_player(page: Page, evidence: Evidence) -> None:
    summary = evidence.two_player
    rates = [(name.scenario, summary.rates[name.matchup]) for name in summary.names]
    page.add(
        "## Two players",
        table(
            ["scenario", "US wins", "95% interval", "verdict"],
            ([name, r.text, r.interval, findings.verdict(summary, r)] for name, r in rates),
            words=(0, 3),
        ),
        "Here both sides are programs, so an uneven result may only mean that one of them plays "
        "its side better.",
    )


def endings(page: Page, evidence: Evidence) -> None:
    page.add("## How games end")
    told = []
    for lead, summary in (
        ("Solitaire.", evidence.solitaire),
        ("Two players.", evidence.two_player),
    ):
        turns = summary.run.games.select(pl.col("turns").mean()).collect().item()
        ways = summary.run.ways_of_ending()
        usual = " ".join(usual_win(ways, side, name) for side, name in summary.sides.items())
        told.append(
            (lead, f"Over all matchups, a game lasts {turns:.1f} turns on average. {usual}")
        )
    ladder = evidence.solitaire.run.matchups.filter(scenario=CARD_SCENARIO)["matchup"].to_list()
    by_difficulty = labsim.charts.outcomes(evidence.solitaire.run, ladder)
    by_scenario = labsim.charts.outcomes(evidence.two_player.run)
    page.add(
        bullets(told),
        "One solitaire scenario by difficulty, then the two-player scenarios:",
        page.image("endings", by_difficulty, "Bars of how solitaire games end, by difficulty"),
        page.image("endings-two-player", by_scenario, "Bars of how two-player games end"),
    )


def usual_win(ways: pl.DataFrame, side: str, name: str) -> str:
    wins = ways.filter(winner=side).group_by("ending").agg(pl.col("games").sum())
    if not (total := wins["games"].sum()):
        return f"There is no {name} win."
    ending, games = wins.sort("games", "ending", descending=True).row(0)
    return f"The commonest {name} win is *{ending}* ({percent(games / total)} of its wins)."


def cards(page: Page, evidence: Evidence) -> None:
    screen, retest, summary = evidence.screen, evidence.retest, evidence.solitaire
    name = next(name for name in summary.names if name.matchup == evidence.card_matchup)
    clear = retest.filter("significant")
    helps = {summary.first: pl.col("effect") > 0, summary.second: pl.col("effect") < 0}
    page.add(
        f"## The cards worth most in {name.scenario}",
        "An event's worth is the US win rate with it, less that of the same games with it switched "
        f"off on all its copies. It is measured at {name.level}, the difficulty nearest to even. "
        f"In a screen of {screen['games'][0]:,} games for each of {len(screen)} events, "
        f"{screen['significant'].sum()} had a clear effect. The ends of such a list are there "
        f"partly by luck, so the figures here come from playing the {LEADERS} at each end again, "
        f"on {retest['games'][0]:,} new games each.",
        page.image("cards", labsim.charts.cards(retest), "What the leading events are worth"),
        bullets(
            (f"Best for the {side} side, in points.", best_cards(clear.filter(its)))
            for side, its in helps.items()
        ),
    )


def best_cards(rows: pl.DataFrame) -> str:
    def told(row: dict[str, Any]) -> str:
        copies = f"; {row['copies']} copies" if row["copies"] > 1 else ""
        span = f"{points(row['ci_low'])} to {points(row['ci_high'])}"
        return f"{row['name']} {points(row['effect'])} ({span}{copies})"

    best = series(map(told, rows.head(3).iter_rows(named=True)))
    return f"{best}." if best else "None of these events clearly helps it."


def method(page: Page, evidence: Evidence) -> None:
    wholes, run = (evidence.solitaire, evidence.two_player), evidence.solitaire.run
    players = dict(
        player
        for summary in wholes
        for player in grounds.players(summary, range(len(summary.names)))
    )
    page.add(
        "## Method, players and caveats",
        f"Each matchup is {run.matchups['games'][0]:,} one-deck games from seed {run.seed}; the "
        f"cards use seeds {SCREEN_SEED} and {RETEST_SEED}. They were played by labsim "
        f"{labsim.__version__}, with the rules' signature `{run.manifest['signature']}`. Win rates "
        "have Wilson intervals, differences are paired game by game, and verdicts on steps and "
        "cards allow for how many were tested: see "
        "[Statistics](../docs/background/statistics.md) and "
        "[what the words mean](../docs/reference/reports.md#what-the-sentences-mean). "
        "`make report` writes "
        "the full solitaire report, with a page for each matchup.",
        "The [players](../docs/how-to/write-a-policy.md), of which the flowchart "
        "plays only in solitaire:",
        bullets(players.items()),
        "Caveats:",
        "\n".join(
            f"- {caveat}"
            for caveat in (
                "Intervals cover the luck of cards and dice and nothing else. Better play, on "
                "either side, can move a rate far outside them.",
                "An event that these players use badly looks weak.",
                *run.manifest["game"]["caveats"],
            )
        ),
    )
