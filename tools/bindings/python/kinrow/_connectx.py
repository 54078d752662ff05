"""An agent for Kaggle's ConnectX."""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping
from typing import Any

from ._board import Board
from ._engine import Engine

_LONGEST_SIDE = 26
_LINE_LENGTHS = range(2, 13)

# The rest is for a busy machine.
_SHARE_OF_TIME = 0.6

_thread = threading.local()


def _field(source: Any, name: str, default: Any = None) -> Any:
    if isinstance(source, Mapping):
        return source.get(name, default)
    return getattr(source, name, default)


def connectx_agent(observation: Any, configuration: Any) -> int:
    """The column to play, from 0. Each argument may be a dict or an object with attributes.

    Args:
        observation: Has `board`, a flat list with the top row first, and `mark`, 1 or 2.
        configuration: Has `columns`, `rows`, `inarow` and `actTimeout`; by default 7, 6, 4 and
            2 seconds.
    """
    start = time.monotonic()
    width, height, k = (int(_field(configuration, name, usual))
                        for name, usual in (("columns", 7), ("rows", 6), ("inarow", 4)))
    seconds = _field(configuration, "actTimeout", _field(configuration, "timeout", 2))
    cells = [int(cell) for cell in _field(observation, "board", ())]
    mark = _field(observation, "mark")
    if len(cells) != width * height:
        raise ValueError(f"the board has {len(cells)} cells, not {width}x{height}")
    if mark not in (1, 2):
        raise ValueError(f"the mark must be 1 or 2, not {mark!r}")
    if all(cells):
        raise ValueError("the game is over")
    if max(width, height) > _LONGEST_SIDE or k not in _LINE_LENGTHS:
        return _tactical_column(cells, width, height, k, mark)

    if not hasattr(_thread, "engine"):
        _thread.engine = Engine()
    board = Board(f"connect4:{width}x{height}:{k}", {"board": cells, "mark": mark})
    left = _SHARE_OF_TIME * seconds - (time.monotonic() - start)
    move = _thread.engine.best(board, movetime=max(int(1000 * left), 1)).move
    if move is None:
        raise ValueError("the game is over")
    return ord(move[0]) - ord("a")


def _tactical_column(cells: list[int], width: int, height: int, k: int, mark: int) -> int:
    """For games beyond the engine's limits: wins, blocks, or safely makes the longest run."""

    def holds(column: int, row: int, side: int) -> bool:
        return 0 <= column < width and 0 <= row < height and cells[row * width + column] == side

    def reach(column: int, row: int, right: int, down: int, side: int) -> int:
        steps = 0
        while holds(column + (steps + 1) * right, row + (steps + 1) * down, side):
            steps += 1
        return steps

    def longest_run(column: int, row: int, side: int) -> int:
        return 1 + max(reach(column, row, right, down, side)
                       + reach(column, row, -right, -down, side)
                       for right, down in ((1, 0), (0, 1), (1, 1), (1, -1)))

    def appeal(column: int) -> tuple[float, ...]:
        row = reach(column, -1, 0, 1, 0) - 1
        own, enemy = longest_run(column, row, mark), longest_run(column, row, 3 - mark)
        is_safe = row == 0 or longest_run(column, row - 1, 3 - mark) < k
        return own >= k, enemy >= k, is_safe, max(own, enemy), -abs(column - (width - 1) / 2)

    return max((column for column in range(width) if cells[column] == 0), key=appeal)
