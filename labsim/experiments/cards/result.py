"""What each card's event is worth, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

from labsim.core.faces import Face
from labsim.core.game import Absent
from labsim.experiments.cards import charts
from labsim.experiments.cards.rows import HARDLY, HARDLY_PLAYED, CardEffect, hardly_played
from labsim.experiments.common import skill
from labsim.reporting.blocks import Block, Cards, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.runs.store.experiment_record import grouped
from labsim.wording import capital, count, games_each, percent, points, series, span


class CardsResult(Result[CardEffect]):
    def headline(self) -> str:
        if self.settings.get("skill"):
            if (matchups := len(self._tables())) == 1:
                return self._across_skill(self.rows)
            text = skill.tally(self.rows, "trial", self.summary.every_level)
            return f"Events were tried in {matchups:,} matchups. {text}"
        if len(tables := grouped(self.rows, "matchup")) == 1:
            return self._describe(self.rows)
        if not (clear := [row for row in self.rows if row["significant"]]):
            untried = sum(map(hardly_played, self.rows))
            doubt = f" In {untried:,} of {len(self.rows):,} trials the event was {HARDLY_PLAYED}."
            text = f"No event clearly moves the win rate in any of {len(tables):,} matchups."
            return text + doubt * bool(untried)
        best = max(clear, key=lambda row: abs(row["effect"]))
        return (
            f"In at least one of {len(tables):,} matchups, the {self.summary.first} win rate is "
            f"clearly moved by {count(len({row['card'] for row in clear}), 'event')}. The "
            f"strongest is {best['name']} in {self.title_of(best['matchup'])} "
            f"({points(best['effect'])} points)."
        )

    def featured(self) -> Iterator[tuple[str, str]]:
        yield from ((row["matchup"], "With every event") for row in self.rows)

    def sections(self) -> Iterator[Section]:
        tables, sides, skilled = self._tables(), self.summary.sides, self.settings.get("skill")
        method, things = self._method(), "events" if self._rolled else "cards"
        for number, rows in enumerate(tables, 1):
            caption = f"Every event, largest effect first; {games_each(rows)} each"
            describe = self._across_skill if skilled else self._describe
            lines = (
                map(self._skill_line, skill.findings(rows)) if skilled else map(self._line, rows)
            )
            blocks: list[Block] = [describe(rows)] if len(tables) > 1 else []
            blocks.append(Gallery(partial(charts.draw_cards, rows, sides, f"cards-{number}")))
            blocks.append(Table.of(caption, list(lines)))
            blocks += [Note([method, *[skill.METHOD] * bool(skilled)])] * (number == len(tables))
            title = self._place(rows) if len(tables) > 1 else f"What the {things} are worth"
            yield Section(f"cards-{number}", title, blocks)
        run = self.summary.run
        if run.manifest["signature"] == self.game.signature and (shown := self._faces(tables[0])):
            where = f" in {self._place(tables[0])}" * (len(tables) > 1)
            blocks = [f"Those with the largest effects{where}:", Cards(shown, self.game.sides)]
            yield Section("texts", f"What the {things} say", blocks, essential=False)

    def _faces(self, rows: Sequence[CardEffect]) -> list[tuple[Face, str]]:
        faces = {f.id: f for f in self.game.faces(self.summary.run.scenario(rows[0]["matchup"]))}
        ids = [id_ for id_ in dict.fromkeys(row["card"] for row in rows) if id_ in faces]
        return [(faces[id_], "") for id_ in ids[: charts.MOST_CARDS]]

    @property
    def _rolled(self) -> bool:
        """Whether the game's events come from dice, and not from cards."""
        return not (isinstance(self.game.cards, Absent) or self.game.cards.most_decks)

    def _method(self) -> str:
        rare = f"{HARDLY_PLAYED} (in under {HARDLY:.0%} of the games)"
        if self._rolled:
            without = "dice with the event switched off, so that it is void when it is rolled"
            shares = " The last two columns are shares of games."
            limit = f"An effect grows with how often the event comes, so one that is {rare} "
            limit += "may still be grave when it does."
        else:
            without = "deals with the event switched off and the card kept for its operations"
            shares = " The last four columns are shares of games; an event is “set off” when it "
            shares += "occurs unchosen."
            limit = f"A card that these players use badly looks weak, and one that is {rare} "
            limit += "says little of its worth to a player who uses it."
        return (
            f"An effect is the {self.summary.first} win rate with the event, less that of the same "
            f"{without}. Effects are clear at a false discovery rate of "
            f"{100 * self.settings['fdr']:.4g}%, and the largest tend to be overstated."
            f"{shares * (not self.settings.get('skill'))} {limit}"
        )

    def _tables(self) -> list[list[CardEffect]]:
        """The rows of each matchup, with those of its other levels of skill."""
        tables: dict[object, list[CardEffect]] = {}
        for row in self.rows:
            name = self.summary.named[row["matchup"]]
            tables.setdefault(name.position if "skill" in row else name, []).append(row)
        return list(tables.values())

    def _place(self, rows: Sequence[CardEffect]) -> str:
        name = self.summary.named[rows[0]["matchup"]]
        return (name.played_by("") if "skill" in rows[0] else name).title

    def _card(self, row: CardEffect, remark: str = "") -> dict[str, str]:
        """The first cell of its line."""
        if self._rolled:
            return {"Event": row["name"] + remark}
        side = self.summary.sides.get(row["side"], capital(row["side"]))
        return {"Card": f"{row['name']} ({side}){remark}"}

    def _skill_line(self, levels: Sequence[CardEffect]) -> dict[str, str]:
        line = skill.side_by_side(levels, "effect", list(self.summary.sides.values()))
        untried = series(
            self.summary.named[row["matchup"]].player for row in levels if hardly_played(row)
        )
        return self._card(levels[0], f", {HARDLY_PLAYED} by {untried}" * bool(untried)) | line

    def _across_skill(self, rows: Sequence[CardEffect]) -> str:
        summary, every = self.summary, skill.findings(rows)
        text = f"{self._place(rows)}. {skill.tally(rows, 'event', summary.every_level)}"
        for side, sign in ((summary.first, 1), (summary.second, -1)):
            held = [
                own
                for own in every
                if own[0]["agreement"] == "holds" and sign * own[0]["effect"] > 0
            ]
            if held:
                best = max(held, key=lambda own: min(abs(row["effect"]) for row in own))
                text += f" The best for the {side} with every player is "
                text += f"{best[0]['name']}: {skill.sizes(best, 'effect')}."
        return text + _untried([own[0] for own in every if all(map(hardly_played, own))])

    def _line(self, row: CardEffect) -> dict[str, str]:
        clear = ["yes"] * row["significant"] + [HARDLY_PLAYED] * hardly_played(row)
        line = {
            **self._card(row),
            "Points": points(row["effect"]),
            "95% interval": span(row),
            "Clear": ", but ".join(clear) or "no",
        }
        if self._rolled:
            return line | {"Rolled": percent(row["drawn"]), "Occurred": percent(row["triggered"])}
        return line | {
            "Drawn": percent(row["drawn"]),
            "Played": percent(row["played"]),
            "As event": percent(row["event_played"]),
            "Set off": percent(row["triggered"]),
        }

    def _describe(self, rows: Sequence[CardEffect]) -> str:
        summary, place = self.summary, self.title_of(rows[0]["matchup"])
        clear = [row for row in rows if row["significant"]]
        if len(rows) == 1:
            (row,) = rows
            helped = summary.first if row["effect"] > 0 else summary.second
            unclear = "" if hardly_played(row) else ": no clear effect"
            verdict = f": it clearly helps the {helped}" if clear else unclear
            return (
                f"In {place}, {row['name']} moves the {summary.first} win rate by "
                f"{points(row['effect'])} points (95% interval {span(row)}){verdict}."
            ) + _untried(rows)
        text = (
            f"In {place}, {len(clear) or 'none'} of {count(len(rows), 'event')} clearly "
            f"move{'' if len(clear) > 1 else 's'} the {summary.first} win rate."
        )
        for side, sign in ((summary.first, 1), (summary.second, -1)):
            if own := [row for row in clear if sign * row["effect"] > 0]:
                best = max(own, key=lambda row: abs(row["effect"]))
                text += f" {best['name']} helps the {side} most ({points(best['effect'])} points)."
        if not clear and (tried := [row for row in rows if not hardly_played(row)]):
            reach = median(row["ci_high"] - row["ci_low"] for row in tried) / 2
            text += f" A typical effect is known only to within {100 * reach:.1f} points."
        return text + _untried(rows)


def _untried(rows: Sequence[CardEffect]) -> str:
    """A sentence after a space, or nothing."""
    if not (untried := [row["name"] for row in rows if hardly_played(row)]):
        return ""
    if len(untried) == 1:
        return f" {untried[0]} was {HARDLY_PLAYED}, so it may matter more when it occurs."
    return f" {len(untried)} events were {HARDLY_PLAYED}, so each may matter more when it occurs."
