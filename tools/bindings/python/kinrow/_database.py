"""Games and analysis in one file."""

from __future__ import annotations

import os
from typing import Any

from . import _library
from ._board import Board
from ._records import Source, query_file
from ._trees import content_of


class Database:
    """The file of `kinrow db`. Its answers have the keys of that command's JSON.

    Each call opens the file for itself, so threads and processes may share it. The first call that
    adds something makes it. An Engine's searches use it if it is given as their `db`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)

    def __fspath__(self) -> str:
        return self._path

    def add(self, source: Source, game: str | None = None, *, encoding: str | None = None,
            zero_based: bool = False, skip_bad: bool = False) -> dict[str, Any]:
        """Imports a record file, each game once. Good games are added even if a bad one raises."""
        request = {"db": self._path, "game": game, "encoding": encoding, "zero-based": zero_based}
        return query_file("db-import", request, source, skip_bad)

    def show(self, board: Board) -> dict[str, Any]:
        """What is known of the position, and each move with its games, results and value."""
        return _library.query("db-show", self._request(board))

    def comment(self, board: Board, text: str) -> None:
        """Replaces the position's comment."""
        _library.query("db-comment", {**self._request(board), "comment": text})

    def export(self, to: str = "sgf", game: str | None = None) -> bytes:
        """All of it, or one game's part, in any format that `kinrow convert` writes."""
        return content_of(_library.query("db-export", {"db": self._path, "to": to, "game": game}))

    def _request(self, board: Board) -> dict[str, str]:
        return {"db": self._path, "game": board.game, "position": board.position}
