"""Boards as rows of numbers, top row first: 0 is empty, 1 is x and 2 is o."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from . import _library

_STONES = {0: 0, 1: 1, 2: 2, -1: 2}
_USUAL_GAMES = {9: "tictactoe", 42: "connect4", 225: "freestyle", 400: "freestyle:20x20"}


def rows_of_fen(fen: str) -> list[list[int]]:
    picture = re.sub(r"\d+", lambda run: "." * int(run[0]), fen.split()[0])
    return [[".xo".index(cell) for cell in row] for row in picture.split("/")]


def rows_of_numbers(numbers: Sequence[Any], game: str | None) -> list[list[int]]:
    """From a nested or flat list of 0, 1, 2 or of 0, 1, -1."""
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in numbers]
    if not all(isinstance(row, (list, tuple)) for row in rows):
        rows = _split(rows, game)
    try:
        stones = [[_STONES[cell] for cell in row] for row in rows]
    except KeyError as error:
        raise ValueError(f"a cell must be 0, 1, 2 or -1, not {error}") from None
    except TypeError:
        raise ValueError("a board is a list of numbers, or a list of such rows") from None
    if any(-1 in row for row in rows) and any(2 in row for row in rows):
        raise ValueError("the board has both 2 and -1 for o")
    return stones


def _split(cells: list[Any], game: str | None) -> list[Any]:
    game = game or _USUAL_GAMES.get(len(cells))
    if game is None:
        raise ValueError(f"no game is usually played on {len(cells)} cells; name the game")
    empty = _library.query("state", {"game": game, "position": "startpos"})
    width, size = empty["width"], empty["width"] * empty["height"]
    if len(cells) != size:
        raise ValueError(f"the board has {len(cells)} cells, but {empty['game']} has {size}")
    return [cells[start:start + width] for start in range(0, size, width)]
