"""The sentences that open a report. Each says only what the intervals bear out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from statistics import fmean
from typing import Any, Literal

from labsim.analysis.difficulty_steps import SMALL_STEP
from labsim.analysis.matchup_names import MatchupName, level_name
from labsim.analysis.summaries import Rate, RunSummary
from labsim.stats.intervals import wilson
from labsim.wording import count, decimals_for, percent, plural, points, series

EVEN, LOPSIDED = 0.4, 0.2
"""The weaker side wins at least `EVEN` of an even matchup, and under `LOPSIDED` of a lopsided."""
NO_ROOM = 2 * SMALL_STEP
Finding = tuple[str, str]
Standing = Literal["even", "lopsided", "leaning", "open"]


def standing(record: Rate) -> Standing:
    """Class a record by its wins against its losses: a draw favours neither side.

    The whole interval must bear it out, so a wider one can only move it towards `open`.
    """
    rate = record.decisive
    if rate.low >= EVEN and rate.high <= 1 - EVEN:
        return "even"
    if rate.high < LOPSIDED or rate.low > 1 - LOPSIDED:
        return "lopsided"
    return "leaning" if rate.high < EVEN or rate.low > 1 - EVEN else "open"


def has_leader(record: Rate) -> bool:
    """Whether one side surely wins more often than the other, by however little."""
    return record.decisive.high < 0.5 or record.decisive.low > 0.5


def verdict(summary: RunSummary, rate: Rate) -> str:
    side, ahead = summary.first if rate.lean > 0 else summary.second, has_leader(rate)
    if rate.draws and wilson(rate.draws, rate.games)[0] > 0.5:
        return f"Draws are the usual result{f', and the rest favour the {side}' if ahead else ''}."
    return {
        "even": f"It is close to even{f', with the {side} a little ahead' if ahead else ''}.",
        "lopsided": f"It is lopsided in favour of the {side}.",
        "leaning": f"It favours the {side}.",
        "open": f"The {side} is ahead, but it may be close to even."
        if ahead
        else "That is too few games to say which side it favours.",
    }[standing(rate)]


def headline(summary: RunSummary) -> str:
    if not summary.played:
        return "No game of this run has been played yet."
    ranked = sorted(summary.played, key=lambda name: -summary.rates[name.matchup].rate)
    best = summary.rates[ranked[0].matchup]
    if len(ranked) == 1 and best.games == 1:
        won = "wins" if best.wins else "draws" if best.draws else "does not win"
        text = f"The {summary.first} {won} the only game of {ranked[0].title}."
        return f"{text} {verdict(summary, best)}"
    if len(ranked) == 1:
        return (
            f"The {summary.first} wins {best.text} of {count(best.games, 'game')} of "
            f"{ranked[0].title} (95% interval {best.interval}).{best.rest} {verdict(summary, best)}"
        )
    return _range(summary, ranked) + describe_draws(summary)


def describe_draws(summary: RunSummary) -> str:
    """A sentence on all the run's matchups, after a space; empty in a game that has no draws."""
    if not summary.run.has_draws:
        return ""
    rates = sorted(summary.rates.values(), key=lambda rate: (rate.draws or 0) / rate.games)
    least, most = (rate.share(rate.draws or 0) for rate in (rates[0], rates[-1]))
    share = least if least == most else f"between {least} and {most}"
    return f" The {summary.first} draws {share}."


def _range(summary: RunSummary, ranked: list[MatchupName]) -> str:
    best, worst = (summary.rates[name.matchup] for name in (ranked[0], ranked[-1]))
    if best.rate == worst.rate:
        return f"The {summary.first} wins {best.text} of its games in each matchup played."
    text = f"The {summary.first} wins between {worst.text} and {best.text} of its games"
    if _alone(summary, best) and _alone(summary, worst):
        return f"{text}. It does best in {ranked[0].title} and worst in {ranked[-1].title}."
    return f"{text}, over {len(ranked):,} matchups."


def findings(summary: RunSummary) -> list[Finding]:
    if len(summary.played) < 2:
        return []
    found = [*_balance(summary), *_scenarios(summary), *_steps(summary)]
    return [(lead, re.sub(r"([?!])\.$", r"\1", text)) for lead, text in found]


def _alone(summary: RunSummary, rate: Rate) -> bool:
    """Whether every other matchup's rate lies outside this one's interval."""
    return sum(rate.low <= other.rate <= rate.high for other in summary.rates.values()) == 1


def _balance(summary: RunSummary) -> Iterator[Finding]:
    rates, first = summary.rates, summary.first
    by: dict[Standing, list[MatchupName]] = {"even": [], "lopsided": [], "leaning": [], "open": []}
    for name in summary.played:
        by[standing(rates[name.matchup])].append(name)
    undecided = [name for name in by["open"] if not has_leader(rates[name.matchup])]
    span = f"between {percent(EVEN)} and {percent(1 - EVEN)}"
    if by["even"]:
        places = _places(summary, by["even"])
        yield "Close to even.", f"The {first} wins {span} of {summary.undrawn} in {places}."
    elif not undecided:
        near = min(summary.played, key=lambda name: abs(rates[name.matchup].lean))
        text = f"No interval lies {span}"
        text += f" of {summary.undrawn}." if summary.run.has_draws else "."
        if rates[near.matchup].wins not in (0, rates[near.matchup].games):
            share = rates[near.matchup].decisive.text + " of those" * summary.run.has_draws
            text += f" The nearest is {near.title}, with {share}."
        yield "Nothing is clearly even.", text
    for side, ahead in ((first, True), (summary.second, False)):
        if names := [n for n in by["lopsided"] if (rates[n.matchup].lean > 0) == ahead]:
            share = f"over {percent(1 - LOPSIDED)}" if ahead else f"under {percent(LOPSIDED)}"
            places = _places(summary, names)
            text = f"The {first} wins clearly {share} of {summary.undrawn} in {places}."
            yield f"Lopsided for the {side}.", text
    if undecided:
        text = f"More games are needed to say which side is ahead in {_places(summary, undecided)}."
        yield "Too few games.", text


def _places(summary: RunSummary, names: list[MatchupName]) -> str:
    """Such as "Anaconda from Potent up"."""
    if len(names) == len(summary.names):
        return "every matchup"
    chosen, places = set(names), []
    for ladder in summary.ladders:
        own = [name for name in ladder if name in chosen]
        if len(own) == 1:
            places.append(own[0].title)
        elif own == ladder:
            places.append(f"{own[0].ladder} at every {summary.words.difficulty} played")
        elif len(own) > 2 and own == ladder[-len(own) :]:
            places.append(f"{own[0].ladder} from {own[0].level} up")
        elif len(own) > 2 and own == ladder[: len(own)]:
            places.append(f"{own[0].ladder} from {own[0].level} to {own[-1].level}")
        elif own:
            places.append(f"{own[0].ladder} at {series(name.level for name in own)}")
    return series(places, 8)


def _scenarios(summary: RunSummary) -> Iterator[Finding]:
    """Means of the intervals' ends are never too narrow, however much luck the matchups share."""
    ladders = [row for row in summary.ladders if row[0].difficulty]
    levels = {tuple(name.level for name in row if name.matchup in summary.rates) for row in ladders}
    if len(ladders) < 2 or len(levels) > 1 or len(played := levels.pop()) < 2:
        return

    def mean(row: list[MatchupName], of: str) -> float:
        return fmean(
            getattr(summary.rates[n.matchup], of) for n in row if n.matchup in summary.rates
        )

    ranked = sorted(ladders, key=lambda row: -mean(row, "rate"))
    if mean(ranked[0], "low") > mean(ranked[-1], "high"):
        text = series((f"{r[0].ladder} {percent(mean(r, 'rate'))}" for r in ranked), 8)
        average = f"Averaged over the {len(played)} {plural(summary.words.difficulty)}"
        yield "The scenarios differ.", f"{average}, the {summary.first} win rates are: {text}."


def step_kind(step: dict[str, Any]) -> str:
    """A small step says little of a difficulty when there were hardly any wins to lose."""
    no_room = step["verdict"] == "small" and step["easier_win_rate"] < NO_ROOM
    if step["verdict"] == "unclear" and step["clear"]:
        return "falls" if step["difference"] < 0 else "rises"
    return "no room" if no_room else str(step["verdict"])


def _steps(summary: RunSummary) -> Iterator[Finding]:
    names, first = summary.named, summary.first
    steps: dict[str, list[dict[str, Any]]] = {}
    for step in summary.steps.to_dicts():
        label = " to ".join(level_name(step[end]) for end in ("easier", "harder"))
        steps.setdefault(label, []).append(step)

    def listing(kind: str, sized: bool = False) -> str:
        phrases = []
        for label, every in steps.items():
            if not (own := [step for step in every if step_kind(step) == kind]):
                continue
            where = f" in {len(own)} of {len(every)} scenarios" if len(own) < len(every) else ""
            if where and len(own) == 1:
                where = f" in {names[own[0]['matchup']].ladder}"
            sizes = sorted(abs(step["difference"]) for step in own)
            decimals = decimals_for(own[0]["games"]) if sizes[0] < 0.01 else 0
            span = " to ".join(
                dict.fromkeys(points(sizes[i], decimals).lstrip("+") for i in (0, -1))
            )
            size = f" ({span} point{'' if span == '1' else 's'})" if sized else ""
            phrases.append((-sum(sizes) if sized else -len(own), f"{label}{where}{size}"))
        return series(phrase for _, phrase in sorted(phrases, key=lambda pair: pair[0]))

    if found := listing("harder", sized=True):
        ranges = " Ranges are over the scenarios." if re.search(r"\d to \d", found) else ""
        yield "Steps that matter.", f"The {first} win rate clearly falls from {found}.{ranges}"
    if found := listing("easier", sized=True):
        yield "Steps that go the wrong way.", f"The {first} win rate clearly rises from {found}."
    if moves := [
        f"{k} from {found}" for k in ("falls", "rises") if (found := listing(k, sized=True))
    ]:
        doubt = f"Each change may be under or over {100 * SMALL_STEP:.0f} points."
        yield "Steps of uncertain size.", f"The {first} win rate {'. It '.join(moves)}. {doubt}"
    if found := listing("small"):
        within = f"moves by {100 * SMALL_STEP:.0f} points at most"
        yield "Steps that hardly matter.", f"The {first} win rate {within} from {found}."
    kinds = [step_kind(step) for every in steps.values() for step in every]
    reasons = {
        "no room": f"the {first} already wins under {percent(NO_ROOM)}",
        "unclear": "there are too few games to tell a large effect from none",
    }
    every = count(len(kinds), "step")
    if unjudged := [f"In {kinds.count(k)} of {every} {reasons[k]}." for k in reasons if k in kinds]:
        yield "Steps that cannot be judged.", " ".join(unjudged)
