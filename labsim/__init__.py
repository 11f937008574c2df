"""Monte Carlo strategy analysis for board games."""

from labsim._loader import select_engine

select_engine()

import importlib  # noqa: E402
from typing import TYPE_CHECKING  # noqa: E402

from labsim._version import VERSION  # noqa: E402
from labsim.experiments import EXPERIMENTS  # noqa: E402
from labsim.runs import forks  # noqa: E402, F401  # it has to see every fork

__version__ = VERSION

# Editors read these imports; at run time each name is imported when it is first used.
if TYPE_CHECKING:
    from labsim import charts
    from labsim.api.advice import advise
    from labsim.api.benchmark import bench
    from labsim.api.position import Position
    from labsim.api.positions import play, replay, resolve, show
    from labsim.api.reference import check, listing
    from labsim.api.run import Run, open_run
    from labsim.api.studies import balance, report, simulate, summary
    from labsim.api.tournament import Tournament, tournament
    from labsim.api.training import train
    from labsim.core.account import Account
    from labsim.core.built_in_policies import Heuristic, Random, Search
    from labsim.core.fast.decision import Decision
    from labsim.core.policy import Option, Outcome, Policy
    from labsim.errors import BadInput, IllegalMove, PolicyError, ReplayError, UnreadableMove
    from labsim.experiments.cards.api import cards
    from labsim.experiments.compare.api import compare
    from labsim.experiments.rebalance.api import rebalance
    from labsim.experiments.reconstructions.api import reconstructions
    from labsim.experiments.sensitivity.api import sensitivity
    from labsim.experiments.sweep.api import sweep
    from labsim.games.labyrinth.policies import Flowchart
    from labsim.games.labyrinth.view import View
    from labsim.games.terror_war.view import TerrorWarView
    from labsim.learning.weight_training import Training
    from labsim.runs.store.experiment_record import Experiment
    from labsim.runs.store.reader import PartialRun

    list = listing

_HOMES = {
    "runs.store.experiment_record": ("Experiment",),
    "api.position": ("Position",),
    "api.run": ("Run", "open_run"),
    "learning.weight_training": ("Training",),
    "api.advice": ("advise",),
    "api.benchmark": ("bench",),
    "api.positions": ("play", "replay", "resolve", "show"),
    "api.reference": ("check", "list"),
    "api.studies": ("balance", "report", "simulate", "summary"),
    "api.tournament": ("Tournament", "tournament"),
    "api.training": ("train",),
    "core.account": ("Account",),
    "core.built_in_policies": ("Heuristic", "Random", "Search"),
    "errors": ("BadInput", "IllegalMove", "PolicyError", "ReplayError", "UnreadableMove"),
    "core.fast.decision": ("Decision",),
    "core.policy": ("Option", "Outcome", "Policy"),
    "games.labyrinth.policies": ("Flowchart",),
    "games.labyrinth.view": ("View",),
    "games.terror_war.view": ("TerrorWarView",),
    "runs.store.reader": ("PartialRun",),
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
        if name in EXPERIMENTS:
            return getattr(importlib.import_module(f"labsim.experiments.{name}.api"), name)
        raise AttributeError(f"module 'labsim' has no attribute {name!r}")

    def __dir__() -> object:
        return sorted([*__all__, "list", "__version__"])
