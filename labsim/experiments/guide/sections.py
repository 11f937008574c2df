"""One matchup's guide in words: a method for each of its sections."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from statistics import median
from typing import Any

from labsim.experiments.cards.rows import HARDLY
from labsim.experiments.guide.charts import SOURCES, Charts
from labsim.experiments.guide.event_uses import NEARLY_ALWAYS
from labsim.experiments.guide.survey import CROSSED
from labsim.reporting.blocks import Block, Bullets, Gallery, Note, Table
from labsim.runs.store.experiment_record import Rows, grouped
from labsim.wording import (
    capital,
    count,
    games_each,
    interval,
    named,
    percent,
    plural,
    points,
    series,
    span,
)

LOPSIDED = 0.9
VERDICTS = {"dead": "dead design", "unused": "never used"}
KINDS = {
    "unplayable": f"Unplayable in over {1 - HARDLY:.0%} of these games that draw them",
    "dead": f"Dead, being chosen in under {HARDLY:.0%} of the games that offer them",
    "automatic": f"Automatic, being chosen in over {NEARLY_ALWAYS:.0%} of those that offer them",
}


class Sections:
    def __init__(self, charts: Charts) -> None:
        self.tables, self.summary, self._charts = charts.tables, charts.summary, charts.by_name()
        self.overview = self.tables["overview"][0]
        self.first, self.sides, self.words = (
            self.summary.first,
            self.summary.sides,
            self.summary.words,
        )
        self.notes = {row["part"]: row["note"] for row in self.tables.get("notes", ())}
        self.place = self.summary.named[charts.matchup].title

    def _gallery(self, *names: str) -> Gallery:
        return Gallery(*(self._charts[name] for name in names if name in self._charts))

    def _note(self, part: str, method: str) -> Note:
        return Note([method, *filter(None, [self.notes.get(part)])])

    def headline(self) -> str:
        row = self.overview
        text = (
            f"In {self.place} the {self.first} wins {percent(row['us_win_rate'], 1)} of "
            f"{count(row['games'], 'game')} ({interval(row['ci_low'], row['ci_high'])})"
        )
        if "reconstructions" in row:
            ends = interval(row["range_low"], row["range_high"], 0)
            text += f", and {ends} in nine of ten other reconstructions"
        return f"{text}."

    def advice(self) -> Iterator[Block]:
        rows, row = self.tables.get("advice", ()), self.overview
        if rows:
            yield Bullets([(f"{each['lead']}:", f"{each['evidence']}.") for each in rows], True)
        else:
            yield "No finding is sure enough to be given as advice. More games may change that."
        parts = [f"The guide asked {count(row['questions'], 'question')}."]
        if row["retested"]:
            parts.append(
                f"Of the findings that were clear among them all, {row['retested']} were measured "
                f"again with seed {row['fresh_seed']}, and {len(rows)} held. These are the fresh "
                "figures, with 95% intervals."
            )
        if row["dropped"]:
            parts.append(f"The fresh games did not bear out those on {series(row['dropped'], 10)}.")
        if "reconstructions" in row:
            parts.append(
                f"A range holds nine in ten of {row['reconstructions']} reconstructions, less the "
                "dice's noise. The tables below have only the values as assumed."
            )
        if not 1 - LOPSIDED < row["us_win_rate"] < LOPSIDED:
            parts.append("In so lopsided a matchup few things move the win rate by many points.")
        yield Note(parts)

    def operations(self) -> Iterator[Block]:
        rows, margin = self.tables["operations"], f"{100 * self.overview['margin']:.1f} points"
        for side, own in grouped(rows, "side").items():
            by = grouped(own, "verdict")
            most = series(map(_sized, by.get("needed", [])[:3]))
            text = f"The {self.sides[side]} can least do without {most}." if most else ""
            text = text or f"No bar clearly hurts the {self.sides[side]}."
            if "overused" in by:
                text += f" It does better without {series(map(_sized, by['overused']))}."
            if "dead" in by:
                text += f" Dead design, surely worth under {margin}: {_names(by['dead'], 99)}."
            if "unused" in by:
                text += (
                    f" Barring {_names(by['unused'], 99)} changed no game, but these are too few "
                    "games to call that dead design."
                )
            yield text
        yield self._gallery("operations")
        for side, own in grouped(rows, "side").items():
            lines = [
                {"Barred from": capital(row["name"]), **_figures(row)}
                | {"Verdict": VERDICTS.get(row["verdict"]) or row["verdict"]}
                | {"Used in": _share(row["used"]), "Games": f"{row['games']:,}"}
                for row in own
            ]
            barred = f"less that with the {self.sides[side]} barred from it"
            yield Table.of(f"The {self.first} win rate with each use, {barred}", lines)
        yield self._note(
            "operations",
            "A barred side makes the best of what is left, but no player was trained for its bar, "
            "so a loss is overstated. Dead design is so to these players: a better one may find a "
            "use for it.",
        )

    def openings(self) -> Iterator[Block]:
        best, *rest = rows = self.tables["openings"]
        text = f"“{best['name']}” does best, at {percent(best['us_win_rate'], 1)}"
        if tied := [f"“{row['name']}”" for row in rest if row["tied"]]:
            text += f", but it is tied with {series(tied, 12)}: these games cannot tell them apart."
        else:
            text += ", clearly ahead of every other."
        if not rows[-1]["tied"]:
            text += f" “{rows[-1]['name']}” is {100 * rows[-1]['behind']:.1f} points behind."
        yield text
        yield self._gallery("openings")
        lines = [
            {
                "Opening": row["name"],
                f"{self.first} wins": percent(row["us_win_rate"], 1),
                "Behind": "" if row is best else f"{100 * row['behind']:.1f}",
                "95% interval": "" if row is best else _ends(row, "behind"),
                "Verdict": "best" if row is best else "tied" if row["tied"] else "behind",
                "Followed": percent(row["followed"]),
            }
            for row in rows
        ]
        yield Table.of(f"Points behind the best opening, over the same {games_each(rows)}", lines)
        yield self._note(
            "openings",
            "The intervals allow for the number of openings. A win rate counts every game, also "
            "those in which the plan could not be followed.",
        )

    def countries(self) -> Iterator[Block]:
        rows = self.tables["countries"]
        if clear := [row for row in rows if row["significant"] and row["effect"] > 0]:
            text = f"A step is worth most to the {self.first} in {series(map(_sized, clear[:3]))}."
            text += f" It clearly helps in {len(clear)} of {len(rows)}."
        else:
            text = f"In no country does a step clearly help the {self.first}. {_reach(rows)}"
        if harmful := [row for row in rows if row["significant"] and row["effect"] < 0]:
            text += f" It hurts these players in {series(map(_sized, harmful))}."
        yield text
        yield self._gallery("map", "countries")
        lines = [
            {"Country": row["name"], "Starts": row["step"], **_figures(row)}
            | {"Clear": "yes" if row["significant"] else "no", "Games": f"{row['games']:,}"}
            for row in rows
        ]
        yield Table.of(f"What one step at the start adds to the {self.first} win rate", lines, 2)
        yield self._note("countries", "Each country is changed alone.")

    def cards(self) -> Iterator[Block]:
        rows, noun = self.tables["cards"], self.words.card
        by, clear = grouped(rows, "verdict"), [row for row in rows if row["significant"]]
        text = f"Of {count(len(rows), 'event')}, {len(clear) or 'none'} clearly "
        text += f"move{'s' * (len(clear) < 2)} the {self.first} win rate"
        yield f"{text}: {series(map(_sized, clear), 5)}." if clear else f"{text}."
        for verdict, words in KINDS.items():
            if verdict in by:
                yield f"{words}: {_names(by[verdict], 99)}."
        yield self._gallery("cards")
        yield self._note(
            "cards",
            f"An event's worth is measured as by “labsim cards”, by switching it off. "
            f"{_reach(rows)} For a closer figure, give that command the {noun}'s name.",
        )

    def every_card(self) -> Iterator[Block]:
        rows = self.tables["cards"]
        chosen = any(row["event_played"] or row["offered"] for row in rows)
        shares = {"Playable": "playable", "Occurred": "triggered"}
        if chosen:
            shares = {"Playable": "playable", "Played": "event_played", "Set off": "triggered"}
            shares["Taken"] = "taken"
        lines = [
            {capital(self.words.card): row["name"]}
            | {heading: _share(row[key]) for heading, key in shares.items()}
            | {"Verdict": row["verdict"], **_figures(row)}
            | {"Clear": "yes" if row["significant"] else "no"}
            for row in rows
        ]
        caption = f"Shares of {count(self.overview['games'], 'game')}, and each event's worth"
        yield Table.of(f"{caption} over {games_each(rows)}", lines)
        taken = " “Taken” counts only the games in which a player could choose it."
        yield Note([f"An event is playable in a game if it could have occurred.{taken * chosen}"])

    def luck(self) -> Iterator[Block]:
        rows = self.tables["luck"]
        parts = (
            f"{SOURCES[row['source']].lower()} {percent(row['share'])} "
            f"({interval(row['ci_low'], row['ci_high'], 0)})"
            for row in rows
        )
        yield f"Of what luck decides between these players, the shares are: {series(parts)}."
        yield self._gallery("luck")
        yield self._note(
            "luck",
            f"Each of {rows[0]['games'] // CROSSED**2:,} games was played with {CROSSED} deals, "
            f"and each deal with the same {CROSSED} runs of dice. A deal's share is what it "
            "decides whatever the dice. “Both together” is what neither decides alone: a deal that "
            "wins with some dice and loses with others.",
        )

    def skill(self) -> Iterator[Block]:
        rows = self.tables["skill"]
        parts = (
            f"by {points(row['gap'])} points ({_ends(row, 'gap')}) with {named(row['player'])} as "
            f"the {self.sides[row['side']]}"
            for row in rows
        )
        yield f"Over the same {games_each(rows)}, the {self.first} win rate moves {series(parts)}."
        yield self._gallery("skill")

    def defeats(self, countries: Mapping[str, str]) -> Iterator[Block]:
        rows, turn = self.tables["defeats"], self.words.turn
        for side, own in grouped(rows, "side").items():
            road, lost = own[0], sum(row["games"] for row in own)
            text = (
                f"Of {count(lost, f'{self.sides[side]} defeat')}, {percent(road['share'])} are by "
                f"“{road['ending']}”"
            )
            if road["collapse_turn"] is not None:
                text += f", where the chance usually collapses in {turn} {road['collapse_turn']}"
            yield f"{text}."
        yield self._gallery("defeats")
        for side, own in grouped(rows, "side").items():
            caption = f"How the {self.sides[side]} loses, with the median {plural(turn)}"
            yield Table.of(caption, [_road(row, countries) for row in own])
        yield Note(
            [
                "This describes the lost games, and is no measure of cause. The chance has "
                "collapsed once it stays under half of the side's win rate; the middle half "
                "of the games is in brackets. It is given only where each side wins often enough."
            ]
        )


def _sized(row: Mapping[str, Any]) -> str:
    doubt = ", which fresh games did not bear out" * (row["held_again"] is False)
    return f"{row['name']} ({points(row['effect'])} points{doubt})"


def _names(rows: Iterable[Mapping[str, Any]], most: int) -> str:
    return series((row["name"] for row in rows), most)


def _figures(row: Mapping[str, Any]) -> dict[str, str]:
    return {"Points": points(row["effect"]), "95% interval": span(row)}


def _ends(row: Mapping[str, Any], key: str) -> str:
    return f"{points(row[f'{key}_low'])} to {points(row[f'{key}_high'])}"


def _share(share: float | None) -> str:
    return "" if share is None else percent(share)


def _reach(rows: Rows) -> str:
    reach = median(row["ci_high"] - row["ci_low"] for row in rows) / 2
    return f"A typical effect is known to within {100 * reach:.1f} points."


def _road(row: Mapping[str, Any], countries: Mapping[str, str]) -> dict[str, str]:
    collapse = f"{row['collapse_turn']} ({row['collapse_from']}\N{EN DASH}{row['collapse_to']})"
    lost = zip(row["countries"], row["country_shares"], strict=True)
    return {
        "Ending": row["ending"],
        "Share": f"{percent(row['share'])} ({interval(row['ci_low'], row['ci_high'], 0)})",
        "Collapse": "" if row["collapse_turn"] is None else collapse,
        "End": str(row["last_turn"]),
        "Countries lost": ", ".join(f"{countries[id_]} {percent(share)}" for id_, share in lost),
        "Typical game": str(row["game_id"]),
    }
