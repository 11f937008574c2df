"""Resolving one battle (10.4.2)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.battle import Force
from labsim.games.terror_war.rules.board import GONE, ISRAEL, LOST, NAMES, Place
from labsim.games.terror_war.rules.insurgents import kill_bin_laden, kill_insurgent
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.purchases import return_to_pool
from labsim.games.terror_war.rules.roster import NOBODY, Unit


def begin_battle(game: Match, place: Place, friends_attack: bool) -> None:
    battle = game.battle
    battle.place = game.place = place
    battle.friends_attack = friends_attack
    battle.friends.muster(0, 0)
    battle.foes.muster(0, 0)


def fight(game: Match) -> None:
    """Resolve `game.battle`, and leave each of its sides with the survivors."""
    state, battle, table = game.state, game.battle, game.tables.combat
    attackers = battle.friends if battle.friends_attack else battle.foes
    defenders = battle.foes if battle.friends_attack else battle.friends
    attack, defence = attackers.strength(state), defenders.strength(state)
    column = table.column(attack - defence)
    face = game.die()
    roll = face + attackers.modifier(state) - defenders.modifier(state)
    dealt, taken = table.defender_losses(column, roll), table.attacker_losses(column, roll)
    game.tally(t.BATTLES_FOUGHT)
    game.tally(t.BATTLE_COLUMNS, column if battle.friends_attack else -column)
    if game.narrating:
        game.say(
            f"Battle at {NAMES[battle.place]}, {attack} against {defence}: column {int(column):+}, "
            f"rolls {face}, modified to {roll}. Losses: defender {dealt}, attacker {taken}"
        )
    game.unit = NOBODY
    _take_losses(game, defenders, dealt)
    _take_losses(game, attackers, taken)


def _take_losses(game: Match, force: Force, number: i64) -> None:
    """The US picks them for both sides. Western air, fleets and the UAV are never lost (R34)."""
    western, local = game.rules.western, game.rules.local
    friendly = force is game.battle.friends
    for taken in range(number):
        troops = force.western & (western.ground | western.sof)
        locals_ = force.local & (local.ground | local.insurgents | local.air)
        game.offer(q.WESTERN, troops)
        game.offer(q.LOCAL, locals_)
        if force.bin_laden:
            game.options.add(q.BIN_LADEN)
        if not game.options.size:
            return
        if count(troops) + count(locals_) + force.bin_laden <= number - taken:
            game.options.size = 1  # All will go, so the order is no choice.
        loss = game.ask(q.OWN_LOSS if friendly else q.ENEMY_LOSS)
        if loss == q.BIN_LADEN:
            force.bin_laden = False
            kill_bin_laden(game, "battle")
        elif loss >= q.LOCAL:
            force.local &= ~bit(loss - q.LOCAL)
            _eliminate_local(game, loss - q.LOCAL, friendly)
        else:
            force.western &= ~bit(loss - q.WESTERN)
            _eliminate_western(game, loss - q.WESTERN)


def _eliminate_western(game: Match, unit: Unit) -> None:
    """Only what EP bought can be bought again (7.3)."""
    game.tally(t.WESTERN_LOSSES)
    if has(game.rules.western.for_sale, unit):
        return_to_pool(game.state, unit)
    else:
        game.state.western.move(unit, GONE)


def _eliminate_local(game: Match, unit: Unit, friendly: bool) -> None:
    rules = game.rules
    if not friendly:
        game.tally(t.ENEMY_LOSSES)
    if has(rules.local.insurgents, unit):
        kill_insurgent(game, unit, t.KILLED_IN_BATTLE)
    else:
        replaceable = has(rules.local.ground | rules.armies[ISRAEL], unit)
        game.state.local.move(unit, LOST if replaceable else GONE)
