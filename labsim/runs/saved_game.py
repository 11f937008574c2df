"""A saved game and its file: a scenario, a seed, the players and the moves, as JSON."""

from __future__ import annotations

import itertools
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, NamedTuple

from labsim._version import VERSION
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.input.names import slug
from labsim.input.paths import probe_writing, trying_to
from labsim.input.problems import quoted
from labsim.input.toml_rewriting import replace_text
from labsim.runs.limits import MAX_GAMES, MAX_SEED, whole_number

FORMAT: Final = 1
KIND: Final = "labsim saved game"
MOST_BYTES: Final = 20_000_000
TABLE: Final = "table"
"""Who makes the moves that tell of the printed game: cards, dice and corrections."""
KEYS: Final = {
    **dict.fromkeys(("labsim", "signature", "reached"), str),
    **dict.fromkeys(("seed", "game_id"), int),
    **dict.fromkeys(("table", "dice"), bool),
    **dict.fromkeys(("players", "helps", "scenario"), dict),
    "moves": list,
}


class Move(NamedTuple):
    """An answer to one question, in or just after the play of this number."""

    play: int
    by: str
    """A side, or `TABLE`."""
    kind: str
    answer: str
    """An option's id; for the table, what was typed."""


@dataclass
class SavedGame:
    scenario: Scenario
    seed: int
    game_id: int
    players: dict[str, dict[str, Any]]
    """For each side a `name`, and what a run's manifest keeps of the policy."""
    table: bool = False
    dice: bool = False
    """Whether the person rolled the dice when the game began."""
    moves: list[Move] = field(default_factory=list)
    """All but those that are forced, and those of a rulebook's bot."""
    helps: dict[str, int] = field(default_factory=dict)
    """How often the person has used each of `undo`, `hint` and `auto`."""
    reached: str = ""
    """A hash of the position that the moves lead to."""
    signature: str = ""
    labsim: str = VERSION

    @property
    def game(self) -> Game:
        return GAMES[self.scenario["game"]]

    @property
    def people(self) -> list[str]:
        """The sides that `human` plays."""
        return [side for side, player in self.players.items() if player.get("human")]

    def text(self) -> str:
        """The file, with a line for each key and each move."""
        moves = ",".join(f"\n  {json.dumps(move)}" for move in self.moves)
        keys = {"kind": KIND, "format": FORMAT, **{key: getattr(self, key) for key in KEYS}}
        lines = {key: json.dumps(value) for key, value in keys.items() if key != "moves"}
        lines |= {"moves": f"[{moves}\n ]", "scenario": lines.pop("scenario")}
        return "{\n" + ",\n".join(f' "{key}": {line}' for key, line in lines.items()) + "\n}\n"


def is_saved_game(source: object) -> bool:
    """Whether this names a file meant as one, whatever its suffix. No TOML begins with a brace."""
    if not isinstance(source, str | os.PathLike):
        return False
    path = os.path.expanduser(source)
    if not os.path.isfile(path):
        return False
    with trying_to("read", Path(path)), open(path, "rb") as file:
        return path.endswith(".json") or bool(re.match(rb"(\xef\xbb\xbf)?\s*\{", file.read(100)))


def read_game(path: str | os.PathLike[str]) -> SavedGame:
    """A file's keys, with their form checked. `open_game` also checks the moves."""
    path = Path(os.path.expanduser(path))
    with trying_to("read", path), path.open("rb") as file:
        raw = file.read(MOST_BYTES)
    try:
        keys = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: is no saved game, or is damaged: {error}") from None
    try:
        return _from_keys(keys)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _from_keys(keys: Any) -> SavedGame:
    if not isinstance(keys, dict) or keys.get("kind") != KIND:
        raise BadInput("is no game that `labsim play` has saved")
    if keys.get("format") != FORMAT:
        raise BadInput(
            f"is a saved game of format {quoted(keys.get('format'))}, and labsim {VERSION} reads "
            f"format {FORMAT}; a newer labsim may open it"
        )
    if wrong := [key for key, kind in KEYS.items() if type(keys.get(key)) is not kind]:
        raise BadInput(f"is damaged: `{wrong[0]}` is missing, or of the wrong kind")
    for number, move in enumerate(keys["moves"], 1):
        if not isinstance(move, list) or list(map(type, move)) != [int, str, str, str]:
            raise BadInput(f"is damaged: move {number} is not [play, by, kind, answer]")
    game, scenario = load_scenario(keys["scenario"])
    players = {side: keys["players"].get(side) for side in game.sides}
    if not all(isinstance(p, dict) and isinstance(p.get("name"), str) for p in players.values()):
        raise BadInput(f"is damaged: `players` must name one for {' and '.join(game.sides)}")
    read: dict[str, Any] = {
        "scenario": scenario,
        "players": players,
        "seed": whole_number("seed", keys["seed"], 0, MAX_SEED),
        "game_id": whole_number("game_id", keys["game_id"], 0, MAX_GAMES),
        "moves": [Move(*move) for move in keys["moves"]],
        "helps": {k: whole_number(f"helps.{k}", n, 0, MAX_SEED) for k, n in keys["helps"].items()},
    }
    return SavedGame(**{key: keys[key] for key in KEYS} | read)


class GameFile:
    """Where one game is kept. It writes whole files, and never over another game."""

    def __init__(self, path: Path) -> None:
        """Take up the file that a game has been read from."""
        self.path = path
        with trying_to("save the game to", path):
            probe_writing(path)
            self._written = path.read_bytes()

    @classmethod
    def named(cls, path: Path) -> GameFile:
        """A new file. One that is empty will do."""
        with trying_to("save the game to", path):
            probe_writing(path)
            if not (_claim(path) or (path.is_file() and not path.stat().st_size)):
                go_on = f"`labsim play {path}` goes on with it; or " if is_saved_game(path) else ""
                raise BadInput(f"{path} exists already; {go_on}name another file to save to")
        return cls(path)

    @classmethod
    def unnamed(cls, name: str, folder: Path = Path()) -> GameFile:
        """A new file, such as `lets-roll-1.json`."""
        paths = (folder / f"{slug(name)[:60] or 'game'}-{n}.json" for n in itertools.count(1))
        with trying_to("save the game in", folder.absolute()):
            return cls(next(filter(_claim, paths)))

    def save(self, game: SavedGame) -> bool:
        """Write the game, and say whether `path` had to change since another has written there."""
        with trying_to("save the game to", self.path):
            taken = self.path.exists() and self.path.read_bytes() != self._written
            if taken:
                self.path = GameFile.unnamed(self.path.stem, self.path.parent).path
            replace_text(self.path, game.text())
            self._written = self.path.read_bytes()
        return taken


def _claim(path: Path) -> bool:
    """Make an empty file, unless there is one of that name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
