"""Showing a person their game, and reading their answers."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import shorten
from typing import Final

from labsim.api.terminal.hints import default_player, give_hint
from labsim.api.terminal.numbering import begun, named, numbered
from labsim.api.terminal.screen import Quit, Screen
from labsim.core.faces import find_face
from labsim.core.fast.decision import Decision
from labsim.core.hosting import Label
from labsim.core.policy import Option
from labsim.errors import BadInput, IllegalMove
from labsim.input.names import nearest
from labsim.input.problems import quoted
from labsim.runs.hosted_game import HostedGame
from labsim.runs.policies.loading import Player

TAKE_WORDS: Final = ("card", "all", "always", "set", "--set", "dice")
"""The commands that more may follow."""


class Prompt:
    """Its commands are the methods named `do_...`, and `help` prints their docstrings."""

    def __init__(self, game: HostedGame, sides: list[str]) -> None:
        self.game, self.sides, self.screen = game, sides, Screen()
        self.told, self.told_lines, self.told_title, self.turn = 0, 0, "", 0
        """The entries told, and what has been told of the next."""
        self.looking: str | None = None
        """The side that has the screen."""
        self.shown = False
        """Whether the question at hand has been put."""
        self.oriented: set[str | None] = set()
        """The sides that have seen the board since they sat down, or since it was set back."""
        self.standing: dict[tuple[str | None, str], tuple[str, int | None]] = {}
        """Answers given ahead, by side and kind, each with the play that it is confined to."""
        self.auto: tuple[str | None, int] | None = None
        """The side and play that are left to the default player."""
        self.unread: dict[str | None, tuple[int, str]] = {}
        """A side's line that was meant for a later question, and the play after which it came."""
        self.read: set[str] = set()
        """The cards' texts that have been shown whole."""
        self._advisers: dict[str | None, Player] = {}

    # Telling

    def tell(self) -> None:
        """Print what has happened since the last time."""
        game = self.game
        for entry in game.entries[self.told :]:
            self._tell(entry.turn, entry.play, entry.title, entry.lines)
            self.told, self.told_lines, self.told_title = self.told + 1, 0, ""
        if not game.outcome:
            game.host.chronicle.catch_up()
            turn, title = game.host.under_way()
            if game.host.chronicle.lines or (title and game.host.acting not in self.sides):
                self._tell(turn, None, title, tuple(game.host.chronicle.lines))

    def _tell(self, turn: int, play: int | None, title: str, lines: tuple[str, ...]) -> None:
        new = lines[self.told_lines :]
        if not new and (title == self.told_title or not (play or title.startswith("The "))):
            return
        if turn and turn != self.turn:
            self.turn = turn
            print(f"\n=== {self.game.host.turn_name(turn)} ===")
        if title != self.told_title:
            print()
            self.screen.say(title, f"{play}. " if play else "")
        for line in new:
            self.screen.say(line, "    ", "      ")
        self.told_lines, self.told_title = len(lines), title

    def _hand_over(self) -> None:
        """Where two share a screen, clear it of the one's cards before the other looks."""
        side, before = self.game.side, self.looking
        self.looking = side
        if self.screen.live and before not in (None, side):
            self.screen.clear()
            self.tell()
            name = self.game.game.side_names[self.game.game.sides.index(str(side))]
            print()
            if self.screen.read(f"{name}: press Enter when only you can see. ") == "quit":
                raise Quit

    def _show(self, decision: Decision) -> None:
        host, view = self.game.host, self.game.view
        if host.wants_board(decision) or self.game.side not in self.oriented:
            self.oriented.add(self.game.side)
            for rows in host.board(view, False):
                self.screen.rows(rows)
        print()
        for paragraph in host.question(view, decision):
            self.screen.say(paragraph, "", "  ")
        labels = dict(zip(map(id, decision.options), host.labels(view, decision), strict=True))
        options = numbered(decision.options)
        listed = [(number, labels[id(option)]) for number, option in options.items()]
        if len(listed) > len(labels):
            listed[0] = "1", Label("the fewest")
        self.screen.options([(number, self._brief(label)) for number, label in listed])

    def _brief(self, label: Label) -> Label:
        """At a terminal a text that has been read is cut short, so that the board stays in view."""
        if self.screen.live and label.text in self.read:
            return label._replace(
                text=shorten(label.text, self.screen.width - 8, placeholder=" ...")
            )
        self.read.add(label.text)
        return label

    # Asking

    def ask(self) -> Option | None:
        """Get an answer to the decision, or carry out a command. Raises `Quit`."""
        decision = self.game.decision
        assert decision
        try:
            if option := self._given_ahead(decision):
                return option
            self._hand_over()
            self.tell()
            play, line = self.unread.pop(self.game.side, (0, ""))
            if not line or (self.screen.live and self.game.play > play + 1):
                if not self.shown:
                    self._show(decision)
                line = self.screen.read(f"{self.game.side}> ")
                self.shown = bool(line)
            return None if not line or self.obey(line) else self._read(line, decision)
        except BadInput as error:
            self.refuse(error)
            return None

    def refuse(self, error: BadInput) -> None:
        for line in str(error).splitlines():
            self.screen.say(line, "! ")

    def _given_ahead(self, decision: Decision) -> Option | None:
        game = self.game
        if self.auto == (game.side, game.play):
            return game.think(self._adviser())
        if option := game.host.next_of_move(decision):
            return option
        self.standing = {
            key: (text, play)
            for key, (text, play) in self.standing.items()
            if play is None or (key, play) == ((game.side, decision.kind), game.play)
        }
        text, _ = self.standing.get((game.side, decision.kind), ("", None))
        return named(text, decision.options, game.host.aliases(game.view, decision))

    def _read(self, line: str, decision: Decision) -> Option | None:
        host = self.game.host
        if option := named(line, decision.options, host.aliases(self.game.view, decision)):
            return option
        if (decision.kind, "done") in host.routine and host.is_play(line):
            self.unread[self.game.side] = self.game.play, line
            return named("done", decision.options, {})
        if host.take_move(decision, line, self.sides):
            return None
        if reason := host.refusal(decision, line):
            raise IllegalMove(reason)
        if option := begun(line, decision.options):
            return option
        if line.isdigit():
            numbers = list(numbered(decision.options))
            raise BadInput(f"no option has the number {line}; the last is {numbers[-1]}")
        words = [o.card.id if o.card else o.id for o in decision.options]
        advice = nearest(line, [*words, *self._commands()])
        advice = f"; {advice}" if advice.startswith("did") else "."
        raise BadInput(f"{quoted(line)} is no option or command{advice} `help` lists the commands.")

    # Commands

    def _commands(self) -> dict[str, Callable[..., None]]:
        names = (name for kind in type(self).__mro__ for name in vars(kind))
        return {name[3:]: getattr(self, name) for name in names if name.startswith("do_")}

    def obey(self, line: str) -> bool:
        """Carry out the line, if it is a command."""
        word, _, rest = line.partition(" ")
        word = {"?": "help", "exit": "quit", "--set": "set"}.get(word, word.lower())
        command = self._commands().get(word)
        if command is None or (rest and word not in TAKE_WORDS):
            return False
        command(*([rest] if word in TAKE_WORDS else []))
        return True

    def _decision(self) -> Decision:
        if self.game.decision is None:
            raise BadInput("that is for a decision of yours, and there is none now")
        return self.game.decision

    def _adviser(self) -> Player:
        if self.game.side not in self._advisers:
            self._advisers[self.game.side] = default_player(self.game)
        return self._advisers[self.game.side]

    def _count(self, help: str) -> None:
        self.game.saved.helps[help] = self.game.saved.helps.get(help, 0) + 1

    def do_hint(self) -> None:
        """hint: the best moves, judged by what you can see"""
        self._decision()
        self._count("hint")
        give_hint(self.game, self.screen, self._adviser())

    def do_board(self) -> None:
        """board: the whole position, with your hand and the piles"""
        for rows in self.game.host.board(self.game.view, True):
            self.screen.rows(rows)
        self.shown = self.game.decision is not None and self.game.host.wants_board(
            self.game.decision
        )

    def do_card(self, name: str) -> None:
        """card NAME: read any card or event"""
        game = self.game.game
        faces = game.faces(self.game.scenario)
        if not name:
            raise BadInput(f"say which, as in `card {faces[0].id}`")
        for line in str(find_face(faces, name, game.words.card)).split("\n"):
            self.screen.say(line.lstrip(), line[: len(line) - len(line.lstrip())][:20])

    def do_all(self, answer: str) -> None:
        """all ANSWER: answer so while the same thing is asked, as in `all stay`"""
        self._stand(answer, self.game.play)

    def do_always(self, answer: str) -> None:
        """always ANSWER: answer so whenever this is asked, until `always` alone"""
        if answer:
            self._stand(answer, None)
        else:
            self.standing.clear()
            self.screen.say("You will be asked everything again.")

    def _stand(self, text: str, play: int | None) -> None:
        decision = self._decision()
        aliases = self.game.host.aliases(self.game.view, decision)
        if not (option := named(text, decision.options, aliases)):
            raise BadInput("follow it with one of the options")
        self.standing[self.game.side, decision.kind] = text if text in aliases else option.id, play

    def do_auto(self) -> None:
        """auto: leave the rest of this play or step to the default player"""
        self._decision()
        self._count("auto")
        self.auto = self.game.side, self.game.play

    def do_help(self) -> None:
        """help: this list"""
        example = self.game.host.example
        move = f", or a whole move, such as `{example}`" if example else ""
        self.screen.say(
            f"Type an option's number, id or first letters{move}. "
            "An empty line repeats the question. Or else:"
        )
        lines = [str(command.__doc__).partition(": ") for command in self._commands().values()]
        self.screen.rows([(f"  {usage}", text) for usage, _, text in lines])

    def do_quit(self) -> None:
        """quit: stop here"""
        raise Quit
