"""What a report calls each matchup, and where its page goes."""

from __future__ import annotations

import itertools
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from labsim.runs.plan.changes import BASE_VARIANT, without_folders
from labsim.runs.plan.study import MODES
from labsim.runs.store.reader import StoredRun
from labsim.wording import capital, count, named, shortened

PLAYERS = ("No players", "One player", "Two players")
LONGEST_NAME = 120


@dataclass(frozen=True)
class MatchupName:
    """A matchup's names. Those that differ only in difficulty share a row of the grid."""

    matchup: str
    row: int
    scenario: str
    detail: str
    """Its length, policies and variant, where the scenario's name would not be enough."""
    difficulty: str | None
    players: str
    slug: str
    """Safe as a file's name and in a link on any system, and unique in the run."""
    seats: int
    player: str
    """The first side's policy."""
    position: tuple[Any, ...]
    """Its other columns, which are the same at every level of skill."""
    setting: str
    """`detail` without that policy."""
    seated: str
    """The policies that a player would stand in for, as a sentence names them."""

    def played_by(self, player: str) -> MatchupName:
        """The name of its figures at one level of skill."""
        detail = ", ".join(filter(None, (self.setting, shortened(player, LONGEST_NAME))))
        return replace(self, detail=detail)

    @property
    def level(self) -> str:
        return level_name(self.difficulty) if self.difficulty else PLAYERS[self.seats]

    @property
    def ladder(self) -> str:
        return f"{self.scenario} ({self.detail})" if self.detail else self.scenario

    @property
    def at_level(self) -> str:
        return f"at {self.level}" if self.difficulty else f"for {self.level.lower()}"

    @property
    def title(self) -> str:
        return f"{self.ladder} {self.at_level}"

    @property
    def page(self) -> str:
        return f"matchups/{self.slug}/index.html"


def level_name(difficulty: str) -> str:
    return capital(difficulty.replace("-", " "))


def side_names(run: StoredRun) -> dict[str, str]:
    return dict(zip(run.manifest["game"]["sides"], run.manifest["game"]["side_names"], strict=True))


def matchup_names(run: StoredRun) -> list[MatchupName]:
    """In the order of the run's matchups."""
    stored, sides = run.manifest["matchups"], list(side_names(run))
    columns = [matchup["columns"] for matchup in stored]
    scenarios = _scenario_names(run)
    varied = {
        (solitaire, key)
        for solitaire in (True, False)
        for key in ("decks", *sides)
        if len({each[key] for each in columns if bool(each["difficulty"]) == solitaire}) > 1
    }
    # In an experiment every other matchup names its change, so the unchanged one needs no label.
    variants = len({each["variant"] for each in columns}) > 1 and not run.manifest.get("experiment")
    rows: dict[tuple[Any, ...], int] = {}
    names: dict[str, MatchupName] = {}
    for each in columns:
        solitaire, decks = bool(each["difficulty"]), each["decks"] or 1
        players = " vs ".join(shortened(each[side], LONGEST_NAME) for side in sides)
        details = [count(decks, "deck")] if decks > 1 or (solitaire, "decks") in varied else []
        setting = list(details)
        if (solitaire, sides[1]) in varied:
            details.append(players)
            setting.append(f"against {shortened(each[sides[1]], LONGEST_NAME)}")
        elif (solitaire, sides[0]) in varied:
            details.append(shortened(each[sides[0]], LONGEST_NAME))
        if variants or each["variant"] != BASE_VARIANT:
            details.append(shortened(without_folders(each["variant"]), LONGEST_NAME))
            setting.append(details[-1])
        alike = tuple(value for key, value in each.items() if key not in ("matchup", "difficulty"))
        stem = _slug(each["scenario"], each["difficulty"] or MODES[each["players"]], *details)
        slugs = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        slug = next(slug for slug in slugs if slug not in names)
        names[slug] = MatchupName(
            each["matchup"],
            rows.setdefault(alike, len(rows)),
            scenarios[each["scenario"]],
            ", ".join(details),
            each["difficulty"],
            players,
            slug,
            each["players"],
            each[sides[0]],
            tuple(value for key, value in each.items() if key not in ("matchup", sides[0])),
            ", ".join(setting),
            " and ".join(named(each[side]) for side in sides[: max(each["players"], 1)]),
        )
    return list(names.values())


def _scenario_names(run: StoredRun) -> dict[str, str]:
    """Each scenario's title, or its id where another has the same title, as after `extends`."""
    printed, titles = run.game.scenarios(), dict[str, str]()
    for matchup in run.manifest["matchups"]:
        scenario = matchup["columns"]["scenario"]
        titles.setdefault(scenario, printed.get(scenario) or matchup["scenario"].get("name") or "")
    every = [*printed.values(), *(name for each, name in titles.items() if each not in printed)]
    return {
        scenario: shortened(
            name if (name.strip() and every.count(name) == 1) or scenario in printed else scenario,
            LONGEST_NAME,
        )
        for scenario, name in titles.items()
    }


def _slug(*parts: str) -> str:
    plain = (unicodedata.normalize("NFKD", p).encode("ascii", "ignore").decode() for p in parts)
    words = (re.sub("[^a-z0-9]+", "-", part.lower())[:32].strip("-") for part in plain)
    return "-".join(filter(None, words))[:72].strip("-")
