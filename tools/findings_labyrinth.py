"""Labyrinth's findings: solitaire and two-player balance, endings and cards."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from findings_page import Page, bullets, table

import labsim
from labsim.analysis.matchup_names import MatchupName
from labsim.analysis.rates import Rate
from labsim.analysis.summaries import RunSummary
from labsim.analysis.verdicts import shared_verdict
from labsim.experiments.common import skill
from labsim.plots import win_rates as charts
from labsim.plots.canvas import house_style
from labsim.reporting import assumptions as grounds
from labsim.reporting import findings
from labsim.runs.plan.default_games import WITH_SLOW_PLAYER
from labsim.wording import count, percent, points

HEADING = "# How Labyrinth is balanced"
GAMES = WITH_SLOW_PLAYER["balance"]
"""For each matchup without search, so that the run of `make report` serves."""
ROLLOUTS = 200
"""The budget of `search`."""
SEARCH_GAMES, BRACKET_GAMES, SCREEN_GAMES, RETEST_GAMES = 80, 300, 4_000, 4_000
"""For each solitaire matchup with `search`, each end of a bracket, each card, and each leader."""
QUICK = "heuristic"
"""The player that screens the cards."""
MAIN, LEADERS = "lets-roll", 6
SCREEN_SEED, RETEST_SEED = 1, 2
TWO_PLAYERS = {"players": 2}


@dataclass(frozen=True)
class Evidence:
    solitaire: RunSummary
    """The default player, with the default other levels of skill."""
    with_search: RunSummary
    """The same, with `search` as one more."""
    two_player: RunSummary
    searching: dict[str, RunSummary]
    """By side, the main scenario's two-player games in which it alone searches."""
    card_matchup: MatchupName
    screen: pl.DataFrame
    retest: pl.DataFrame


def gather(folder: Path, games: int, jobs: int | None, rollouts: int = ROLLOUTS) -> Evidence:
    """Every game is kept, so that a second call plays only what is missing."""
    search, kept = f"search:rollouts={rollouts}", folder / "runs"

    def scaled(usual: int) -> dict[str, Any]:
        return {"games": max(usual * games // GAMES, 1), "jobs": jobs, "log": "games"}

    every = {"scenarios": "all", "difficulty": "all"}
    run = labsim.simulate(
        **every, skill="default", games=games, jobs=jobs, out=folder / "balance/run"
    )
    searched = labsim.simulate(
        **every, us=search, out=kept / f"search-{rollouts}", **scaled(SEARCH_GAMES)
    )
    two_player = labsim.simulate("all", set=TWO_PLAYERS, out=kept / "two-player", **scaled(GAMES))
    searching = {
        side: labsim.simulate(
            MAIN,
            set=TWO_PLAYERS,
            out=kept / f"two-player-{MAIN}-{side}-search-{rollouts}",
            **{side: search},
            **scaled(BRACKET_GAMES),
        )
        for side in run.game.sides
    }
    solitaire = RunSummary(run)
    even = min(
        (name for name in solitaire.names if name.matchup.startswith(f"{MAIN}/")),
        key=lambda name: max(abs(rate.lean) for rate in solitaire.skill_rates(name).values()),
    )
    place = {"scenario": MAIN, "difficulty": even.difficulty}
    out = kept / f"cards-{even.difficulty}"
    screen = labsim.cards(**place, us=QUICK, seed=SCREEN_SEED, out=out, **scaled(SCREEN_GAMES))
    # Both ends, since luck in the games with every event on shifts all the effects one way.
    ranked = screen.sort("effect", maintain_order=True)["card"].to_list()
    retest = labsim.cards(
        **place,
        card=ranked[:LEADERS] + ranked[-LEADERS:],
        skill="default",
        seed=RETEST_SEED,
        out=f"{out}-leaders-of-{screen['games'][0]}",
        **scaled(RETEST_GAMES),
    )
    return Evidence(
        solitaire,
        RunSummary(run, {**run.skills, search: searched}),
        RunSummary(two_player),
        {side: RunSummary(own) for side, own in searching.items()},
        even,
        screen,
        retest,
    )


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
    summary = evidence.with_search
    with house_style():
        chart = charts.grid(summary).figure
    rates = [summary.skill_rates(name) for name in summary.names]
    weakest_first = sorted(rates[0], key=lambda player: sum(own[player].rate for own in rates))
    rows = [
        [
            name.scenario,
            name.level,
            *(with_interval(own[player]) for player in weakest_first),
            summary.verdict(name).label,
        ]
        for name, own in zip(summary.names, rates, strict=True)
    ]
    players = [f"`{player}`" for player in weakest_first]
    head = ["scenario", "difficulty", *players, summary.every_level]
    page.add(
        "## Solitaire",
        findings.headline(summary),
        page.image(
            "balance",
            chart,
            "Grid of US win rates in solitaire, by scenario, difficulty and player",
        ),
        bullets(each for each in findings.findings(summary) if not about_steps(each)),
        "The US win rates, with their 95% intervals:",
        table(head, rows, words=(0, 1, len(head) - 1)),
    )


def with_interval(rate: Rate) -> str:
    return f"{rate.text} ({rate.interval.rstrip('%')})"


def steps(page: Page, evidence: Evidence) -> None:
    summary = evidence.solitaire
    rows: dict[str, list[str]] = {}
    widest = 0.0
    for matchup in summary.steps["matchup"]:
        name = summary.named[matchup]
        bold = "**" * (findings.kind_of_step(summary, name) in ("harder", "easier"))
        for player, step in summary.skill_steps(name).items():
            row = rows.setdefault(f"{name.scenario}, `{player}`", [])
            row.append(f"{bold}{points(step['difference'])}{bold}")
            widest = max(widest, step["ci_high"] - step["ci_low"])
    page.add(
        "## Which steps of difficulty matter",
        "The change in the US win rate, in points, on stepping up to each difficulty. Steps that "
        f"matter for each player are bold. No 95% interval spans more than {100 * widest:.1f} "
        "points. `search` is left out, since it plays fewer games.",
        table(["scenario and player", *summary.levels[1:]], ([k, *row] for k, row in rows.items())),
        bullets(filter(about_steps, findings.findings(summary))),
    )


def about_steps(finding: findings.Finding) -> bool:
    return finding[0].startswith("Steps")


def two_player(page: Page, evidence: Evidence) -> None:
    summary, sides = evidence.two_player, list(evidence.two_player.sides.values())
    (us,), (jihadist,) = (own.rates.values() for own in evidence.searching.values())
    rates = list(summary.rates.values())
    bracket = [jihadist, rates[0], us]
    width = max(rate.rate for rate in bracket) - min(rate.rate for rate in bracket)
    main, verdict = summary.names[0], shared_verdict(bracket, sides).label
    usual, search = main.player, evidence.searching["us"].names[0].player
    head = [f"the {sides[1]} searches", f"`{usual}` on both sides", f"the {sides[0]} searches"]
    row = [main.scenario, *map(with_interval, bracket), f"{100 * width:.0f}", verdict]
    others = zip(summary.names[1:], rates[1:], strict=True)
    page.add(
        "## Two players",
        "Both sides are programs, so an uneven result may only mean that one of them plays its "
        f"side better. The rates when one side, and then the other, is played by `{search}` "
        "bracket the rate between stronger players. The table has US win rates with their 95% "
        "intervals, and a verdict only if all three bear it out.",
        table(["scenario", *head, "width in points", "verdict"], [row], words=(0, 5)),
        f"The other scenarios have been played by `{usual}` alone, and so get no verdict:",
        bullets((f"{name.scenario}:", with_interval(rate)) for name, rate in others),
        "[Allow for skill](../docs/how-to/allow-for-skill.md#two-players) has the commands for "
        "their brackets, and for a scenario of your own.",
    )


def endings(page: Page, evidence: Evidence) -> None:
    page.add("## How games end")
    told = []
    for lead, summary in (
        *(("Solitaire.", own) for own in levels(evidence)),
        ("Two players.", evidence.two_player),
    ):
        turns = summary.run.games.select(pl.col("turns").mean()).collect().item()
        ways = summary.run.ways_of_ending()
        usual = " ".join(usual_win(ways, side, name) for side, name in summary.sides.items())
        length = f"With {summary.names[0].seated} playing, a game lasts {turns:.1f} turns"
        told.append((lead, f"{length} on average over all matchups. {usual}"))
    ladder = evidence.solitaire.run.matchups.filter(scenario=MAIN)["matchup"].to_list()
    by_difficulty = labsim.charts.outcomes(evidence.solitaire.run, ladder)
    by_scenario = labsim.charts.outcomes(evidence.two_player.run)
    page.add(
        bullets(told),
        "One solitaire scenario by difficulty, then the two-player scenarios:",
        page.image("endings", by_difficulty, "Bars of how solitaire games end, by difficulty"),
        page.image("endings-two-player", by_scenario, "Bars of how two-player games end"),
    )


def levels(evidence: Evidence) -> list[RunSummary]:
    return [evidence.with_search, *evidence.with_search.others.values()]


def usual_win(ways: pl.DataFrame, side: str, name: str) -> str:
    wins = ways.filter(winner=side).group_by("ending").agg(pl.col("games").sum())
    if not (total := wins["games"].sum()):
        return f"There is no {name} win."
    ending, games = wins.sort("games", "ending", descending=True).row(0)
    return f"The commonest {name} win is *{ending}* ({percent(games / total)} of its wins)."


def cards(page: Page, evidence: Evidence) -> None:
    screen, retest, summary = evidence.screen, evidence.retest, evidence.solitaire
    name, sides = evidence.card_matchup, list(summary.sides.values())
    if "skill" not in retest.columns:  # the default player is the only level
        held = pl.when("significant").then(pl.lit("holds")).otherwise(pl.lit("not-clear"))
        retest = retest.with_row_index("finding").with_columns(
            skill=pl.lit(name.player), agreement=held
        )
    lines = [
        {"Card": own[0]["name"] + f" ({own[0]['copies']} copies)" * (own[0]["copies"] > 1)}
        | skill.side_by_side(own, "effect", sides)
        for own in skill.findings(retest.to_dicts())
    ]
    head = [key.lower() for key in lines[0]]
    page.add(
        f"## The cards worth most in {name.scenario}",
        "An event's worth is the US win rate with it, less that of the same games with it switched "
        f"off on all its copies. It is measured at {name.level}, the difficulty nearest to even. "
        f"In a screen by `{QUICK}`, of {screen['games'][0]:,} games for each of {len(screen)} "
        f"events, {screen['significant'].sum()} had a clear effect. The ends of such a list are "
        f"there partly by luck, so the figures here come from playing the {LEADERS} at each end "
        f"again, on {retest['games'][0]:,} new games with each player. An event that matters only "
        "to a stronger player is not among them.",
        page.image(
            "cards", labsim.charts.cards(evidence.retest), "What the leading events are worth"
        ),
        "In points, with the 95% interval:",
        table(head, (list(line.values()) for line in lines), words=(0, len(head) - 1)),
    )


def method(page: Page, evidence: Evidence) -> None:
    wholes, run = (evidence.with_search, evidence.two_player), evidence.solitaire.run
    players = dict(
        player
        for summary in wholes
        for player in grounds.players(summary, range(len(summary.names)))
    )
    searched, bracket = (
        count(own.run.matchups["games"][0], "game")
        for own in (levels(evidence)[-1], evidence.searching["us"])
    )
    page.add(
        "## Method, players and caveats",
        f"Each matchup is {run.matchups['games'][0]:,} one-deck games from seed {run.seed}. "
        f"`{levels(evidence)[-1].names[0].player}` plays the first {searched} of them in "
        f"solitaire, and the first {bracket} with two players. The "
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
