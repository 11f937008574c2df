"""The name, help and options of `labsim lengths`."""

from labsim.experiments.common.definition import Definition, Option
from labsim.input.field_types import Integer

DEFINITION = Definition(
    "lengths",
    "Study of lengths",
    "Count the games that last long.",
    default_games=100,
    options={"turns": Option("N", "A long game has at least so many.", Integer(1, 50), default=5)},
)
