"""The name, help and options of `labsim compare`."""

from labsim.experiments.common.definition import SKILL, Definition, Option

DEFINITION = Definition(
    "compare",
    "Comparison",
    "Play A against B on the same seeds.\n\nFor example: labsim compare lets-roll --vs prestige=5",
    default_games=10_000,
    options={
        "vs": Option(
            "KEY=VALUE", "What B changes: a scenario key, or a side's policy.", repeats=True
        ),
        "skill": SKILL,
    },
    misplaced=" (what B changes goes under [compare.vs])",
)
