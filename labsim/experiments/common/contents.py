"""Finding the experiments that a run holds, and their results."""

from __future__ import annotations

from typing import Any

from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.definition import definitions
from labsim.reporting.result import Contents, Result
from labsim.runs.store.reader import finished_experiment


def result_of(summary: RunSummary, kind: str, kept: bool = True) -> Result[Any] | None:
    """The finished experiment of this kind that the run holds, or that was played beside it."""
    definition = definitions()[kind]
    if record := finished_experiment(summary.run, kind, definition.folders):
        result: Result[Any] = definition.load("result")(summary, record.rows, record.settings, kept)
        return result
    return None


def contents_of(summary: RunSummary, kept: bool = True, own: Result[Any] | None = None) -> Contents:
    """`own` is the run's result, if at hand. An unknown experiment is shown as a plain run."""
    known, record = definitions(), summary.run.experiment
    definition = known.pop(record.kind, None) if record else None
    beside = [found for kind in known if (found := result_of(summary, kind, kept))]
    if definition is None:
        return Contents(summary, beside=beside)
    return Contents(
        summary, definition.title, own or result_of(summary, definition.name, kept), beside
    )
