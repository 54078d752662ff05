"""What an engine answers. The fields are the keys of the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

from ._grid import rows_of_fen
from ._library import Json

Side = Literal["x", "o"]
Result = Literal["x", "o", "draw", "ongoing"]
Verdict = Literal["win", "loss", "draw", "unknown"]
T = TypeVar("T")


@dataclass
class MoveValue:
    """What a move is worth to the side that plays it.

    Attributes:
        verdict: What is proved. It is never an estimate.
        plies: The exact length of the rest of the game, this move included, if that is proved.
        score: An estimate: 200 points multiply the odds of winning by e. None without a search.
        win_probability: The expected share of the point, from 0 to 1.
        pv: The move, and the play that is expected after it.
        text: The value in words, such as "win in 3" or "63%".
        short: The same in at most four characters.
    """

    move: str
    verdict: Verdict
    plies: int | None
    score: int | None
    win_probability: float | None
    pv: list[str]
    text: str
    short: str


@dataclass
class ListedMove(MoveValue):
    """A move of a search's list, with the other moves that are this one mirrored or rotated."""

    twins: list[str]


@dataclass
class Answer:
    """The result of a search, or its progress. Its values are for the side to move.

    Attributes:
        move: The best move; None in a finished game.
        verdict: What is proved of the position. It is never an estimate.
        moves: Each move that was valued, best first. See MoveValue for the other fields.
        exhausted: After a solve with `only`: whether it is shown that there is no such win.
        shortest: After a solve with `only`: whether it is shown that no such win is shorter.
    """

    move: str | None
    verdict: Verdict
    plies: int | None
    score: int | None
    win_probability: float | None
    pv: list[str]
    depth: int
    nodes: int
    time_ms: int
    game: str
    fen: str
    result: Result
    moves: list[ListedMove]
    exhausted: bool | None
    shortest: bool | None

    @property
    def columns(self) -> list[MoveValue | None]:
        """In Connect Four, each column's value from the left; None if it is full or not valued."""
        if not self.game.startswith("connect4"):
            raise ValueError(f"stones do not drop in {self.game}, so a column has no value")
        values = {ord(value.move[0]) - ord("a"): value for value in self.moves}
        return [values.get(column) for column in range(len(rows_of_fen(self.fen)[0]))]


@dataclass
class MoveReview:
    """One move of a game, against the best.

    Attributes:
        number: Counted from 1.
        cost: The share of the point that the move gave away.
        missed_win: Whether it let a proved win go.
    """

    number: int
    side: Side
    move: str
    best: str
    label: Literal["best", "good", "inaccuracy", "mistake", "blunder"]
    cost: float
    missed_win: bool
    value: MoveValue
    best_value: MoveValue


@dataclass
class Review:
    """A game with its mistakes marked.

    Attributes:
        summary: For "x" and "o", the count of each label, "missed_wins" and "average_cost".
    """

    game: str
    x: str
    o: str
    result: Result
    comment: str
    start: str
    moves: list[MoveReview]
    summary: dict[str, dict[str, float]]


@dataclass
class Bench:
    """The fixed workload's cost, in all and for each family of games.

    Attributes:
        signature: With one thread and the default hash, the same on every machine. None if stopped.
    """

    signature: int | None
    nodes: int
    time_ms: int
    nodes_per_second: int
    families: list[dict[str, Any]]


def filled(kind: type[T], form: Json) -> T:
    """A later library may have more keys."""
    return kind(*[form[field.name] for field in fields(kind)])


def answer_of(form: Json) -> Answer:
    form["moves"] = [filled(ListedMove, move) for move in form["moves"]]
    return filled(Answer, {"exhausted": None, "shortest": None, **form})


def move_review_of(form: Json) -> MoveReview:
    for key in ("value", "best_value"):
        form[key] = filled(MoveValue, form[key])
    return filled(MoveReview, form)


def review_of(form: Json) -> Review:
    form["moves"] = [move_review_of(move) for move in form["moves"]]
    return filled(Review, form)
