"""The name, help and options of `labsim guide`."""

from labsim.experiments.common.definition import Definition, Option
from labsim.input.field_types import Choice, ListOf

PARTS = ("operations", "openings", "countries", "cards", "luck", "skill", "defeats")
TABLES = ("advice", *PARTS)
GAMES, SLOW_GAMES, SLOW_TWO_PLAYER_GAMES = 8000, 3200, 400
DEFINITION = Definition(
    "guide",
    "Strategy guide",
    "Write a strategy guide: how to win, and what is luck.\n\n"
    "For example: labsim guide lets-roll --difficulty potent --out guide\n\n"
    "Measures what each operation, opening, country and event is worth, how much the cards and "
    "the dice decide, and how games are lost. Its advice is measured again on fresh seeds.",
    default_games=GAMES,
    options={
        "part": Option(
            "NAME",
            f"Play only this part: {', '.join(PARTS)}.",
            ListOf(Choice("part", PARTS, {"events": "cards"}), repeats=False),
            repeats=True,
            plural="parts",
        ),
        "table": Option(
            "NAME", "What --json and --csv print: advice, or a part.", default="advice", output=True
        ),
    },
    games_help=(
        "The most games for one question; it stops sooner once its verdict is clear.",
        f"{GAMES:,}; with expert or Python, {SLOW_GAMES:,}, or {SLOW_TWO_PLAYER_GAMES} for two",
    ),
    writes_page=True,
)
