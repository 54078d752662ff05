"""Plays, solves and analyses tic-tac-toe, m,n,k games, Connect Four, Gomoku, Renju and Caro.

>>> import kinrow
>>> board = kinrow.Board("connect4", "4453")
>>> kinrow.Engine().solve(board).verdict
'loss'

Games, positions and limits are those of the command line, and an answer has the keys of its JSON.
Bad input raises ValueError or TypeError, which names the cause.
"""

from . import _library
from ._answers import Answer, Bench, MoveReview, MoveValue, Review
from ._board import Board
from ._connectx import connectx_agent
from ._engine import Engine
from ._records import Record, read_records

__all__ = ["Answer", "Bench", "Board", "Engine", "MoveReview", "MoveValue", "Record", "Review",
           "connectx_agent", "read_records"]
__version__ = _library.version()
