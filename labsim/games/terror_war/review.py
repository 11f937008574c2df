"""What `labsim review` needs of Terror War. A trial is a whole game by `heuristic`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from labsim.core.account import Account
from labsim.core.built_in_policies import Heuristic
from labsim.core.fast.journal import REDEAL_STREAM
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.core.game import Scenario
from labsim.core.policy import Option, Policy
from labsim.core.reenactment import AT_ONCE, IMAGINED, OPEN, Choice, Reenactment, Span, Stage
from labsim.core.tables import Answers
from labsim.errors import ReplayError
from labsim.games.terror_war.logs.recorder import Recorder
from labsim.games.terror_war.players.options import options_by_answer
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import IDS, NOWHERE
from labsim.games.terror_war.rules.constants import WINNERS
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.player import Player, Watcher
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.roster import NOBODY
from labsim.games.terror_war.rules.sequence import play_out, play_step
from labsim.games.terror_war.scenario_files.position import read_position
from labsim.games.terror_war.seating import Seating

US: Final = 0
GAMES_FOR_A_CHANCE: Final = 60


class SpanLog(Watcher):
    """Adds to the last of `spans`. If it `opens`, each step with a choice begins a new one."""

    def __init__(self, spans: list[Span], options: Sequence[Option], opens: bool) -> None:
        self.spans, self.options, self.opens = spans, options, opens
        self.bookmark: Match | None = None
        self.first_year = 0
        self.phrases: list[tuple[str, str]] = []
        """For each answer of the step under way: the kind of decision, and what was decided."""
        self.seen: tuple[int, ...] = ()

    def begin_step(self, game: Match) -> None:
        self.phrases, self.seen = [], _luck_so_far(game)
        if self.opens:
            self.first_year = self.first_year or game.state.year
            self.bookmark = self.bookmark or Match(game.rules, game.events, game.player, game)
            self.bookmark.copy_from(game)
            self.bookmark.plays -= 1

    def answered(self, game: Match, question: Question, answer: int, forced: bool) -> None:
        self._look(game)
        if forced:
            return
        if self.bookmark and not self.phrases:
            turn = game.state.year - self.first_year + 1
            self.spans.append(Span(game.plays, self.bookmark, turn))
            self.bookmark = None
        self.spans[-1].add(US, question.index, answer, True)
        self.phrases.append((question.kind, self._decided(game, question, answer)))

    def end_step(self, game: Match) -> None:
        self._look(game)
        if self.phrases:
            self.spans[-1].move = _in_words(self.phrases)

    def end_game(self, game: Match) -> None:
        self.end_step(game)

    def _look(self, game: Match) -> None:
        seen, self.seen = self.seen, _luck_so_far(game)
        if seen != self.seen:
            self.spans[-1].add_luck()

    def _decided(self, game: Match, question: Question, answer: int) -> str:
        """Empty for a unit that stays where it is."""
        subject = "" if game.place == NOWHERE else IDS[game.place]
        if game.unit != NOBODY:
            subject = game.rules.western.ids[game.unit]
            stays = answer == q.PLACE + game.state.western.place_of(game.unit)
            if stays and question in (q.MOVE, q.STATION, q.STATION_MARKER):
                return ""
        return f"{subject} {self.options[answer].id}".lstrip()


def _luck_so_far(game: Match) -> tuple[int, ...]:
    """Changes whenever a die is rolled, or anything hidden comes to light."""
    state = game.state
    return game.dice.stream.counter, state.face_up, state.bomb_known, state.bin_laden_found


def _in_words(phrases: Iterable[tuple[str, str]]) -> str:
    return "; ".join(
        f"{kind}: {', '.join(text for _, text in alike if text) or 'all stay'}"
        for kind, alike in itertools.groupby(phrases, lambda phrase: phrase[0])
    )


class Prompted(Player):
    def __init__(self, answer: Callable[[int, list[int]], int], other: Player) -> None:
        self.answer, self.other = answer, other

    def choose(self, game: Match, question: Question, options: Pile) -> int:
        answer = self.answer(question.index, options.to_list())
        return self.other.choose(game, question, options) if answer == OPEN else answer


class TerrorWarReenactment(Reenactment):
    yardsticks = ("heuristic",)
    rollouts, long_rollouts = 60_000, 20_000
    rare_swing = 1.0

    def __init__(self, seating: Seating, game_id: int) -> None:
        super().__init__(US, seating.seed, game_id)
        self.seating, self.game = seating, seating.match(Heuristic())
        self.options, self.stream = options_by_answer(seating.rules), Stream()
        self.heuristic = self.game.player
        self.prompted = Prompted(self.prompter.answer, self.heuristic)

    def worth(self, span: Span, stage: Stage, choice: Choice, sample: int, long: bool) -> float:
        self._go_back(span, stage, choice, partial(self._imagine, sample))
        return _wins(self.game)

    def outlook(self, span: Span, stage: Stage, choice: Choice, sample: int) -> float:
        """What is face down stays as it is: its luck counts when it is drawn."""
        if stage.start == AT_ONCE:
            self._leave()
            self.seating.opening.begin(self.game, self.luck_key, sample)
        else:
            self._go_back(span, stage, choice, partial(self.game.seed_luck, self.luck_key, sample))
        return _wins(self.game)

    def arrival(self, span: Span, samples: int) -> float:
        return sum(self.outlook(span, span.stages[0], (), n) for n in range(samples)) / samples

    def completed(self, span: Span, stage: Stage, start: Choice, policy: str) -> Choice:
        return self._logged(span, stage, start).spans[0].choice_at(stage.start)

    def words(self, span: Span, stage: Stage, choice: Choice) -> str:
        """A step is long, so only this stage of it is given."""
        phrases = self._logged(span, stage, choice).phrases[stage.start :]
        return "\u2026 " * bool(stage.start) + _in_words(phrases[: len(choice)])

    def rivals(self, span: Span, stage: Stage, most: int) -> Iterable[Choice]:
        """Whole games tell choices apart so slowly that few can be tried."""
        return super().rivals(span, stage, most // 3)

    def _logged(self, span: Span, stage: Stage, start: Choice) -> SpanLog:
        """The step alone, as it goes with these first answers."""
        log = SpanLog([Span(span.play, None)], self.options, opens=False)
        self._go_back(span, stage, start, partial(self._imagine, 0))
        self.game.watch(log, False)
        with suppress(GameOver):
            play_step(self.game)
        self.game.watched = False
        return log

    def _go_back(self, span: Span, stage: Stage, choice: Choice, deal: Callable[[], None]) -> None:
        game = self.game
        game.copy_from(span.bookmark)
        self.heuristic.start(game)
        game.player = self.prompted
        self.prompter.load(span, stage, choice, deal, self._leave)

    def _leave(self) -> None:
        self.game.player = self.heuristic

    def _imagine(self, sample: int) -> None:
        """Every step has the same samples, so that their chances err alike."""
        self.stream.seed(IMAGINED, sample, REDEAL_STREAM)
        redeal(self.game.state, self.stream)
        self.game.seed_luck(IMAGINED, sample)


def _wins(game: Match) -> float:
    play_out(game)
    return float(WINNERS[game.ending] == "us")


def reenact(
    scenario: Scenario,
    policies: Sequence[Policy | None],
    *,
    seed: int,
    game_id: int,
    answers: Answers | None,
    side: int,
) -> Reenactment:
    seating = Seating(scenario, seed)
    if answers is not None:
        seating.tape.load(answers)
    found, game = TerrorWarReenactment(seating, game_id), seating.match(policies[US])
    found.spans[0].add_luck()
    game.watch(SpanLog(found.spans, found.options, opens=True), False)
    with suppress(ReplayError):  # The answers of an unfinished game run out.
        Recorder(game, seating.opening, False).play(seating.key, game_id)
        found.won = WINNERS[game.ending] == "us"
    return found


def chances(account: Account) -> dict[int, float]:
    """`heuristic`'s win rate from the first step of each year."""
    seating = Seating(account._positions[0], 0)
    game, found = seating.match(Heuristic()), {}
    for _, entries in itertools.groupby(account.entries, lambda entry: entry.turn):
        if play := next(entries).play:
            opening, wins = read_position(account._positions[play - 1], seating.rules), 0.0
            for sample in range(GAMES_FOR_A_CHANCE):
                opening.begin(game, IMAGINED, sample)
                wins += _wins(game)
            found[play] = wins / GAMES_FOR_A_CHANCE
    return found
