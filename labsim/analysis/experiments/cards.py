"""What each event is worth: the same games with it switched off."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import polars as pl

from labsim.analysis.experiment_result import Row
from labsim.analysis.experiments.design import Change, Design
from labsim.analysis.paired import Pairs, q_values
from labsim.analysis.precision import Interval, play_rows, wins
from labsim.engine.errors import BadInput
from labsim.engine.kinds import Kind, ListOf, Share, Text
from labsim.engine.levers import CardEvent
from labsim.engine.names import Names, slug
from labsim.engine.phrases import count
from labsim.engine.policy import BuiltIn
from labsim.runs.features import needed
from labsim.runs.planning import check_size
from labsim.runs.runner import Rounds
from labsim.runs.study import Matchup
from labsim.runs.workers import Workers

DEFAULT_FDR = 0.05
HARDLY = 0.05
"""An event that occurs in a smaller share of games than this has hardly been tried."""
HARDLY_PLAYED = "hardly ever played"
UNTRIED = (
    f"An event that is {HARDLY_PLAYED} occurred in under {HARDLY:.0%} of the games, so its figure "
    "says little of what it is worth to a player who uses it."
)
USES = {
    "drawn": "drawn",
    "played": "played",
    "event_played": "event_played",
    "triggered": "event_triggered",
}
"""A row's keys, and the columns of the `cards` table that they count."""


@dataclass(frozen=True)
class Trial:
    """The places in the run of a matchup with an event and of the same without it."""

    event: CardEvent
    base: int
    without: int


class Cards(Design):
    kind = "cards"
    default_games = 2000
    options: ClassVar[Mapping[str, Kind]] = {
        "card": ListOf(Text(), repeats=False),
        "fdr": Share(0.0001, 0.5),
    }
    aliases: ClassVar[Mapping[str, str]] = {"cards": "card"}
    misplaced = " (changes to a card go under [set.cards.ID])"

    def lay_out(self) -> None:
        self.trials: list[Trial] = []
        self.games_are_kept = True
        chosen = [self._chosen(matchup) for matchup in self.base.matchups]
        check_size(sum(len(events) + 1 for events in chosen))
        ids = list(dict.fromkeys(event.id for events in chosen for event in events))
        if not ids and not self.problems:
            raise BadInput("this scenario has no event left to switch off")
        self.settings = {
            "card": ids if self.asked.get("card") else [],
            "fdr": self.asked.get("fdr", DEFAULT_FDR),
        }
        for matchup, recipe, events in zip(
            self.base.matchups, self.base.recipes, chosen, strict=True
        ):
            base = self.enter(dataclasses.replace(matchup, counts_cards=True))
            for event in events:
                without = Change(event.switch_off).applied_to(recipe)
                self.trials.append(Trial(event, base, self.enter(without)))

    def _chosen(self, matchup: Matchup) -> list[CardEvent]:
        events = needed(self.game.cards, self.game, "labsim cards").events(matchup.scenario)
        if not self.asked.get("card"):
            return list(events)
        deck = self.game.listing("cards", matchup.scenario)
        numbers = {str(card["number"]): card["id"] for card in deck}
        names = Names("card", {card["id"]: card["id"] for card in deck}, numbers)
        ids: set[str] = set()
        for typed in self.asked["card"]:
            with self.reading("card"):
                named = {card["id"] for card in deck if slug(card["name"]) == slug(typed)}
                named = named if names.get(typed) is None and named else {names.find(typed)}
                if not named & {event.id for event in events}:
                    raise BadInput(f"{typed} is out of the game or switched off in {matchup.id}")
                ids |= named
        return [event for event in events if event.id in ids]

    def prepare(self, workers: Workers, out: Path | None, progress: bool) -> dict[str, Any]:
        self.games_are_kept = out is not None
        return {}

    def _skips_games(self, trial: Trial) -> bool:
        """Whether a game that never drew the card is sure to go the same way without its event."""
        policies = [(p.built_in, p.policy) for p in self.matchups[trial.base].players]
        blind = all(own and isinstance(p, BuiltIn) and not p.imagines_cards for own, p in policies)
        return blind and not trial.event.face_up and not self.games_are_kept

    def conduct(self, rounds: Rounds) -> tuple[list[Row], list[str]]:
        def interval(row: int, games: int) -> Interval:
            return self._pairs(rounds, self.trials[row], games).interval()

        games = play_rows(rounds, len(self.trials), lambda n: self._play(rounds, n), interval)
        rows, notes = list[Row](), []
        for base in dict.fromkeys(trial.base for trial in self.trials):
            own = [pair for pair in zip(self.trials, games, strict=True) if pair[0].base == base]
            found = [self._row(rounds, *pair) for pair in own]
            for row, q in zip(found, q_values([row["p_value"] for row in found]), strict=True):
                row.update(q_value=q, significant=q <= self.settings["fdr"])
                row["hardly_played"] = hardly_played(row)
            rows += sorted(found, key=lambda row: -abs(row["effect"]))
            notes.append(
                f"{self.matchups[base].id}: a clear effect for "
                f"{sum(row['significant'] for row in found)} of {count(len(found), 'event')}, "
                f"at a false discovery rate of {100 * self.settings['fdr']:.4g}%."
                + untried_told(found)
            )
        return rows, notes

    def _play(self, rounds: Rounds, games: Sequence[int]) -> None:
        wanted, matchups = [0] * len(self.matchups), list(self.matchups)
        for trial, number in zip(self.trials, games, strict=True):
            wanted[trial.base] = max(wanted[trial.base], number)
        if not self.games_are_kept:
            rounds.play(wanted)
        for trial, number in zip(self.trials, games, strict=True):
            wanted[trial.without] = number
            if self._skips_games(trial) and number > rounds.store.planned[trial.without]:
                drew = np.zeros(number, np.bool_)
                drew[_draws(rounds, trial, number).select("game_id").collect().to_series()] = True
                without = dataclasses.replace(matchups[trial.without], needed=drew.tobytes())
                matchups[trial.without] = without
        rounds.play(wanted, matchups)

    def _pairs(self, rounds: Rounds, trial: Trial, games: int) -> Pairs:
        with_event = wins(rounds, trial.base, games)
        played = rounds.table("games", trial.without, games).select("game_id", "us_won").collect()
        without = with_event.copy()
        without[played["game_id"].to_numpy()] = played["us_won"].to_numpy()
        return Pairs.of(without, with_event)

    def _row(self, rounds: Rounds, trial: Trial, games: int) -> Row:
        pairs, event = self._pairs(rounds, trial, games), trial.event
        won = int(wins(rounds, trial.base, games).sum())
        used = _draws(rounds, trial, games).select(
            pl.col("game_id").filter(pl.col(column) > 0).n_unique().alias(key)
            for key, column in USES.items()
        )
        return {
            "matchup": self.matchups[trial.base].id,
            "card": event.id,
            "name": event.name,
            "side": event.side,
            "copies": len(event.numbers),
            "games": games,
            "win_rate_with": won / games,
            "win_rate_without": (won - pairs.only_b + pairs.only_a) / games,
            "effect": pairs.difference,
            **dict(zip(("ci_low", "ci_high"), pairs.interval(), strict=True)),
            "p_value": pairs.p_value,
            **dict.fromkeys(("q_value", "significant")),
            "flipped": (pairs.only_a + pairs.only_b) / games,
            **{key: times / games for key, times in used.collect().row(0, named=True).items()},
        }


def hardly_played(row: Mapping[str, Any]) -> bool:
    """Rows that 0.1.0 stored lack the key, and a frame for a chart may lack the shares."""
    occurred = row.get("event_played", 1) + row.get("triggered", 0)
    return bool(row.get("hardly_played", occurred < HARDLY))


def untried_told(rows: Sequence[Row]) -> str:
    """A sentence after a space, or nothing."""
    if not (untried := [row["name"] for row in rows if hardly_played(row)]):
        return ""
    if len(untried) == 1:
        return f" {untried[0]} was {HARDLY_PLAYED}, so these games do not show its worth."
    return f" {len(untried)} events were {HARDLY_PLAYED}, so these games do not show their worth."


def clarity(row: Mapping[str, Any], otherwise: str) -> str:
    """What a table says under "clear"."""
    words = ["yes"] * row["significant"] + [HARDLY_PLAYED] * hardly_played(row)
    return ", but ".join(words) or otherwise


def _draws(rounds: Rounds, trial: Trial, games: int) -> pl.LazyFrame:
    cards = rounds.table("cards", trial.base, games)
    return cards.filter(pl.col("card").is_in(trial.event.numbers))
