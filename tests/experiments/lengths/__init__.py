"""A toy experiment: how many games last long. A test copies it into labsim/experiments/."""

from labsim.experiments.common.definition import Definition, Option
from labsim.input.field_types import Integer

DEFINITION = Definition(
    "lengths",
    "Study of lengths",
    "Count the games that last long.",
    default_games=100,
    options={"turns": Option("N", "A long game has at least so many.", Integer(1, 50), default=5)},
)
