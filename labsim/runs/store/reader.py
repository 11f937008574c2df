"""Reading a run folder. Nothing here runs code that a run names."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import polars as pl

from labsim.core.game import Game
from labsim.core.tables import DETAILS, BoardField, Ending, PackedBoard, Track
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.input.names import Names, nearest, slug
from labsim.input.paths import trying_to
from labsim.runs.fork_guard import refuse_if_forked
from labsim.runs.limits import some, whole_number
from labsim.runs.optional_parts import has_draws, shared_notice
from labsim.runs.store import manifest
from labsim.runs.store.experiment_record import Experiment, stored_experiment
from labsim.runs.store.frames import TYPES, field_type, labelled, matchup_schema, unpack_countries
from labsim.runs.store.shards import Shard, gaps, survey, warn_of_stray_files
from labsim.wording import bullets, count

if TYPE_CHECKING:
    import pandas as pd


class PartialRun(UserWarning):
    """The warning that a run lacks some of its games.

    Example:
        >>> import warnings
        >>> with warnings.catch_warnings(action="error", category=labsim.PartialRun):
        ...     complete = labsim.open_run(run.path)
    """


class StoredRun:
    """The tables of a run folder, as they were when it was opened."""

    def __init__(self, path: str | os.PathLike[str], shards: Sequence[Shard] | None = None) -> None:
        refuse_if_forked()
        folder = Path(os.path.expanduser(path))
        own, nested = (os.path.exists(f / manifest.FILE) for f in (folder, folder / "run"))
        if nested and not own:
            folder /= "run"  # the folder of `labsim balance`
        self.manifest = manifest.read(folder)
        """The content of `manifest.json`."""
        self.path = folder.absolute()
        self._shown_at: str | None = None
        """What a report's commands call the folder, where its reader has to make it anew."""
        self.faults: list[str] = []
        """The damaged and missing files, whose games the tables leave out."""
        self._matchups: list[dict[str, Any]] = self.manifest["matchups"]
        if shards is None:
            with trying_to("read the run in", folder):
                found = survey(folder, self._matchups)
            shards, self.faults = found.sound, found.faults
            if found.foreign:
                warnings.warn(
                    f"{folder} holds shards of another run. labsim leaves these out, but other "
                    f"programs will read them as part of the tables:\n{found.foreign_files()}",
                    stacklevel=3,
                )
            warn_of_stray_files(folder)
        self.shards = list(shards)
        self._missing = gaps(shards, [matchup["games"] for matchup in self._matchups])
        if self._missing or self.faults:
            warnings.warn(self._shortfall(folder), PartialRun, stacklevel=3)

    @property
    def seed(self) -> int:
        """The seed that the games were played from."""
        return int(self.manifest["seed"])

    @property
    def complete(self) -> bool:
        """Whether it holds every game that was asked for."""
        return not self._missing

    @property
    def game(self) -> Game:
        """The game that was played."""
        if (id_ := self.manifest["game"]["id"]) not in GAMES:
            raise BadInput(
                f"{self.path} is a run of the game {id_!r}, which is not installed; install the "
                f"package that provides it. The games here are {', '.join(GAMES)}"
            )
        return GAMES[id_]

    @property
    def tracks(self) -> tuple[Track, ...]:
        """The columns of `turns` that are worth a chart."""
        return tuple(Track(**track) for track in self.manifest["tracks"])

    @property
    def endings(self) -> tuple[Ending, ...]:
        """The values of the `reason` column."""
        return tuple(Ending(**ending) for ending in self.manifest["endings"])

    @property
    def has_draws(self) -> bool:
        """Whether a game can end with no winner."""
        return has_draws(self.endings)

    @property
    def notice(self) -> str | None:
        """The warning that some values are assumed, if the game is a reconstruction."""
        return shared_notice(matchup.get("notice") for matchup in self._matchups)

    @property
    def experiment(self) -> Experiment | None:
        """The experiment that these games were played for, with what it found."""
        return stored_experiment(self.manifest)

    @cached_property
    def skills(self) -> dict[str, Self]:
        """The run of each other level of `skill` that has been begun, by its player's name."""
        names = self.manifest.get("skill", ())
        folders = {name: manifest.skill_folder(self.path, name) for name in names}
        return {
            name: type(self)(folder)
            for name, folder in folders.items()
            if (folder / manifest.FILE).is_file()
            and manifest.same_but_skill(self.manifest, manifest.read(folder))
        }

    @property
    def matchups(self) -> pl.DataFrame:
        """A row for each matchup, with the `games` it has and those `planned`."""
        refuse_if_forked()
        played = [0] * len(self._matchups)
        for shard in self.shards:
            played[shard.matchup] += shard.games
        rows = [matchup["columns"] for matchup in self._matchups]
        return pl.DataFrame(rows, schema=matchup_schema(rows[0])).with_columns(
            games=pl.Series(played, dtype=pl.Int64),
            planned=pl.Series([matchup["games"] for matchup in self._matchups], dtype=pl.Int64),
        )

    @property
    def games(self) -> pl.LazyFrame:
        """A row for each game."""
        return self.table("games")

    @property
    def turns(self) -> pl.LazyFrame:
        """A row for each turn of each game; turn 0 is the set-up."""
        return self.table("turns")

    @property
    def countries(self) -> pl.LazyFrame:
        """A row for each country in each row of `turns`."""
        return self.table("countries")

    @property
    def plays(self) -> pl.LazyFrame:
        """A row for each play. Needs `log="plays"`."""
        return self.table("plays")

    @property
    def rolls(self) -> pl.LazyFrame:
        """A row for each die rolled in Labyrinth. Needs `log="plays"`."""
        return self.table("rolls")

    @property
    def hands(self) -> pl.LazyFrame:
        """A row for each card in a hand in each turn of Labyrinth. Needs `log="plays"`."""
        return self.table("hands")

    @property
    def tables(self) -> tuple[str, ...]:
        """The names of the tables that this run has."""
        names = list(dict.fromkeys(name for m in self._matchups for name in m["tables"]))
        mapped = "turns" in names and self.manifest["board"]["countries"]
        return (*names, "countries") if mapped else tuple(names)

    def table(self, name: str, matchup: str | int | None = None) -> pl.LazyFrame:
        """Return a table by its name.

        Args:
            name: One of `tables`.
            matchup: Read only this matchup's files, which is faster than a filter.

        Example:
            >>> run.table("games", "lets-roll/basic").collect().height
            200
        """
        name = Names("table", {t: t for t in (*manifest.TABLES, "countries")}).find(name)
        if name not in self.tables:
            raise BadInput(f"{self.path} has no {name} table{self._why_no(name)}")
        shards = self.shards
        if matchup is not None:
            index = self._find(matchup)
            shards = [shard for shard in shards if shard.matchup == index]
        return self._countries(shards) if name == "countries" else self._scan(name, shards)

    def to_pandas(self, table: str = "games", columns: Sequence[str] | None = None) -> pd.DataFrame:
        """Return a table in memory, as a pandas frame.

        Args:
            table: One of `tables`.
            columns: The columns to read; by default all.

        Example:
            >>> run.to_pandas("games", ["game_id", "winner"]).shape
            (200, 2)
        """
        frame = self.table(table)
        if columns is not None:
            frame = frame.select(known_columns(frame, columns))
        return frame.collect().to_pandas()

    def scenario(self, matchup: str | int | None = None) -> dict[str, Any]:
        """Return a matchup's scenario in full, as a dict that loads as one.

        Args:
            matchup: Which matchup, if the run has several.

        Example:
            >>> run.scenario()["prestige"]
            7
        """
        return dict(copy.deepcopy(self._matchups[self._find(matchup)]["scenario"]))

    def _scan(self, table: str, shards: Sequence[Shard]) -> pl.LazyFrame:
        refuse_if_forked()
        kept = [shard for shard in shards if table in self._matchups[shard.matchup]["tables"]]
        # Only `turns` has more columns where a map has more countries.
        scans = [
            pl.scan_parquet(
                [self.path / table / shard.name for shard in alike],
                glob=False,
                hive_partitioning=False,
            )
            for alike in (self._by_board(kept) if table == "turns" else filter(None, [kept]))
        ]
        if scans:
            return pl.concat(scans, how="diagonal")
        schema = {each["name"]: TYPES[each["type"]] for each in self.manifest["columns"][table]}
        return labelled(pl.DataFrame(schema=schema), table, self._matchups[0]["columns"]).lazy()

    def _by_board(self, shards: Sequence[Shard]) -> Iterator[list[Shard]]:
        """The shards in order, in stretches that have the same countries."""
        stretches = groupby(shards, lambda shard: self._matchups[shard.matchup].get("board"))
        return (list(alike) for _, alike in stretches)

    def _board(self, matchup: int = 0) -> PackedBoard:
        return _packed_board(self._matchups[matchup].get("board") or self.manifest["board"])

    def _countries(self, shards: Sequence[Shard]) -> pl.LazyFrame:
        """What the game records today, and this run did not, is null."""
        board, game = _packed_board(self.manifest["board"]), GAMES.get(self.manifest["game"]["id"])
        added = game.board.layers[len(board.layers) :] if game else ()
        nulls = {f.name: pl.lit(None, field_type(f)) for layer in added for f in layer.fields}
        parts = [
            unpack_countries(self._scan("turns", alike), self._board(alike[0].matchup))
            for alike in self._by_board(shards)
        ]
        parts = parts or [unpack_countries(self._scan("turns", []), board)]
        return pl.concat(parts).with_columns(**nulls)

    def _why_no(self, table: str) -> str:
        cure = "; play it into another folder with --log"
        if table in DETAILS and table not in self.manifest["columns"]:
            if table not in self.game.columns:
                return f": {self.game.name} records none"
            return f": the labsim that wrote it, {self.manifest['labsim']}, kept none{cure} plays"
        if table in ("plays", *DETAILS):
            return f"{cure} plays"
        mapped = table == "countries" and self._board().countries
        return f"{cure} turns" if table == "turns" or mapped else ""

    def _find(self, matchup: str | int | None) -> int:
        ids = [each["id"] for each in self._matchups]
        if matchup in ids:
            return ids.index(matchup)
        if matchup is not None and (not isinstance(matchup, str) or matchup.strip().isdigit()):
            return whole_number("matchup", matchup, 0, len(ids) - 1)
        words = {slug(word) for word in (matchup or "").replace(",", "/").split("/")} - {""}
        fitting = [
            index
            for index, each in enumerate(self._matchups)
            if words <= set(map(slug, [*each["id"].split("/"), *each["columns"].values()]))
        ]
        if not fitting:
            raise BadInput(f"unknown matchup {matchup!r}; {nearest(matchup, ids)}")
        if len(fitting) > 1:
            choices = bullets([ids[index] for index in fitting])
            raise BadInput(f"say which matchup, by its id or enough of it to tell:\n{choices}")
        return fitting[0]

    def _shortfall(self, folder: Path) -> str:
        played, planned = self.matchups.select("games", "planned").sum().row(0)
        lacking = [
            f"{self._matchups[index]['id']} lacks games {ids[0]} to {ids[-1]}"
            for index, ids in self._missing
        ]
        return (
            f"{folder} is partial: it holds {played:,} of {count(planned, 'game')}. "
            f"The command that began it plays the rest.\n{bullets(self.faults + lacking, 6)}"
        )


def _packed_board(stored: dict[str, Any]) -> PackedBoard:
    fields = tuple(BoardField(**each) for each in stored["fields"])
    markers = _packed_board(stored["markers"]) if stored.get("markers") else None
    return PackedBoard(**{**stored, "fields": fields, "markers": markers})


def finished_experiment(run: StoredRun, kind: str, folders: Sequence[str]) -> Experiment | None:
    """A finished experiment of this kind: in the first subfolder with a run, or else the run's."""
    within = (run.path / name for name in folders)
    held = (manifest.read(each) for each in within if (each / manifest.FILE).is_file())
    stored = next(held, run.manifest)
    asked = stored.get("experiment")
    if not (isinstance(asked, dict) and asked.get("kind") == kind and "rows" in asked):
        return None
    if stored is run.manifest:
        return stored_experiment(stored) if run.complete else None
    bases = {row["base"] for row in asked["rows"]}
    return stored_experiment(stored) if manifest.same_games(stored, run.manifest, bases) else None


def known_columns(frame: pl.LazyFrame, asked: str | Sequence[str]) -> list[str]:
    """Columns' names as typed, perhaps with commas between, in the frame's own spelling."""
    columns = Names("column", {name: name for name in frame.collect_schema().names()})
    typed = [
        part for names in some("columns", asked) for part in str(names).split(",") if part.strip()
    ]
    return list(dict.fromkeys(map(columns.find, typed)))
