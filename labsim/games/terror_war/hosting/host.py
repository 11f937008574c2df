"""Terror War's `Host`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, Final

from labsim.core.fast.bits import count, first
from labsim.core.fast.decision import Decision
from labsim.core.game import Scenario
from labsim.core.hosting import Host, Label, Rows
from labsim.core.narration import Chronicle
from labsim.core.policy import Option
from labsim.games.terror_war.data.names import name_of
from labsim.games.terror_war.hosting.odds import Odds
from labsim.games.terror_war.logs.narrator import TITLES, Narrator
from labsim.games.terror_war.players.options import options_by_answer
from labsim.games.terror_war.players.stepper import Stepper
from labsim.games.terror_war.playing import verdict
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Watcher
from labsim.games.terror_war.rules.purchases import batch, price
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.scenario_files import describe
from labsim.games.terror_war.scenario_files.event_faces import faces
from labsim.games.terror_war.scenario_files.position import conceal, write_position
from labsim.games.terror_war.seating import Seating
from labsim.games.terror_war.view import TerrorWarView, UnitView
from labsim.input.names import slug

SECTIONS: Final[dict[str, tuple[Question, ...]]] = {
    "5.2": (q.TRY_CHANGE, q.STRATEGY),
    "5.3": (q.LEAVE_COUNTRY,),
    "7.3": (q.PURCHASE, q.UPGRADE_UNIT, q.ENTRY),
    "7.4": (q.PAY_ENERGY,),
    "8.0": (q.STATION_MARKER, q.INTELLIGENCE, q.REVEAL_AT),
    "3.5.2": (q.DECLARE,),
    "9.0": (
        *(q.DIPLOMACY, q.NEGOTIATE_WITH, q.BRIBE_COUNTRY, q.BRIBE_BENEFIT),
        *(q.REGIME_CHANGE_IN, q.ALLY, q.BASE),
    ),
    "9.10": (q.CANCEL_EVENT,),
    "10.1": (q.STATION, q.MOVE),
    "10.4": (q.BATTLE, q.JOIN, q.OWN_LOSS, q.ENEMY_LOSS, q.ADVANCE),
    "10.5": (q.DEFENSIVE_STRIKER, q.REINFORCE),
    "10.9": (q.TARGET,),
    "10.10": (q.UAV_MISSION, q.UAV_HELPS),
    "10.11": (q.COIN,),
    "11.0": (q.EVENT_TAKES,),
    "11.10": (q.ISRAELI_STRIKER,),
    "11.12": (q.HELP_ACCORD,),
    "11.13": (q.HELP_RECOVERY,),
    "13.1.1": (q.NUCLEAR_STRIKE,),
    "15.2": (q.DEMOBILIZE,),
}
RULE_OF: Final = {question: rule for rule, questions in SECTIONS.items() for question in questions}
WITH_BOARD: Final = (q.PURCHASE, q.DIPLOMACY, q.MOVE)
"""The first of a step shows the board."""


class TerrorWarHost(Host):
    conceal = staticmethod(conceal)

    seating: Seating
    match: Match

    def __init__(
        self, seating: Seating, stepper: Stepper, viewers: Sequence[str], at_table: bool
    ) -> None:
        super().__init__(seating, stepper, viewers, at_table)
        match = stepper.game
        self.first_year = seating.opening.state.year
        self.chronicle = _Story(seating.scenario, match, bool(viewers))
        self.narrator = Narrator(self.chronicle, seating.rules, self.first_year)
        match.watch(_Listener(self._hear), True)

    def _hear(self, call: str, *arguments: Any) -> None:
        game, moments = self.match, self.moments
        if self.running and moments.advance(game.journal, game.bookmark().plays):
            moments.heard = moments.now
            getattr(self.narrator, call)(game, *arguments)

    def close(self) -> str:
        self.narrator.end_game(self.match)
        return verdict(self.match)

    def under_way(self) -> tuple[int, str]:
        return self.narrator.turn, TITLES[self.narrator.step] if self.match.plays else "Set-up"

    def turn_name(self, turn: int) -> str:
        return str(self.first_year + turn - 1)

    def fingerprint(self) -> object:
        position = write_position(self.match, self.seating.scenario)
        return [position[key] for key in ("year", "step", "ep", "street", "counters")]

    @cached_property
    def _odds(self) -> Odds:
        return Odds(self.seating, self.match)

    def board(self, view: TerrorWarView, whole: bool) -> list[Rows]:
        return [*describe.overview(view.to_dict(), whole)]

    def wants_board(self, decision: Decision) -> bool:
        return self.relay.question in WITH_BOARD and not decision.so_far

    def question(self, view: TerrorWarView, decision: Decision) -> list[str]:
        about = [f"{TITLES[self.narrator.step]} ({view.ep} EP, {view.dos} DO)"]
        if decision.unit:
            about.append(_unit(view.units[decision.unit]))
        elif decision.place:
            about.append(name_of(decision.place))
        if decision.event:
            about.append(self.match.events[self.match.event].name)
        lines = []
        if battle := view.battle:
            sides = (sum(u.strength for u in side) for side in (battle.friends, battle.enemies))
            lines.append(
                f"Battle at {name_of(battle.place)}: {next(sides)} to {next(sides)} so far"
            )
        return [*lines, f"{', '.join(about)}: {self.relay.question.meaning}?"]

    def labels(self, view: TerrorWarView, decision: Decision) -> list[Label]:
        relay, labels, units = self.relay, [], view.units
        stay = self.aliases(view, decision).get("stay")
        for option, answer in zip(decision.options, relay.choices.answers, strict=True):
            title = _unit(units[option.unit]) if option.unit else option.label
            title += " (stay)" if option == stay else ""
            detail = self._cost(answer) if relay.question is q.PURCHASE else self._odds.of(answer)
            labels.append(Label(f"{title}: {detail}" if detail else title))
        return labels

    def _cost(self, purchase: int) -> str:
        if purchase in (q.DONE, q.UPGRADE):
            return f"{self.match.rules.upgrade_ep} EP" if purchase == q.UPGRADE else ""
        units = batch(self.match.state, purchase)
        many = f" for {count(units)}" if count(units) > 1 else ""
        return f"{price(self.match.state, first(units))} EP{many}"

    def aliases(self, view: TerrorWarView, decision: Decision) -> dict[str, Option]:
        if self.relay.question not in (q.MOVE, q.STATION, q.STATION_MARKER) or not decision.unit:
            return {}
        place = view.units[decision.unit].place
        own = [option for option in decision.options if option.id == place]
        return {"stay": own[0]} if own else {}

    def refusal(self, decision: Decision, text: str) -> str | None:
        question, word = self.relay.question, slug(text)
        known = options_by_answer(self.seating.rules)
        if word != "stay" and not any(word in (each.id, slug(each.label)) for each in known):
            return None
        return f"{text} is not among the answers that the rules allow here ({RULE_OF[question]})"


def _unit(unit: UnitView) -> str:
    strength = f", strength {unit.strength}" if unit.strength else ""
    return f"{unit.name} [{unit.id}]{strength}, at {name_of(unit.place)}"


class _Story(Chronicle):
    """Gives each event's text where it is rolled. With `face_down`, it tells what the US sees."""

    def __init__(self, scenario: Scenario, game: Match, face_down: bool) -> None:
        changes = describe.changes_as_seen if face_down else describe.changes
        super().__init__(partial(write_position, game, scenario, face_down), changes)
        self.texts = {face.name: face.line for face in faces(scenario)} if face_down else {}

    def say(self, text: str) -> None:
        super().say(text)
        if (rolled := re.fullmatch(r"Event \d-\d: (.*)", text)) and self.texts.get(rolled[1]):
            self.lines.append(f"\u201c{self.texts[rolled[1]]}\u201d")


class _Listener(Watcher):
    def __init__(self, hear: Callable[..., None]) -> None:
        super().__init__()
        self.hear = hear

    def begin_step(self, game: Match) -> None:
        self.hear("begin_step")

    def end_step(self, game: Match) -> None:
        self.hear("end_step")

    def answered(self, game: Match, question: Question, answer: int, forced: bool) -> None:
        self.hear("answered", question, answer, forced)

    def say(self, game: Match, text: str) -> None:
        self.hear("say", text)
