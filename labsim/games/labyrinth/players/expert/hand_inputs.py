"""Reading the inputs of a side's own hand."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import least, most
from labsim.games.labyrinth.players.expert import features as f
from labsim.games.labyrinth.players.expert.event_notes import (
    UNMEASURED,
    UNSEEN,
    WORTHLESS,
    effect_of,
    prestige_of,
    support_of,
    worth_of,
)
from labsim.games.labyrinth.players.expert.inputs import CARD_SLOTS, HAND_SLOTS, MOST_CARDS, Inputs
from labsim.games.labyrinth.rules.card_play import triggers
from labsim.games.labyrinth.rules.constants import MAX_VALUE, UNASSOCIATED, US, opponent
from labsim.games.labyrinth.rules.match import Match


def read_hand(inputs: Inputs, game: Match) -> None:
    state = game.state
    hand = state.hand(inputs.side)
    high: i64 = 0
    harmless: i64 = 0
    worst: i64 = WORTHLESS
    best: i64 = WORTHLESS
    harm_to_prestige: i64 = 0
    harm_to_support: i64 = 0
    help_to_prestige: i64 = 0
    help_to_support: i64 = 0
    for i in range(i64(MOST_CARDS)):
        slot = CARD_SLOTS + 3 * i
        if i >= hand.size and not inputs.rows[slot]:
            break
        row: i64 = 0
        worth_row: i64 = 0
        effect_row: i64 = 0
        if i < hand.size:
            event = game.events[hand.at(i)]
            note = inputs.notes[event.number]
            row = f.DRAWN_CARD.first
            if note != UNSEEN:
                hostile = triggers(game, event, inputs.side)
                owner = inputs.side if event.side == UNASSOCIATED else event.side
                live = event.playable(game, owner)
                kind = 2 * i64(hostile) + i64(live) if event.enabled else i64(0)
                row = f.CARD.three(event.ops - 1, kind, (hand.size + 1) // 3)
                high += i64(event.ops == MAX_VALUE)
                harmless += i64(event.ops == MAX_VALUE and not (hostile and live))
                if live and note != UNMEASURED:
                    worth = worth_of(note)
                    worth_row = f.CARD_WORTH.three(worth, event.ops - 1, i64(hostile))
                    worst = least(worst, worth) if hostile else worst
                    best = most(best, worth)
                    effect_row = f.CARD_EFFECT.four(
                        effect_of(note), i64(hostile), (worth + 2) // 5, (hand.size + 1) // 3
                    )
                    harm_to_prestige += prestige_of(note) * i64(hostile)
                    harm_to_support += support_of(note) * i64(hostile)
                    help_to_prestige += prestige_of(note) * i64(not hostile)
                    help_to_support += support_of(note) * i64(not hostile)
        inputs.put(slot, row)
        inputs.put(slot + 1, worth_row)
        inputs.put(slot + 2, effect_row)

    moment = i64(2) if state.held and inputs.side == US else inputs.again
    spared = not (game.rules.us_plays_every_card if inputs.side == US else state.first_plot)
    reserves = state.reserves[inputs.side]
    others = state.hand(opponent(inputs.side)).size
    inputs.put(HAND_SLOTS, f.HANDS.three(hand.size, others, moment))
    inputs.put(HAND_SLOTS + 1, f.HAND_VALUE.three(high, harmless, inputs.again))
    inputs.put(HAND_SLOTS + 2, f.WORST_CARD.three(worst, hand.size - 1, i64(spared)))
    inputs.put(HAND_SLOTS + 3, f.BEST_CARD.two(best - WORTHLESS, inputs.again))
    inputs.put(HAND_SLOTS + 4, f.RESERVES.four(reserves, hand.size - high, high, inputs.again))
    size = (hand.size + 1) // 3
    row = f.PENDING_HARM.three(harm_to_prestige + 3, harm_to_support + 2, size)
    inputs.put(HAND_SLOTS + 5, row * i64(harm_to_prestige != 0 or harm_to_support != 0))
    row = f.PENDING_HELP.three(help_to_prestige + 3, help_to_support + 2, size)
    inputs.put(HAND_SLOTS + 6, row * i64(help_to_prestige != 0 or help_to_support != 0))
