"""The scenarios of a run that are not the printed ones, each as a file that stands alone.

They are worked out from the manifest, so it does not matter what became of the designer's files.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from labsim.analysis.matchup_names import LONGEST_NAME
from labsim.analysis.summaries import RunSummary
from labsim.core.difficulties import as_designed
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.differences import changed_keys
from labsim.games.scenarios import load_scenario, to_toml
from labsim.input.dotted_keys import differing, flatten, nested
from labsim.input.toml_writing import laid_out
from labsim.runs.plan.changes import BASE_VARIANT, NO_CHANGE, without_folders
from labsim.runs.plan.planner import unused_name
from labsim.wording import shortened

MOST_DESIGNS = 12
"""A report shows no more."""
PLAIN_STEM = re.compile(r"\w[\w .+-]{0,59}", re.ASCII)
"""Safe as a file's name on any system."""


@dataclass(frozen=True)
class Design:
    id: str
    """As in the `scenario` column."""
    name: str
    variant: str
    """Empty unless `--set` or a variant has changed it."""
    file: str
    scenario: Scenario
    """Without the changes of its difficulty."""
    varied: Collection[str]
    """The keys that an experiment sets, which are no part of it."""

    @property
    def game(self) -> Game:
        return GAMES[self.scenario["game"]]

    @property
    def is_named(self) -> bool:
        """Otherwise it is a printed scenario with some settings."""
        return self.name not in self.game.scenarios().values()

    @property
    def title(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    @cached_property
    def printed_id(self) -> str:
        """The printed scenario that it is nearest to: a run does not keep what a file extends."""
        ids = self.game.scenarios()
        return self.id if self.id in ids else min(ids, key=lambda i: len(_unlike(self.scenario, i)))

    @property
    def printed(self) -> Scenario:
        return _printed(self.printed_id)

    @cached_property
    def changes(self) -> dict[str, Any]:
        """The dotted keys that make it of the printed scenario."""
        return changed_keys(self.game, self.printed, self.scenario)

    @cached_property
    def text(self) -> str:
        """Its file: the printed scenario with changes, if they give this one; or else every key."""
        labels = {key: own for key in ("name", "description") if (own := self.scenario.get(key))}
        for changes in (self.changes, differing(self.printed, self.scenario)):
            given = {key: value for key, value in changes.items() if value is not None}
            keys = {"extends": self.printed_id, **labels, **nested(given)}
            with suppress(BadInput):
                if as_designed(load_scenario(keys)[1], self.game.difficulty_keys) == self.scenario:
                    return laid_out(keys)
        return to_toml(self.scenario)


def position(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """The dotted keys that make a scenario what it is."""
    return {key: value for key, value in flatten(scenario) if key not in NO_CHANGE}


def _unlike(scenario: Scenario, printed_id: str) -> set[str]:
    return differing(_printed(printed_id), scenario).keys() - NO_CHANGE


@cache
def _printed(scenario_id: str) -> Scenario:
    return load_scenario(scenario_id)[1]


def designs_of(
    summary: RunSummary, bases: Collection[str], varied: Collection[str]
) -> list[Design]:
    """Those of the matchups that were asked for, and of any other scenario that they meet."""
    game, found, stems = summary.run.game, list[Design](), dict[str, None]()
    for stored, scenario in _distinct(summary, bases):
        id_, name = stored["columns"]["scenario"], summary.named[stored["id"]].scenario
        stem = id_ if PLAIN_STEM.fullmatch(id_) else "design"
        if id_ in game.scenarios():
            if _unlike(scenario, id_) <= {*varied}:
                continue
            stem, name = f"{id_}-changed", shortened(scenario["name"], LONGEST_NAME)
        if stem.lower() in stems:  # Some systems take no notice of case.
            stem = unused_name(stem.lower(), stems)
        stems[stem.lower()] = None
        variant = shortened(without_folders(stored["columns"]["variant"]), LONGEST_NAME)
        variant = "" if variant == BASE_VARIANT or varied or stored["id"] not in bases else variant
        found.append(Design(id_, name, variant, f"{stem}.toml", scenario, tuple(varied)))
    return found


def _distinct(
    summary: RunSummary, bases: Collection[str]
) -> Iterator[tuple[Mapping[str, Any], Scenario]]:
    allowed, matchups = summary.run.game.difficulty_keys, summary.run.manifest["matchups"]
    asked = {each["columns"]["scenario"] for each in matchups if each["id"] in bases}
    alike: dict[tuple[str, str], Mapping[str, Any]] = {}
    for each in matchups:
        id_ = each["columns"]["scenario"]
        if each["id"] in bases or id_ not in asked:
            own = repr(sorted(position(as_designed(each["scenario"], allowed)).items()))
            first = alike.setdefault(key := (id_, own if id_ in asked else ""), each)
            if not first["columns"]["difficulty"] and each["id"] in bases:
                alike[key] = each  # A two-player matchup has lost the file's difficulty.
    for each in alike.values():
        try:
            yield each, as_designed(load_scenario(each["scenario"])[1], allowed)
        except BadInput:  # of a version whose keys are not today's
            continue
