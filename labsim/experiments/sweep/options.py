"""The name, help and options of `labsim sweep`."""

from labsim.experiments.common.definition import Definition, Option

DEFINITION = Definition(
    "sweep",
    "Sweep",
    "Show the win rate over one setting, or a grid of several.\n\n"
    "For example: labsim sweep lets-roll --vary funding=5..9 --chart funding.png",
    default_games=2000,
    options={
        "vary": Option("KEY=VALUES", "KEY=4..9, KEY=0..10:2 or KEY=a,b,c.", repeats=True),
        "chart": Option("FILE", "Draw the curve or heat map, as .png, .svg or .pdf.", output=True),
    },
    misplaced=" (keys and their values go under [sweep.vary])",
)
