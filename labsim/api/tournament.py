"""`labsim.tournament`, which hands back a `Run` beside the experiment's tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Unpack

from labsim.api.run import Run
from labsim.experiments.common.play import run_experiment
from labsim.experiments.tournament.result import TournamentResult
from labsim.experiments.tournament.tables import Tables
from labsim.runs.arguments import Options, PathLike, Scenarios, takes_options


@dataclass(frozen=True)
class Tournament(Tables):
    """The result of `labsim.tournament`: its three tables, and the `run` that holds the games.

    Example:
        >>> result = labsim.tournament(us="random", jihadist="random", games=5)
        >>> len(result.matrix), len(result.ratings), len(result.equilibrium)
        (1, 2, 1)
    """

    run: Run

    def _repr_html_(self) -> str:
        return self.run._repr_html_()


@takes_options
def tournament(
    scenario: Scenarios = None, *, out: PathLike | None = None, **options: Unpack[Options]
) -> Tournament:
    """Play each policy of one side against each of the other on the same seeds, and rate them.

    Args:
        scenario: A built-in name, a file, a dict or a study file.
        out: A folder in which to keep the games.
        **options: The shared `Options`; 1,000 `games` for each pair by default. A side's default
            is `"all"`, its built-in policies but `search`; `us=["all", Mine()]` adds to them.

    Returns:
        The matrix of win rates, and for two-player matchups the ratings and each side's best mix.

    Example:
        >>> result = labsim.tournament(us=["heuristic", "random"], jihadist="random", games=10)
        >>> result.ratings["policy"].to_list()
        ['heuristic', 'random', 'random']
    """
    result = run_experiment("tournament", scenario, out, options, {})
    assert isinstance(result, TournamentResult)
    played = result.summary.run
    return Tournament(**vars(result.tables), run=Run(played.path, played.shards))
