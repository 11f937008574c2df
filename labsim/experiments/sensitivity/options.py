"""The name, help and options of `labsim sensitivity`."""

from labsim.experiments.common.definition import NAMES, RIVAL, Definition, Option

DEFINITION = Definition(
    "sensitivity",
    "Sensitivity study",
    "Show how far a reconstruction's assumed values move the win rate.\n\n"
    "For example: labsim sensitivity tw-historical\n\n"
    "With several --us policies or rivals, also whether the best of them stays the best. "
    "Without --case, whole reconstructions are played too, as by labsim reconstructions.",
    default_games=2000,
    options={
        "case": Option("NAME", "Only this case.", NAMES, repeats=True, plural="cases"),
        "rival": RIVAL,
    },
    folders=("sensitivity",),
)
