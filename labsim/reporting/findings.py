"""The sentences that open a report. Each says only what the intervals bear out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from labsim.analysis.difficulty_steps import SMALL_STEP
from labsim.analysis.matchup_names import MatchupName, level_name
from labsim.analysis.rates import Rate
from labsim.analysis.summaries import RunSummary
from labsim.analysis.verdicts import EVEN, LOPSIDED, NO_ROOM, shared_step_kind
from labsim.stats.intervals import wilson
from labsim.wording import capital, count, decimals_for, named, percent, plural, points, series

Finding = tuple[str, str]


def verdict(summary: RunSummary, name: MatchupName) -> str:
    """A sentence on a matchup that has games. It names the players that it is true of."""
    if not summary.others:
        claim = _claim(summary, name)
        if claim is None:
            return "That is too few games to say which side it favours."
        return f"With {name.seated} playing, {claim}."
    claim, every = _claim(summary, name), summary.every_level
    if claim:
        text = f"{capital(every)}, {claim}"
    elif summary.verdict(name).kind == "depends":
        text = "The balance depends on skill"
    else:
        text = f"There are too few games for a verdict {every}"
    return f"{text}: the {summary.first} wins {by_player(summary.skill_rates(name))}."


def _claim(summary: RunSummary, name: MatchupName) -> str | None:
    found, rates = summary.verdict(name), summary.skill_rates(name).values()
    side = found.leader
    if all(rate and rate.draws and wilson(rate.draws, rate.games)[0] > 0.5 for rate in rates):
        return f"draws are the usual result{f', and the rest favour the {side}' if side else ''}"
    doubt = "" if summary.others else ", but it may be close to even"
    return {
        "even": f"it is close to even{f', with the {side} a little ahead' if side else ''}",
        "lopsided": f"it is lopsided in favour of the {side}",
        "leaning": f"it favours the {side}",
        "ahead": f"the {side} is ahead{doubt}",
    }.get(found.kind)


def by_player(rates: Mapping[str, Rate | None]) -> str:
    """Such as "70% with “expert” and 46% with “heuristic”"."""
    return series(f"{r.text if r else 'no game yet'} with {named(p)}" for p, r in rates.items())


def agreement(summary: RunSummary) -> str:
    """In how many matchups a verdict holds at every level of skill."""
    verdicts = list(map(summary.verdict, summary.played))
    kinds = Counter("holds" if each.holds else each.kind for each in verdicts)
    rest = {"depends": "the balance depends on skill", "open": "there are too few games to say"}
    text = f"A verdict holds {summary.every_level} in {kinds['holds'] or 'none'}"
    parts = [f"{text} of {count(len(verdicts), 'matchup')}"]
    return "; ".join(parts + [f"in {kinds[k]} {rest[k]}" for k in rest if kinds[k]]) + "."


def headline(summary: RunSummary) -> str:
    if not summary.played:
        return "No game of this run has been played yet."
    ranked = sorted(summary.played, key=lambda name: -summary.rates[name.matchup].rate)
    best = summary.rates[ranked[0].matchup]
    if len(ranked) == 1 and best.games == 1:
        won = "wins" if best.wins else "draws" if best.draws else "does not win"
        text = f"The {summary.first} {won} the only game of {ranked[0].title}."
        return f"{text} {verdict(summary, ranked[0])}"
    if len(ranked) == 1 and summary.others:
        return f"{ranked[0].title}. {verdict(summary, ranked[0])}"
    if len(ranked) == 1:
        return (
            f"The {summary.first} wins {best.text} of {count(best.games, 'game')} of "
            f"{ranked[0].title} (95% interval {best.interval}).{best.rest} "
            f"{verdict(summary, ranked[0])}"
        )
    if summary.others:
        return f"{_ranges(summary)} {agreement(summary)}"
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


def _ranges(summary: RunSummary) -> str:
    rates: dict[str, list[Rate]] = {}
    for name in summary.played:
        for player, rate in summary.skill_rates(name).items():
            rates.setdefault(player, []).extend([rate] if rate else [])
    spans = []
    for player, own in rates.items():
        ends = (pick(own, key=lambda rate: rate.rate).text for pick in (min, max) if own)
        spans.append(f"{' to '.join(dict.fromkeys(ends)) or 'no game yet'} with {named(player)}")
    return f"The {summary.first} wins {series(spans)}."


def _with(summary: RunSummary) -> str:
    """Begins a finding with whom it is true of, unless its matchups' titles say so."""
    if summary.others:
        return f"{capital(summary.every_level)}, the"
    seated = {name.seated for name in summary.played}
    return f"With {seated.pop()} playing, the" if len(seated) == 1 else "The"


def findings(summary: RunSummary) -> list[Finding]:
    if len(summary.played) < 2:
        return []
    found = [*_balance(summary), *_scenarios(summary), *_steps(summary)]
    return [(lead, re.sub(r"([?!])\.$", r"\1", text)) for lead, text in found]


def _alone(summary: RunSummary, rate: Rate) -> bool:
    """Whether every other matchup's rate lies outside this one's interval."""
    return sum(rate.low <= other.rate <= rate.high for other in summary.rates.values()) == 1


def _balance(summary: RunSummary) -> Iterator[Finding]:
    first, verdicts = summary.first, {name: summary.verdict(name) for name in summary.played}

    def places(kind: str, side: str | None = None) -> str:
        own = [n for n, v in verdicts.items() if v.kind == kind and side in (None, v.leader)]
        return _places(summary, own)

    wins, span = (
        f"{_with(summary)} {first} wins",
        f"between {percent(EVEN)} and {percent(1 - EVEN)}",
    )
    if found := places("depends"):
        each = {n: summary.skill_rates(n) for n, v in verdicts.items() if v.kind == "depends"}
        rates = {name: [r.rate for r in own.values() if r] for name, own in each.items()}
        widest = max(rates, key=lambda name: max(rates[name]) - min(rates[name]))
        where = f"The gap is widest in {widest.title}, where the" if len(each) > 1 else "The"
        text = f"No verdict holds {summary.every_level} in {found}. {where} {first} wins"
        yield "Depends on skill.", f"{text} {by_player(each[widest])}."
    if found := places("even"):
        yield "Close to even.", f"{wins} {span} of {summary.undrawn} in {found}."
    elif not (places("open") or summary.others):
        yield "Nothing is clearly even.", _nearest_to_even(summary, span)
    for side in summary.sides.values():
        bounds = {"lopsided": ("Lopsided for the {}.", LOPSIDED)}
        if summary.others:
            bounds |= {"leaning": ("Favours the {}.", EVEN), "ahead": ("The {} is ahead.", 0.5)}
        for kind, (lead, bound) in bounds.items():
            if found := places(kind, side):
                share = f"over {percent(1 - bound)}" if side == first else f"under {percent(bound)}"
                yield lead.format(side), f"{wins} clearly {share} of {summary.undrawn} in {found}."
    if found := places("open"):
        need = (
            f"for a verdict {summary.every_level}"
            if summary.others
            else "to say which side is ahead"
        )
        yield "Too few games.", f"More games are needed {need} in {found}."


def _nearest_to_even(summary: RunSummary, span: str) -> str:
    near = min(summary.played, key=lambda name: abs(summary.rates[name.matchup].lean))
    rate, draws = summary.rates[near.matchup], summary.run.has_draws
    text = f"No interval lies {span}" + f" of {summary.undrawn}" * draws
    text += f" with {near.seated} playing." if _with(summary) != "The" else "."
    if rate.wins not in (0, rate.games):
        text += f" The nearest is {near.title}, with {rate.decisive.text}{' of those' * draws}."
    return text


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
    """At every level of skill, the same scenario must be clearly better than the same other."""
    ladders = [row for row in summary.ladders if row[0].difficulty]
    ladders = [[name for name in row if name.matchup in summary.rates] for row in ladders]
    levels = {tuple(name.level for name in row) for row in ladders}
    if len(ladders) < 2 or len(levels) > 1 or len(played := levels.pop()) < 2:
        return
    means = {}
    for row in ladders:
        rates = [list(summary.skill_rates(name).values()) for name in row]
        if not all(map(all, rates)):
            return
        # Means of the intervals' ends are never too narrow, however much luck the matchups share.
        means[row[0]] = [
            [fmean(getattr(rate, part) for rate in own) for part in ("rate", "low", "high")]
            for own in zip(*rates, strict=True)
        ]
    ranked = sorted(means, key=lambda name: -means[name][0][0])
    ends = zip(means[ranked[0]], means[ranked[-1]], strict=True)
    if all(low > high for (_, low, _), (_, _, high) in ends):
        figures = {n: " / ".join(percent(rate) for rate, _, _ in means[n]) for n in ranked}
        text = series((f"{name.ladder} {each}" for name, each in figures.items()), 8)
        average = f"Averaged over the {len(played)} {plural(summary.words.difficulty)}"
        players = [named(player) for player in summary.skill_rates(ranked[0])]
        whose = f" with {' / '.join(players)}" if len({n.player for n in ranked}) == 1 else ""
        yield (
            "The scenarios differ.",
            f"{average}, the {summary.first} win rates{whose} are: {text}.",
        )


def kind_of_step(summary: RunSummary, name: MatchupName) -> str:
    """What is true of the step up to this matchup at every level of skill."""
    return shared_step_kind(list(summary.skill_steps(name).values()))


def _steps(summary: RunSummary) -> Iterator[Finding]:
    names, first = summary.named, summary.first
    steps: dict[str, list[dict[str, Any]]] = {}
    for step in summary.steps.to_dicts():
        label = " to ".join(level_name(step[end]) for end in ("easier", "harder"))
        name = names[step["matchup"]]
        sizes = [abs(own["difference"]) for own in summary.skill_steps(name).values() if own]
        steps.setdefault(label, []).append(
            step | {"kind": kind_of_step(summary, name), "sizes": sizes}
        )

    def listing(kind: str, sized: bool = False) -> str:
        phrases = []
        for label, every in steps.items():
            if not (own := [step for step in every if step["kind"] == kind]):
                continue
            where = f" in {len(own)} of {len(every)} scenarios" if len(own) < len(every) else ""
            if where and len(own) == 1:
                where = f" in {names[own[0]['matchup']].ladder}"
            sizes = sorted(size for step in own for size in step["sizes"])
            decimals = decimals_for(own[0]["games"]) if sizes[0] < 0.01 else 0
            span = " to ".join(
                dict.fromkeys(points(sizes[i], decimals).lstrip("+") for i in (0, -1))
            )
            size = f" ({span} point{'' if span == '1' else 's'})" if sized else ""
            phrases.append((-sum(sizes) if sized else -len(own), f"{label}{where}{size}"))
        return series(phrase for _, phrase in sorted(phrases, key=lambda pair: pair[0]))

    the = f"{_with(summary)} {first}"
    if found := listing("harder", sized=True):
        over = "scenarios and players" if summary.others else "scenarios"
        ranges = f" Ranges are over the {over}." if re.search(r"\d to \d", found) else ""
        yield "Steps that matter.", f"{the} win rate clearly falls from {found}.{ranges}"
    if found := listing("easier", sized=True):
        yield "Steps that go the wrong way.", f"{the} win rate clearly rises from {found}."
    if moves := [
        f"{k} from {found}" for k in ("falls", "rises") if (found := listing(k, sized=True))
    ]:
        doubt = f"Each change may be under or over {100 * SMALL_STEP:.0f} points."
        yield "Steps of uncertain size.", f"{the} win rate {'. It '.join(moves)}. {doubt}"
    if found := listing("small"):
        within = f"moves by {100 * SMALL_STEP:.0f} points at most"
        yield "Steps that hardly matter.", f"{the} win rate {within} from {found}."
    if found := listing("depends", sized=True):
        text = f"How far the {first} win rate moves differs between the players from {found}."
        yield "Steps that depend on skill.", text
    kinds = [step["kind"] for every in steps.values() for step in every]
    reasons = {
        "no room": f"the {first} already wins under {percent(NO_ROOM)}"
        + " with some player" * bool(summary.others),
        "unclear": "there are too few games to tell a large effect from none",
    }
    every = count(len(kinds), "step")
    if unjudged := [f"In {kinds.count(k)} of {every} {reasons[k]}." for k in reasons if k in kinds]:
        yield "Steps that cannot be judged.", " ".join(unjudged)
