"""Terror War's findings: over whole reconstructions, and then with the assumed values."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from findings_page import Page, bullets, table

import labsim
from labsim.analysis.scores import SCORING
from labsim.analysis.summaries import RunSummary
from labsim.experiments.reconstructions import charts as range_charts
from labsim.experiments.reconstructions import rows as range_rows
from labsim.experiments.reconstructions.rows import Range
from labsim.experiments.sensitivity.rows import contests, end_name
from labsim.plots.canvas import house_style
from labsim.runs.store.experiment_record import extremes
from labsim.wording import percent, series

HEADING = "# How Terror War is balanced"
GAMES = 2_000
RUNG, SHORT = "rung-4", "tw-total-war"
MOST_DOUBTS = 6
NEGLIGIBLE = 0.1
"""A matchup is hopeless if no policy wins this often, and trivial if none fails this often."""
RESULTS = ("us_win_rate", "draw_rate", "loss_rate")
TIMEOUT, DEADLINE = pl.col("reason") == "timeout", pl.col("reason") == "deadline-missed"
LOST = pl.col("winner") == "terror"
SUDDEN = LOST & ~TIMEOUT & ~DEADLINE
SWAPPED_CLOCKS = {
    f"strategies.{number}.last_year": 2020 if number == 2 else 2007 for number in range(1, 7)
}


@dataclass(frozen=True)
class Evidence:
    ladder: RunSummary
    at_random: labsim.Run
    hardest: pl.DataFrame
    """The win rates of the ladder's hardest matchup under each policy but `search`."""
    swapped: pl.DataFrame
    """The win rates with Total War ending in 2020, and the rest in 2007."""
    study: RunSummary
    """The shipped study of the grand strategies."""

    @property
    def ranges(self) -> list[Range]:
        return range_rows.ranges_of(self.study.run.reconstructions.rows)

    @property
    def openings(self) -> list[Range]:
        """`heuristic` in each scenario."""
        return [own for own in self.ranges if own.contest.startswith("openings")]

    def scenario(self, base: str) -> str:
        return self.study.named[base].scenario


def gather(folder: Path, games: int, jobs: int | None) -> Evidence:
    def play(scenario: str, **own: Any) -> labsim.Run:
        return labsim.simulate(scenario, **{"games": games, "jobs": jobs, "log": "games", **own})

    ladder = play("terror-war", difficulty="all")
    worst = ladder.win_rates().sort("us_win_rate", maintain_order=True).row(0, named=True)
    policies = labsim.list("policies", game="terror-war").filter(side="us")["id"]
    plain = [name for name in policies if name != "search"]
    hardest = play(worst["scenario"], difficulty=worst["difficulty"], us=plain)
    at_random = play("terror-war", difficulty=["rung-1", RUNG], us="random")
    swapped = play("terror-war", set=SWAPPED_CLOCKS)
    rates = hardest.win_rates(), swapped.win_rates()
    return Evidence(RunSummary(ladder), at_random, *rates, RunSummary(play("grand-strategies")))


def compose(evidence: Evidence) -> Page:
    page, run = Page(), evidence.ladder.run
    page.add(
        f"{run.notice} The US is the trained `heuristic`, unless another policy is named. "
        "[Terror War](../docs/background/terror-war.md) says what is assumed."
    )
    for section in (the_range, doubts, strategies, results, endings, cases):
        section(page, evidence)
    page.add(
        f"With the assumed values each matchup is {run.matchups['games'][0]:,} games. All are "
        f"from seed {run.seed}, with the rules' signature `{run.manifest['signature']}`. `labsim "
        "balance terror-war` writes the full report, and `labsim run grand-strategies` plays the "
        "reconstructions and the cases."
    )
    return page


def the_range(page: Page, evidence: Evidence) -> None:
    openings, rates = evidence.openings, evidence.ladder.rates
    first = openings[0]
    above = sum(rate < rates[first.base].rate for rate in first.win_rates) / first.reconstructions
    with house_style():
        chart = range_charts.draw_ranges(openings, "US", evidence.scenario, "")
        chart.figure.sign(f"Rung 4; {first.games:,} games each", reconstruction=True)
    page.add(
        "## What the US could win",
        f"**In {evidence.scenario(first.base)} {range_rows.describe_range(first, 'US')}** "
        f"With the assumed values it wins more often than in {percent(above)} of them.",
        page.image("terror-war-range", chart.figure, chart.alt),
        table(
            ["US wins at Rung 4", "middle 90%", "median", "with the assumed values"],
            (
                [evidence.scenario(o.base), o.span, *map(percent, (o.median, rates[o.base].rate))]
                for o in openings
            ),
        ),
        f"{range_rows.describe_method(openings)} See "
        "[the method](../docs/reference/experiments.md#reconstructions).",
    )


def doubts(page: Page, evidence: Evidence) -> None:
    found = [{each.doubt: each for each in own.doubts} for own in evidence.openings]
    if not all(found):
        return
    ranked = sorted(found[0], key=lambda id_: -sum(each[id_].share for each in found))
    shown = ranked[:MOST_DOUBTS]
    margin = max(each[id_].high - each[id_].share for each in found for id_ in shown)
    lines = [
        [
            found[0][id_].name,
            *(percent(each[id_].share) for each in found),
            range_rows.describe_keys(found[0][id_], "`{}`"),
        ]
        for id_ in shown
    ]
    others = [sum(each[id_].share for id_ in ranked[MOST_DOUBTS:]) for each in found]
    rest = [max(1 - sum(own.share for own in each.values()), 0) for each in found]
    lines.append([f"{len(ranked) - len(shown)} other doubts", *map(percent, others), ""])
    lines.append(["Doubts in combination, and single values", *map(percent, rest), ""])
    heads = ["doubt", *(evidence.scenario(own.base) for own in evidence.openings), "keys"]
    page.add(
        "## Which printed values to give first",
        "The share of the variance between reconstructions that each doubt explains alone, each "
        f"within about {100 * margin:.0f} points. An owner of the game narrows the range most by "
        "[giving](../docs/how-to/give-the-printed-values.md) "
        "these, from the top.",
        table(heads, lines, words=(0, len(heads) - 1)),
    )


def strategies(page: Page, evidence: Evidence) -> None:
    def standings(ranking: list[Range]) -> str:
        lines = range_rows.best_table(ranking)
        rows = ([*line.values(), own.span] for line, own in zip(lines, ranking, strict=True))
        return table([*map(str.lower, lines[0]), "wins, middle 90%"], rows)

    bound, free = range_rows.rankings(evidence.ranges).values()
    page.add(
        "## Which grand strategy does best",
        f"**{range_rows.describe_best(bound)}**",
        "Each strategy's policy plays where its strategy can be played, in the same "
        f"reconstructions and with the same dice. {SCORING}",
        standings(bound),
        "With `heuristic` free to change strategy after each opening:",
        standings(free),
        "Much of this belongs to the players. The six policies are `heuristic` bound to one "
        "strategy, with weights that were trained for free play with the assumed values. "
        "`withdrawal` and `freedom-fighters` take up theirs even where a person would not, and a "
        "gap of a few points can change with the training.",
    )


def results(page: Page, evidence: Evidence) -> None:
    summary = evidence.ladder
    rates = summary.run.win_rates()
    by_id = {row["matchup"]: row for row in rates.to_dicts()}
    margin = max(rates["ci_high"] - rates["ci_low"]) / 2
    rows = (
        [row[0].scenario, *(shares(*(by_id[n.matchup][key] for key in RESULTS)) for n in row)]
        for row in summary.ladders
    )
    page.add(
        "## Wins, draws and losses, with the assumed values",
        "From here on the values are the assumed ones, and an interval covers only the dice. "
        f"US wins / draws / losses, in per cent, each within about {100 * margin:.0f} points. "
        "Rung 4 is the standard game.",
        table(["scenario", *summary.levels], rows),
        bullets([trivial(evidence), hopeless(evidence)]),
    )


def shares(*rates: float) -> str:
    return " / ".join(f"{100 * rate:.0f}" for rate in rates)


def trivial(evidence: Evidence) -> tuple[str, str]:
    most = evidence.at_random.win_rates()["us_win_rate"].max()
    verdict = "Nothing is trivial." if most < 1 - NEGLIGIBLE else "Some scenario is trivial."
    return verdict, f"At Rung 1 or 4, `random` wins at most {percent(most, 1)} of a scenario."


def hopeless(evidence: Evidence) -> tuple[str, str]:
    rates, summary = evidence.hardest, evidence.ladder
    played = rates.filter(us="heuristic")["matchup"].item()
    most, title = rates["us_win_rate"].max(), summary.named[played].title
    timeouts = share(summary.run.games.filter(matchup=played).collect(), TIMEOUT)
    return (
        f"{title} is {'nearly hopeless' if most < NEGLIGIBLE else 'the hardest'}.",
        f"The best of {len(rates)} policies (all but `search`) wins {percent(most, 1)}, and time "
        f"runs out on `heuristic` in {timeouts} of its games.",
    )


def share(games: pl.DataFrame, which: pl.Expr) -> str:
    return percent(games.select(which.mean()).item()) if len(games) else "none"


def endings(page: Page, evidence: Evidence) -> None:
    summary = evidence.ladder
    games = summary.run.games.filter(difficulty=RUNG).collect()
    names = [name for name in summary.names if name.difficulty == RUNG]
    own = [games.filter(matchup=name.matchup) for name in names]
    lost, late = ([each.filter(kind) for each in own] for kind in (LOST, TIMEOUT))
    swapped = [percent(rate) for rate in evidence.swapped["us_win_rate"]]
    lines = {
        "games won": [share(each, pl.col("us_won")) for each in own],
        "... if Total War ended in 2020, and the others in 2007": swapped,
        "mean turns played": [f"{each['turns'].mean():.1f}" for each in own],
        "mean conquests": [f"{each['conquests'].mean():.1f}" for each in own],
        "games lost": [share(each, LOST) for each in own],
        "losses by sudden defeat": [share(each, SUDDEN) for each in lost],
        "losses by the 2003 deadline": [share(each, DEADLINE) for each in lost],
        "losses on time": [share(each, TIMEOUT) for each in lost],
        "... with bin Laden alive": [share(each, pl.col("unmet_bin_laden")) for each in late],
        "... with a conquest unpacified": [
            share(each, pl.col("unmet_pacification")) for each in late
        ],
    }
    page.add(
        "## How games end, and why",
        table(
            ["at Rung 4", *(name.scenario for name in names)],
            ([label, *cells] for label, cells in lines.items()),
        ),
        bullets([clock(evidence, games), sudden_defeats(evidence, games)]),
    )


def clock(evidence: Evidence, games: pl.DataFrame) -> tuple[str, str]:
    short, won = pl.col("scenario") == SHORT, pl.col("us_won")
    longer = evidence.swapped.filter(short)["us_win_rate"].item()
    shorter = evidence.swapped.filter(~short)["us_win_rate"].mean()
    return (
        "The clock.",
        "A win needs bin Laden dead, al Qaeda gone and every conquest Pacified, and the US can try "
        "for each again every year. Total War allows 7 years and the others 20. The US wins "
        f"{share(games.filter(short), won)} of Total War, but {percent(longer)} if that runs to "
        f"2020; it wins {share(games.filter(~short), won)} of the others, but {percent(shorter)} "
        "if they stop in 2007. The weights were not trained again for either change.",
    )


def sudden_defeats(evidence: Evidence, games: pl.DataFrame) -> tuple[str, str]:
    long = games.filter(pl.col("scenario") != SHORT)
    sudden = long.filter(SUDDEN)
    names = {ending.reason: ending.name for ending in evidence.ladder.run.endings}
    usual = sudden["reason"].value_counts().sort("count", "reason", descending=True)["reason"][:3]
    at_random = evidence.at_random.games.collect()
    pairs = sudden.join(at_random, on=["scenario", "difficulty", "game_id"], suffix="_random")
    pairs = pairs.filter(pl.col("turns_random") >= pl.col("turns"))
    same = (pl.col("turns_random") == pl.col("turns")) & (
        pl.col("reason_random") == pl.col("reason")
    )
    return (
        "Sudden defeats.",
        f"In the long scenarios {share(long.filter(LOST), SUDDEN)} of the losses come at once from "
        f"an event, most often {series(f'*{names[reason]}*' for reason in usual) or 'none'}. Play "
        "can make them rarer, but a die decides. Where `random` reached that year on that seed, it "
        f"met the same end then in {share(pairs, same)} of them.",
    )


def cases(page: Page, evidence: Evidence) -> None:
    def at(row: Any) -> str:
        return f"{percent(row['us_win_rate'])} ({end_name(row)})"

    _, openings = contests(evidence.study.run.experiment.rows).values()
    page.add(
        "## One assumption at a time",
        "US wins at Rung 4 over the "
        "[sensitivity cases](../docs/reference/experiments.md#sensitivity).",
        table(
            ["scenario", "lowest", "highest"],
            ([evidence.scenario(own[0]["base"]), *map(at, extremes(own))] for own in openings),
            words=(0, 1, 2),
        ),
    )
