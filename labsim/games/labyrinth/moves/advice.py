"""`labsim advise`: the chances of the best moves in a position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from labsim.core.built_in_policies import Heuristic, Search
from labsim.core.game import Advice, Scenario
from labsim.core.policy import BuiltIn, Policy, is_built_in
from labsim.errors import BadInput
from labsim.games.labyrinth.expert import Expert
from labsim.games.labyrinth.logs.play_log import PlayLog
from labsim.games.labyrinth.moves.random_key import own_key
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ANY_PLAY, KEEPING, ExpertPlayer
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.policies import make_expert, make_player
from labsim.games.labyrinth.rules.cards import draw
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, SIDES, US, opponent
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import marker_of, with_marker
from labsim.games.labyrinth.rules.redeal import turn_plots_face_down
from labsim.games.labyrinth.rules.sequence import CARDS_PER_PHASE, begin_phase, may_keep_card
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import REASONS, GameOver, check_victory
from labsim.games.labyrinth.seating import Seating
from labsim.wording import count

SAMPLES_TO_WORD_A_MOVE: Final = 24


def advise(
    scenario: Scenario,
    policies: Sequence[Policy],
    *,
    side: str | None,
    moves: int,
    samples: range,
    seed: int,
    progress: Callable[[int], None],
) -> Advice:
    mover = SIDES.index(side or _side_to_move(scenario))
    notes: list[str] = []
    own, other = _players(scenario, policies, mover)
    seating = Seating(scenario, seed)
    game = _set_up(seating, policies, mover, notes)
    plots = seating.opening.state.plots.to_list()
    unknown_plots = [i for i, plot in enumerate(plots) if not marker_of(plot)]

    rules, events = game.rules, game.events
    expert = own if isinstance(own, Expert) else Expert()
    determinization = Determinization(
        make_expert(expert, mover, rules, events),
        make_player(own, mover, rules, events),
        make_player(other, opponent(mover), rules, events),
    )
    determinization.start_from(game.state, game.key)
    plans: dict[str, Plan] = {}
    for plan in _best_plans(make_expert(expert, mover, rules, events), game, 2 * moves):
        if len(plans) < moves:  # Plans that differ only in what a move leaves open count as one.
            plans.setdefault(_as_move(determinization, plan, unknown_plots), plan)

    wins = {move: bytearray() for move in plans}
    for sample in samples:
        _deal(determinization, sample, unknown_plots)
        for move, won in wins.items():
            determinization.play_out(plans[move], True)
            won.append(determinization.game.winner == mover)
        progress(1)
    results = [(move, events[plans[move].card].name, bytes(won)) for move, won in wins.items()]
    return Advice(SIDES[mover], tuple(results), tuple(notes))


def _best_plans(expert: ExpertPlayer, game: Match, most: int) -> list[Plan]:
    """Best first. The plans are the expert's own, and last only until it plans again."""
    hand = game.state.hand(expert.side)
    keeps = may_keep_card(game, expert.side)
    expert.take_up(game)
    expert.planner.propose(hand, ANY_PLAY | KEEPING if keeps else ANY_PLAY, True)
    expert.planner.propose_every_operation(hand)
    return expert.planner.shortlist(most)


def _deal(determinization: Determinization, sample: int, unknown_plots: Sequence[int]) -> None:
    """Deal what the side cannot see, and draw the position's unknown plots, as a run does."""
    determinization.deal(sample)
    state = determinization.sample
    for i in unknown_plots:
        state.available_plots[marker_of(state.plots.at(i))] += 1
        state.plots.items[i] = with_marker(state.plots.at(i), 0)
    turn_plots_face_down(state, determinization.stream)


def _side_to_move(scenario: Scenario) -> str:
    """Where the position does not say, it is the side whose hand was typed in."""
    if scenario["players"] == 1:
        return "us"
    if scenario["to_move"]:
        side = SIDES.index(scenario["to_move"])
        return SIDES[side if scenario["cards_played"] < CARDS_PER_PHASE else opponent(side)]
    jihadist = scenario["hands"]["jihadist"]
    return (
        "us" if scenario["hands"]["us"] and (not jihadist or "unknown" in jihadist) else "jihadist"
    )


def _players(scenario: Scenario, policies: Sequence[Policy], mover: int) -> tuple[BuiltIn, BuiltIn]:
    """Who plays the moves out: for the side to move, and against it."""
    if mover == JIHADIST and scenario["players"] == 1:
        raise BadInput(
            "with one player the flowchart moves the Jihadists; "
            "set players = 2, or give --jihadist expert"
        )
    own, other = policies[mover], policies[opponent(mover)]
    if not (isinstance(own, Heuristic | Expert) and is_built_in(own)) or isinstance(own, Search):
        raise BadInput(
            f"{SIDES[mover]}: the side that is advised plays on as `expert`, `heuristic`, "
            "a named strategy or a trained file"
        )
    if not (isinstance(other, BuiltIn) and is_built_in(other)) or isinstance(other, Search):
        raise BadInput(
            f"{SIDES[opponent(mover)]}: advice is played out against a trained file, "
            "or any built-in policy but `search`"
        )
    return own, other


def _set_up(seating: Seating, policies: Sequence[Policy], mover: int, notes: list[str]) -> Match:
    scenario = seating.scenario
    if "unknown" in (scenario["hands"][SIDES[mover]] or ()):
        raise BadInput(f"hands.{SIDES[mover]}: name every card of the side that is to move")
    game = seating.match(*(seating.player(side, policies[side]) for side in (US, JIHADIST)))
    state, other = game.state, opponent(mover)
    seating.opening.begin(game, own_key("advise", seating.seed), 0)
    is_due = state.to_move == mover and state.cards_played < CARDS_PER_PHASE
    if set(scenario["setup"]) - {"shuffle-pile"} or scenario["handicap"]:
        notes.append("The set-up differs from game to game, and this advice is for one of them.")
    if any("unknown" in country["plots"] for country in scenario["countries"].values()):
        notes.append("An unknown plot is drawn from the Available markers, whoever placed it.")
    if not is_due:
        if scenario["to_move"]:
            notes.append(f"It is not yet the turn of {SIDES[mover]}; this is as if it were.")
            begin_phase(state, mover)
        state.to_move = mover
    try:
        if scenario["hands"][SIDES[mover]] is None:
            draw(game, mover, state.hand_size(mover))
            names = ", ".join(f"{c} {game.events[c].name}" for c in state.hand(mover).to_list())
            notes.append(f"No hand was given, so one was dealt: {names}.")
        if scenario["hands"][SIDES[other]] is None:
            # A run that starts with this play deals a whole hand, and the two must agree.
            played = 0 if is_due else _cards_played_against(state, mover)
            draw(game, other, max(0, state.hand_size(other) - played))
            notes.append(
                f"The other side is taken to hold {count(state.hand(other).size, 'unknown card')}; "
                f'to change that, list "unknown" for each card in hands.{SIDES[other]}.'
            )
        check_victory(game, mover)
    except GameOver:
        raise BadInput(f"this game is over already: {REASONS[game.ending]}") from None
    if not state.hand(mover).size:
        raise BadInput(f"hands.{SIDES[mover]}: the side to move has no card")
    return game


def _cards_played_against(state: State, mover: int) -> int:
    """How many cards the other side has played this turn, to judge by the mover's hand."""
    own = state.hand_size(mover) - state.hand(mover).size - state.cards_played
    return max(0, own + (CARDS_PER_PHASE if mover == US else 0))


def _as_move(determinization: Determinization, plan: Plan, unknown_plots: Sequence[int]) -> str:
    """The plan in the notation of `resolve`, as far as it is the same whatever the dice."""
    play_log = PlayLog()
    determinization.game.watch(play_log, False)
    wordings = []
    for sample in range(SAMPLES_TO_WORD_A_MOVE):
        _deal(determinization, sample, unknown_plots)
        determinization.play_out(plan, False)
        wordings.append(play_log.move(determinization.game).partition(" with "))
    determinization.game.watched = False
    heads = {head for head, _, _ in wordings}
    if len(heads) > 1 and plan.event_first:
        plan.event_first = False  # What follows the event is not known until it has occurred.
        return _as_move(determinization, plan, unknown_plots)
    further = []
    if plan.use == EVENT:  # Otherwise the further answers may be the other side's.
        for words in zip(*(rest.split() for _, _, rest in wordings), strict=False):
            if len(set(words)) > 1:
                break
            further.append(words[0])
    return " ".join([wordings[0][0], *(["with", *further] if further else [])])
