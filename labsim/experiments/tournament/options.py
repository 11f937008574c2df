"""The name, help and options of `labsim tournament`."""

from labsim.experiments.common.definition import Definition, Option

TABLES = ("matrix", "ratings", "equilibrium")
DEFINITION = Definition(
    "tournament",
    "Tournament",
    "Play every policy of one side against every one of the other, and rate them.\n\n"
    "Prints the matrix of win rates, ratings, and each side's best mix of policies. Where the "
    "other side makes no decisions, it ranks the first side's. `all` is every built-in policy "
    "but search.",
    default_games=1000,
    options={
        "table": Option(
            "|".join(TABLES), "What --json and --csv print.", default="matrix", output=True
        )
    },
    default_policies="all",
)
