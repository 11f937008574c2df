"""Writing a run's report, an index with a folder of pages for each matchup; or a review's page."""

from __future__ import annotations

import dataclasses
import functools
import shutil
from pathlib import Path

from labsim.analysis.summaries import MatchupSummary
from labsim.input.toml_rewriting import replace_text
from labsim.plots.canvas import house_style
from labsim.reporting.html import TEMPLATES, PageFolder
from labsim.reporting.index_page import write_index
from labsim.reporting.matchup_page import write_matchup
from labsim.reporting.one_file import gather
from labsim.reporting.portable import folder_remover
from labsim.reporting.publishing import INDEX, publish
from labsim.reporting.replay_page import write_replay
from labsim.reporting.reproduction import new_run, rerun_command
from labsim.reporting.result import Contents
from labsim.reporting.review_text import ReviewText
from labsim.runs.cleanup import scratch_folder
from labsim.runs.execute.process_pool import job_count
from labsim.runs.execute.workers import Workers
from labsim.runs.progress import notify, progress_bar
from labsim.wording import count

PAGES_A_WORKER = 3
"""A worker takes about as long to start as this many pages take to write."""


def write_report(
    contents: Contents, out: Path, *, jobs: int | None = None, progress: bool = False
) -> Path:
    """Write the report into the folder `out`, and give the path of its index page.

    It is drafted elsewhere, so a failure leaves an earlier report as it was.
    """
    with scratch_folder() as draft:
        _draft(contents, draft, jobs, progress)
        for name in ("style.css", "replay.js"):
            shutil.copyfile(TEMPLATES / name, draft / name)
        return publish(draft, Path(out))


def write_one_file(
    contents: Contents, out: Path, *, jobs: int | None = None, progress: bool = False
) -> Path:
    """Write the report as one file, whole or not at all. Its run must be nobody else's object."""
    contents, run = dataclasses.replace(contents, sent=True), contents.summary.run
    run._shown_at = new_run(rerun_command(contents))
    with scratch_folder() as draft:
        _draft(contents, draft, jobs, progress)
        replace_text(out, gather(draft, folder_remover(run)))
    return out


def write_review(text: ReviewText, out: Path) -> None:
    """Write a review's page as one file, whole or not at all."""
    with scratch_folder() as draft:
        folder = PageFolder(draft, notice=text.account.notice, sent=True)
        found = {"headline": text.headline(), "sections": text.sections(True)}
        write_replay(text.replay(), folder, INDEX, "review.html", **found)
        replace_text(out, gather(draft, str))


def _draft(contents: Contents, draft: Path, jobs: int | None, progress: bool) -> None:
    pages = [None, *contents.pages]
    jobs = max(1, min(job_count(jobs), len(pages) // PAGES_A_WORKER))
    if progress:
        notify(f"Writing the report: {count(len(pages), 'page')}")
    with (
        Workers(jobs) as workers,
        progress_bar(len(pages), shown=progress, unit="pages") as advance,
    ):
        workers.each(functools.partial(_write_page, contents, draft), pages, advance)


def _write_page(contents: Contents, draft: Path, matchup: str | None) -> None:
    summary = contents.summary
    with house_style():
        if matchup is None:
            write_index(contents, PageFolder(draft, "", summary.run.notice, contents.sent))
        else:
            chosen = MatchupSummary(summary, matchup)
            folder = (draft / chosen.name.page).parent
            notice = chosen.stored.get("notice")
            write_matchup(contents, chosen, PageFolder(folder, "../../", notice, contents.sent))
