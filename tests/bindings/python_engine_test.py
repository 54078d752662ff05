"""The Python package's searches, and its page of the manual."""

import dataclasses
import doctest
import json
import os
import re
import signal
import subprocess
import threading
import unittest
from pathlib import Path

import kinrow
from kinrow import Board, Engine

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["KINROW_BUILD"], "kinrow")
ENDLESS = Board("connect4:12x12")
GOMOKU = Board("freestyle", "h8 i9 j8")


def printed(*arguments, lines=""):
    text = subprocess.check_output([PROGRAM, *arguments, "--format=json"], input=lines, text=True)
    return [{**json.loads(line), "time_ms": 0} for line in text.splitlines()]


def as_printed(*answers):
    forms = [{**dataclasses.asdict(answer), "time_ms": 0} for answer in answers]
    for form in forms:
        if form.get("exhausted", False) is None:
            del form["exhausted"], form["shortest"]
    return forms


class SameAsTheCommandLine(unittest.TestCase):
    def test_searches(self):
        for name, board, limits in (("best", GOMOKU, {"depth": 6}), ("best", Board(), {}),
                                    ("solve", Board("connect4", "226744515337"), {}),
                                    ("solve", Board("tictactoe", "a1b1a2b2a3"), {}),
                                    ("solve", GOMOKU, {"only": "vcf"}),
                                    ("analyse", GOMOKU, {"nodes": 9000, "lines": 3}),
                                    ("analyse", Board("connect4", "44455"), {})):
            with self.subTest(name=name, board=board):
                options = [f"--{key}={value}" for key, value in limits.items()]
                self.assertEqual(as_printed(getattr(Engine(), name)(board, **limits)),
                                 printed(name, "--game", board.game, *options, board.position))

    def test_review(self):
        text = '[White "Ann"]\n[Black "Bo"]\n' + Board("tictactoe", "b2 b1 a1").convert("pgn")
        [record] = kinrow.read_records(text.encode())
        self.assertEqual(as_printed(Engine().review(record)), printed("review", lines=text))

    def test_batch(self):
        positions = ["h8 i9", "h8 h9 j10", "k11 j10 l9"]
        self.assertEqual(as_printed(*Engine().batch("best", positions, "renju", depth=4)),
                         printed("best", "--game=renju", "--depth=4", lines="\n".join(positions)))

    def test_version(self):
        self.assertIn(f" {kinrow.__version__} ",
                      subprocess.check_output([PROGRAM, "--version"], text=True))


class Searches(unittest.TestCase):
    def setUp(self):
        self.engine = Engine(threads=2, hash=8)

    def tearDown(self):
        self.assertEqual(self.engine.solve(Board()).verdict, "draw")
        self.assertNotIn("kinrow", [thread.name for thread in threading.enumerate()])

    def repeat_meanwhile(self, action):
        """Calls it from another thread, and returns the function that ends that."""
        done = threading.Event()

        def repeat():
            while not done.wait(0.05):
                action()

        thread = threading.Thread(target=repeat)
        thread.start()
        return lambda: (done.set(), thread.join())

    def test_a_full_column_has_no_value(self):
        columns = self.engine.analyse(Board("connect4:4x4", "2222")).columns
        self.assertEqual([value and value.move for value in columns], ["a1", None, "c1", "d1"])
        with self.assertRaisesRegex(ValueError, "do not drop"):
            self.engine.analyse(Board()).columns

    def test_level_zero_is_weak_and_follows_its_seed(self):
        def moves():
            return [self.engine.best(GOMOKU, level=0, seed=seed).move for seed in range(8)]
        self.assertGreater(len(set(moves())), 1)
        self.assertEqual(moves(), moves())

    def test_bad_input_names_its_cause(self):
        self.assertRaisesRegex(ValueError, "movetime", self.engine.best, GOMOKU, movetime=-1)
        self.assertRaisesRegex(ValueError, "level", self.engine.best, GOMOKU, level=21)
        self.assertRaisesRegex(TypeError, "Board", self.engine.best, "h8")
        self.assertRaisesRegex(ValueError, "threads", Engine, threads=0)
        self.assertRaisesRegex(ValueError, "absent.net", Engine, weights=Path("absent.net"))
        self.assertRaisesRegex(ValueError, "move_time", self.engine.batch, "best", ["a1"],
                               move_time=5)

    def test_a_closed_engine_refuses(self):
        with Engine() as engine:
            engine.clear()
        self.assertRaisesRegex(ValueError, "closed", engine.best, GOMOKU)

    def test_progress_comes_on_the_callers_thread_and_can_stop(self):
        callers = set()

        def on_progress(answer):
            callers.add(threading.current_thread())
            if answer.depth >= 3:
                self.engine.stop()

        answer = self.engine.best(GOMOKU, depth=90, on_progress=on_progress)
        self.assertIn(answer.move, GOMOKU.legal_moves())
        self.assertEqual(callers, {threading.current_thread()})

    def test_what_progress_raises_ends_the_search(self):
        with self.assertRaisesRegex(RuntimeError, "already searching"):
            self.engine.best(GOMOKU, depth=90, on_progress=lambda _: self.engine.best(GOMOKU))

    def test_a_review_reports_from_the_last_move_back(self):
        moves = []
        review = self.engine.review(Board("tictactoe", "b2 b1 a1"), on_progress=moves.append)
        self.assertEqual(moves[::-1], review.moves)

    def test_another_thread_runs_meanwhile_and_can_stop(self):
        finish = self.repeat_meanwhile(self.engine.stop)
        answer = self.engine.solve(ENDLESS)
        answers = self.engine.batch("solve", [ENDLESS] * 9)
        finish()
        self.assertEqual(answer.verdict, "unknown")
        self.assertLessEqual(len(answers), 2)

    def test_ctrl_c_interrupts(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for search in (lambda: self.engine.solve(ENDLESS),
                       lambda: self.engine.batch("solve", [ENDLESS] * 9)):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                search()

    def test_a_batch_keeps_its_order_across_threads_and_games(self):
        boards = [Board(game, move) for game in ("tictactoe", "connect4:4x4", "mnk:4x3:3")
                  for move in Board(game).legal_moves()]
        self.assertEqual(
            [(answer.fen, answer.verdict) for answer in self.engine.batch("solve", iter(boards))],
            [(board.fen, self.engine.solve(board).verdict) for board in boards])
        self.assertEqual(self.engine.batch("solve", []), [])

    def test_a_bad_position_ends_a_batch(self):
        with self.assertRaisesRegex(ValueError, r"positions\[1\]: move 2"):
            self.engine.batch("solve", [ENDLESS, "a1 a1"])
        with self.assertRaisesRegex(TypeError, r"positions\[1\]: a position is"):
            self.engine.batch("solve", [ENDLESS, None])


class Manual(unittest.TestCase):
    def test_the_examples_print_what_is_shown(self):
        pages = "".join((ROOT / name).read_text() for name in ("README.md", "docs/python.md"))
        blocks = re.findall(r"```pycon\n(.*?)```", pages, re.DOTALL)
        text = "\n".join([*blocks, kinrow.__doc__])
        examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
        failed, attempted = doctest.DocTestRunner(False, False, doctest.ELLIPSIS).run(examples)
        self.assertEqual(failed, 0)
        self.assertGreater(attempted, 10)
