"""Files of games."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Union

from . import _library
from ._answers import Result, filled
from ._board import Board
from ._library import Json

# A file's name, or its content.
Source = Union[str, "os.PathLike[str]", bytes]


@dataclass
class Record:
    """One game of a file.

    Attributes:
        x: The first player's name, or "".
        result: As recorded: a game lost on time has a winner but no line.
        start: "startpos", or the FEN of a set-up board.
    """

    game: str
    x: str
    o: str
    result: Result
    comment: str
    start: str
    moves: list[str]

    def board(self) -> Board:
        """The game after its last move."""
        return Board(self.game, " ".join([self.start, "moves", *self.moves]))


def query_file(operation: str, request: Json, source: Source, skip_bad: bool) -> Json:
    if not isinstance(source, bytes):
        request["file-name"] = os.fsencode(source).decode(errors="replace")
        source = Path(source).read_bytes()
    form = _library.query(operation, request, source)
    if form["errors"] and not skip_bad:
        raise ValueError(form["errors"][0])
    for message in form["errors"] + form["warnings"]:
        warnings.warn(message, stacklevel=3)
    return form


def read_records(source: Source, game: str | None = None, *,
                 encoding: str | None = None, pairs: Literal["offsets", "cells"] | None = None,
                 zero_based: bool = False, variations: bool = False,
                 skip_bad: bool = False) -> list[Record]:
    """The games of a file in any format that `kinrow convert` reads, with that command's options.

    Args:
        source: The file's name, or its content as bytes.
        game: Supplies the rule or the size where the file has none.
        skip_bad: Makes a bad game a warning instead of a ValueError.
    """
    request = {"game": game, "encoding": encoding, "pairs": pairs, "zero-based": zero_based,
               "variations": variations}
    form = query_file("records", request, source, skip_bad)
    return [filled(Record, record) for record in form["games"]]
