"""A game in progress or over."""

from __future__ import annotations

import copy
import json
import operator
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, Union, cast

from . import _library
from ._answers import Result, Side
from ._grid import rows_of_fen


class Array(Protocol):
    """Such as NumPy's."""

    def tolist(self) -> Any: ...


Position = Union[str, Sequence[Any], Array, Mapping[str, Any], "os.PathLike[str]"]


def _plain(value: object) -> object:
    """For JSON, which knows neither NumPy's values nor every mapping."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"a board holds numbers, not {type(value).__name__}")


def _last_position(game: str | None, path: Path) -> str:
    request = {"game": game, "file-name": path.name, "limit": 1}
    found = _library.query("records", request, path.read_bytes())
    if found["errors"] or found["total"] != 1:
        causes = found["errors"] or [f"it has {found['total']} games; use read_records"]
        raise ValueError(f"{path}: {causes[0]}")
    record = found["games"][0]
    return " ".join([record["game"], record["start"], "moves", *record["moves"]])


def position_text(game: str | None, position: Position, to_move: Side | None = None) -> str:
    """The position as the command line takes it."""
    given = position.tolist() if hasattr(position, "tolist") else position
    if isinstance(given, str):
        text = given
    elif isinstance(given, os.PathLike):
        text = _last_position(game, Path(given))
    elif not isinstance(given, (list, tuple, Mapping)):
        raise TypeError(f"a position is text, a list or an array, not {type(given).__name__}")
    elif not isinstance(given, Mapping) and all(isinstance(move, str) for move in given) \
            and not set(given) & {"", " "}:
        text = " ".join(given)
    else:
        text = json.dumps(given, default=_plain, ensure_ascii=False)
    if to_move is None:
        return text
    if to_move not in ("x", "o"):
        raise ValueError(f"to_move must be 'x' or 'o', not {to_move!r}")
    status = _library.query("status", {"game": game, "position": text})
    fen = status["fen"]
    return text if fen[-1] == to_move else f"{status['game']} {fen[:-1]}{to_move}"


class Board:
    """A game in progress or over. A cell is text such as "h8", and "a1" is at the bottom left.

    Args:
        game: Such as "connect4", "renju" or "mnk:7x7:5". Without it, the board's shape decides.
        position: Text that the command line takes, such as "h8 i9", "4453" or a FEN; a list of
            moves; a nested or flat list or array of 0, 1, 2 or of 0, 1, -1, top row first; a
            Kaggle ConnectX observation; or the pathlib.Path of a record, for its last position.
        to_move: For a set-up board. Without it, x moves unless it has more stones.
        zero_based: Whether the position counts columns from 0.
    """

    def __init__(self, game: str | None = None, position: Position = "startpos", *,
                 to_move: Side | None = None, zero_based: bool = False) -> None:
        self._load(game, position_text(game, position, to_move), zero_based)

    def _load(self, game: str | None, position: str, zero_based: bool = False) -> None:
        request = {"game": game, "position": position, "zero-based": zero_based}
        self._state = _library.query("state", request)

    def _text_with(self, moves: Sequence[str]) -> str:
        start: str = self._state["start"]
        return " ".join([start, "moves", *moves]) if moves else start

    def play(self, move: str | int) -> None:
        """Plays one move or several; after a ValueError, none.

        Under gravity a move may also be a column's letter, or its number from 1.
        """
        text = move if isinstance(move, str) else str(operator.index(move))
        if not text.strip():
            raise ValueError("the move is empty")
        self._load(self.game, f"{self.position} moves {text}")

    def undo(self) -> None:
        """Takes back the last move."""
        if not self.moves:
            raise ValueError("there is no move to take back")
        self._load(self.game, self._text_with(self.moves[:-1]))

    def legal_moves(self) -> list[str]:
        """The cells open to the side to move. In Renju, just "pass" if all are forbidden."""
        return list(self._state["legal_moves"])

    def copy(self) -> Board:
        """A board with the same moves, which is independent of this one."""
        return copy.copy(self)

    def convert(self, to: Literal["moves", "fen", "sgf", "psq", "pgn", "svg"]) -> str:
        """The game as a record in that format."""
        request = {"game": self.game, "position": self.position, "to": to}
        return str(_library.query("convert", request)["text"])

    @property
    def game(self) -> str:
        """Its name, with the size and K where they are not the usual ones."""
        return str(self._state["game"])

    @property
    def position(self) -> str:
        """The start and the moves, as the command line takes them."""
        return self._text_with(self._state["moves"])

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return list(self._state["moves"])

    @property
    def result(self) -> Result:
        """The winner, "draw" or "ongoing"."""
        return cast(Result, self._state["result"])

    @property
    def to_move(self) -> Side:
        """The first player is "x", and the second "o"."""
        return cast(Side, self._state["to_move"])

    @property
    def fen(self) -> str:
        """The stones, top row first, and the side to move."""
        return str(self._state["fen"])

    @property
    def line(self) -> list[str]:
        """The cells of the winning line, if there is one."""
        return list(self._state["line"])

    @property
    def forbidden(self) -> list[str]:
        """The cells that Renju forbids x."""
        return list(self._state["forbidden"])

    @property
    def cells(self) -> list[list[int]]:
        """The rows, top one first: 0 is empty, 1 is x and 2 is o."""
        return rows_of_fen(self.fen)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._state == other._state

    def __repr__(self) -> str:
        return f"Board({self.game!r}, {self.position!r})"

    def __str__(self) -> str:
        return "\n".join(" ".join(".xo"[cell] for cell in row) for row in self.cells)

    def _repr_svg_(self) -> str:
        return self.convert("svg")
