"""What each event is worth: the same games with it switched off."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from labsim.analysis.precision import Interval, play_rows, wins
from labsim.core.levers import CardEvent
from labsim.core.policy import BuiltIn
from labsim.errors import BadInput
from labsim.experiments.cards.rows import hardly_played
from labsim.experiments.common.plan import Change, Plan
from labsim.input.names import Names, slug
from labsim.runs.execute.runner import Rounds
from labsim.runs.optional_parts import needed
from labsim.runs.plan.planner import check_size
from labsim.runs.plan.study import Matchup
from labsim.runs.store.experiment_record import Row
from labsim.stats.paired import Pairs, q_values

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


class CardsPlan(Plan):
    def lay_out(self) -> None:
        self.trials: list[Trial] = []
        chosen = [self._chosen(matchup) for matchup in self.base.matchups]
        check_size(sum(len(events) + 1 for events in chosen))
        ids = list(dict.fromkeys(event.id for events in chosen for event in events))
        if not ids and not self.problems:
            raise BadInput("this scenario has no event left to switch off")
        self.settings = {"card": ids if self.asked.get("card") else [], **self.settings}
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

    def _skips_games(self, trial: Trial) -> bool:
        """Whether a game that never drew the card is sure to go the same way without its event."""
        policies = [(p.built_in, p.policy) for p in self.matchups[trial.base].players]
        blind = all(own and isinstance(p, BuiltIn) and not p.imagines_cards for own, p in policies)
        return blind and not trial.event.face_up and not self.question.games_are_kept

    def play(self, rounds: Rounds) -> list[Row]:
        def interval(row: int, games: int) -> Interval:
            return self._pairs(rounds, self.trials[row], games).interval()

        games = play_rows(rounds, len(self.trials), lambda n: self._play(rounds, n), interval)
        rows: list[Row] = []
        for base in dict.fromkeys(trial.base for trial in self.trials):
            own = [pair for pair in zip(self.trials, games, strict=True) if pair[0].base == base]
            found = [self._row(rounds, *pair) for pair in own]
            for row, q in zip(found, q_values([row["p_value"] for row in found]), strict=True):
                row.update(q_value=q, significant=q <= self.settings["fdr"])
                row["hardly_played"] = hardly_played(row)
            rows += sorted(found, key=lambda row: -abs(row["effect"]))
        return rows

    def _play(self, rounds: Rounds, games: Sequence[int]) -> None:
        wanted, matchups = [0] * len(self.matchups), list(self.matchups)
        for trial, number in zip(self.trials, games, strict=True):
            wanted[trial.base] = max(wanted[trial.base], number)
        if not self.question.games_are_kept:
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


def _draws(rounds: Rounds, trial: Trial, games: int) -> pl.LazyFrame:
    cards = rounds.table("cards", trial.base, games)
    return cards.filter(pl.col("card").is_in(trial.event.numbers))
