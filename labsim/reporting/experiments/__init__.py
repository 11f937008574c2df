"""The answer of an experiment, with which the index of its report begins.

Each kind has a module with a `TITLE`, a `headline` and its `sections`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from labsim.analysis.experiment_result import Experiment
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Bullets, Facts, Link, Note, Section
from labsim.reporting.experiments import (
    cards,
    compare,
    rebalance,
    reconstructions,
    sensitivity,
    sweep,
    tournament,
)
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole


class Teller(Protocol):
    @property
    def TITLE(self) -> str: ...

    def headline(self, whole: Whole, found: Experiment) -> str: ...

    def sections(self, whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]: ...


TELLERS: dict[str, Teller] = {
    "compare": compare,
    "sweep": sweep,
    "cards": cards,
    "rebalance": rebalance,
    "sensitivity": sensitivity,
    "reconstructions": reconstructions,
    "tournament": tournament,
}


def title(found: Experiment) -> str:
    return TELLERS[found.kind].TITLE


def headline(whole: Whole, found: Experiment) -> str:
    if not whole.answered:
        return f"This {title(found).lower()} has no answer until all its games are played."
    return TELLERS[found.kind].headline(whole, found)


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    if whole.answered:
        yield from TELLERS[found.kind].sections(whole, found, sheet)
    yield _matchups(whole, found, sheet)


def _matchups(whole: Whole, found: Experiment, sheet: Sheet) -> Section:
    items: list[tuple[str | Link, list[str | Link]]] = []
    for matchup, why in whole.paged.items():
        name, rate = whole.named[matchup], whole.rates[matchup]
        told = f": the {whole.first} wins {rate.text} ({rate.interval}).{rate.rest}"
        items.append((why, [Link(name.title, name.page), told]))
    held = f"The run holds {count(len(whole.names), 'matchup')}."
    if len(items) < len(whole.names):
        held += " Those without a page can be drawn with labsim.charts."
    data = Link("All win rates as CSV", sheet.table("win-rates", whole.win_rates))
    blocks: list[Block] = [Facts(items), Note([held, data])]
    if whole.answered and found.notes:
        blocks += ["The notes kept with the result:", Bullets([("", note) for note in found.notes])]
    return Section("matchups", "In detail", blocks)
