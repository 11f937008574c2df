"""The name, help and options of `labsim rebalance`."""

from labsim.experiments.common.definition import Definition, Option
from labsim.experiments.rebalance.targets import Target
from labsim.input.field_types import Integer, Share

DEFINITION = Definition(
    "rebalance",
    "Rebalance",
    "Find the smallest changes that reach a win rate.\n\n"
    "Each is confirmed on --games fresh games, and the search scales with that number.",
    default_games=10_000,
    options={
        "target": Option(
            "P | DIFFICULTY=P",
            "The first side's win rate to reach; or, for one change that fits them all, that at "
            "each of several difficulties.",
            Target(),
            0.5,
            repeats=True,
            plural="targets",
        ),
        "tolerance": Option("X", "How near the target is near enough.", Share(0.001, 0.25), 0.015),
        "top": Option("N", "How many changes to show.", Integer(1, 20), 3),
        "lever": Option(
            "KIND | KEY=VALUES",
            "What may change: default, any key with values as for sweep --vary, or a kind. "
            "In Labyrinth: prestige, funding, aid, besieged, troops, cells, bid. In Terror War: "
            "ep, income, ep-cap, street, street-cap, diplomacy, intel, options.",
            default="default",
            repeats=True,
            plural="levers",
        ),
        "save": Option("FILE", "Write the first row as a scenario file.", output=True),
    },
)
