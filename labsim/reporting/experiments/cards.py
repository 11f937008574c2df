"""What each card's event is worth."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from labsim.analysis.experiment_result import Experiment, Row
from labsim.analysis.experiments.cards import (
    HARDLY_PLAYED,
    UNTRIED,
    clarity,
    hardly_played,
    untried_told,
)
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Note, Section, Table
from labsim.reporting.charts import effects
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import capital, percent, points, span

TITLE = "Card table"


def headline(whole: Whole, found: Experiment) -> str:
    if len(tables := _tables(found)) == 1:
        return _told(whole, found.rows)
    clear = [row for row in found.rows if row["significant"]]
    if not clear:
        untried = sum(map(hardly_played, found.rows))
        doubt = f" In {untried:,} of {len(found.rows):,} trials the event was {HARDLY_PLAYED}."
        told = f"No event clearly moves the win rate in any of {len(tables):,} matchups."
        return told + doubt * bool(untried)
    best = max(clear, key=lambda row: abs(row["effect"]))
    return (
        f"In at least one of {len(tables):,} matchups, the {whole.first} win rate is clearly moved "
        f"by {count(len({row['card'] for row in clear}), 'event')}. The strongest is "
        f"{best['name']} in {whole.named[best['matchup']].title} ({points(best['effect'])} points)."
    )


def _tables(found: Experiment) -> dict[str, list[Row]]:
    tables: dict[str, list[Row]] = {}
    for row in found.rows:
        tables.setdefault(row["matchup"], []).append(row)
    return tables


def _told(whole: Whole, rows: list[Row]) -> str:
    clear = [row for row in rows if row["significant"]]
    tried = [row for row in rows if row["significant"] or not hardly_played(row)]
    if not tried:
        return (
            f"In {whole.named[rows[0]['matchup']].title} nothing was measured.{untried_told(rows)}"
        )
    told = (
        f"In {whole.named[rows[0]['matchup']].title}, {len(clear) or 'none'} of "
        f"{count(len(rows), 'event')} clearly move{'' if len(clear) > 1 else 's'} the "
        f"{whole.first} win rate."
    )
    for side, sign in ((whole.first, 1), (whole.second, -1)):
        if own := [row for row in clear if sign * row["effect"] > 0]:
            best = max(own, key=lambda row: abs(row["effect"]))
            told += f" {best['name']} helps the {side} most ({points(best['effect'])} points)."
    if not clear:
        reach = median(row["ci_high"] - row["ci_low"] for row in tried) / 2
        told += f" A typical effect is known only to within {100 * reach:.1f} points."
    return told + untried_told(rows)


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    tables = _tables(found)
    note = (
        f"An effect is the {whole.first} win rate with the event, less that of the same deals with "
        "the event switched off and the card kept for its operations. Of the clear effects, at "
        f"most {100 * found.settings['fdr']:.4g}% are expected to be luck, and the largest tend to "
        "be overstated. A card that these players use badly looks weak. “Played” is the share of "
        "games in which the card is played for its event; “set off”, in which its event occurs "
        f"otherwise. {UNTRIED}"
    )
    heads = ["Card", "Points", "95% interval", "Clear", "Played", "Set off"]
    for number, (matchup, rows) in enumerate(tables.items(), 1):
        lines = [
            [
                f"{row['name']} ({whole.sides.get(row['side'], capital(row['side']))})",
                points(row["effect"]),
                span(row),
                clarity(row, "no"),
                *(percent(row[key]) for key in ("event_played", "triggered")),
            ]
            for row in rows
        ]
        caption = f"Every event, largest effect first; {count(rows[0]['games'], 'game')} each"
        if len({row["games"] for row in rows}) > 1:
            caption = "Every event, largest effect first"
        blocks: list[Block] = [
            *([_told(whole, rows)] if len(tables) > 1 else []),
            sheet.gallery(effects.cards(rows, whole.sides, f"cards-{number}")),
            Note([note]),
            Table(caption, heads, lines),
        ]
        title = whole.named[matchup].title if len(tables) > 1 else "What the cards are worth"
        yield Section(f"cards-{number}", title, blocks)
