"""Plays, solves and analyses tic-tac-toe, m,n,k games, Connect Four, Gomoku, Renju and Caro.

>>> import kinrow
>>> board = kinrow.Board("connect4", "4453")
>>> kinrow.Engine().solve(board).verdict
'loss'

Games, positions and limits are those of the command line, and an answer has the keys of its JSON.
Bad input raises ValueError or TypeError, which names the cause.
"""

from . import _library
from ._answers import Answer, Bench, ListedMove, MoveReview, MoveValue, Review
from ._board import Board
from ._connectx import connectx_agent
from ._database import Database
from ._engine import Engine
from ._opening import Opening
from ._records import Record, read_records
from ._trees import read_trees, write_tree

__all__ = ["Answer", "Bench", "Board", "Database", "Engine", "ListedMove", "MoveReview",
           "MoveValue", "Opening", "Record", "Review", "connectx_agent", "read_records",
           "read_trees", "write_tree"]
__version__ = _library.version()
