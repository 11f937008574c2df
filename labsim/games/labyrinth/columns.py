"""What the tables of a Labyrinth run hold. The files of logs/ write the numbers in this order."""

from __future__ import annotations

from typing import Final

from labsim.core.board_layout import Use
from labsim.core.columns import ANSWERS, GAME_ID, TURN, TURN_ENDED, TURNS, US_WON, board_columns
from labsim.core.game import Scenario
from labsim.core.tables import BoardField, Column, Ending, PackedBoard, Track
from labsim.games.labyrinth.data.world import countries_of
from labsim.games.labyrinth.logs.metrics import (
    ACTIVE_RADIX,
    AID_RADIX,
    COUNTRIES_PER_COLUMN,
    MARKERS_PER_COLUMN,
    PIECE_RADIX,
    PLOT_RADIX,
)
from labsim.games.labyrinth.rules.constants import (
    ALIGNMENTS,
    GOVERNANCES,
    POSTURES,
    REGIME_CHANGES,
    SIDES,
)
from labsim.games.labyrinth.rules.victory import REASONS

ENDINGS: Final = tuple(
    Ending(reason, *words)
    for reason, words in zip(
        REASONS,
        [
            ("us", "Good resources", "enough resources came under Good governance (2.1.1)"),
            ("us", "Fair or Good countries", "enough Muslim countries were Fair or Good (2.1.1)"),
            ("us", "No cells left", "no cell was left on the map, with two players (2.1.1)"),
            ("us", "Ahead at deck's end", "it was far enough ahead at the last reshuffle (2.3)"),
            ("jihadist", "Islamist resources", "enough resources came under Islamist Rule (2.1.2)"),
            ("jihadist", "Prestige 1, world Poor", "Prestige was 1 in a Poor world (2.1.2)"),
            ("jihadist", "WMD in the US", "a WMD plot went off in the United States (2.1.2)"),
            ("jihadist", "US short at deck's end", "the US fell short at the last reshuffle (2.3)"),
        ],
        strict=True,
    )
)

TRACKS: Final = (
    Track("prestige", "Prestige", 1, 12),
    Track("funding", "Funding", 1, 9),
    Track("good_resources", "Good resources", 0, 12),
    Track("islamist_resources", "Islamist resources", 0, 6),
    Track("troops_deployed", "Troops deployed", 0, 15),
    Track("cells", "Cells on the map", 0, 15),
)


def board_of(scenario: Scenario) -> PackedBoard:
    ids = tuple(countries_of(scenario))
    return PackedBoard(
        countries=ids,
        fields=(
            BoardField("governance", len(GOVERNANCES), GOVERNANCES),
            BoardField("alignment", len(ALIGNMENTS), ALIGNMENTS),
            BoardField("regime_change", len(REGIME_CHANGES), REGIME_CHANGES),
            BoardField("troops", PIECE_RADIX),
            BoardField("cells", PIECE_RADIX),
        ),
        columns=tuple(f"board_{i}" for i in range(-(-len(ids) // COUNTRIES_PER_COLUMN))),
        per_column=COUNTRIES_PER_COLUMN,
        markers=PackedBoard(
            countries=ids,
            fields=(
                BoardField("posture", len(POSTURES), POSTURES),
                BoardField("aid", AID_RADIX),
                BoardField("plots", PLOT_RADIX),
                BoardField("cadre", 2),
                BoardField("besieged", 2),
                BoardField("actives", ACTIVE_RADIX),
            ),
            columns=tuple(f"markers_{i}" for i in range(-(-len(ids) // MARKERS_PER_COLUMN))),
            per_column=MARKERS_PER_COLUMN,
        ),
    )


BOARD: Final = board_of({})

COUNTS: Final = {
    "us_events": "cards that the US played for their event",
    "us_war_of_ideas": "War of Ideas operations",
    "us_deploys": "Deploy operations",
    "us_regime_changes": "Regime Changes, by operation or event",
    "us_withdrawals": "Withdraw operations",
    "us_disrupts": "Disrupt operations",
    "us_alerts": "Alert operations",
    "us_reassessments": "Reassessments",
    "us_reserves": "US Reserves operations",
    "jihadist_events": "cards that the Jihadists played for their event",
    "jihadist_recruits": "Recruit operations",
    "jihadist_travels": "Travel operations",
    "jihadist_jihads": "Minor Jihad operations",
    "jihadist_major_jihads": "Major Jihad operations",
    "jihadist_plots": "Plot operations",
    "jihadist_reserves": "Jihadist Reserves operations",
    "jihadist_radicalizations": "Radicalizations",
    "plots_placed": "plot markers placed",
    "plots_blocked": "plots removed by Alert or an event",
    "plots_resolved": "plots that went off",
}

USES: Final = tuple(
    Use(column.partition("_")[0], column, name)
    for column, name in {
        "us_events": "Event",
        "us_war_of_ideas": "War of Ideas",
        "us_deploys": "Deploy",
        "us_regime_changes": "Regime Change",
        "us_withdrawals": "Withdraw",
        "us_disrupts": "Disrupt",
        "us_alerts": "Alert",
        "us_reassessments": "Reassessment",
        "us_reserves": "Reserves",
        "jihadist_events": "Event",
        "jihadist_recruits": "Recruit",
        "jihadist_travels": "Travel",
        "jihadist_jihads": "Minor Jihad",
        "jihadist_major_jihads": "Major Jihad",
        "jihadist_plots": "Plot",
        "jihadist_reserves": "Reserves",
        "jihadist_radicalizations": "Radicalization",
    }.items()
)

METRICS: Final = (
    Column("prestige", "int16", "US Prestige, 1 to 12"),
    Column("funding", "int16", "Jihadist Funding, 1 to 9"),
    Column("us_posture", "text", "`hard` or `soft`", ("hard", "soft")),
    Column("world_posture", "int16", "from Soft 3 (-3) to Hard 3"),
    Column("good_resources", "int16", "resources under Good governance"),
    Column("islamist_resources", "int16", "resources under Islamist Rule"),
    Column("fair_good_countries", "int16", "Muslim countries at Fair or Good"),
    Column("poor_islamist_countries", "int16", "Muslim countries at Poor or Islamist Rule"),
    Column("troops_deployed", "int16", "troop cubes on the map, so without NATO"),
    Column("cells", "int16", "cells on the map, without Sadr"),
    Column("wmd", "int16", "WMD markers Available or on the map"),
    *(Column(name, "int16", f"{meaning}, so far") for name, meaning in COUNTS.items()),
)

COLUMNS: Final = {
    "games": (
        GAME_ID,
        Column("winner", "text", "`us` or `jihadist`", SIDES[:2]),
        US_WON,
        Column("reason", "text", "how the game ended", REASONS),
        TURNS,
        Column("plays", "int16", "plays made: the game's rows in `plays`"),
        Column("decisions", "int32", "choices between two or more options, by both sides"),
        *METRICS,
    ),
    "turns": (
        GAME_ID,
        TURN_ENDED,
        *METRICS,
        *board_columns(BOARD),
    ),
    "plays": (
        GAME_ID,
        TURN,
        Column("play", "int16", "the play's number in its game, from 1"),
        Column("side", "text", "who played"),
        Column("card", "int16", "the card's number; any second card is named in `move`"),
        Column("use", "text", "`event`, an operation, `hold`, `discard` or `radicalization`"),
        Column("targets", "texts", "the countries that the side picked"),
        Column("move", "text", "the play in the notation of `labsim resolve`"),
        Column("event_occurred", "bool", "whether the card's event occurred, played or triggered"),
    ),
    "rolls": (
        GAME_ID,
        Column("play", "int16", "the play in which, or after which, it fell; 0 before the first"),
        Column("purpose", "text", "what the die was for"),
        Column("country", "text", "where, if anywhere"),
        Column("roll", "int16", "the die's face, unmodified"),
        Column("success", "bool", "whether it succeeded; null if it only picks a result"),
        Column("turn", "int16", "the turn; 0 is the set-up"),
        Column("phase", "text", "`set-up`, `play` or `plots`"),
        Column("modifier", "int16", "what was added to the die"),
        Column("faces", "int16", "how many of the six faces succeed; null as `success` is"),
        Column("event", "int16", "the card whose event was under way, if any"),
    ),
    "hands": (
        GAME_ID,
        TURN,
        Column("side", "text", "whose hand"),
        Column("card", "int16", "the card's number"),
        Column("source", "text", "`held`, `dealt`, `drawn` or `taken`"),
    ),
    "answers": ANSWERS,
    "cards": (
        GAME_ID,
        Column("card", "int16", "the number of a card that was in a hand"),
        Column("drawn", "int16", "times it was dealt or drawn"),
        Column("played", "int16", "times it was played, for anything"),
        Column("event_played", "int16", "times it was played for its event"),
        Column("event_triggered", "int16", "times its event occurred otherwise"),
        Column("playable", "int16", "its holder's plays at which its event could have occurred"),
        Column("offered", "int16", "those at which a player could have chosen the event"),
        Column("chosen", "int16", "times that a player, not the flowchart, chose it"),
    ),
}
