"""The name, help and options of `labsim cards`."""

from labsim.experiments.common.definition import NAMES, SKILL, Definition, Option
from labsim.input.field_types import Share

DEFINITION = Definition(
    "cards",
    "Card table",
    "Measure what each card's event or random event is worth, by switching it off.",
    default_games=2000,
    options={
        "card": Option(
            "NAME",
            "Only this card or event, by name or number; by default to ± 2 points.",
            NAMES,
            repeats=True,
            plural="cards",
        ),
        "fdr": Option("Q", "The false discovery rate to hold.", Share(0.0001, 0.5), 0.05),
        "skill": SKILL,
    },
    misplaced=" (changes to a card go under [set.cards.ID])",
)
