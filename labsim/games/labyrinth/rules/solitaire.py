"""How the solitaire Jihadist plays a card (9.4.1). Where it acts is left to its player."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.games.labyrinth.rules.board import DONE, Countries
from labsim.games.labyrinth.rules.cards import play_from_hand, put_away
from labsim.games.labyrinth.rules.constants import (
    EVENT,
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    PLOT,
    RADICALIZATION,
    RECRUIT,
    TRAVEL,
    UNASSOCIATED,
    US,
)
from labsim.games.labyrinth.rules.event import carry_out
from labsim.games.labyrinth.rules.jihad import (
    jihad_targets,
    major_jihad_targets,
    roll_jihads,
    successes_for_revolution,
)
from labsim.games.labyrinth.rules.jihadist_operations import plot_targets, roll_plots
from labsim.games.labyrinth.rules.markers import BIOMETRICS, GTMO, ITJIHAD_US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import available_markers
from labsim.games.labyrinth.rules.questions import (
    BOT_JIHAD,
    BOT_OPERATION,
    BOT_PLOT,
    BOT_RECRUIT,
    BOT_TRAVEL_TO,
    MAJOR_JIHAD_IN,
    Question,
)
from labsim.games.labyrinth.rules.radicalization import radicalize
from labsim.games.labyrinth.rules.recruit import recruit_die_by_die, recruit_number, recruit_sites
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.travel import clear_journeys, make_journeys, plan_origins
from labsim.games.labyrinth.rules.victory import check_victory


def play_bot_card(game: Match, card: i64) -> None:
    """Play one card for the solitaire Jihadist (S4)."""
    event = play_from_hand(game, JIHADIST, card)
    game.card = card
    game.value = event.ops
    if event.side == US and event.playable(game, US):
        game.say("Flowchart: a playable US event, so Plot (9.4.1)")
        _conduct(game, PLOT)
    elif not event.playable(game, JIHADIST):
        game.say("Flowchart: the event is not playable, so operations (9.4.1)")
        bot_operations(game)
    elif game.state.in_effect(ITJIHAD_US) and not event.automatic:  # C11
        game.say("Flowchart: the US's Itjihad card bars the event, so operations (9.4.1)")
        bot_operations(game)
    elif event.declined_by_bot(game):
        game.say("Flowchart: the event is declined, as it has no card to take, so operations (9.6)")
        bot_operations(game)
    elif event.places_cells and not game.state.cells_on_track and event.needs_cells(game):
        game.say("Flowchart: the event is declined, as the track has no cell for it (9.4.1)")
        game.use = RADICALIZATION
        radicalize(game, event.ops)
    elif event.plots and event.lacks_plot_site(game):
        game.say("Flowchart: the event is declined, as its plot cannot be placed (9.4.2.1)")
        game.use = RADICALIZATION
        radicalize(game, event.ops)
    else:
        game.say("Flowchart: the event is playable, so it occurs (9.4.1)")
        game.use = EVENT
        carry_out(game, event, JIHADIST, False)
        if event.side == UNASSOCIATED:
            game.say("Flowchart: an Unassociated event gives its operations too (9.4.1)")
            bot_operations(game)
    put_away(game, card)


def revolution_targets(state: State, value: i64) -> Countries:
    """Where a Major Jihad with this many dice could bring Islamist Rule (S9)."""
    found: i64 = 0
    targets = major_jihad_targets(state) & ~state.unmarked_muslim()
    while targets:
        country = first(targets)
        if successes_for_revolution(state, country) <= least(value, state.cells(country)):
            found |= bit(country)
        targets &= targets - 1
    return found


def _minor_jihad_targets(state: State) -> Countries:
    return jihad_targets(state) & (state.good | state.fair)


def bot_operations(game: Match) -> None:
    """Follow the flowchart's choice of operation, with the value in use."""
    state = game.state
    uses = bit(TRAVEL)
    if revolution_targets(state, game.value):
        uses |= bit(MAJOR_JIHAD)
    if _minor_jihad_targets(state):
        uses |= bit(JIHAD)
    if state.available_cells() and not state.in_effect(GTMO):
        uses |= bit(RECRUIT)
    if uses == bit(TRAVEL):
        game.say("Flowchart: no Jihad is called for, and Recruit is not possible")
    _conduct(game, game.ask(JIHADIST, BOT_OPERATION, uses))


def _conduct(game: Match, use: i64) -> None:
    # The use is recorded first, since the game may end at any step of it.
    game.count_use(JIHADIST, use)
    if game.depth == 0:
        game.use = use
    clear_journeys(game)
    if use == MAJOR_JIHAD:
        unspent = _major_jihad(game)
    elif use == JIHAD:
        unspent = _fill_countries(game, BOT_JIHAD, _minor_jihad_targets(game.state))
        roll_jihads(game, 0)
    elif use == RECRUIT:
        unspent = _recruit(game)
    elif use == TRAVEL:
        unspent = _travel(game)
    else:
        unspent = _plot(game)
    if unspent == game.value:
        game.uncount_use(JIHADIST, use)
        if game.depth == 0:
            game.use = RADICALIZATION
    check_victory(game, JIHADIST)
    radicalize(game, unspent)


def _add_dice(game: Match, country: i64) -> None:
    for _i in range(least(game.value - game.targets.size, game.state.cells(country))):
        game.targets.add(country)


def _fill_countries(game: Match, question: Question, options: Countries) -> i64:
    """Give one country a die for each cell before the next gets any, and give the dice left."""
    while game.targets.size < game.value and options:
        country = game.ask(JIHADIST, question, options)
        if country == DONE:
            break
        _add_dice(game, country)
        options &= ~bit(country)
    return game.value - game.targets.size


def _major_jihad(game: Match) -> i64:
    country = game.ask(JIHADIST, MAJOR_JIHAD_IN, revolution_targets(game.state, game.value))
    _add_dice(game, country)
    roll_jihads(game, bit(country))
    return game.value - game.targets.size


def _plot(game: Match) -> i64:
    if not available_markers(game.state):
        game.say("No plot marker is Available")
        return game.value
    if not plot_targets(game.state):
        game.say("No cell is outside Islamist Rule (8.5.1)")
    unspent = _fill_countries(game, BOT_PLOT, plot_targets(game.state) | bit(DONE))
    roll_plots(game)
    return unspent


def _recruit(game: Match) -> i64:
    state = game.state
    unspent = game.value
    while unspent and state.available_cells():
        country = game.ask(JIHADIST, BOT_RECRUIT, recruit_sites(state) | bit(DONE))
        if country == DONE:
            break
        game.test(country)
        dice: i64 = i64(1) if game.rules.recruit_chooses_each_die else unspent
        highest = recruit_number(state, country)
        unspent -= dice - recruit_die_by_die(game, country, highest, dice, state.available_cells())
    return unspent


def _travel(game: Match) -> i64:
    state = game.state
    for _i in range(game.value):
        game.targets.add(game.ask(JIHADIST, BOT_TRAVEL_TO, state.board.everywhere))
    biometrics = state.in_effect(BIOMETRICS)
    if biometrics:
        reachable = state.neighbours(state.with_mobile_cells)
        for i in range(game.value - 1, -1, -1):
            if not has(reachable, game.targets.at(i)):  # S20
                game.say("Biometrics: no cell is adjacent to a destination (9.4.2.6)")
                if game.rules.biometrics_stops_card:
                    return game.value
                game.targets.take_at(i)
    unspent = game.value - game.targets.size + plan_origins(game, biometrics)
    make_journeys(game, False)
    return unspent
