"""A game played at the prompt and saved as it goes, with `undo` and the printed table."""

from __future__ import annotations

from dataclasses import replace
from shlex import quote

from labsim.api.terminal.prompt import Prompt
from labsim.api.terminal.screen import Quit
from labsim.core.hosting import Request
from labsim.errors import BadInput
from labsim.runs.hosted_game import CORRECTION, DICE, HostedGame
from labsim.runs.progress import printable
from labsim.runs.saved_game import TABLE, GameFile, Move


class Sitting(Prompt):
    def __init__(self, game: HostedGame, file: GameFile, again: str) -> None:
        """`again` are the options that name its policies, where the file cannot."""
        super().__init__(game, game.saved.people)
        self.file, self.again = file, again

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        self._save()
        self._greet()
        try:
            if self.game.outcome and self.game.saved.moves:
                self._offer_undo()
                self._save()
            while not self.game.outcome:
                self._advance()
                self._save()
        except Quit:
            print()
            self._say_where()
            return
        except BaseException as error:
            error.add_note(f"The game is saved. To go on: {self._command}")
            raise
        self._conclude()
        self.screen.say("To see what won or lost it:")
        print_command(f"labsim review {self._path}")

    def _advance(self) -> None:
        game = self.game
        if game.request:
            self._ask_table(game.request)
        elif game.side in game.policies:
            game.answer(game.think())
        elif option := self.ask():
            self.game.answer(option)
            self.shown = False

    def _ask_table(self, request: Request) -> None:
        self.tell()
        if not self.shown:
            print()
            self.screen.say(request.text)
        self.shown = True
        line = self.screen.read(f"{request.kind}> ")
        try:
            if not self.obey(line):
                self.game.supply(line)
                self.shown = False
        except BadInput as error:
            self.refuse(error)

    def _save(self) -> None:
        if self.file.save(self.game.record()):
            self.screen.say(
                f"Its file has been changed, so this game is now in {self._path}.", "! "
            )

    # Beginning and ending

    @property
    def _path(self) -> str:
        path = str(self.file.path)
        return quote(f"./{path}" if path.startswith("-") else path)

    @property
    def _command(self) -> str:
        return f"labsim play {self._path}{self.again}"

    def _greet(self) -> None:
        game, saved = self.game, self.game.saved
        players = zip(game.game.side_names, saved.players.values(), strict=True)
        names = ", ".join(f"{side}: {player['name']}" for side, player in players)
        self.screen.say(f"{saved.scenario['name']} ({names})")
        if notice := game.game.notice(saved.scenario):
            self.screen.say(notice)
        other = "" if saved.moves else " (another --seed gives another game)"
        self.screen.say(f"Seed {saved.seed}{other}. Saved as you go in {self._path}.")
        if saved.table:
            self.screen.say(f"{game.host.table_advice} `dice on` lets you roll.")
        self.screen.say("`help` lists what you can type.")
        if own := self._own_moves():  # Only the last own play is told again.
            plays = (entry.play or 0 for entry in game.entries)
            self.told = max(
                (i + 1 for i, n in enumerate(plays) if 0 < n < own[-1][1].play), default=0
            )
        if len(self.sides) > 1:
            self.looking = TABLE if saved.moves else None

    def _say_where(self) -> None:
        self.screen.say("The game is saved. To go on:")
        print_command(self._command)

    def _conclude(self) -> None:
        self.tell()
        print()
        self.screen.say(self.game.verdict)

    def _offer_undo(self) -> None:
        self._conclude()
        self.screen.say("`undo` takes back your last play, and `quit` leaves the game as it is.")
        while self.game.outcome:
            try:
                if not self.obey(self.screen.read("over> ")):
                    raise BadInput("the game is over; type `undo` or `quit`")
            except BadInput as error:
                self.refuse(error)

    # Taking back

    def _own_moves(self) -> list[tuple[int, Move]]:
        moves = enumerate(self.game.saved.moves)
        return [(i, move) for i, move in moves if move.by in (TABLE, *self.sides)]

    def do_undo(self) -> None:
        """undo: take back the play under way, or else your last; its dice stay as they were"""
        routine = self.game.host.routine
        own = [(i, m) for i, m in self._own_moves() if (m.kind, m.answer) not in routine]

        def apart(move: Move) -> bool:
            return move.by == TABLE and move.kind in ("hand", CORRECTION, DICE)

        first = len(own) - 1
        while first > 0 and own[first - 1][1].play == own[first][1].play:
            if apart(own[first - 1][1]) or apart(own[first][1]):
                break
            first -= 1
        self._take_back(own[first:])

    def do_back(self) -> None:
        """back: take back only your last answer"""
        self._take_back(self._own_moves()[-1:])

    def _take_back(self, moves: list[tuple[int, Move]]) -> None:
        if not moves:
            raise BadInput("there is nothing to take back")
        self._count("undo")
        game, (first, move) = self.game, moves[0]
        self.tell()
        before = game.entries
        saved = replace(game.saved, moves=game.saved.moves[:first])
        self.game = HostedGame(saved, game.viewers, game.policies)
        self.standing.pop((move.by, move.kind), None)
        self._take_up(len(self.game.entries))
        self.screen.say(f"Back in {game.game.words.play} {self.game.play}.")
        undone = [line for entry in before[self.told :] for line in entry.lines]
        if saved.table and (undone or game.host.chronicle.lines):
            self.screen.say("Put the pieces back; `board` shows where they were.")

    def _take_up(self, told: int) -> None:
        """Go on from a game that has been changed, of which so many entries need no telling."""
        self._advisers.clear()
        self.oriented.clear()
        self.auto, self.shown = None, False
        self.told, self.told_lines, self.told_title = told, 0, ""

    # Beside a printed game

    def do_set(self, keys: str) -> None:
        """set KEY=VALUE: with --table, correct the position as it was before this play"""
        if self.game.outcome:
            raise BadInput("the game is over; `undo` first")
        self.tell()
        self.game.correct(keys)
        self._take_up(len(self.game.entries) - 1)

    def do_dice(self, on: str) -> None:
        """dice on|off: with --table, roll your own dice, or leave them to labsim"""
        if self.game.outcome or not on:
            raise BadInput("while the game goes on, type `dice on` or `dice off`")
        request = self.game.request
        self.game.ask_dice(on)
        self.shown = self.shown and request == self.game.request
        self.screen.say(
            "You roll the dice." if self.game.saved.moves[-1].answer == "on" else "labsim rolls."
        )


def print_command(command: str) -> None:
    """Unbroken, so that it can be copied."""
    print(printable(f"  {command}"))
