"""One matchup's guide: the matchups that it needs, and its tables once they are played."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from labsim.core.game import Absent
from labsim.core.interventions import Bar, OpeningPlan
from labsim.core.tables import Log
from labsim.experiments.common.plan import Change, rate_row, tidy_keys
from labsim.experiments.guide.event_uses import event_uses
from labsim.experiments.guide.questions import Games, Question, ranked
from labsim.runs.plan.study import Matchup, Recipe
from labsim.runs.policies.loading import load_player
from labsim.runs.store.experiment_record import Row
from labsim.stats.crossed import components
from labsim.stats.sequential import FEWEST, within

CROSSED = 4
"""Each game id is played with so many deals, and each of them with so many runs of dice."""
SOURCES = ("cards", "dice", "both")
OPENING_KEYS = ("followed", "effect", "effect_low", "effect_high", "q_value", "significant")
HOPELESS = 0.05
"""A side that wins less often has too little to lose for a small loss to mean anything."""
LACKS = {
    "operations": "it names no operation that a side can be barred from",
    "openings": "it names no plan for the first turn",
    "countries": "it has no countries that can start better or worse",
    "cards": "no event can occur in it",
    "luck": "it does not keep the luck of cards and dice apart",
    "skill": "it has no other players to compare",
    "defeats": "no side of it makes decisions",
}


class Survey:
    def __init__(
        self,
        matchup: Matchup,
        recipe: Recipe,
        parts: Collection[str],
        enter: Callable[[Matchup], int],
    ) -> None:
        """`enter` adds a matchup to the run, and gives its place."""
        self.matchup, self.game, self._recipe, self._enter = matchup, matchup.game, recipe, enter
        self.asked = asked = self.game.interventions(matchup.scenario)
        cards = self.game.cards
        self.events = () if isinstance(cards, Absent) else cards.events(matchup.scenario)
        self.rivals = [
            (side, player)
            for side, own in zip(self.game.sides, matchup.players, strict=True)
            for name in asked.skill.get(side, ())
            if not (player := load_player(self.game, side, name)).is_same(own)
        ]
        self.deciding = self.game.deciding_sides[: matchup.seats]
        material = (asked.bars, asked.openings, asked.steps, self.events, asked.luck, self.rivals)
        why = {
            **LACKS,
            **({"cards": cards.why} if isinstance(cards, Absent) else {}),
            **asked.lacks,
        }
        has = dict(zip(LACKS, (*material, self.deciding), strict=True))
        self.parts = [part for part in parts if has[part]]
        self.left_out = {part: why[part] for part in parts if not has[part]}

        log: Log = "turns" if "defeats" in self.parts else "games"
        counts = "cards" in self.parts
        self.base = enter(dataclasses.replace(matchup, counts_cards=counts, least_log=log))
        self.recipes = {self.base: recipe}
        self.questions = list(self._questions())
        self.rival_places = [
            enter(Change({}, {side: player}).applied_to(recipe))
            for side, player in (self.rivals if "skill" in self.parts else ())
        ]
        seeds = itertools.product(range(CROSSED), repeat=2) if "luck" in self.parts else ()
        self.crossed = [self._place(asked.luck(*pair)) for pair in seeds if asked.luck]

    def _place(self, changes: Mapping[str, Any], log: Log = "games") -> int:
        if not changes:
            return self.base
        recipe = Change(tidy_keys(self.game, changes)).added_to(self._recipe)
        place = self._enter(dataclasses.replace(recipe.matchup(), least_log=log))
        self.recipes[place] = recipe
        return place

    def _questions(self) -> Iterator[Question]:
        asked, base = self.asked, self.base
        for bar in asked.bars if "operations" in self.parts else ():
            about = {"side": bar.side, "use": bar.use, "name": bar.name}
            yield Question("operations", about, self._place(bar.changes), base)
        for plan in asked.openings if "openings" in self.parts else ():
            place = self._place(plan.changes, "plays" if plan.play else "games")
            yield Question("openings", {"opening": plan.id, "name": plan.name}, base, place)
        names = {each.id: each.name for each in self.game.layout_of(self.matchup.scenario).spaces}
        for step in asked.steps if "countries" in self.parts else ():
            name = names.get(step.country, step.country)
            about = {"country": step.country, "name": name, "step": step.words}
            yield Question("countries", about, self._place(step.worse), self._place(step.better))
        for event in self.events if "cards" in self.parts else ():
            about = {"card": event.id, "name": event.name, "side": event.side}
            yield Question("cards", about, self._place(event.switch_off), base)

    def fixed_games(self, most: int) -> list[tuple[int, int]]:
        """The places whose number of games does not depend on how they go, with that number."""
        rivals = [(place, _share(most, 2)) for place in self.rival_places]
        return [(self.base, most), *rivals, *((place, _blocks(most)) for place in self.crossed)]

    def _asked(self, part: str) -> list[Question]:
        return [each for each in self.questions if each.part == part]

    def operations(self, games: Games, most: int, margin: float) -> list[Row]:
        rate = float(games.wins(self.base, most).mean())
        for bar, question in zip(self.asked.bars, self._asked("operations"), strict=True):
            row, first = question.row, bar.side == self.game.sides[0]
            row["used"] = self._used(games, bar, most)
            row["changed"] = self._changed(games, question)
            at_stake = (rate if first else 1 - rate) >= HOPELESS or not row["changed"]
            if at_stake and within((row["ci_low"], row["ci_high"]), margin):
                row["verdict"] = "dead"
            elif row["significant"]:
                row["verdict"] = "needed" if (row["effect"] > 0) == first else "overused"
            else:
                row["verdict"] = "unclear" if row["changed"] or row["used"] else "unused"
        rows = [each.row for each in self._asked("operations")]
        signs = dict(zip(self.game.sides, (-1, 1), strict=True))
        return sorted(
            rows, key=lambda row: (signs[row["side"]], signs[row["side"]] * row["effect"])
        )

    def _used(self, games: Games, bar: Bar, most: int) -> float | None:
        if not bar.column:
            return None
        table = games.rounds.table("games", self.base, most)
        return float(table.select((pl.col(bar.column) > 0).mean()).collect().item())

    def _changed(self, games: Games, question: Question) -> float:
        """The share of games that ended otherwise: in their result, length or tracks."""
        columns = ["reason", "plays", *(track.column for track in self.game.tracks)]
        one, other = (
            games.rounds.table("games", place, question.look.games).select(columns).collect()
            for place in (question.lacking, question.having)
        )
        return float((one != other).to_numpy().any(axis=1).mean())

    def openings(self, games: Games) -> list[Row]:
        questions = self._asked("openings")
        number = questions[0].look.games
        id_, name = self.asked.as_it_stands
        found: list[tuple[int, Row]] = [
            (self.base, {"opening": id_, "name": name, "followed": 1.0})
        ]
        for plan, each in zip(self.asked.openings, questions, strict=True):
            each.row["followed"] = _followed(games, plan, each.having, number)
            own = {f"effect_{end}": each.row[f"ci_{end}"] for end in ("low", "high")}
            found.append((each.having, {**each.row, **own}))
        return [
            {key: row[key] for key in ("opening", "name")}
            | rate_row(games.rounds, place, number)
            | rank
            | {key: row.get(key) for key in OPENING_KEYS}
            for place, rank in ranked(games, questions).items()
            for own_place, row in found
            if own_place == place
        ]

    def countries(self) -> list[Row]:
        return sorted((each.row for each in self._asked("countries")), key=lambda r: -r["effect"])

    def cards(self, games: Games, most: int) -> list[Row]:
        table = games.rounds.table("cards", self.base, most).collect()
        for event, each in zip(self.events, self._asked("cards"), strict=True):
            each.row |= event_uses(table, event, most, each.row["significant"])
        return sorted((each.row for each in self._asked("cards")), key=lambda r: -abs(r["effect"]))

    def luck(self, games: Games, most: int) -> list[Row]:
        blocks = _blocks(most)
        won = np.column_stack([games.wins(place, blocks) for place in self.crossed])
        if (found := components(won.reshape(blocks, CROSSED, CROSSED).astype(float))) is None:
            self.left_out["luck"] = f"neither changed who won in any of {won.size:,} games"
            return []
        return [
            {"source": source, "share": each.share, "ci_low": each.low, "ci_high": each.high}
            | {"variance": each.variance, "games": won.size}
            for source, each in zip(SOURCES, found, strict=True)
        ]

    def skill(self, games: Games, most: int) -> list[Row]:
        rows, number = [], _share(most, 2)
        for (side, player), place in zip(self.rivals, self.rival_places, strict=True):
            pairs = games.pairs(self.base, place, number)
            row = {"side": side, "player": player.name, **rate_row(games.rounds, place, number)}
            low, high = pairs.interval()
            rows.append(row | {"gap": pairs.difference, "gap_low": low, "gap_high": high})
        return rows


def _share(most: int, parts: int) -> int:
    return min(most, max(most // parts, FEWEST))


def _blocks(most: int) -> int:
    """The game ids whose luck is crossed: twice the most games in all."""
    return min(most, max(2 * most // CROSSED**2, 8))


def _followed(games: Games, plan: OpeningPlan, place: int, number: int) -> float:
    if not plan.play:
        return 1.0
    plays = games.rounds.table("plays", place, number).filter(pl.col("turn") == 1)
    for column, values in plan.play.items():
        if plays.collect_schema()[column] == pl.List:
            plays = plays.explode(column)
        plays = plays.filter(pl.col(column).is_in(values))
    return int(plays.select(pl.col("game_id").n_unique()).collect().item()) / number
