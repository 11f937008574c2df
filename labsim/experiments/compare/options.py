"""The name, help and options of `labsim compare`."""

from labsim.experiments.common.definition import SKILL, Definition, Option
from labsim.input.field_types import Flag

DEFINITION = Definition(
    "compare",
    "Comparison",
    "Play A against B on the same seeds.\n\nFor example: labsim compare lets-roll --vs prestige=5"
    "\n\nOr: labsim compare v1.toml --vs scenario=v2.toml --explain",
    default_games=10_000,
    options={
        "vs": Option(
            "KEY=VALUE",
            "What B changes: a scenario key, a side's policy, or the whole `scenario`.",
            repeats=True,
        ),
        "explain": Option("", "Also play each difference alone, to see which did it.", Flag()),
        "skill": SKILL,
    },
    misplaced=" (what B changes goes under [compare.vs])",
)
