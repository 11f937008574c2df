"""The name, help and options of `labsim reconstructions`."""

from labsim.experiments.common.definition import RIVAL, Definition, Option
from labsim.input.field_types import Integer
from labsim.runs.limits import MAX_MATCHUPS

DEFAULT_COUNT, FEWEST = 300, 10
DEFINITION = Definition(
    "reconstructions",
    "Study of reconstructions",
    "Show the range of the win rate when all assumed values vary together.\n\n"
    "For example: labsim reconstructions tw-historical\n\n"
    "Also which assumptions matter most, and with several policies, scenarios or rivals, how "
    "often each is the best.",
    default_games=200,
    options={
        "count": Option("N", "How many to draw.", Integer(FEWEST, MAX_MATCHUPS - 1), DEFAULT_COUNT),
        "rival": RIVAL,
    },
    folders=("sensitivity/reconstructions", "reconstructions"),
)
