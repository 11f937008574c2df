"""The compiled player that makes each built-in policy's decisions in Labyrinth."""

from __future__ import annotations

from functools import lru_cache

from librt.vecs import vec

from labsim.core.built_in_policies import Heuristic, Search, rollouts_of
from labsim.core.networks import Network
from labsim.core.policy import BuiltIn
from labsim.games.labyrinth.data.stand_ins import stand_ins
from labsim.games.labyrinth.expert import Expert, network_of
from labsim.games.labyrinth.named_strategies import NamedStrategy
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.players.expert.value_network import Layers, ValueNetwork
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.heuristic.jihadist_player import JihadistHeuristic
from labsim.games.labyrinth.players.heuristic.planner import Planner
from labsim.games.labyrinth.players.heuristic.us_player import UsHeuristic
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.players.search.search_player import SearchPlayer
from labsim.games.labyrinth.rules.constants import SIDES, US, opponent
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.weights import WEIGHTS, section


class Flowchart(BuiltIn):
    """The solitaire Jihadist of section 9 of the rulebook.

    It and its subclasses select the solitaire rules. Subclass it to change some of its choices.

    Example:
        >>> run = labsim.simulate("lets-roll", us="random", jihadist=labsim.Flowchart(), games=2)
        >>> run.matchups["jihadist"].item()
        'flowchart'
    """

    name = "flowchart"


def make_player(policy: BuiltIn, side: int, rules: Rules, events: vec[Event]) -> Player:
    if isinstance(policy, Search):
        base = Expert(policy.networks)
        expert = make_expert(base, side, rules, events)
        own = make_planner(policy, side, rules) if "weights" in policy.settings else expert
        other: Player = FlowchartPlayer(opponent(side))
        if not rules.solitaire:
            other = make_expert(base, opponent(side), rules, events)
        return SearchPlayer(
            *expert_parts(base, side, rules, events),
            Determinization(expert, own, other),
            rollouts_of(policy),
        )
    if isinstance(policy, Expert):
        expert = make_expert(policy, side, rules, events)
        lookahead = Determinization(expert, expert, _quick_opponent(side, rules))
        return SearchPlayer(*expert_parts(policy, side, rules, events), lookahead, 0)
    if isinstance(policy, Heuristic):
        return make_planner(policy, side, rules)
    return FlowchartPlayer(side) if isinstance(policy, Flowchart) else RandomPlayer(side)


def make_expert(policy: Expert, side: int, rules: Rules, events: vec[Event]) -> ExpertPlayer:
    return ExpertPlayer(*expert_parts(policy, side, rules, events))


def expert_parts(
    policy: Expert, side: int, rules: Rules, events: vec[Event]
) -> tuple[Trials, Player]:
    """An expert's trials, and the heuristic that it falls back on."""
    weights = _weights(network_of(policy, section(SIDES[side], rules.solitaire)))
    own, fallback = (make_planner(Heuristic(), side, rules) for _ in range(2))
    other = _quick_opponent(side, rules)
    network = ValueNetwork(side, weights, stand_ins(rules.board.countries))
    return Trials(rules, events, network, own, other), fallback


def _quick_opponent(side: int, rules: Rules) -> Player:
    other = opponent(side)
    return FlowchartPlayer(other) if rules.solitaire else make_planner(Heuristic(), other, rules)


@lru_cache(maxsize=8)
def _weights(network: Network) -> Layers:
    return Layers(network.table, network.hidden, network.ends)


def make_planner(policy: Heuristic, side: int, rules: Rules) -> Planner:
    weights = WEIGHTS.weights(section(SIDES[side], rules.solitaire), policy.settings)
    strategy = Strategy(
        policy.lean(weights) if isinstance(policy, NamedStrategy) else {}, rules.board
    )
    if side == US:
        return UsHeuristic(Weights(weights, rules.board), strategy, rules)
    return JihadistHeuristic(Weights(weights, rules.board), strategy, rules)
