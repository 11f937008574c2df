"""Picking the findings that are worth a sentence, testing them again, and wording them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist

from labsim.experiments.guide.questions import Question
from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import LEVEL, Pairs
from labsim.stats.sequential import within
from labsim.wording import points

MOST_ADVICE = 10
SHARES = {"operations": 4, "openings": 2, "countries": 2, "cards": 2}
"""Of the ten places. One part may take those that another leaves."""


def is_dead(question: Question) -> bool:
    return question.part == "operations" and question.row["verdict"] == "dead"


def candidates(questions: Sequence[Question]) -> list[Question]:
    """The clear effects that are surely largest in each part, and one piece of dead design."""
    clear = [each for each in questions if each.row["significant"] and not is_dead(each)]
    clear.sort(key=lambda each: -min(_sizes(each.row)))
    dead = sorted(filter(is_dead, questions), key=lambda each: max(_sizes(each.row)))[:1]
    # The best of each side's operations, and an opening that gains, go before any others.
    seen: Counter[object] = Counter()
    ranks = []
    for each in clear:
        kind = each.row["side"] if each.part == "operations" else each.row["effect"] > 0
        ranks.append(seen[each.part, kind])
        seen[each.part, kind] += 1
    in_turn = [clear[index] for index in sorted(range(len(clear)), key=ranks.__getitem__)]
    picked = list(dead)
    for part, share in SHARES.items():
        room = share - len(dead) * (part == "operations")
        picked += [each for each in in_turn if each.part == part][:room]
    return picked + [each for each in clear if each not in picked][: MOST_ADVICE - len(picked)]


def _sizes(row: Row) -> list[float]:
    """The ends of its interval without their signs, the smaller first."""
    return sorted((abs(row["ci_low"]), abs(row["ci_high"])))


def holds_again(question: Question, fresh: Pairs, among: int, margin: float) -> bool:
    """Whether fresh games bear it out, by one-sided tests that allow for all `among` tried."""
    if is_dead(question):
        return within(fresh.interval(NormalDist().inv_cdf(1 - LEVEL / among)), margin)
    agrees = fresh.difference * question.row["effect"] > 0
    return agrees and fresh.p_value / 2 <= LEVEL / among


def sentence(row: Row, question: Question, sides: Mapping[str, str]) -> Row:
    """The `lead`, which says what to do, and the `evidence` for it in a row of fresh figures."""
    about, rate = question.row, f"the {next(iter(sides.values()))} win rate"
    name, effect, low, high = about["name"], row["effect"], row["ci_low"], row["ci_high"]
    size = " to ".join(f"{100 * end:.1f}" for end in _sizes(row))
    by = f"{rate} by {100 * abs(effect):.1f} points ({size})"
    gains, costs = (f"{verb} {by}" for verb in ("raises", "lowers")[:: 1 if effect > 0 else -1])
    if question.part == "operations":
        side = f"As the {sides[about['side']]}"
        lead = f"{side}, {'count on' if about['verdict'] == 'needed' else 'go easy on'} {name}"
        evidence = f"barring it {costs}"
        if is_dead(question):
            lead = f"{side}, expect nothing of {name}"
            evidence = (
                f"it is dead design here, and worth {points(effect)} points of {rate} "
                f"({points(low)} to {points(high)})"
            )
    elif question.part == "openings":
        lead = f"Open with “{name}”" if effect > 0 else f"Do not open with “{name}” as a rule"
        evidence = f"against the usual start, it {gains}"
    elif question.part == "countries":
        lead = f"Put a {'high' if effect > 0 else 'low'} price on {name}"
        evidence = f"having it start {about['step']} {gains}"
    else:
        lead, evidence = f"Watch for {name}", f"its event {gains}"
    if row.get("range_low") is not None:
        sign = -1 if question.part == "operations" and not is_dead(question) else 1
        first, last = sorted(sign * row[end] for end in ("range_low", "range_high"))
        evidence += (
            f", and over other reconstructions the change is {points(first)} to {points(last)}"
        )
        evidence += ", so it depends on the assumed values" * (row["robust"] is False)
    return {"advice": f"{lead}: {evidence}.", "lead": lead, "evidence": evidence}
