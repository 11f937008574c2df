"""A saved game brought to life: stepped, told by its game's `Host`, and kept move by move."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from labsim._version import VERSION
from labsim.core.account import Account, Entry
from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.decision import Decision
from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.game import Scenario
from labsim.core.hosting import Request
from labsim.core.policy import Option, Outcome
from labsim.core.tables import Answers
from labsim.errors import BadInput, IllegalMove
from labsim.games.scenarios import check_unfinished, load_scenario
from labsim.input.field_types import Flag
from labsim.input.problems import quoted
from labsim.runs.optional_parts import inapplicable, needed
from labsim.runs.plan.changes import changes_of
from labsim.runs.playthrough import Playthrough, seating_of
from labsim.runs.policies.loading import Player, load_player, playing
from labsim.runs.saved_game import TABLE, Move, SavedGame, read_game

UNFINISHED: Final = Outcome("", "unfinished")
CORRECTION, DICE = "set", "dice"
"""The table's kinds of move that answer no request."""
NEXT_SETTING: Final = re.compile(r"""(?:^|\s+)--set\s+|\s+(?=["']?[\w.-]+\s*=)(?![^{]*})""")


def open_game(
    path: str | os.PathLike[str], viewers: Sequence[str] = (), saved: SavedGame | None = None
) -> HostedGame:
    """Play a saved game's moves again. No code of a user's runs. Raises `BadInput`."""
    saved = saved or read_game(path)
    try:
        game = HostedGame(saved, viewers)
        if game.record().reached != saved.reached:
            raise BadInput("its moves do not lead to the position that was saved")
    except BadInput as error:
        cause = "The file has been edited or damaged."
        if saved.signature != saved.game.signature:
            cause = f"It was saved by another engine, of labsim {quoted(saved.labsim)}."
        raise BadInput(f"{os.fspath(path)}: {error}. {cause}") from None
    return game


class HostedGame:
    """Every decision but a rulebook bot's is the caller's, who may have `policies` `think`.

    Those policies hear the saved moves' questions again, and so go on as they would have.
    """

    def __init__(
        self,
        saved: SavedGame,
        viewers: Sequence[str] = (),
        policies: Mapping[str, Player] | None = None,
    ) -> None:
        self.saved = replace(saved, moves=[])
        self.game, self.viewers, self.policies = saved.game, viewers, policies or {}
        self._host_class = needed(self.game.host, self.game, "labsim play")
        if saved.table and not self._host_class.table_advice:
            raise inapplicable("table", self.game, "labsim cannot follow its printed pieces")
        if saved.table and saved.scenario["players"] != 1:
            raise BadInput("table: labsim runs only the solitaire Jihadist beside a printed game")
        self._entries: list[Entry] = []
        self._positions: list[Scenario] = []
        """Like the entries, those before the last correction."""
        self._corrections = 0
        self.verdict = "The game is not over."
        self._begin(saved.scenario, saved.dice)
        for number, move in enumerate(saved.moves, 1):
            try:
                self._repeat(move)
            except BadInput as error:
                raise BadInput(f"move {number}, in play {move.play}: {error}") from None

    def _begin(self, scenario: Scenario, asks_dice: bool) -> None:
        saved, seating = self.saved, seating_of(scenario)
        self.scenario = scenario
        """The saved one, or the position of the last correction."""
        names = {side: saved.players[side].get("built_in") for side in self.game.deciding_sides}
        bots = [
            load_player(self.game, side, name) if name and name in seating.bots else None
            for side, name in names.items()
        ]
        self._steps = steps = Playthrough(seating, saved.seed, bots)
        self._callers: dict[str, PolicyCaller] = {}
        self.host = self._host_class(seating, steps.stepper, self.viewers, saved.table)
        if self.host.table:
            self.host.table.asks_dice = asks_dice
        steps.journal.open(seating.key_of(saved.seed), saved.game_id + self._corrections)
        self._follow(steps.play_on)

    def _follow(self, run: Callable[[], None]) -> None:
        self.host.follow(run)
        if outcome := self.outcome:
            self.verdict = self.host.close()
            for side, caller in self._callers.items():
                with playing([self.policies[side]]):
                    caller.finish(outcome, self.play)

    def _repeat(self, move: Move) -> None:
        if self.outcome:
            raise IllegalMove("the game is over by then")
        if move.by == TABLE and move.kind in (CORRECTION, DICE):
            (self.correct if move.kind == CORRECTION else self.ask_dice)(move.answer)
            return
        asked = self.request or self.decision
        assert asked
        if (move.by, move.kind) != (self.side, asked.kind):
            raise IllegalMove(f"it is for {self.side} to answer '{asked.kind}' there")
        if isinstance(asked, Request):
            self.supply(move.answer)
            return
        options = {option.id: option for option in asked.options}
        if move.answer not in options:
            raise IllegalMove(f"{quoted(move.answer)} is not a legal answer to '{asked.kind}'")
        if move.by in self.policies:
            self.think()
        self.answer(options[move.answer])

    # Where it stands

    @property
    def outcome(self) -> Outcome | None:
        return self._steps.outcome

    @property
    def request(self) -> Request | None:
        return self.host.table.request if self.host.table else None

    @property
    def decision(self) -> Decision | None:
        return None if self.request else self._steps.decision

    @property
    def side(self) -> str | None:
        """Who is to answer: a side, or `TABLE`. None at the end."""
        if self.outcome or self.request:
            return None if self.outcome else TABLE
        return self.game.sides[self._steps.journal.asked]

    @property
    def view(self) -> Any:
        """That of the side that is to decide, or else of the first that is looking."""
        side = self.side if self.decision else next(iter(self.viewers), self.game.sides[0])
        return self._steps.relay(self.game.sides.index(side)).caller.view

    @property
    def play(self) -> int:
        """The number of the play under way, or of the last."""
        return len(self._positions) + int(self._steps.match.plays)

    @property
    def entries(self) -> list[Entry]:
        own, before = self.host.chronicle.entries, len(self._positions)
        if self._corrections:  # The set-up of a corrected position tells nothing.
            own = [replace(each, play=each.play and each.play + before) for each in own[1:]]
        return self._entries + own

    def record(self) -> SavedGame:
        """The game so far, ready to be saved."""
        reached = hashlib.sha256(json.dumps(self.host.fingerprint()).encode()).hexdigest()[:16]
        return replace(self.saved, reached=reached, signature=self.game.signature, labsim=VERSION)

    def answers(self) -> Answers:
        """Those of all sides so far, from which `Game.narrate` could play it. Not at a table."""
        journal = self._steps.journal
        return Answers(bytes(journal.read(at)[-1] for at in range(len(journal.entries))), None)

    def account(self) -> Account:
        """The whole plays so far. It hides only what the viewers may not know."""
        saved, chronicle = self.saved, self.host.chronicle
        entries = tuple(self.entries)
        positions = self._positions + chronicle.positions
        if len(positions) <= max((each.play or 0 for each in entries), default=0):
            positions.append(chronicle.position())
        names = " against ".join(player["name"] for player in saved.players.values())
        return Account(
            title=f"{saved.scenario['name']}, {names}, seed {saved.seed}, game {saved.game_id}",
            outcome=self.outcome or UNFINISHED,
            verdict=self.verdict,
            entries=entries,
            row={},
            _positions=tuple(positions),
            turn_names={e.turn: self.host.turn_name(e.turn) for e in entries if e.turn},
            notice=self.game.notice(saved.scenario),
            _conceal=self._host_class.conceal,
        )

    # Playing

    def answer(self, option: Option) -> None:
        side, decision = self.side, self.decision
        assert side
        assert decision
        self.saved.moves.append(Move(self.play, side, decision.kind, option.id))
        self._follow(partial(self._steps.step, decision.options.index(option)))

    def think(self, adviser: Player | None = None) -> Option:
        """What the side's policy would answer, or a built-in `adviser`."""
        side, decision, view = self.side, self.decision, self.view
        assert side
        assert decision
        if adviser:
            return adviser.policy.choose(view, decision)
        player, choices = self.policies[side], self.host.relay.choices
        with playing([player]):
            if side not in self._callers:
                tape, seed = Tape(self.game.side_names), self.saved.seed
                self._callers[side] = PolicyCaller(
                    player.policy, player.name, side, tape, seed, True
                )
                self._callers[side].start(view, self.saved.game_id)
            option: Option = choices.option(self._callers[side].ask(decision, choices, self.play))
        return option

    def catch_up(self, entries: list[int]) -> None:
        """Follow the journal of the same game, played elsewhere."""
        steps = self._steps
        steps.journal.entries = list(entries)
        for seat, bot in zip(steps.stepper.seats, steps.players, strict=True):
            if bot is None:
                seat.unheard = len(entries)
        self._follow(steps.play_on)

    # Beside a printed game. Each raises `BadInput` and then changes nothing.

    def supply(self, text: str) -> None:
        """Answer the request."""
        table, request = self.host.table, self.request
        assert table
        assert request
        self.saved.moves.append(Move(self.play, TABLE, request.kind, table.supply(text)))
        self._follow(self._steps.play_on)

    def ask_dice(self, text: str) -> None:
        """Have the person roll from now on, or labsim."""
        if not self.host.table:
            raise BadInput("your own dice are for a game begun with --table")
        self.host.table.asks_dice = asks = Flag().read(text)
        self.saved.moves.append(Move(self.play, TABLE, DICE, "on" if asks else "off"))
        if self.request:
            self._follow(self._steps.play_on)

    def correct(self, text: str) -> None:
        """Change the position before the play under way by `--set` keys, and begin it again."""
        table, chronicle = self.host.table, self.host.chronicle
        if not table:
            raise BadInput("only a game begun with --table can be corrected")
        words = [_unquoted(word) for word in NEXT_SETTING.split(text.strip()) if word]
        if not words:
            raise BadInput(f"say what to change, as in `set {self.game.words.setting}`")
        before, plays = table.checkpoint()
        after = load_scenario(before, changes_of(words))[1]
        check_unfinished(after)
        if after["players"] != before["players"]:
            raise BadInput("players: cannot be changed in a game")
        self.saved.moves.append(Move(self.play, TABLE, CORRECTION, text.strip()))
        lines = (*words, *(f"\u21b3 {line}" for line in chronicle.changes(before, after)))
        self.host.break_off()
        self._entries = [
            *self.entries,
            Entry(before["turn"], None, None, "Correction", None, lines),
        ]
        self._positions += chronicle.positions[:plays]
        self._corrections += 1
        self._begin(after, table.asks_dice)


def _unquoted(word: str) -> str:
    return word[1:-1] if word[0] == word[-1] and word[0] in "'\"" else word
