"""`human`, as a policy like any other."""

from __future__ import annotations

from typing import Any, ClassVar

from labsim.api.terminal.prompt import Prompt
from labsim.api.terminal.screen import Quit
from labsim.core.fast.decision import Decision
from labsim.core.policy import Option, Outcome, Policy
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.runs.hosted_game import HostedGame
from labsim.runs.saved_game import SavedGame


class Human(Policy):
    """Asks you, at the terminal or in a notebook.

    In `labsim.play` the game is also saved, and plays can be taken back. Anywhere else, `quit`
    acts as Ctrl-C does.

    Example:
        >>> account = labsim.play("lets-roll", us=labsim.Human())  # doctest: +SKIP
        >>> labsim.Human.name
        'human'
    """

    name = "human"
    _asks_a_person = True
    _looking: ClassVar[tuple[int, str | None]] = 0, None
    """The game that was last on the screen, and its side there."""
    _prompt: Prompt | None = None
    _game: Any = None

    def choose(self, view: Any, decision: Decision) -> Option:
        prompt = self._follow(view)
        prompt.shown = False
        prompt.looking = Human._looking[1] if Human._looking[0] == id(view._game) else None
        try:
            while not (option := prompt.ask()):
                pass
        except Quit:
            raise KeyboardInterrupt from None
        Human._looking = id(view._game), prompt.looking
        return next(each for each in decision.options if each.id == option.id)

    def finish(self, view: Any, outcome: Outcome) -> None:
        prompt = self._follow(view)
        prompt.tell()
        print()
        prompt.screen.say(prompt.game.verdict)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in ("_prompt", "_game")}

    def _follow(self, view: Any) -> Prompt:
        """The game is played a second time from its journal, to tell it and to try its options."""
        journal, scenario = view._game.journal, view._scenario
        if journal.key < 0 or journal.loose or journal.guesses:
            raise BadInput("`human` plays whole games, not imagined ones or single moves")
        prompt = self._prompt
        if prompt is None or prompt.sides != [view.side] or self._game is not view._game:
            game = GAMES[scenario["game"]]
            usual = {side: game.default_policy(side, scenario) for side in game.sides}
            players = {side: {"built_in": name} for side, name in usual.items()}
            players[view.side] = {}
            saved = SavedGame(scenario, view._relay.caller.seed, journal.game_id, players)
            viewers = game.sides if scenario.get("players") == 2 else [view.side]
            prompt = self._prompt = Prompt(HostedGame(saved, viewers), [view.side])
            self._game = view._game
        prompt.game.catch_up(journal.entries)
        return prompt
