"""`labsim.guide`, which hands back a `Run` beside the experiment's tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

import polars as pl

from labsim.api.run import Run
from labsim.api.studies import run_with_page
from labsim.experiments.guide.options import TABLES
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options
from labsim.runs.store.experiment_record import frame


@dataclass(frozen=True, repr=False, eq=False)
class Guide:
    """The result of `labsim.guide`: its tables, and the `run` that holds the games.

    A table that does not apply is empty, and `left_out` has the reason.

    Example:
        >>> found = labsim.guide("tw-historical", part=["luck", "skill"], games=5)
        >>> found.left_out["part"].to_list(), found.skill["player"].to_list()
        (['luck'], ['random'])
    """

    advice: pl.DataFrame
    operations: pl.DataFrame
    openings: pl.DataFrame
    countries: pl.DataFrame
    cards: pl.DataFrame
    luck: pl.DataFrame
    skill: pl.DataFrame
    defeats: pl.DataFrame
    overview: pl.DataFrame
    left_out: pl.DataFrame
    run: Run

    def __fspath__(self) -> str:
        return str(self.run.path)

    def __repr__(self) -> str:
        assert self.run.experiment is not None
        return "\n".join([*self.run.experiment.notes, *filter(None, [self.run.notice])])

    def _repr_html_(self) -> str:
        return self.run._repr_html_()


@takes_options
def guide(
    scenario: Scenarios = None,
    *,
    part: str | Iterable[str] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> Guide:
    """Measure how to win a scenario and what is luck, by changing one thing on the same seeds.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        part: Play only these of `operations`, `openings`, `countries`, `cards`, `luck`, `skill`
            and `defeats`.
        out: A folder for the page, `index.html`, and for the games, in `run/`.
        **options: The shared `Options`. `games` is the most that one question gets; the default
            takes some minutes.

    Returns:
        The advice, and a table for each part.

    Example:
        >>> found = labsim.guide("lets-roll", us="random", part="operations", games=5)
        >>> "regime-change" in found.operations["use"]
        True
    """
    result = run_with_page("guide", scenario, out, options, {"part": part})
    tables = {name: frame(result.table(name)) for name in (*TABLES, "overview", "left_out")}
    played = result.summary.run
    return Guide(**tables, run=Run(played.path, played.shards))
