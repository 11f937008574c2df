"""Which battles the heuristic fights, with what, and which units it gives up."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, least, most
from labsim.core.fast.pile import fill, zeros
from labsim.games.terror_war.players.heuristic.counterterrorism import chance
from labsim.games.terror_war.players.heuristic.situation import Situation, real
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.attacks import in_reach, support_for
from labsim.games.terror_war.rules.board import (
    NOWHERE,
    OBJECTIVES,
    PLACE_COUNT,
    Place,
    Places,
    region_of,
)
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State


@final
class BattlePlan:
    """Shares the unused units among the stacks that can be attacked."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.state = situation.state
        self.forces = zeros(PLACE_COUNT)
        """By place."""
        self.clears = 0.0
        """The chance of clearing the stack that `worth` was last asked about."""

    def plan(self, stacks: Places, spent: Units) -> Place:
        """Share out the units, and return the battle to fight first, or NOWHERE."""
        fill(self.forces, 0)
        free = self.state.ready() & ~spent
        opener: Place = NOWHERE
        fought: Places = 0
        rest = stacks
        while rest:
            place = self._most_pressing(rest)
            rest &= ~bit(place)
            force = self._gather(place, free, rest)
            if force and self.worth(place, force) > 0.0:
                self.forces[place] = force
                free &= ~force
                fought |= bit(place)
                opener = place if opener == NOWHERE else opener
        self._share_out(fought, free)
        return opener

    def _able(self, place: Place) -> Units:
        return in_reach(self.state, place) | support_for(self.state, place)

    def _most_pressing(self, stacks: Places) -> Place:
        best = first(stacks)
        for place in each(stacks):
            if self._prize(place) > self._prize(best):
                best = place
        return best

    def _prize(self, place: Place) -> float:
        """What clearing a stack is worth, where an objective is 1."""
        state, situation = self.state, self.situation
        al_qaeda = count(state.enemies_at(place) & state.face_up & state.rules.al_qaeda)
        prize = real(al_qaeda) * (-1.0 if situation.spares_al_qaeda() else 1.0)
        prize += 3.0 if state.bin_laden == place else 0.0
        if has(OBJECTIVES, place):
            prize += 1.5 if has(situation.duties, region_of(place)) else 1.0
        elif has(situation.to_pacify() | situation.campaigns, place):
            prize += 0.5
        return prize + 0.001 * real(situation.defence_of(place))

    def _gather(self, place: Place, free: Units, others: Places) -> Units:
        """The fewest units that make the attack good enough, sparing one for each other battle."""
        ground = self.state.rules.western.ground
        able = self._able(place) & free
        rivals: i64 = 0
        for other in each(others & OBJECTIVES):
            if region_of(other) == region_of(place):
                rivals += 1
        to_spare = least(rivals, count(able & ground) - 1)
        force: Units = 0
        while able:
            troops_left = count(able & ground) > to_spare
            unit = self._best_addition(
                place,
                force,
                able & ground if not force else able if troops_left else able & ~ground,
            )
            if unit == NOBODY:
                break
            force |= bit(unit)
            able &= ~bit(unit)
            self.worth(place, force)
            if self.clears >= self.situation.weights.attack_enough:
                break
        return force

    def _best_addition(self, place: Place, force: Units, candidates: Units) -> Unit:
        """The next unit for a battle: one that can fight nowhere else, or else the strongest."""
        state, roster = self.state, self.state.rules.western
        capped = roster.total(roster.drm, force) >= state.rules.tables.combat.drm_cap
        best: Unit = NOBODY
        best_merit: i64 = 0
        while candidates:
            unit = first(candidates)
            candidates &= candidates - 1
            merit = 2 * (state.strength(bit(unit)) + (i64(0) if capped else roster.drm[unit]))
            if merit and has(state.rules.afghan_allies, unit):
                merit += 8
            elif merit and has(roster.ground | roster.sof, unit):
                merit += 3
            if has(roster.ground, unit) and state.holds_objective_alone(unit) and not force:
                merit = 1  # It could not advance.
            if merit > best_merit:
                best, best_merit = unit, merit
        return best

    def _share_out(self, fought: Places, free: Units) -> None:
        for unit in each(free if fought else i64(0)):
            best: Place = NOWHERE
            best_gain = 0.0
            for place in each(fought):
                force = self.forces[place]
                if has(self._able(place), unit):
                    gain = self.worth(place, force | bit(unit)) - self.worth(place, force)
                    if gain > best_gain:
                        best, best_gain = place, gain
            if best != NOWHERE:
                self.forces[best] |= bit(unit)

    def worth(self, place: Place, force: Units) -> float:
        state, tables = self.state, self.state.rules.tables
        western, local, combat = state.rules.western, state.rules.local, tables.combat
        hidden = state.enemies_at(place) & state.face_down()
        visible = state.enemies_at(place) & ~hidden
        lurkers = count(hidden) if has(OBJECTIVES, place) else i64(0)
        defenders = count(visible & (local.ground | local.insurgents)) + lurkers
        if state.bin_laden == place:
            defenders += 1
        defence = local.total(local.cf, visible) + lurkers
        column = combat.column(state.strength(force) - defence)
        modifier = least(western.total(western.drm, force), combat.drm_cap)
        modifier -= least(local.total(local.drm, visible) + lurkers, combat.drm_cap)
        clearing: i64 = 0
        kills: i64 = 0
        losses: i64 = 0
        for face in range(i64(1), i64(7)):
            dealt = combat.defender_losses(column, face + modifier)
            clearing += 1 if dealt >= defenders else 0
            kills += least(dealt, defenders)
            losses += combat.attacker_losses(column, face + modifier)
        battle = chance(tables.catch_hidden) if lurkers and not visible else 1.0
        self.clears = 1.0 - battle + battle * real(clearing) / 6.0
        progress = real(kills) / real(6 * most(1, defenders))
        cost = self.situation.weights.attack_loss * battle * real(losses) / 6.0
        return self._prize(place) * (self.clears + 0.25 * progress) - cost


def own_loss_score(state: State, loss: i64) -> float:
    """The score of giving up a unit: the higher, the less it will be missed."""
    if loss >= q.LOCAL:
        return 1.0 if has(state.rules.local.air, loss - q.LOCAL) else -3.0
    roster, unit = state.rules.western, loss - q.WESTERN
    score = -real(state.strength(bit(unit)) + most(0, roster.drm[unit]))
    if has(roster.sof, unit):
        return score - (2.0 if has(roster.touring, unit) else 10.0)
    if state.holds_objective_alone(unit):
        score -= 4.0
    return score + 0.5 if has(roster.reserves, unit) else score


def enemy_loss_score(state: State, loss: i64) -> float:
    if loss == q.BIN_LADEN:
        return 100.0
    roster, unit = state.rules.local, loss - q.LOCAL
    if has(roster.air, unit):
        return 0.0
    return real(roster.cf[unit]) + (10.0 if has(state.rules.al_qaeda, unit) else 1.0)
