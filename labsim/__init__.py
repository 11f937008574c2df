"""Monte Carlo strategy analysis for board games.

The examples assume `import labsim` and `run = labsim.simulate("lets-roll", games=200)`.
"""

from labsim._loader import select_engine

select_engine()

import ast  # noqa: E402
import importlib  # noqa: E402
from functools import cache  # noqa: E402
from pathlib import Path  # noqa: E402
from typing import TYPE_CHECKING  # noqa: E402

from labsim._version import VERSION  # noqa: E402
from labsim.experiments import EXPERIMENTS  # noqa: E402
from labsim.runs import fork_guard  # noqa: E402, F401  # it must see every fork

__version__ = VERSION

# Editors read these imports, and so does `__getattr__`, which makes each on its first use.
if TYPE_CHECKING:
    from labsim import charts, stats
    from labsim.api.advice import advise
    from labsim.api.benchmark import bench
    from labsim.api.guide import Guide, guide
    from labsim.api.live_game import LiveGame, start
    from labsim.api.position import Position
    from labsim.api.positions import play, replay, resolve, show
    from labsim.api.reference import check, listing
    from labsim.api.review import Review, review
    from labsim.api.run import Run, open_run
    from labsim.api.studies import balance, report, simulate, summary
    from labsim.api.terminal.human import Human
    from labsim.api.tournament import Tournament, tournament
    from labsim.api.training import train
    from labsim.core.account import Account
    from labsim.core.built_in_policies import Heuristic, Random, Search
    from labsim.core.faces import Face
    from labsim.core.fast.decision import Decision
    from labsim.core.game import Game
    from labsim.core.policy import Option, Outcome, Policy
    from labsim.core.tables import Ending, Track
    from labsim.core.turn import Turn
    from labsim.errors import BadInput, IllegalMove, PolicyError, ReplayError, UnreadableMove
    from labsim.experiments.cards.api import cards
    from labsim.experiments.compare.api import compare
    from labsim.experiments.rebalance.api import rebalance
    from labsim.experiments.reconstructions.api import reconstructions
    from labsim.experiments.sensitivity.api import sensitivity
    from labsim.experiments.sweep.api import sweep
    from labsim.games.labyrinth.expert import Expert
    from labsim.games.labyrinth.policies import Flowchart
    from labsim.games.labyrinth.view import View
    from labsim.games.terror_war.view import TerrorWarView
    from labsim.learning.weight_training import Training
    from labsim.runs.arguments import Options
    from labsim.runs.store.experiment_record import Experiment
    from labsim.runs.store.reader import PartialRun

    list = listing

# `list` is public too, but `from labsim import *` must not hide the built-in.
__all__ = [
    "Account",
    "BadInput",
    "Decision",
    "Ending",
    "Experiment",
    "Expert",
    "Face",
    "Flowchart",
    "Game",
    "Guide",
    "Heuristic",
    "Human",
    "IllegalMove",
    "LiveGame",
    "Option",
    "Options",
    "Outcome",
    "PartialRun",
    "Policy",
    "PolicyError",
    "Position",
    "Random",
    "ReplayError",
    "Review",
    "Run",
    "Search",
    "TerrorWarView",
    "Tournament",
    "Track",
    "Training",
    "Turn",
    "UnreadableMove",
    "View",
    "advise",
    "balance",
    "bench",
    "cards",
    "charts",
    "check",
    "compare",
    "guide",
    "open_run",
    "play",
    "rebalance",
    "reconstructions",
    "replay",
    "report",
    "resolve",
    "review",
    "sensitivity",
    "show",
    "simulate",
    "start",
    "stats",
    "summary",
    "sweep",
    "tournament",
    "train",
]

if not TYPE_CHECKING:

    @cache
    def _homes() -> dict[str, str]:
        """The module of each name that this file imports."""
        nodes = ast.walk(ast.parse(Path(__file__).read_bytes()))
        return {a.name: n.module for n in nodes if isinstance(n, ast.ImportFrom) for a in n.names}

    def __getattr__(name: str) -> object:
        if name in ("charts", "stats"):
            return importlib.import_module(f"labsim.{name}")
        if name in __all__ or name == "list":
            own = "listing" if name == "list" else name
            return getattr(importlib.import_module(_homes()[own]), own)
        if name in EXPERIMENTS:
            return getattr(importlib.import_module(f"labsim.experiments.{name}.api"), name)
        raise AttributeError(f"module 'labsim' has no attribute {name!r}")

    def __dir__() -> object:
        return sorted([*__all__, "list", "__version__"])
