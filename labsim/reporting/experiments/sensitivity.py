"""The sensitivity cases played for their own sake, perhaps by several policies."""

from __future__ import annotations

from collections.abc import Iterator

from labsim.analysis.experiment_result import Experiment
from labsim.analysis.experiments.spread import Rows, choice_told, contests
from labsim.analysis.scores import SCORING
from labsim.engine.phrases import count
from labsim.reporting import cases
from labsim.reporting.blocks import Block, Note, Section
from labsim.reporting.charts import cases as charts
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.runs.changes import BASE_VARIANT

TITLE = "Sensitivity study"


def headline(whole: Whole, found: Experiment) -> str:
    if not (rivals := _rivals(found)):
        return next(cases.finding(whole))[1]
    told = f"In {_place(whole, rivals[0])}, {choice_told(rivals[0])}"
    if more := len(rivals) - 1:
        told += f" The sections below cover {count(more, 'other setting')} too."
    return told


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    note = (
        "The best of the baseline “holds” where it beats every rival beyond luck on "
        "the same seeds, and is “beaten” where another beats it, allowing for the number of tries."
    )
    rivals = _rivals(found)
    for number, contest in enumerate(rivals, 1):
        blocks: list[Block] = [
            *([f"Here {choice_told(contest)}"] if len(rivals) > 1 else []),
            sheet.gallery(charts.rivals(contest, whole.first, f"rivals-{number}")),
            Note([note, *[SCORING] * whole.run.has_draws]),
        ]
        yield Section(f"rivals-{number}", f"The best in {_place(whole, contest)}", blocks)
    yield Section("cases", cases.TITLE, list(cases.overview(whole, sheet)))


def _rivals(found: Experiment) -> list[list[Rows]]:
    return [contest for contest in contests(found.rows).values() if len(contest) > 1]


def _place(whole: Whole, contest: list[Rows]) -> str:
    base = contest[0][0]
    name, varied = whole.named[base["base"]], base["variant"] != BASE_VARIANT
    across = len({own[0]["scenario"] for own in contest}) > 1
    where = f"the contest “{base['contest'].partition('/')[0]}”" if across else name.scenario
    return f"{where} {name.at_level}" + (f" ({base['variant']})" if varied else "")
