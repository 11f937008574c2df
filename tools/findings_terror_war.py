"""Terror War's findings: results by rung and their causes, the cases, and the grand strategies."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from findings_page import Page, bullets, table

import labsim
from labsim.analysis.differences import z_for_all
from labsim.analysis.experiments.spread import Rows, choice_told, contests, end_name, extremes
from labsim.analysis.scores import SCORING, Scores, lead, scores
from labsim.reporting.subject import Whole
from labsim.reporting.words import percent, points, series

HEADING = "# How Terror War is balanced"
GAMES = 2_000
RUNG, SHORT = "rung-4", "tw-total-war"
RETEST_SEED, RETEST_TIMES = 1, 5
NEGLIGIBLE = 0.1
"""A matchup is hopeless if no policy wins this often, and trivial if none fails this often."""
RESULTS = ("us_win_rate", "draw_rate", "loss_rate")
TIMEOUT, DEADLINE = pl.col("reason") == "timeout", pl.col("reason") == "deadline-missed"
LOST = pl.col("winner") == "terror"
SUDDEN = LOST & ~TIMEOUT & ~DEADLINE
SWAPPED_CLOCKS = {
    f"strategies.{number}.last_year": 2020 if number == 2 else 2007 for number in range(1, 7)
}
Gap = tuple[float, float, float]
"""A difference of scores, and its interval."""


@dataclass(frozen=True)
class Evidence:
    ladder: Whole
    at_random: labsim.Run
    hardest: pl.DataFrame
    """The win rates of the ladder's hardest matchup under each policy but `search`."""
    swapped: pl.DataFrame
    """The win rates with Total War ending in 2020, and the rest in 2007."""
    study: labsim.Run
    retest: dict[str, Scores]
    """New games for each baseline of the study, by its id."""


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
    study = play("grand-strategies")
    again = {"games": RETEST_TIMES * games, "seed": RETEST_SEED}
    retest = {
        row["base"]: scores(play(row["scenario"], us=row["us"], **again).games, "us")
        for row in study.experiment.rows
        if not row["case"]
    }
    rates = hardest.win_rates(), swapped.win_rates()
    return Evidence(Whole(ladder), at_random, *rates, study, retest)


def compose(evidence: Evidence) -> Page:
    page, run = Page(), evidence.ladder.run
    page.add(
        f"**{run.notice}** The printed game may play quite differently: see "
        "[Terror War](../docs/terror-war.md). The US is the trained `heuristic`, unless another "
        "policy is named."
    )
    for section in (results, endings, assumptions, strategies):
        section(page, evidence)
    page.add(
        f"Each matchup is {run.matchups['games'][0]:,} games from seed {run.seed}, with the rules' "
        f"signature `{run.manifest['signature']}`. `labsim balance terror-war` writes the full "
        "report, and `labsim run grand-strategies` plays the study."
    )
    return page


def results(page: Page, evidence: Evidence) -> None:
    whole = evidence.ladder
    rates = whole.run.win_rates()
    by_id = {row["matchup"]: row for row in rates.to_dicts()}
    margin = max(rates["ci_high"] - rates["ci_low"]) / 2
    rows = (
        [row[0].scenario, *(shares(*(by_id[n.matchup][key] for key in RESULTS)) for n in row)]
        for row in whole.ladders
    )
    page.add(
        "## Wins, draws and losses",
        f"US wins / draws / losses, in per cent, each within about {100 * margin:.0f} points. "
        "Rung 4 is the standard game.",
        table(["scenario", *whole.levels], rows),
        bullets([trivial(evidence), hopeless(evidence)]),
    )


def shares(*rates: float) -> str:
    return " / ".join(f"{100 * rate:.0f}" for rate in rates)


def trivial(evidence: Evidence) -> tuple[str, str]:
    most = evidence.at_random.win_rates()["us_win_rate"].max()
    verdict = "Nothing is trivial." if most < 1 - NEGLIGIBLE else "Some scenario is trivial."
    return verdict, f"At Rung 1 or 4, `random` wins at most {percent(most, 1)} of a scenario."


def hopeless(evidence: Evidence) -> tuple[str, str]:
    rates, whole = evidence.hardest, evidence.ladder
    played = rates.filter(us="heuristic")["matchup"].item()
    most, title = rates["us_win_rate"].max(), whole.named[played].title
    timeouts = share(whole.run.games.filter(matchup=played).collect(), TIMEOUT)
    return (
        f"{title} is {'nearly hopeless' if most < NEGLIGIBLE else 'the hardest'}.",
        f"The best of {len(rates)} policies (all but `search`) wins {percent(most, 1)}, and time "
        f"runs out on `heuristic` in {timeouts} of its games.",
    )


def share(games: pl.DataFrame, which: pl.Expr) -> str:
    return percent(games.select(which.mean()).item()) if len(games) else "none"


def endings(page: Page, evidence: Evidence) -> None:
    whole = evidence.ladder
    games = whole.run.games.filter(difficulty=RUNG).collect()
    names = [name for name in whole.names if name.difficulty == RUNG]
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


def assumptions(page: Page, evidence: Evidence) -> None:
    def at(row: Any) -> str:
        return f"{percent(row['us_win_rate'])} ({end_name(row)})"

    _, openings = contests(evidence.study.experiment.rows).values()
    page.add(
        "## How far the assumptions matter",
        "The US win rate at Rung 4 over the [sensitivity cases](../docs/experiments.md#sensitivity)"
        ". They are tried one at a time, so this is no bound on the printed game's.",
        table(
            ["scenario", "baseline", "lowest", "highest"],
            (
                [scenario(evidence, own), percent(own[0]["us_win_rate"]), *map(at, extremes(own))]
                for own in openings
            ),
            words=(0, 2, 3),
        ),
    )


def scenario(evidence: Evidence, own: Rows) -> str:
    return Whole(evidence.study).named[own[0]["base"]].scenario


def strategies(page: Page, evidence: Evidence) -> None:
    bound, free = contests(evidence.study.experiment.rows).values()
    heads = ["policy", "scenario", "wins / draws / losses", "score against the best"]
    games = RETEST_TIMES * bound[0][0]["games"]
    chart = labsim.charts.rivals(evidence.study, "strategies")
    page.add(
        "## Which grand strategy does best",
        answer(evidence, bound),
        "Each strategy's policy plays where its strategy can be played, on the same seeds. The "
        f"tables are of {games:,} further games each, from seed {RETEST_SEED}, and a table's 95% "
        f"intervals hold all at once. {SCORING} The last column counts the ends of the sensitivity "
        "cases at which each has the best score, by however little; the ends share their seeds, "
        "and so their luck.",
        table([*heads, "best at"], standings(evidence, bound), words=(0, 1)),
        f"On the study's own games, {choice_told(bound)} {leading_half(bound)}",
        page.image("grand-strategies", chart, "Win rates of the strategies in each case"),
        "With `heuristic` free to change strategy after each opening:",
        table([*heads, "best at"], standings(evidence, free), words=(0, 1)),
        f"On the study's own games, {choice_told(free)}",
        "Much of this belongs to the players. The six policies are `heuristic` bound to one "
        "strategy, with weights that were trained for free play in the baseline. `withdrawal` and "
        "`freedom-fighters` take up theirs even where a person would not, and a gap of a few "
        "points can change with the training.",
    )


def retested(evidence: Evidence, contest: list[Rows]) -> list[tuple[Rows, Gap]]:
    """From the best, each with its score less the best's. These games also chose the best."""
    ranked = sorted(contest, key=lambda own: -evidence.retest[own[0]["base"]].mean())
    scored, z = (
        [evidence.retest[own[0]["base"]] for own in ranked],
        z_for_all(math.comb(len(contest), 2)),
    )
    return [(own, lead(its, scored[0], z)) for own, its in zip(ranked, scored, strict=True)]


def answer(evidence: Evidence, contest: list[Rows]) -> str:
    (best, _), *others = retested(evidence, contest)
    close = series(f"`{own[0]['us']}`" for own, (_, _, high) in others if high >= 0)
    doubt = f"but is not clearly ahead of {close}" if close else "beyond luck"
    return f"**`{best[0]['us']}` scores best, {doubt}.**"


def standings(evidence: Evidence, contest: list[Rows]) -> list[list[str]]:
    lines = []
    for own, gap in retested(evidence, contest):
        scored = evidence.retest[own[0]["base"]]
        lines.append(
            [
                f"`{own[0]['us']}`",
                scenario(evidence, own),
                shares(*((scored == result).mean() for result in (1, 0.5, 0))),
                "{} ({} to {})".format(*map(points, gap)) if lines else "",
                f"{sum(row['rank'] == 1 for row in own[1:])} of {len(own) - 1}",
            ]
        )
    return lines


def leading_half(contest: list[Rows]) -> str:
    ranked = sorted(contest, key=lambda own: own[0]["rank"])
    half, last = ranked[: len(ranked) // 2], ranked[-1]
    ends = list(zip(*half, strict=True))[1:]
    ahead = sum(all(row["rank"] <= len(half) for row in end) for end in ends)
    behind = sum(row["rank"] == len(contest) for row in last[1:])
    leaders = series(f"“{own[0]['rival']}”" for own in half)
    return (
        f"{leaders} lead the rest at {ahead} of the ends, and “{last[0]['rival']}” is last at "
        f"{behind}."
    )
