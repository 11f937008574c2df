"""Why the rules did not offer an answer. What is legal is decided in rules/, never here."""

from __future__ import annotations

from typing import Final

from labsim.core.fast.bits import has
from labsim.games.labyrinth.moves.reader import Move
from labsim.games.labyrinth.players.options import option_id
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import PAKISTAN, TRACK
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISRUPT,
    EVENT,
    HARD,
    JIHAD,
    MAJOR_JIHAD,
    PASS,
    PLOT,
    REASSESS,
    RECRUIT,
    REGIME_CHANGE,
    RESERVES,
    TRAVEL,
    USES,
    WITHDRAW,
    YES,
    opponent,
)
from labsim.games.labyrinth.rules.deployment import free_troops, within_reach
from labsim.games.labyrinth.rules.jihad import open_to_jihad
from labsim.games.labyrinth.rules.markers import BIOMETRICS, FATA, GTMO
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import Question

NO_SUCH_OPERATION: Final = {
    DEPLOY: "no troops are free to go anywhere that this value reaches (7.3.1, 7.3.2)",
    DISRUPT: "no country with a cell or Cadre can be Disrupted with this value (7.4.1, 7.1.1)",
    TRAVEL: "no cell can travel (8.3.1)",
    JIHAD: "no Muslim country that is open to Jihad has a cell (8.4)",
    MAJOR_JIHAD: "nowhere open to Jihad do cells exceed troops by enough (8.4.2)",
    PLOT: "Plot needs a cell outside Islamist Rule (8.5.1)",
    RESERVES: "only a 1- or 2-value card can go to Reserves (6.3.3)",
    REASSESS: "it takes two 3-value cards, without Reserves, and a whole Action Phase (7.6.2)",
    PASS: "a card must be used for its event or an operation (5.2.2.1)",
}
DICE: Final = (q.RECRUIT_IN, q.JIHAD_IN, q.PLOT_IN, q.TRAVEL_FROM)
TARGETS: Final = {
    DISRUPT: q.DISRUPT_IN,
    JIHAD: q.JIHAD_IN,
    MAJOR_JIHAD: q.MAJOR_JIHAD_IN,
    PLOT: q.PLOT_IN,
}
RESERVES_RULE: Final = {ALERT: "7.5.1", REGIME_CHANGE: "7.3.4", WITHDRAW: "7.3.5", DEPLOY: "7.3.2"}


def why_not_move(game: Match, move: Move, question: Question, options: list[int]) -> str | None:
    """What is wrong with the move as a whole, seen at this question and before any die is cast."""
    if question is q.USE and move.use not in options:
        if not has(game.rules.open_uses[move.side], move.use):
            return why_not_use(game, move.side, move.use)
        return _why_not_there(game, move)
    if question is q.DEPLOY_FROM and not set(move.given.get(question, ())) <= set(options):
        return _why_not_there(game, move)
    if question is q.SPEND_RESERVES and len(options) == 1 and question not in move.switches:
        rule = RESERVES_RULE.get(move.use, "7.1.1")
        return f"the card's value is too low without +reserves ({rule})"
    if question is q.DEPLOY_TO and move.given.get(question) == [game.subject]:
        return "troops must go somewhere else (7.3.1)"
    if question in (q.MAJOR_JIHAD_IN, *DICE):
        dice = [c for listed in (q.MAJOR_JIHAD_IN, *DICE) for c in move.given.get(listed, ())]
        dice = [country for country in dice if country < game.board.size]
        if len(dice) > game.value:
            return f"{len(dice)} are listed, but the value is {game.value} (8.1.2)"
        if question is q.TRAVEL_FROM:
            for origin in dice:
                if dice.count(origin) > game.state.mobile_cells(origin):
                    name = game.board.names[origin]
                    return f"{name} has too few cells, which travel once each (8.3.3)"
    return None


def _why_not_there(game: Match, move: Move) -> str | None:
    """Why the move's target is illegal, where that says more than the rule that stopped it."""
    state = game.state
    named = {key: given[0] for key, given in move.given.items() if given}
    target = TARGETS.get(move.use)
    if target in named and named[target] < state.board.size:
        return _why_not_country(game, target, named[target])
    if move.use == DEPLOY and named.get(q.DEPLOY_FROM) == TRACK and state.troops_on_track:
        destination = named.get(q.DEPLOY_TO, TRACK)
        return _why_not_country(game, q.DEPLOY_TO, destination) if destination < TRACK else None
    if move.use == REGIME_CHANGE and state.us_posture() == HARD:
        origin = named.get(q.INVADE_FROM, state.board.size)
        if origin < state.board.size and has(state.regime_change, origin):
            return _why_not_country(game, q.INVADE_FROM, origin)
    return None


def why_not(game: Match, side: int, question: Question, answer: int, options: list[int]) -> str:
    reason = None
    if question is q.USE:
        reason = why_not_use(game, side, answer)
    elif question is q.REASSESS_WITH:
        reason = NO_SUCH_OPERATION[REASSESS]
    elif question is q.TROOPS:
        rule = (
            "7.3.4" if game.use == REGIME_CHANGE else "7.3.5" if game.use == WITHDRAW else "7.3.1"
        )
        reason = f"from {options[0]} to {options[-1]} troops can make that move ({rule})"
    elif question is q.SEND_NATO:
        reason = f"NATO {'cannot leave' if answer == YES else 'must go too: add +nato'} (7.3.1)"
    elif question.answers == q.A_COUNTRY and answer < game.board.size:
        reason = _why_not_country(game, question, answer)
    if reason:
        return reason
    offered = ", ".join(option_id(game.board, question, option) for option in options)
    return (
        f"{option_id(game.board, question, answer)} is not an answer to '{question.text}'; "
        f"the rules allow {offered} ({question.rule})"
    )


def why_not_use(game: Match, side: int, use: int) -> str | None:
    state, event = game.state, game.events[game.card]
    if not has(game.rules.open_uses[side], use):
        return f"this scenario bars {USES[use]}; see its key `barred`"
    if use == EVENT:
        if event.side == opponent(side):
            return f"{event.name} is the other side's event (6.2.5)"
        if not event.enabled:
            return f"this scenario switches off the event of {event.name} (6.2.6)"
        return f"{event.name} is blocked, or its condition is not met (6.2.6, 6.2.8)"
    if use == RECRUIT:
        if state.in_effect(GTMO):
            return "GTMO forbids Recruit (8.2, 6.2.2)"
        return "Recruit needs a cell or Cadre (8.2.2)"
    if use == ALERT:
        return "Alert needs a value of 3 (7.5.1)" if state.with_plots else "no plot is out (7.5.2)"
    if use == REGIME_CHANGE:
        if state.us_posture() != HARD:
            return "Regime Change needs a Hard US (7.3.4)"
        return "it needs a value of 3, Islamist Rule, and enough free troops in one place (7.3.4)"
    if use == WITHDRAW:
        return "it needs a value of 3, a Soft US, and troops under a Regime Change marker (7.3.5)"
    return NO_SUCH_OPERATION.get(use)


def _why_not_country(game: Match, question: Question, country: int) -> str | None:
    state, name = game.state, game.board.names[country]
    if question in (q.WAR_OF_IDEAS_IN, q.DISRUPT_IN, q.DEPLOY_TO):
        if has(state.islamist, country):
            return f"{name} is under Islamist Rule, where only Regime Change is allowed (7.1.3)"
        if not has(within_reach(state, game.value), country):
            needed = state.governance(country)
            rule = "7.1.1, 7.3.2" if question is q.DEPLOY_TO else "7.1.1"
            return f"{name} needs a value of {needed}, not {game.value} ({rule})"
    if question is q.WAR_OF_IDEAS_IN:
        if not has(state.board.muslim, country):
            return f"War of Ideas cannot change the posture of {name} (7.2.3)"
        if has(state.adversary, country):
            return f"{name} is an Adversary (7.2.1.1)"
        if has(state.regime_change, country):
            return f"troops in {name} do not exceed cells by enough (7.2.1.3)"
        return f"{name} is a Good Ally already (7.2.1.1)"
    if question is q.DISRUPT_IN:
        if country == PAKISTAN and state.in_effect(FATA):
            return "FATA forbids Disrupt in Pakistan (7.4.1, 6.2.2)"
        return f"{name} needs a cell or Cadre, and to be an Ally, garrisoned or non-Muslim (7.4.1)"
    if question is q.DEPLOY_TO:
        return f"{name} is not an Ally (7.3.3)"
    if question in (q.DEPLOY_FROM, q.INVADE_FROM) and has(state.regime_change, country):
        free = free_troops(state, country)
        return f"{name} is under Regime Change, and can spare {free} troops (7.3.1, 7.3.4)"
    if question is q.DEPLOY_FROM:
        return f"{name} has no troops (7.3.1)"
    if question is q.REGIME_CHANGE_IN and not has(state.islamist, country):
        return f"{name} is not under Islamist Rule (7.3.4)"
    if question is q.RECRUIT_IN:
        return f"{name} has no cell or Cadre (8.2.2)"
    if question is q.TRAVEL_TO and state.in_effect(BIOMETRICS):
        return f"{name} is not adjacent, and Biometrics is in effect (8.3.1, 6.2.2)"
    if question in (q.JIHAD_IN, q.MAJOR_JIHAD_IN) and not has(open_to_jihad(state), country):
        return f"{name} is not Muslim, is under Islamist Rule or has Benazir Bhutto (8.4)"
    if question is q.MAJOR_JIHAD_IN:
        return (
            f"cells in {name} do not exceed troops by {game.state.rules.major_jihad_margin} (8.4.2)"
        )
    if question is q.PLOT_IN and has(state.islamist, country):
        return f"{name} is under Islamist Rule (8.5.1)"
    if question in DICE:
        return f"{name} does not have a cell for each point spent there ({question.rule})"
    return None
