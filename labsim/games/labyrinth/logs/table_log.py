"""The numbers of the `plays`, `rolls` and `hands` tables, in the order of columns.py."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import most
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.logs.play_log import PlayLog
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import NOWHERE, TRACK, Country
from labsim.games.labyrinth.rules.constants import JIHADIST, US, Side
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import Question

NOT_TARGETS: Final[set[Question]] = {
    q.DEPLOY_FROM,
    q.INVADE_FROM,
    q.TRAVEL_FROM,
    q.BOT_TRAVEL_FROM,
}
PICKS_TARGET: Final = vec[i64](
    [int(each.answers == q.A_COUNTRY and each not in NOT_TARGETS) for each in q.QUESTIONS]
)

NULL: Final = -1

ATTEMPTS: Final = {
    "Event": "event",
    "War of Ideas": "war-of-ideas",
    "Recruit": "recruit",
    "Travel": "travel",
    "Jihad": "jihad",
    "Major Jihad": "major-jihad",
    "Plot": "plot",
    "Plot's damage": "plot-damage",
}
"""The ids of the dice that succeed or fail, by what the rules call them."""
LOOK_UPS: Final = {
    "Fair governance": "governance",
    "Hard posture": "posture",
    "Prestige rising": "prestige-direction",
    "Prestige": "prestige-amount",
    "Shia-Mix table": "shia-mix-table",
}
"""And of those that only pick a result."""
PURPOSES: Final[tuple[str, ...]] = (*ATTEMPTS.values(), *LOOK_UPS.values())
PURPOSE_CODES: Final[dict[str, int]] = {name: i for i, name in enumerate([*ATTEMPTS, *LOOK_UPS])}
OF_AN_EVENT: Final = 0
FIRST_LOOK_UP: Final[i64] = len(ATTEMPTS)

PHASES: Final = ("set-up", "play", "plots")
SOURCES: Final = ("held", "dealt", "drawn", "taken")


@final
class TableLog(PlayLog):
    """A watcher that keeps a row for each play, each die and each card in a hand."""

    def __init__(self) -> None:
        super().__init__()
        self.plays: Final = Pile()
        self.targets: Final = Pile()
        """Those of all plays, end to end. A play's row says how many are its own."""
        self.words: Final = Pile()
        """Likewise, the words of the moves."""
        self.rolls: Final = Pile()
        self.hands: Final = Pile()
        self.turn: i64 = 0
        self.targets_before: i64 = 0
        self.dealt: Final = Pile()

    def begin_turn(self, game: Match) -> None:
        self.turn += 1
        self._log_hand(game, US)
        self._log_hand(game, JIHADIST)
        self.dealt.clear()

    def receives(self, game: Match, side: Side, card: i64, from_deck: bool) -> None:
        if self.playing:
            self._log_card(game, side, card, 2 if from_deck else 3)
        else:
            self.dealt.add(card)

    def _log_hand(self, game: Match, side: Side) -> None:
        hand = game.state.hand(side)
        for i in range(hand.size):
            self._log_card(game, side, hand.at(i), i64(self.dealt.holds(hand.at(i))))

    def _log_card(self, game: Match, side: Side, card: i64, source: i64) -> None:
        rows = self.hands
        rows.add(game.game_id)
        rows.add(self.turn)
        rows.add(side)
        rows.add(card)
        rows.add(source)

    def rolled(
        self,
        game: Match,
        purpose: str,
        country: Country,
        die: i64,
        modifier: i64,
        lowest: i64,
        highest: i64,
    ) -> None:
        # An event's own dice go by its name, which a scenario may choose freely.
        own = game.depth > 0 and purpose == game.event.name
        code: i64 = OF_AN_EVENT if own else PURPOSE_CODES.get(purpose, OF_AN_EVENT)
        attempt = lowest > 0 and code < FIRST_LOOK_UP
        rows = self.rolls
        rows.add(game.game_id)
        rows.add(game.plays)
        rows.add(code)
        rows.add(i64(NULL) if country == NOWHERE else country)
        rows.add(die)
        rows.add(i64(lowest <= die <= highest) if attempt else i64(NULL))
        rows.add(self.turn)
        rows.add(1 if self.playing else 2 if self.turn else 0)
        rows.add(modifier)
        rows.add(most(0, highest - lowest + 1) if attempt else i64(NULL))
        rows.add(game.event.number if game.depth else i64(NULL))

    def answered(
        self, game: Match, side: Side, question: Question, answer: i64, forced: bool
    ) -> None:
        super().answered(game, side, question, answer, forced)
        if self.playing and side == game.acting and PICKS_TARGET[question.index] and answer < TRACK:
            self.targets.add(answer)

    def end_play(self, game: Match) -> None:
        super().end_play(game)
        card = self.card(game)
        words = self.writer.write(game, card)
        self.words.add_all(words)
        rows = self.plays
        rows.add(game.game_id)
        rows.add(self.turn)
        rows.add(game.plays)
        rows.add(game.acting)
        rows.add(card)
        rows.add(game.use)
        rows.add(self.targets.size - self.targets_before)
        rows.add(words.size)
        rows.add(i64(self.events.holds(card)))
        self.targets_before = self.targets.size

    def end_game(self, game: Match) -> None:
        super().end_game(game)
        self.turn = 0
        self.dealt.clear()
