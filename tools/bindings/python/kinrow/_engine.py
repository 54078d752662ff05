"""The searches."""

from __future__ import annotations

import functools
import itertools
import os
import threading
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar, Union

from ._answers import (Answer, Bench, MoveReview, Review, answer_of, filled, move_review_of,
                       review_of)
from ._board import Board, Position, position_text
from ._job import Job
from ._library import Handle, Json, decode, encode
from ._opening import Opening
from ._records import Record

T = TypeVar("T")
DatabasePath = Union[str, "os.PathLike[str]", None]


def _request(board: Board, **options: object) -> Json:
    if not isinstance(board, Board):
        raise TypeError(f"a Board is needed, not {type(board).__name__}")
    return {"game": board.game, "position": board.position, **options}


def _name_of(db: DatabasePath) -> str | None:
    return None if db is None else os.fspath(db)


def _at_position(index: int, error: Exception) -> Exception:
    kind = TypeError if isinstance(error, TypeError) else ValueError
    return kind(f"positions[{index}]: {error}")


def _reading(read: Callable[[Json], T],
             callback: Callable[[T], object] | None) -> Callable[[Json], object] | None:
    if callback is None:
        return None
    call = callback
    return lambda form: call(read(form))


class Engine:
    """Searches positions, and remembers what it found. Engines share nothing.

    A search releases the GIL. Ctrl-C ends it and raises KeyboardInterrupt. An engine does one call
    at a time, and stays usable after any exception.

    A search ends at the first of its limits: `movetime` in milliseconds, `nodes`, or `depth` in
    plies. Its `on_progress` runs on the caller's thread; what that raises ends the search. With
    `db`, a Database or its name, it uses what that holds and adds what it finds.

    Args:
        threads: For each search, or for the positions of a batch.
        hash: Megabytes for the search's tables.
        book: Whether to use an opening book.
        book_file: A book made by `kinrow book`, instead of the embedded one.
        weights: A file made by `kinrow train`, instead of the embedded weights.
    """

    def __init__(self, threads: int = 1, hash: int = 64, *, book: bool = True,
                 book_file: str | os.PathLike[str] | None = None,
                 weights: str | os.PathLike[str] | None = None) -> None:
        self._options: Json = {"threads": threads, "hash": hash, "no-book": not book,
                               "book-file": book_file and os.fspath(book_file),
                               "weights": weights and os.fspath(weights)}
        self._handle: Handle | None = Handle(self._options)
        self._busy = threading.Lock()
        self._job: Job | None = None

    def best(self, board: Board, *, movetime: int | None = None, nodes: int | None = None,
             depth: int | None = None, lines: int = 1, level: int = 20, seed: int = 0,
             db: DatabasePath = None,
             on_progress: Callable[[Answer], object] | None = None) -> Answer:
        """The best move, as soon as it is proved. Without a limit, it thinks for a second.

        Args:
            lines: How many of the best moves get a value.
            level: From 0 to 20. Below 20, the seed and the position decide the mistakes.
        """
        request = _request(board, movetime=movetime, nodes=nodes, depth=depth, lines=lines,
                           level=level, seed=seed, db=_name_of(db))
        return answer_of(self._run("best", request, _reading(answer_of, on_progress)))

    def solve(self, board: Board, *, movetime: int | None = None, nodes: int | None = None,
              depth: int | None = None, weak: bool = False,
              only: Literal["vcf", "vct"] | None = None, db: DatabasePath = None,
              on_progress: Callable[[Answer], object] | None = None) -> Answer:
        """Proves who wins, and unless `weak` how soon. At a limit, the verdict may be "unknown".

        Args:
            only: Looks only for a win by fours ("vcf"), or by fours and threes ("vct").
        """
        request = _request(board, movetime=movetime, nodes=nodes, depth=depth, weak=weak, only=only,
                           db=_name_of(db))
        return answer_of(self._run("solve", request, _reading(answer_of, on_progress)))

    def analyse(self, board: Board, *, movetime: int | None = None, nodes: int | None = None,
                depth: int | None = None, lines: int | None = None, defences: bool = False,
                db: DatabasePath = None,
                on_progress: Callable[[Answer], object] | None = None) -> Answer:
        """Values the best `lines` moves: by default all, or five on a large board.

        Without a limit, it solves tic-tac-toe and Connect Four, and gives other games two seconds.

        Args:
            defences: Values every move, and lists first those that are not proved to lose.
        """
        request = _request(board, movetime=movetime, nodes=nodes, depth=depth, lines=lines,
                           defences=defences, db=_name_of(db))
        return answer_of(self._run("analyse", request, _reading(answer_of, on_progress)))

    analyze = analyse

    def review(self, game: Board | Record, *, movetime: int | None = None,
               nodes: int | None = None, depth: int | None = None, db: DatabasePath = None,
               on_progress: Callable[[MoveReview], object] | None = None) -> Review:
        """Marks a game's mistakes. `on_progress` gets each move, from the last back.

        The limits are for each move. Without one, it solves tic-tac-toe and Connect Four, and gives
        other games half a second.
        """
        if isinstance(game, Record):
            request = _request(game.board(), x=game.x, o=game.o, result=game.result,
                               comment=game.comment)
        else:
            request = _request(game)
        request.update(movetime=movetime, nodes=nodes, depth=depth)
        request["db"] = _name_of(db)
        return review_of(self._run("review", request, _reading(move_review_of, on_progress)))

    def deepen(self, board: Board, db: str | os.PathLike[str], *, count: int | None = None,
               movetime: int | None = None, nodes: int | None = None, depth: int | None = None,
               lines: int | None = None,
               on_progress: Callable[[dict[str, Any]], object] | None = None) -> dict[str, Any]:
        """Grows the position's tree in the database, until a proof, `count` searches or `stop`.

        The limits are for each search. It returns what Database.show then does.
        """
        request = _request(board, db=_name_of(db), count=count, movetime=movetime, nodes=nodes,
                           depth=depth, lines=lines)
        return self._run("db-deepen", request, on_progress)

    def opening_step(self, opening: Opening, *, movetime: int | None = None,
                     nodes: int | None = None, depth: int | None = None, seed: int = 0) -> str:
        """The next step, for Opening.play. Without a limit, it thinks for a second."""
        request: Json = {"movetime": movetime, "nodes": nodes, "depth": depth, "seed": seed}
        request.update(opening.request())
        action: str = self._run("opening-step", request)["action"]
        return action

    def batch(self, operation: Literal["best", "solve", "analyse"],
              positions: Iterable[Board | Position], game: str | None = None,
              **options: int | str | None) -> list[Answer]:
        """Answers many positions, in their order.

        Each of the engine's threads takes one position at a time, with its share of the hash. After
        `stop`, it returns the answers to the positions that it had begun.

        Args:
            operation: The method to apply.
            positions: Boards, or what a Board is made from; so also an array of boards.
            game: That of the positions that are not Boards.
            options: That method's limits and other options, for each position.
        """
        if operation not in ("best", "solve", "analyse"):
            raise ValueError(f"a batch does best, solve or analyse, not {operation!r}")
        if isinstance(positions, str):
            raise TypeError("a batch takes a list of positions, not one text")
        given = {key: value for key, value in options.items() if value is not None}
        job = Job(self._batch_handles())

        # The threads get only text to pass on, so that they seldom wait for the GIL.
        requests: list[bytes] = []
        for position in positions:
            try:
                if isinstance(position, Board):
                    request = _request(position, **given)
                else:
                    request = {"game": game, "position": position_text(game, position), **given}
                requests.append(encode(request))
            except (TypeError, ValueError) as error:
                raise _at_position(len(requests), error) from None
        answers: dict[int, bytes] = {}
        tickets = itertools.count()
        taking = threading.Lock()

        def work(handle: Handle) -> None:
            while not job.stopped:
                with taking:
                    index = next(tickets)
                if index >= len(requests):
                    return
                try:
                    answers[index] = handle.run(operation, requests[index])
                except ValueError as error:
                    raise _at_position(index, error) from None

        self._perform(job, work)
        return [answer_of(decode(answers.pop(index))) for index in range(len(answers))]

    def bench(self) -> Bench:
        """Runs the fixed workload of `kinrow bench`."""
        return filled(Bench, self._run("bench", {}))

    def clear(self) -> None:
        """Forgets all earlier searches."""
        self._run("clear", {})

    def stop(self) -> None:
        """Makes the running call return what it has. Any thread, or `on_progress`, may call it."""
        job = self._job
        if job is not None:
            job.stop()

    def close(self) -> None:
        """Frees the engine's memory and threads now, as leaving a `with` block does."""
        self._handle = None
        self.stop()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_handle(self) -> Handle:
        if self._handle is None:
            raise ValueError("the engine is closed")
        return self._handle

    def _batch_handles(self) -> list[Handle]:
        """Positions side by side use the threads better than all the threads on each position."""
        own = self._open_handle()
        threads, megabytes = int(self._options["threads"]), int(self._options["hash"])
        if threads == 1:
            return [own]
        count = min(threads, megabytes)
        return [Handle({**self._options, "threads": 1, "hash": megabytes // count})
                for _ in range(count)]

    def _perform(self, job: Job, work: Callable[[Handle], None]) -> None:
        try:
            with self._busy:
                if self._job is not None:
                    raise RuntimeError("the engine is already searching; make one for each thread")
                self._job = job
            job.run(work)
        finally:
            if self._job is job:
                self._job = None

    def _run(self, operation: str, request: Json,
             on_progress: Callable[[Json], object] | None = None) -> Json:
        answers = []
        job = Job([self._open_handle()])

        def forward(form: Json) -> None:
            assert on_progress is not None
            job.post(functools.partial(on_progress, form))

        def work(handle: Handle) -> None:
            answers.append(handle.run(operation, encode(request), forward if on_progress else None))

        self._perform(job, work)
        return decode(answers[0])
