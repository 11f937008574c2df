"""Games to learn from: the position after each play, with a better estimate of its chance."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import least
from labsim.core.fast.pile import Pile, overwrite
from labsim.core.interrupts import heed_interrupts
from labsim.games.labyrinth.players.expert.event_notes import UNMEASURED
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.rules.constants import opponent
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.rules.sequence import advance, make_play, play_until
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.rules.victory import GameOver

ANY_PLAY_ONE_IN: Final = 30
RIVAL_ONE_IN: Final = 8
REPLIES: Final = 6
"""How many replies of the solitaire Jihadist are tried, to tell how lucky the real one was."""


@final
class Learner(ExpertPlayer):
    """An expert that now and then makes another play than its best, and labels its positions.

    A label is the chance of the best play that followed, corrected by how that went on
    (TD(lambda)). Luck is taken out of it wherever its mean is known: both sides' dice and
    exploring, and in solitaire the cards too.
    """

    def __init__(self, trials: Trials, heuristic: Player, trace: i64) -> None:
        super().__init__(trials, heuristic)
        self.trace: Final = trace
        """Lambda, in hundredths: how much of a label comes from beyond the next play."""
        self.rows: Final = Pile()
        self.ends: Final = Pile()
        self.labels: Final = Pile()
        """For each position: its inputs, where they end, and its label."""
        self.foreseen: Final = Pile()
        self.judged: Final = Pile()
        """For each play of the game under way: the best play's chance, and the chance after it."""
        self.luck: i64 = 0
        """Since its last play."""
        self.expected: i64 = -1
        """The mean `_rough_chance` after the replies that were tried, if any were."""
        self.last_notes: Final = vec[i64]([UNMEASURED] * 256)

    def pick(self, game: Match, cards: Pile) -> Plan:
        planner = self.planner
        stream = game.stream(self.side)
        best = super().pick(game, cards)
        if stream.below(ANY_PLAY_ONE_IN) == 0:
            planner.propose_every_operation(cards)
            return planner.proposals[stream.below(planner.proposed)]
        if stream.below(RIVAL_ONE_IN) == 0:
            return planner.bring_forward(stream.below(least(planner.proposed, 4)))
        return best

    def before_play(self, game: Match) -> None:
        self.best_chance = -1
        if self.expected >= 0:
            self.luck += self._rough_chance(game) - self.expected
            self.expected = -1

    def after_play(self, game: Match) -> i64:
        """Keep the position, and give the luck of the play."""
        chance = self.judge(game)
        encoding = self.trials.network.encoding
        for row in encoding.rows:
            if row:
                self.rows.add(row)
        self.ends.add(self.rows.size)
        foreseen = self.best_chance if self.best_chance >= 0 else chance
        self.foreseen.add(foreseen - self.luck)
        self.judged.add(chance)
        self.luck = 0
        self.best_chance = -1
        for card in range(i64(len(game.events))):
            if encoding.notes[card] > UNMEASURED:
                self.last_notes[card] = encoding.notes[card]
        if game.rules.solitaire and not encoding.again:
            self._try_replies(game)
        return chance - foreseen

    def _try_replies(self, real: Match) -> None:
        trials = self.trials
        game = trials.game
        game.tree.walking = False
        trials.understudy.plan = Plan()
        total: i64 = 0
        for reply in range(i64(REPLIES)):
            game.seed(real.us_stream.key(), reply)
            game.state.copy_from(trials.root)
            redeal(game.state, self.side, game.us_stream)
            try:
                play_until(game, self.side)
                total += self._rough_chance(game)
            except GameOver:
                total += SURE * i64(game.winner == self.side)
        self.expected = total // REPLIES

    def _rough_chance(self, game: Match) -> i64:
        """The chance before a play, with each event taken to be worth what it last was."""
        overwrite(self.trials.network.encoding.notes, self.last_notes)
        return self.trials.network.chance(game, True)

    def last_luck(self, game: Match) -> i64:
        """The luck of its play that has ended the game, or 0 if something else has."""
        return (
            SURE * i64(game.winner == self.side) - self.best_chance
            if self.best_chance >= 0
            else i64(0)
        )

    def after_game(self, game: Match) -> None:
        result = SURE * i64(game.winner == self.side)
        label = (self.expected if self.expected >= 0 else result) - self.luck - self.last_luck(game)
        plays = self.judged.size
        for _i in range(plays):
            self.labels.add(0)
        for back in range(i64(1), plays + 1):
            self.labels.items[self.labels.size - back] = label
            surprise = label - self.judged.at(plays - back)
            label = self.foreseen.at(plays - back) + surprise * self.trace // 100
        self.foreseen.clear()
        self.judged.clear()
        self.luck = 0
        self.best_chance = self.expected = -1


def play_to_learn(game: Match, opening: Opening, key: i64, games: i64) -> i64:
    """Play games in which each `Learner` labels its positions, and count the US's wins."""
    wins: i64 = 0
    for game_id in range(games):
        heed_interrupts()
        try:
            opening.begin(game, key, game_id)
            opening.deal(game)
            while True:
                if advance(game):
                    _make_play(game)
        except GameOver:
            wins += 1 - game.winner
            us, jihadist = game.us, game.jihadist
            if isinstance(us, Learner) and isinstance(jihadist, Learner):
                us.luck -= jihadist.last_luck(game)
                jihadist.luck -= us.last_luck(game)
            for player in (us, jihadist):
                if isinstance(player, Learner):
                    player.after_game(game)
    return wins


def _make_play(game: Match) -> None:
    player = game.player(game.state.to_move)
    other = game.player(opponent(game.state.to_move))
    if not isinstance(player, Learner):
        make_play(game)
        return
    player.before_play(game)
    make_play(game)
    luck = player.after_play(game)
    if isinstance(other, Learner):
        other.luck -= luck
