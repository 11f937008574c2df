"""Monte Carlo strategy analysis for board games."""

from labsim._loader import select_engine

select_engine()

import importlib  # noqa: E402
from typing import TYPE_CHECKING  # noqa: E402

from labsim._version import VERSION  # noqa: E402
from labsim.runs import forks  # noqa: E402, F401  # it has to see every fork

__version__ = VERSION

# Editors read these imports; at run time each name is imported when it is first used.
if TYPE_CHECKING:
    from labsim import charts
    from labsim.analysis.experiment_result import Experiment
    from labsim.analysis.position import Position
    from labsim.analysis.run import Run, open_run
    from labsim.analysis.tournament import Tournament
    from labsim.analysis.training import Training
    from labsim.api.advice import advise
    from labsim.api.benchmark import bench
    from labsim.api.experiments import (
        cards,
        compare,
        rebalance,
        reconstructions,
        sensitivity,
        sweep,
    )
    from labsim.api.positions import play, replay, resolve, show
    from labsim.api.reference import check, listing
    from labsim.api.studies import balance, report, simulate, summary
    from labsim.api.tournaments import tournament
    from labsim.api.training import train
    from labsim.engine.account import Account
    from labsim.engine.built_in import Heuristic, Random, Search
    from labsim.engine.errors import BadInput, IllegalMove, PolicyError, ReplayError, UnreadableMove
    from labsim.engine.fast.decision import Decision
    from labsim.engine.policy import Option, Outcome, Policy
    from labsim.games.labyrinth.policies import Flowchart
    from labsim.games.labyrinth.view import View
    from labsim.games.terror_war.view import TerrorWarView
    from labsim.runs.stored import PartialRun

    list = listing

_HOMES = {
    "analysis.experiment_result": ("Experiment",),
    "analysis.position": ("Position",),
    "analysis.run": ("Run", "open_run"),
    "analysis.tournament": ("Tournament",),
    "analysis.training": ("Training",),
    "api.advice": ("advise",),
    "api.benchmark": ("bench",),
    "api.experiments": ("cards", "compare", "rebalance", "reconstructions", "sensitivity", "sweep"),
    "api.positions": ("play", "replay", "resolve", "show"),
    "api.reference": ("check", "list"),
    "api.studies": ("balance", "report", "simulate", "summary"),
    "api.tournaments": ("tournament",),
    "api.training": ("train",),
    "engine.account": ("Account",),
    "engine.built_in": ("Heuristic", "Random", "Search"),
    "engine.errors": ("BadInput", "IllegalMove", "PolicyError", "ReplayError", "UnreadableMove"),
    "engine.fast.decision": ("Decision",),
    "engine.policy": ("Option", "Outcome", "Policy"),
    "games.labyrinth.policies": ("Flowchart",),
    "games.labyrinth.view": ("View",),
    "games.terror_war.view": ("TerrorWarView",),
    "runs.stored": ("PartialRun",),
}

# `list` is public too, but `from labsim import *` must not hide the built-in.
__all__ = [
    "Account",
    "BadInput",
    "Decision",
    "Experiment",
    "Flowchart",
    "Heuristic",
    "IllegalMove",
    "Option",
    "Outcome",
    "PartialRun",
    "Policy",
    "PolicyError",
    "Position",
    "Random",
    "ReplayError",
    "Run",
    "Search",
    "TerrorWarView",
    "Tournament",
    "Training",
    "UnreadableMove",
    "View",
    "advise",
    "balance",
    "bench",
    "cards",
    "charts",
    "check",
    "compare",
    "open_run",
    "play",
    "rebalance",
    "reconstructions",
    "replay",
    "report",
    "resolve",
    "sensitivity",
    "show",
    "simulate",
    "summary",
    "sweep",
    "tournament",
    "train",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "charts":
            return importlib.import_module("labsim.charts")
        for home, names in _HOMES.items():
            if name in names:
                module = importlib.import_module(f"labsim.{home}")
                return getattr(module, "listing" if name == "list" else name)
        raise AttributeError(f"module 'labsim' has no attribute {name!r}")

    def __dir__() -> object:
        return sorted([*__all__, "list", "__version__"])
