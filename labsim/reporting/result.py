"""What an experiment found, put into words once for the terminal, a report and Jupyter."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from labsim.analysis.summaries import MatchupSummary, RunSummary
from labsim.core.game import Game
from labsim.reporting.blocks import Block, Section
from labsim.reporting.designs import Design, designs_of

MOST_PAGES = 12
MOST_SENT = 32
"""Pages of matchups in a report as one file, which must stay small enough to mail."""
REST = "With the values as assumed:"
"""What follows a result that `leads`."""
RowType = TypeVar("RowType", bound=Mapping[str, Any])


@dataclass(frozen=True)
class Result(ABC, Generic[RowType]):
    """An experiment's rows, with the run that they were found in or played beside."""

    summary: RunSummary
    rows: Sequence[RowType]
    settings: Mapping[str, Any]
    kept: bool = True
    """Whether the run will still be there to replay."""

    base_key: ClassVar[str] = "matchup"
    """The key of a row that names the matchup which it started from."""
    default_table: ClassVar[str | None] = None
    leads: ClassVar[bool] = False
    """Whether it is shown before the games of a run that it was played beside."""
    varies_assumptions: ClassVar[bool] = False
    varies_players: ClassVar[bool] = False
    """Whether it plays other players than those whose skill its findings assume."""

    @property
    def game(self) -> Game:
        return self.summary.run.game

    @property
    def asked_for(self) -> bool:
        """Whether the run is of an experiment, rather than a plain one with this beside it."""
        return bool(self.summary.run.manifest.get("experiment"))

    def title_of(self, matchup: str) -> str:
        return self.summary.named[matchup].title

    @abstractmethod
    def headline(self) -> str:
        """The answer, in a few sentences."""

    @abstractmethod
    def sections(self) -> Iterator[Section]:
        """The evidence for it."""

    def matchup_sections(self, matchup: MatchupSummary) -> Iterator[Section]:
        """What it adds to a matchup's page."""
        yield from ()

    def featured(self) -> Iterator[tuple[str, str]]:
        """The ids of the matchups that deserve a page, each with the reason."""
        yield from ((row[self.base_key], "As it stands") for row in self.rows)

    def games_to_read(self, matchup: str) -> Mapping[int, str]:
        """The ids of the games that it wants told on a matchup's page, each with what it is."""
        return {}

    def bases(self) -> set[str]:
        """The ids of the matchups that were asked for, before the experiment changed them."""
        return {row[self.base_key] for row in self.rows}

    def scenarios_met(self) -> Mapping[str, str]:
        """The id in the run of each scenario that its settings name under `scenario`."""
        return {}

    def varied_keys(self) -> Collection[str]:
        """The keys that it sets in every matchup, which a script to repeat it must leave out."""
        return ()

    def table(self, name: str | None = None) -> Sequence[Mapping[str, Any]]:
        """Its rows, as the run keeps them; or one of its tables, if it has several."""
        return self.rows

    def blocks(self) -> list[Block]:
        """The blocks of the essential sections."""
        return [block for each in self.sections() if each.essential for block in each.blocks]

    def notes(self) -> list[str]:
        """The findings in sentences."""
        return [self.headline(), *(block for block in self.blocks() if isinstance(block, str))]


@dataclass(frozen=True)
class Contents:
    """What a run holds: its games, and the results of any experiments."""

    summary: RunSummary
    title: str | None = None
    """The name of its kind of experiment, if it is one."""
    result: Result[Any] | None = None
    """None too while the experiment is unfinished."""
    beside: Sequence[Result[Any]] = ()
    """What was played beside its own games, such as the sensitivity cases of `balance`."""
    sent: bool = False
    """Whether its report is one file, for a reader who has neither the run nor any other file."""

    @cached_property
    def designs(self) -> list[Design]:
        if self.result is None:
            return designs_of(self.summary, self.summary.named, ())
        return designs_of(self.summary, self.result.bases(), self.result.varied_keys())

    @property
    def seated(self) -> Collection[str] | None:
        """The matchups whose players the findings assume, if not all."""
        return self.result.bases() if self.result and self.result.varies_players else None

    @property
    def results(self) -> list[Result[Any]]:
        return [*filter(None, [self.result]), *self.beside]

    def around(self, own: Sequence[Block]) -> Iterator[Block]:
        """The run's own blocks, with those of what was played beside it."""
        for each in self.beside:
            yield from (each.headline(), *each.blocks(), REST) if each.leads else ()
        yield from own
        yield from (each.headline() for each in self.beside if not each.leads)

    @cached_property
    def pages(self) -> dict[str, str]:
        """The ids of the matchups that have a page; in an experiment, each with the reason."""
        if self.title is None:
            played = self.summary.played[: MOST_SENT if self.sent else None]
            return {name.matchup: "" for name in played}
        pages: dict[str, str] = {}
        for matchup, why in self.result.featured() if self.result else ():
            if len(pages) < MOST_PAGES:
                pages.setdefault(matchup, why)
        return pages
