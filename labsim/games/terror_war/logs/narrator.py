"""Tells a game: each step in which something happened, with its choices, dice and changes."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import each
from labsim.core.narration import Chronicle
from labsim.games.terror_war.data.names import name_of
from labsim.games.terror_war.players.options import options_by_answer
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.battle import Force
from labsim.games.terror_war.rules.board import NAMES, NOWHERE
from labsim.games.terror_war.rules.constants import (
    ENEMY_OPERATIONS,
    NEW_YEAR,
    RANDOM_EVENTS,
    RECRUITING,
)
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Watcher
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.roster import NOBODY
from labsim.games.terror_war.rules.tallies import BATTLES_FOUGHT

TITLES: Final = (
    *("New year", "Strategy", "Income", "Purchases", "Al Qaeda recruits and regroups"),
    *("Intelligence stations", "Intelligence operations", "Declarations", "Diplomacy"),
    *("Air and sea", "Movement", "UAV", "Strikes", "Battles", "Counterinsurgency", "Arrivals"),
    *("Random events", "Enemy operations", "End of the year"),
)
"""One for each of `constants.STEPS`."""
ENEMY_STEPS: Final = (RECRUITING, RANDOM_EVENTS, ENEMY_OPERATIONS)

PHRASES: Final[dict[Question, str]] = {
    q.TRY_CHANGE: "The US tries to change its strategy",
    q.HELP_RECOVERY: "The US pays to help its force recover",
    q.INTELLIGENCE: "{unit} in {place}: {answer}",
    q.NEGOTIATE_WITH: "The US negotiates with {answer}",
    q.BRIBE_COUNTRY: "The US offers {answer} a bribe",
    q.BRIBE_BENEFIT: "The bribe buys: {answer}",
    q.REGIME_CHANGE_IN: "The US tries for regime change in {answer}",
    q.ALLY: "The US calls on {answer}",
    q.BASE: "The US asks for basing rights in {answer}",
    q.UAV_MISSION: "The UAV's mission: {answer}",
    q.TARGET: "{unit} strikes at {answer}",
    q.BATTLE: "The US attacks at {answer}",
    q.COIN: "Counterinsurgency in {place}",
    q.UAV_HELPS: "The UAV supports it",
    q.NUCLEAR_STRIKE: "The US makes a nuclear strike",
    q.CANCEL_EVENT: "The US tries to head it off",
    q.ISRAELI_STRIKER: "{answer} strikes at Iran's nuclear facility",
    q.HELP_ACCORD: "The US backs the accord",
}
"""For the answers that no change in the position would tell, or not before their dice."""


@final
class Narrator(Watcher):
    def __init__(self, chronicle: Chronicle, rules: Rules, first_year: i64) -> None:
        self.chronicle = chronicle
        self.all_options = options_by_answer(rules)
        self.first_year = first_year
        self.turn: i64 = 0
        self.step: i64 = NEW_YEAR
        self.battles: i64 = 0

    def begin_step(self, game: Match) -> None:
        if game.plays == 1:
            self._close(0)
        self.turn = game.state.year - self.first_year + 1
        self.step = game.state.step

    def end_step(self, game: Match) -> None:
        self._close(game.plays)

    def end_game(self, game: Match) -> None:
        self._close(game.plays)

    def say(self, game: Match, text: str) -> None:
        if self.battles < game.tallies[BATTLES_FOUGHT]:  # The text is that battle's die.
            self.battles += 1
            friends, foes = _names(game, game.battle.friends), _names(game, game.battle.foes)
            sides = (friends, foes) if game.battle.friends_attack else (foes, friends)
            self.chronicle.say(f"Attacking: {sides[0]}. Defending: {sides[1]}")
        self.chronicle.say(text)

    def answered(self, game: Match, question: Question, answer: i64, forced: bool) -> None:
        if question is q.BATTLE:
            self.chronicle.catch_up()  # The last battle's losses come before any regrouping.
        if question in PHRASES and answer != q.DONE and answer != q.NO:
            unit = "" if game.unit == NOBODY else name_of(game.rules.western.types[game.unit])
            place = "" if game.place == NOWHERE else NAMES[game.place]
            label = self.all_options[answer].label
            self.say(game, PHRASES[question].format(unit=unit, place=place, answer=label))

    def _close(self, play: i64) -> None:
        chronicle = self.chronicle
        chronicle.catch_up()
        chronicle.keep_position()
        if not play:
            chronicle.close_entry(0, None, None, "Set-up", None)
        elif chronicle.lines:
            side = "terror" if self.step in ENEMY_STEPS else "us"
            chronicle.close_entry(self.turn, play, side, TITLES[self.step], None)


def _names(game: Match, force: Force) -> str:
    types = [game.rules.western.types[unit] for unit in each(force.western)]
    types += [game.rules.local.types[unit] for unit in each(force.local)]
    if force.bin_laden:
        types.append("bin_laden")
    return ", ".join([name_of(unit) for unit in types])
