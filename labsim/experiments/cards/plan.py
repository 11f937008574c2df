"""What each event is worth: the same games with it switched off."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from labsim.analysis.precision import Interval, next_look, play_rows, wins
from labsim.core.levers import CardEvent
from labsim.core.policy import BuiltIn
from labsim.errors import BadInput
from labsim.experiments.cards.rows import hardly_played
from labsim.experiments.common.plan import Change
from labsim.experiments.common.rivals import entrants_of
from labsim.experiments.common.skill import SkillPlan
from labsim.input.names import Names, slug
from labsim.runs.execute.runner import Rounds
from labsim.runs.execute.workers import Workers
from labsim.runs.optional_parts import needed
from labsim.runs.plan.planner import check_size
from labsim.runs.plan.study import Matchup
from labsim.runs.store.experiment_record import Row
from labsim.runs.store.writer import existing_run
from labsim.stats.paired import Pairs, q_values

NAMED_PRECISION = 0.02
"""By default, cards that are asked for by name are played until their effects are known so well."""
USES = {
    "drawn": "drawn",
    "played": "played",
    "event_played": "event_played",
    "triggered": "event_triggered",
}
"""A row's keys, and the columns of the `cards` table that they count. One that it lacks is 0."""


@dataclass(frozen=True)
class EventPair:
    """The places in the run of a matchup with an event and of the same without it."""

    event: CardEvent
    base: int
    without: int


class CardsPlan(SkillPlan):
    def enter_matchups(self) -> None:
        self.pairs: list[EventPair] = []
        chosen = [self._chosen(matchup) for matchup in self.base.matchups]
        check_size(sum(len(events) + 1 for events in chosen))
        ids = list(dict.fromkeys(event.id for events in chosen for event in events))
        if not ids and not self.problems:
            raise BadInput("this scenario has no event left to switch off")
        self.settings = {"card": ids if self.asked.get("card") else [], **self.settings}
        self.keep_skill()
        for (matchup, recipe), events in zip(entrants_of(self.base), chosen, strict=True):
            base = self.enter(dataclasses.replace(matchup, counts_cards=True))
            for event in events:
                without = Change(event.switch_off).applied_to(recipe)
                self.pairs.append(EventPair(event, base, self.enter(without)))

    def _chosen(self, matchup: Matchup) -> list[CardEvent]:
        cards = needed(self.game.cards, self.game, "labsim cards")
        events, kind = cards.events(matchup.scenario), "card" if cards.most_decks else "event"
        if not self.asked.get("card"):
            return list(events)
        deck = self.game.listing(f"{kind}s", matchup.scenario)
        numbers = {str(card["number"]): card["id"] for card in deck}
        names = Names(kind, {card["id"]: card["id"] for card in deck}, numbers)
        ids: set[str] = set()
        for typed in self.asked["card"]:
            with self.reading("card"):
                named = {card["id"] for card in deck if slug(card["name"]) == slug(typed)}
                named = named if names.get(typed) is None and named else {names.find(typed)}
                if not named & {event.id for event in events}:
                    raise BadInput(f"{typed} is out of the game or switched off in {matchup.id}")
                ids |= named
        return [event for event in events if event.id in ids]

    def _skips_games(self, pair: EventPair) -> bool:
        """Whether a game that never drew the card is sure to go the same way without its event."""
        policies = [(p.built_in, p.policy) for p in self.matchups[pair.base].players]
        blind = all(own and isinstance(p, BuiltIn) and not p.imagines_cards for own, p in policies)
        return blind and not pair.event.face_up and not self.question.games_are_kept

    @property
    def _plays_on(self) -> bool:
        return self.games_are_open and bool(self.asked.get("card"))

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        """A run that is resumed may have gone past the default games already."""
        if self._plays_on and (held := existing_run(out)):
            games = max(self.base.games, *(matchup["games"] for matchup in held["matchups"]))
            self.base = dataclasses.replace(self.base, games=games)
        return {}

    def play(self, rounds: Rounds) -> list[Row]:
        def interval(row: int, games: int) -> Interval:
            return self._outcomes(rounds, self.pairs[row], games).interval()

        games = play_rows(rounds, len(self.pairs), lambda n: self._play(rounds, n), interval)
        while self._plays_on:
            # All get as many, so that `--games` repeats the result.
            more = max(next_look(n, interval(r, n), NAMED_PRECISION) for r, n in enumerate(games))
            if more == games[0]:
                break
            self._play(rounds, games := [more] * len(games))
        rows: list[Row] = []
        for base in dict.fromkeys(pair.base for pair in self.pairs):
            every = zip(self.pairs, games, strict=True)
            found = [self._row(rounds, pair, number) for pair, number in every if pair.base == base]
            for row, q in zip(found, q_values([row["p_value"] for row in found]), strict=True):
                row.update(q_value=q, significant=q <= self.settings["fdr"])
                row["hardly_played"] = hardly_played(row)
            rows += sorted(found, key=lambda row: -abs(row["effect"]))
        named = {matchup.id: matchup for matchup in self.matchups}
        return self.across_levels(rows, "effect", [(named[r["matchup"]], r["card"]) for r in rows])

    def _play(self, rounds: Rounds, games: Sequence[int]) -> None:
        wanted, matchups = [0] * len(self.matchups), list(self.matchups)
        for pair, number in zip(self.pairs, games, strict=True):
            wanted[pair.base] = max(wanted[pair.base], number)
        if not self.question.games_are_kept:
            rounds.play(wanted)
        for pair, number in zip(self.pairs, games, strict=True):
            wanted[pair.without] = number
            if self._skips_games(pair) and number > rounds.store.planned[pair.without]:
                ids = _card_rows(rounds, pair, number).select("game_id").collect()["game_id"]
                drew = np.isin(np.arange(number), ids.to_numpy())
                without = dataclasses.replace(matchups[pair.without], needed=drew.tobytes())
                matchups[pair.without] = without
        rounds.play(wanted, matchups)

    def _outcomes(self, rounds: Rounds, pair: EventPair, games: int) -> Pairs:
        with_event = wins(rounds, pair.base, games)
        played = rounds.table("games", pair.without, games).select("game_id", "us_won").collect()
        without = with_event.copy()
        without[played["game_id"].to_numpy()] = played["us_won"].to_numpy()
        return Pairs.of(without, with_event)

    def _row(self, rounds: Rounds, pair: EventPair, games: int) -> Row:
        outcomes, event = self._outcomes(rounds, pair, games), pair.event
        won = int(wins(rounds, pair.base, games).sum())
        counted = {column.name for column in self.game.columns["cards"]}
        used = _card_rows(rounds, pair, games).select(
            pl.col("game_id").filter(pl.col(column) > 0).n_unique().alias(key)
            for key, column in USES.items()
            if column in counted
        )
        return {
            "matchup": self.matchups[pair.base].id,
            "card": event.id,
            "name": event.name,
            "side": event.side,
            "copies": len(event.numbers),
            "games": games,
            "win_rate_with": won / games,
            "win_rate_without": (won - outcomes.only_b + outcomes.only_a) / games,
            "effect": outcomes.difference,
            **dict(zip(("ci_low", "ci_high"), outcomes.interval(), strict=True)),
            "p_value": outcomes.p_value,
            **dict.fromkeys(("q_value", "significant")),
            "flipped": (outcomes.only_a + outcomes.only_b) / games,
            **dict.fromkeys(USES, 0.0),
            **{key: times / games for key, times in used.collect().row(0, named=True).items()},
        }


def _card_rows(rounds: Rounds, pair: EventPair, games: int) -> pl.LazyFrame:
    cards = rounds.table("cards", pair.base, games)
    return cards.filter(pl.col("card").is_in(pair.event.numbers))
