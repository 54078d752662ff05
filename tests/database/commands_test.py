"""`kinrow db`, and the commands that take --db."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

KINROW = str(Path(os.environ["KINROW_BUILD"]) / "kinrow")
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
GAMES = """(;RU[renju]PB[A]PW[B]RE[B+];B[hh];W[hg]C[direct'); DROP TABLE games; --];B[ig];W[gg])
(;RU[renju]PB[C]PW[D]RE[0];B[hh];W[ih];B[ii]LB[aa:A](;W[jj])(;W[gg]C[side line]))
(;RU[renju]PB[E]PW[F]RE[W+];B[hh];W[ig])"""


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "games.sgf").write_text(GAMES)

    def run_kinrow(self, line, *more, status=0):
        finished = subprocess.run([KINROW, *line.split(), *more], cwd=self.folder, text=True,
                                  capture_output=True, stdin=subprocess.DEVNULL)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished.stderr if status else finished.stdout

    def ask(self, line, *more):
        return json.loads(self.run_kinrow(line, *more, "--format", "json").splitlines()[-1])

    def test_the_explorer_joins_reflections_and_counts_each_game_once(self):
        self.assertEqual(self.ask("db import --db a games.sgf")["games"], 3)
        self.assertEqual(self.ask("db import --db a games.sgf"),
                         {"games": 0, "repeats": 3, "positions": 0, "illegal": 0})
        shown = self.ask("db show --db a h8")
        self.assertEqual((shown["game"], shown["games"]), ("renju", 3))
        self.assertEqual([[move[key] for key in "move games x_wins o_wins draws verdict".split()]
                          for move in shown["moves"]],
                         [["h9", 2, 1, 0, 1, "unknown"], ["i9", 1, 0, 1, 0, "unknown"]])
        self.assertEqual(shown["moves"][0]["twins"], ["g8", "h7", "i8"])
        self.assertEqual(self.ask("db show --db a h8 g8")["comment"],
                         "direct'); DROP TABLE games; --")

    def test_an_export_imports_to_the_same(self):
        self.ask("db import --db a games.sgf", str(FIXTURES / "rapfi.db"))
        self.run_kinrow("db export --db a --out all.sgf")
        self.ask("db import --db b all.sgf")
        self.ask("db import --db c a")
        for position in ["startpos", "h8", "h8 h9", "h8 h9 i9", "h8 i8 i7 g9"]:
            for copy in "bc":
                self.assertEqual(self.ask(f"db show --db {copy} {position}"),
                                 self.ask(f"db show --db a {position}"))
        self.assertIn("already exists", self.run_kinrow("db export --db a --out all.sgf", status=2))
        self.assertIn("overwrite", self.run_kinrow("db export --db a --force --out a", status=2))

    def test_another_programs_win_stays_a_claim(self):
        self.ask("db import --db a", str(FIXTURES / "rapfi.db"))
        shown = self.ask("db show --db a h8 h9")
        [move] = [move for move in shown["moves"] if move["claim"]]
        self.assertEqual((shown["verdict"], move["verdict"], move["claim"]["result"]),
                         ("unknown", "unknown", "win"))

    def test_searches_use_what_earlier_ones_proved(self):
        won = "--db a --game freestyle h8 a1 i8 a3 i9 a5"
        self.assertEqual(self.ask(f"best {won} g8 a7")["verdict"], "win")
        again = self.ask("best --db a --game freestyle h8 o1 g8 o3 g9 o5 i8 o7")
        self.assertEqual((again["verdict"], again["nodes"]), ("win", 0))
        first = self.ask("analyse --db a --game connect4:5x4 12")
        second = self.ask("analyse --db a --game connect4:5x4 54")
        self.assertEqual(second["nodes"], 0)
        self.assertEqual([move["text"] for move in second["moves"]],
                         [move["text"] for move in first["moves"]])
        self.assertIn("--game", self.run_kinrow("db show --db a startpos", status=2))

    def test_a_list_of_best_moves_gives_twins_once(self):
        moves = self.ask("analyse --lines 3 startpos")["moves"]
        self.assertEqual(sorted(len(move["twins"]) for move in moves), [0, 3, 3])
        self.assertEqual(len(self.ask("analyse startpos")["moves"]), 9)

    def test_two_processes_share_a_file_and_a_kill_loses_nothing_reported(self):
        command = "db deepen --db a --game renju --nodes 300 --format json h8".split()
        runs = {second: subprocess.Popen([KINROW, *command, second], cwd=self.folder, text=True,
                                         stdout=subprocess.PIPE) for second in ("h9", "i9")}
        reported = [[second, *json.loads(run.stdout.readline())["path"]]
                    for _ in range(8) for second, run in runs.items()]
        for run in runs.values():
            run.kill()
            run.communicate()
        for path in reported:
            self.assertTrue(self.ask("db show --db a h8", *path)["moves"], path)
        with closing(sqlite3.connect(self.folder / "a")) as file:
            self.assertEqual(file.execute("PRAGMA integrity_check").fetchall(), [("ok",)])

    def test_other_files_are_refused_and_left_as_they_are(self):
        self.ask("db import --db later games.sgf")
        for name, statement in [("later", "PRAGMA user_version = 2"),
                                ("other", "CREATE TABLE t(a)")]:
            with closing(sqlite3.connect(self.folder / name)) as file:
                file.execute(statement)
        (self.folder / "byte").write_text("4")
        for name, cause in [("later", "version 2"), ("other", "not a Kinrow database"),
                            ("games.sgf", "not a Kinrow database"), ("byte", "not a Kinrow")]:
            before = (self.folder / name).read_bytes()
            self.assertIn(cause, self.run_kinrow(f"best --db {name} startpos", status=2))
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.assertIn("no database", self.run_kinrow("db show --db missing", status=2))
        self.assertFalse((self.folder / "missing").exists())

    def test_a_file_of_version_1_still_opens(self):
        shutil.copy(FIXTURES / "version1.kdb", self.folder / "a")
        shown = self.ask("db show --db a --game renju h8 g8")
        self.assertEqual((shown["games"], shown["comment"]), (2, "direct"))
        self.assertGreater(shown["depth"], 0)
        proved = self.ask("best --db a --game tictactoe a1 a2")
        self.assertEqual((proved["verdict"], proved["nodes"]), ("win", 0))

    def test_review_writes_its_findings_into_the_file_s_own_tree(self):
        (self.folder / "t.sgf").write_text(
            "(;SZ[3];B[aa])(;SZ[3]XY[kept];B[bb]C[mine](;W[ab];B[aa])(;W[cc]))")
        for _ in range(2):
            self.run_kinrow("review t.sgf --number 2 --sgf out.sgf --html out.html")
        sgf = (self.folder / "out.sgf").read_text()
        self.assertRegex(sgf, r"XY\[kept\]\n;B\[bb\]C\[mine\n\nKinrow: best, draw\]")
        self.assertRegex(sgf, r"\(;W\[ab\]C\[Kinrow: blunder, loss in \d; best is .*BM\[2\]")
        self.assertIn("Kinrow: better, draw", sgf)
        self.assertIn('[{"number":2,"board"', (self.folder / "out.html").read_text())
