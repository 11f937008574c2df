"""What the tables of a Terror War run hold. logs/metrics.py writes the numbers in this order."""

from __future__ import annotations

from typing import Final

from labsim.core.board_layout import Use
from labsim.core.columns import ANSWERS, GAME_ID, TURN, TURN_ENDED, TURNS, US_WON, board_columns
from labsim.core.tables import BoardField, Column, Ending, PackedBoard, Track
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import SHIPPED
from labsim.games.terror_war.data.names import kebab
from labsim.games.terror_war.logs.metrics import (
    COUNTRIES_PER_COLUMN,
    DEATHS,
    EVENT_RESULTS,
    EVENTS_LOGGED,
    PIECE_RADIX,
    RESULTS,
)
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, IDS
from labsim.games.terror_war.rules.constants import REASONS, WINNERS
from labsim.games.terror_war.rules.status import BIN_LADEN_STATES, STATUSES
from labsim.games.terror_war.rules.tallies import TALLIES

ENDINGS: Final = tuple(
    Ending(reason, winner, *words)
    for reason, winner, words in zip(
        REASONS,
        WINNERS,
        [
            ("Al Qaeda destroyed", "al Qaeda was destroyed, and every enemy settled (4.0 A)"),
            ("Freedom Fighters", "a friendly insurgency stood when time ran out (5.3.5)"),
            ("Draw on time", "al Qaeda outlasted bin Laden, with all conquests Pacified (4.0 F)"),
            ("Draw by US strike", "the world put up with a US nuclear strike (4.0 E)"),
            ("Israel's last resort", "Israel saved itself with a nuclear strike (11.6, 11.7)"),
            ("Out of time", "time ran out with neither a win nor the draw of 4.0 F (4.0 B)"),
            ("Deadline missed", "the conquests that its strategy demands were not made (5.3)"),
            ("WMD attack", "an attack with weapons of mass destruction succeeded (4.0 C)"),
            ("Economic collapse", "the US economy collapsed (4.0 D)"),
            ("Far East war", "the US lost a war in the Far East (11.8)"),
            ("European war", "the US lost a war in Europe (11.18)"),
            ("US nuclear strike", "a US nuclear strike turned the world against it (4.0 E)"),
            ("Indo-Pakistani war", "India and Pakistan fought a nuclear war (11.4)"),
            ("Iranian bomb", "an Iranian nuclear strike succeeded (11.10, 11.11, 15.5)"),
            ("Pakistani bomb", "a Pakistani nuclear strike succeeded (15.5)"),
            ("No unit to spare", "the US lacked a unit that an event demanded (4.0 E)"),
            ("Garrison too small", "the US could not garrison a conquest (3.5.4)"),
        ],
        strict=True,
    )
)

TRACKS: Final = (
    Track("street", "Arab Street", SHIPPED["street"]["min"], SHIPPED["street"]["max"]),
    Track("ep", "US EP", 0, SHIPPED["economy"]["ep_cap"]),
    Track("al_qaeda_units", "Al Qaeda units", 0, 6),
    Track("taliban_units", "Taliban units", 0, 3),
    Track("hostile_countries", "Hostile countries", 0, 5),
    Track("unpacified_conquests", "Unpacified conquests", 0, 4),
)

BOARD: Final = PackedBoard(
    countries=IDS[:COUNTRY_COUNT],
    fields=(
        BoardField("status", len(STATUSES), STATUSES),
        BoardField("conquered", 2),
        BoardField("abandoned", 2),
        BoardField("civil_war", 2),
        BoardField("garrison_short", 2),
        BoardField("base", 2),
        BoardField("troops", PIECE_RADIX),
        BoardField("al_qaeda", PIECE_RADIX),
        BoardField("taliban", PIECE_RADIX),
    ),
    columns=tuple(f"board_{i}" for i in range(-(-COUNTRY_COUNT // COUNTRIES_PER_COLUMN))),
    per_column=COUNTRIES_PER_COLUMN,
)

USES: Final = tuple(
    Use("us", column, name)
    for column, name in {
        "ep_units": "Units (EP)",
        "ep_upgrades": "Upgrades (EP)",
        "ep_energy": "Energy (EP)",
        "ep_counterinsurgency": "Counterinsurgency (EP)",
        "ep_bribes": "Bribes (EP)",
        "ep_regime_change": "Regime change (EP)",
        "ep_insurgency": "Friendly insurgency (EP)",
        "ep_recovery": "Broken Force (EP)",
        "do_declarations": "Declarations (DO)",
        "do_propaganda": "Propaganda (DO)",
        "do_negotiations": "Negotiations (DO)",
        "do_bribes": "Bribes (DO)",
        "do_regime_change": "Regime change (DO)",
        "do_allies": "Allies (DO)",
        "do_basing": "Basing rights (DO)",
        "do_iranian_alliance": "Iranian alliance (DO)",
        "do_turkey": "Turkey (DO)",
        "do_events": "Events (DO)",
    }.items()
)

METRICS: Final = (
    Column("year", "int16", "the turn's year; for turn 0, the first", history=True),
    Column("strategy", "text", "the grand strategy in force", STRATEGIES),
    Column("ep", "int16", "EP held"),
    Column("energy_payments", "int16", "payments in a row towards energy independence"),
    Column("street", "int16", "the Arab Street"),
    Column("al_qaeda_ep", "int16", "al Qaeda's EP"),
    Column("al_qaeda_units", "int16", "al Qaeda units on the map"),
    Column("taliban_units", "int16", "Taliban units on the map"),
    Column("bin_laden", "text", "`hiding`, `face-down`, `found` or `dead`", BIN_LADEN_STATES),
    Column("wmd", "bool", "whether al Qaeda holds WMD"),
    Column("iran_bomb", "bool", "whether Iran has the bomb, known to the US or not"),
    Column("iran_facility", "bool", "whether Iran's nuclear facility is intact"),
    Column("hostile_countries", "int16", "countries that are Hostile"),
    Column("conquests", "int16", "countries that the US has ever conquered"),
    Column("unpacified_conquests", "int16", "conquests, Israel's too, that are not Pacified"),
    Column("garrisons_short", "int16", "garrisons that are too small or have a bare objective"),
    Column("troops_on_garrison", "int16", "ground units that the garrisons need and have"),
    Column("troops_free", "int16", "all other Western ground units in play, allies included"),
    Column("units_in_transit", "int16", "Western counters that are on their way or on loan"),
    Column("open_bases", "int16", "airbases that are open"),
    Column("afghan_supply", "bool", "whether Afghanistan can be supplied"),
    Column("broken_force", "bool", "whether the US force is broken"),
    Column("decisions", "int32", "choices between two or more options, so far", history=True),
    *(Column(name, "int32", f"{what}, so far", history=True) for name, what in TALLIES.items()),
)

EVENT_IDS: Final = ("none", *map(kebab, SHIPPED["events"]))
"""A scenario's own events come after these."""
EVENTS: Final = tuple(
    Column(f"event_{number}{suffix}", "text", meaning.format(number), labels, history=True)
    for number in range(1, EVENTS_LOGGED + 1)
    for suffix, meaning, labels in (
        ("", "the event of this turn's roll {}, or `none`", EVENT_IDS),
        ("_result", "`applied`, `void`, `cancelled` or `none`, for roll {}", EVENT_RESULTS),
    )
)

COLUMNS: Final = {
    "games": (
        GAME_ID,
        Column("winner", "text", "`us`, `draw` or `terror`", RESULTS),
        US_WON,
        Column("reason", "text", "how the game ended", REASONS),
        TURNS,
        Column("plays", "int16", "steps begun: the game's rows in `plays`"),
        Column("bin_laden_died", "int16", "the year in which bin Laden was killed, or 0"),
        Column("bin_laden_killed_by", "text", "how, or `none`", DEATHS),
        Column("unmet_bin_laden", "bool", "whether victory still lacked bin Laden's death"),
        Column("unmet_al_qaeda", "bool", "whether an al Qaeda unit was left"),
        Column("unmet_hostiles", "bool", "whether a Hostile country barred victory"),
        Column("unmet_pacification", "bool", "whether a conquest was not Pacified"),
        Column("unmet_conquests", "bool", "whether the strategy still demanded a conquest"),
        *METRICS,
    ),
    "turns": (
        GAME_ID,
        TURN_ENDED,
        *EVENTS,
        *METRICS,
        *board_columns(BOARD),
    ),
    "plays": (
        GAME_ID,
        TURN,
        Column("play", "int16", "the step's number in its game, from 1"),
        Column("year", "int16", "the turn's year"),
        Column("step", "text", "which step of the turn it is"),
        Column("answers", "texts", "each decision as `KIND [UNIT] [PLACE]: OPTION`"),
        Column("lines", "texts", "each roll, battle, event and note, as a replay tells it"),
    ),
    "answers": ANSWERS,
    "cards": (
        GAME_ID,
        Column("card", "int16", "the `number` in `labsim list events` of an event that was rolled"),
        Column("drawn", "int16", "times it was rolled"),
        Column("event_triggered", "int16", "times it occurred, being neither void nor cancelled"),
        Column("playable", "int16", "times it was rolled and not void"),
    ),
}
