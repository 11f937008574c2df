"""`labsim advise`: the chances of the best moves in a position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from labsim.core.game import Advice, Scenario
from labsim.core.policy import BuiltIn, Policy
from labsim.errors import BadInput, IllegalMove
from labsim.games.labyrinth.expert import Expert
from labsim.games.labyrinth.logs.play_log import PlayLog
from labsim.games.labyrinth.moves.playouts import Playouts
from labsim.games.labyrinth.moves.random_key import own_key
from labsim.games.labyrinth.moves.reader import Move
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ANY_PLAY, KEEPING, ExpertPlayer
from labsim.games.labyrinth.policies import make_expert
from labsim.games.labyrinth.rules.cards import draw
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, SIDES, US, opponent
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import REASSESS_WITH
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
    names: Sequence[str],
    side: str | None,
    moves: int,
    named: Sequence[str],
    samples: range,
    seed: int,
    progress: Callable[[int], None],
) -> Advice:
    mover = SIDES.index(side or _side_to_move(scenario))
    if mover == JIHADIST and scenario["players"] == 1:
        raise BadInput(
            "with one player the flowchart moves the Jihadists; "
            "set players = 2, or give --jihadist expert"
        )
    notes: list[str] = []
    seating = Seating(scenario, seed)
    players = (seating.player(s, policies[s], names[s]) for s in (US, JIHADIST))
    game = _set_up(seating, seating.match(*players), mover, notes)
    own = policies[mover]
    expert = Expert(own.networks if isinstance(own, BuiltIn) else None)
    planner, follower = (make_expert(expert, mover, game.rules, game.events) for _ in range(2))
    playouts = Playouts(seating, game, follower)
    reader = playouts.script.reader
    asked = [own_move(reader.read(text), game, mover) for text in named]

    tried: dict[str, Plan | Move] = {}
    for plan in best_plans(planner, game, 2 * moves) if moves else ():
        if len(tried) < moves:  # Plans that differ only in what a move leaves open count as one.
            tried.setdefault(_as_move(playouts, plan), plan)
    for move in asked:
        twins = [t for t in tried if t not in named and reader.read(t) == replace(move, text=t)]
        if twins:
            tried[move.text] = tried.pop(twins[0])
        elif move.text not in tried:
            playouts.check(move)
            tried[move.text] = move

    wins, strayed = {text: bytearray() for text in tried}, set()
    for sample in samples:
        playouts.deal(sample)
        for text, won in wins.items():
            won.append(playouts.wins(tried[text]))
            if playouts.strayed:
                strayed.add(text)
        progress(1)
    notes += [
        f"Some dice or deals keep {text!r} from being made as named; `expert` then finishes it."
        for text in sorted(strayed)
    ]
    results = [(text, game.events[tried[text].card].name, bytes(won)) for text, won in wins.items()]
    return Advice(SIDES[mover], tuple(results), tuple(notes))


def own_move(move: Move, game: Match, mover: int) -> Move:
    """The move, if it plays from the mover's hand. A card's name stands for the copy there."""
    if move.actor != SIDES[mover] or move.cadre is not None:
        raise IllegalMove(
            f"{move.text!r}: it is for {SIDES[mover]} to play a card (5.2.2), "
            f"so the move must begin like '{SIDES[mover]} {game.state.hand(mover).top()}'"
        )
    hand = game.state.hand(mover).to_list()

    def take(card: int) -> int:
        name, numbered = game.events[card].name, str(card) in move.text.split()
        for held in hand:
            if held == card if numbered else game.events[held].name == name:
                hand.remove(held)
                return held
        cards = ", ".join(f"{held} {game.events[held].name}" for held in hand) or "no other"
        raise IllegalMove(
            f"{move.text!r}: {card} {name} is not in the hand, which holds {cards} (5.2.2)"
        )

    move.card = take(move.card)
    if REASSESS_WITH in move.given:
        move.given[REASSESS_WITH] = list(map(take, move.given[REASSESS_WITH]))
    return move


def best_plans(
    expert: ExpertPlayer, game: Match, most: int, every_event: bool = False
) -> list[Plan]:
    """Best first. The plans are the expert's own, and last only until it plans again."""
    hand = game.state.hand(expert.side)
    keeps = may_keep_card(game, expert.side)
    expert.take_up(game)
    expert.planner.propose(hand, ANY_PLAY | KEEPING if keeps else ANY_PLAY, True)
    expert.planner.propose_every_operation(hand)
    return expert.planner.shortlist(most, every_event)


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


def _set_up(seating: Seating, game: Match, mover: int, notes: list[str]) -> Match:
    scenario = seating.scenario
    if "unknown" in (scenario["hands"][SIDES[mover]] or ()):
        raise BadInput(f"hands.{SIDES[mover]}: name every card of the side that is to move")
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


def _as_move(playouts: Playouts, plan: Plan) -> str:
    """The plan in the notation of `resolve`, as far as it is the same whatever the dice."""
    play_log = PlayLog()
    playouts.game.watch(play_log, False)
    wordings = []
    for sample in range(SAMPLES_TO_WORD_A_MOVE):
        playouts.deal(sample)
        playouts.try_out(plan)
        wordings.append(play_log.move(playouts.game).partition(" with "))
    playouts.game.watched = False
    heads = {head for head, _, _ in wordings}
    if len(heads) > 1 and plan.event_first:
        plan.event_first = False  # What follows the event is not known until it has occurred.
        return _as_move(playouts, plan)
    further = []
    if plan.use == EVENT:  # Otherwise the further answers may be the other side's.
        for words in zip(*(rest.split() for _, _, rest in wordings), strict=False):
            if len(set(words)) > 1:
                break
            further.append(words[0])
    return " ".join([wordings[0][0], *(["with", *further] if further else [])])
