"""analyse, review, convert and play, run as a person or a script would."""

import contextlib
import functools
import json
import os
import pty
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Optional
from xml.etree import ElementTree

KINROW = str(Path(os.environ.get("KINROW_BUILD", Path(__file__).parents[2] / "build")) / "kinrow")
CELLS = [column + row for row in "123" for column in "abc"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
VERDICTS = {1: "win", 0: "draw", -1: "loss"}


def has_line(cells: frozenset[int]) -> bool:
    return any(cells.issuperset(line) for line in LINES)


@functools.lru_cache(maxsize=None)
def value_of(own: frozenset[int], other: frozenset[int], move: int) -> tuple[int, int]:
    """Tic-tac-toe by brute force: the move's outcome, and the plies to the end."""
    own |= {move}
    if has_line(own):
        return 1, 1
    replies = [value_of(other, own, cell) for cell in range(9) if cell not in own | other]
    outcome, plies = max(replies, key=lambda v: (v[0], -v[0] * v[1]), default=(0, 0))
    return -outcome, plies + 1


def values_after(moves: list[int]) -> dict[str, tuple[int, int]]:
    own, other = frozenset(moves[-2::-2]), frozenset(moves[::-2])
    return {CELLS[cell]: value_of(own, other, cell) for cell in range(9) if cell not in moves}


def random_games(count: int) -> list[list[int]]:
    chance = random.Random(1)
    games = []
    for _ in range(count):
        order = chance.sample(range(9), 9)
        end = next((n for n in range(5, 9) if has_line(frozenset(order[n - 1::-2]))), 9)
        games.append(order[:end])
    return games


def as_lines(games: list[list[int]]) -> str:
    return "".join(" ".join(CELLS[cell] for cell in game) + "\n" for game in games)


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_kinrow(self, command: str, text: str = "",
                   status: int = 0) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run([KINROW, *command.split()], input=text, cwd=self.folder,
                              capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_json(self, command: str, text: str = "", status: int = 0) -> list[Any]:
        done = self.run_kinrow(command + " --format json", text, status)
        return [json.loads(line) for line in done.stdout.splitlines()]


class Analyse(CommandTest):
    def test_a_stream_agrees_with_brute_force_in_order(self) -> None:
        positions = [game[:1 + at % (len(game) - 1)] for at, game in enumerate(random_games(300))]
        answers = self.run_json("analyse --threads 3", as_lines(positions))
        self.assertEqual(len(answers), len(positions))
        for moves, answer in zip(positions, answers):
            expected = {move: (VERDICTS[outcome], plies if outcome else None)
                        for move, (outcome, plies) in values_after(moves).items()}
            lines = answer["moves"]
            self.assertEqual({m["move"]: (m["verdict"], m["plies"]) for m in lines}, expected)
            self.assertEqual(lines, sorted(lines, key=lambda line: -int(line["score"])))
            self.assertEqual([line["pv"][0] for line in lines], [line["move"] for line in lines])

    def test_every_connect_four_column_is_exact(self) -> None:
        position = "226744515337"
        lines = self.run_json(f"analyze --game connect4 --no-book {position}")[0]["moves"]
        self.assertEqual(len(lines), 7)
        children = "".join(f"{position} {line['move']}\n" for line in lines)
        opposite = {"win": "loss", "loss": "win", "draw": "draw"}
        for line, child in zip(lines, self.run_json("solve --game connect4", children)):
            self.assertEqual(line["verdict"], opposite[child["verdict"]])
            self.assertEqual(line["plies"], child["plies"] and child["plies"] + 1)

    def test_a_large_board_gets_the_best_lines_as_estimates(self) -> None:
        lines = self.run_json("analyse --game renju --depth 2 --lines 3 h8 i9")[0]["moves"]
        self.assertEqual([(m["verdict"], m["plies"]) for m in lines], [("unknown", None)] * 3)
        text = self.run_kinrow("analyse --game renju --depth 2 h8 i9").stdout
        self.assertEqual(text.count("(estimate)"), 5)

    def test_best_and_solve_answer_in_the_same_shape(self) -> None:
        answers = [self.run_json(f"{command} a1b1a2b2")[0]
                   for command in ("analyse", "best", "solve")]
        for answer in answers:
            self.assertEqual(list(answer), list(answers[0]))
            self.assertEqual((answer["move"], answer["win_probability"]), ("a3", 1))
            self.assertEqual(answer["moves"][0], answers[0]["moves"][0])

    def test_text_puts_values_on_the_board(self) -> None:
        text = self.run_kinrow("analyse b2 b3").stdout
        self.assertIn(" 3 W5  (o) W5\n 2 W5   x  W5\n 1 W5   =  W5\n", text)
        self.assertRegex(text, r"b1 +draw \(proved\) +b1 ")

    def test_defences_come_first_and_every_other_move_is_refuted(self) -> None:
        command = "analyse --game freestyle --defences --nodes 20000 h8 i9 i8 h7 j8"
        lines = self.run_json(command)[0]["moves"]
        self.assertEqual(len(lines), 220)
        self.assertEqual({line["move"] for line in lines[:2]}, {"g8", "k8"})
        self.assertEqual({line["verdict"] for line in lines[2:]}, {"loss"})
        self.assertIn("218 of the 220 moves are proved to lose", self.run_kinrow(command).stdout)

    def test_a_move_without_a_search_has_no_score(self) -> None:
        command = "best --game freestyle --nodes 0 g7"
        answer = self.run_json(command)[0]
        self.assertEqual((answer["score"], answer["win_probability"]), (None, None))
        self.assertIn("not searched", self.run_kinrow(command).stdout)

    def test_best_proves_a_win_that_it_sees_at_a_glance(self) -> None:
        answer = self.run_json("best --game freestyle h8 a1 i8 o1 j9 a15 j10 o15")[0]
        self.assertEqual((answer["verdict"], len(answer["pv"])), ("win", 5))

    def test_solve_says_that_there_is_no_vcf(self) -> None:
        answer = self.run_json("solve --game renju --only vcf h8 i9")[0]
        self.assertEqual((answer["verdict"], answer["exhausted"]), ("unknown", True))
        self.assertIn("without gravity",
                      self.run_kinrow("solve --game connect4 --only vcf 4", status=2).stderr)

    def test_bad_and_finished_positions_keep_their_place(self) -> None:
        bad, over = self.run_json("analyse", "a1 a1\na1 b1 a2 b2 a3\n", status=2)
        self.assertIn("occupied", bad["error"])
        self.assertEqual((over["result"], over["moves"]), ("x", []))


class Review(CommandTest):
    def test_blunders_are_the_moves_that_worsen_the_result(self) -> None:
        games = random_games(100)
        reviews = self.run_json("review", as_lines(games))
        self.assertEqual(len(reviews), len(games))
        for game, review in zip(games, reviews):
            self.assertEqual([m["move"] for m in review["moves"]], [CELLS[cell] for cell in game])
            for ply, move in enumerate(review["moves"]):
                values = values_after(game[:ply])
                best = max(outcome for outcome, _ in values.values())
                played = values[move["move"]][0]
                self.assertEqual(values[move["best"]][0], best)
                self.assertIn(move["label"], ["blunder"] if played < best else ["best", "good"])
                self.assertEqual(move["missed_win"], played < best == 1)
            blunders = sum(move["label"] == "blunder" for move in review["moves"][::2])
            self.assertEqual(review["summary"]["x"]["blunder"], blunders)

    def test_a_missed_win_comes_with_its_line(self) -> None:
        text = self.run_kinrow("review --depth 4", "h8 h9 i8 i9 j8 j9 o15\n").stdout
        self.assertRegex(text, r"Missed wins\n +7  x had a win (in|within) 3: [gk]8 \w+ \w+\n")
        self.assertRegex(text, r"7  x o15 .* blunder")

    def test_no_time_at_all_still_gives_values(self) -> None:
        review = self.run_json("review --movetime 0", "h8 a1 i8 a3 j8 a5 k8 a7 l8")[0]
        self.assertGreater(review["moves"][4]["value"]["win_probability"], 0.6)

    def test_a_forbidden_move_is_a_blunder(self) -> None:
        moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8 o15 d8"
        review = self.run_json("review --game renju --depth 2", moves)[0]
        self.assertEqual((review["result"], review["moves"][-1]["label"]), ("o", "blunder"))

    def test_the_report_never_overwrites_its_record(self) -> None:
        (self.folder / "game").write_text("b2 a1")
        self.assertIn("overwrite", self.run_kinrow("review game --html ./game", status=2).stderr)
        self.assertEqual((self.folder / "game").read_text(), "b2 a1")


class Convert(CommandTest):
    def test_bad_games_and_files_do_not_stop_the_rest(self) -> None:
        (self.folder / "games.sgf").write_text("h8 i9\nh8 h8\nj10 h8\n")
        done = self.run_kinrow("convert missing games.sgf --to moves", status=2)
        self.assertEqual(done.stdout, "h8 i9\nj10 h8\n")
        self.assertIn("missing: No such file", done.stderr)
        self.assertIn("games.sgf: line 2, game 2: move 2: h8 is occupied", done.stderr)
        self.assertEqual(self.run_kinrow("convert games.sgf --number 3").stdout, "j10 h8\n")

    def test_encoding_names_the_charset_and_overrules_the_file(self) -> None:
        for charset, name in [("windows-1250", "Tomáš Němec"), ("Shift_JIS", "中村表")]:
            (self.folder / "game").write_bytes(f"(;CA[GBK]PB[{name}];B[hh])".encode(charset))
            self.assertEqual(self.run_json(f"convert game --encoding {charset}")[0]["x"], name)
        self.assertIn("game: line 1 is not in the charset 'utf-8'",
                      self.run_kinrow("convert game --encoding utf-8", status=2).stderr)
        self.assertIn("--encoding must be a charset",
                      self.run_kinrow("convert game --encoding klingon", status=2).stderr)

    def test_several_games_make_one_picture(self) -> None:
        picture = self.run_kinrow("convert --to svg", "(;PB[<b>&\1];B[hh])(;SZ[3];B[aa])").stdout
        texts = list(ElementTree.fromstring(picture).itertext())
        self.assertIn("<b>& – White", texts)
        self.assertIn("X – O", texts)

    def test_a_file_past_the_limit_is_refused(self) -> None:
        with open(self.folder / "huge", "wb") as file:
            file.truncate(257 << 20)
        self.assertIn("at most 256 MB", self.run_kinrow("convert huge", status=2).stderr)


class Play(CommandTest):
    def test_the_engine_punishes_careless_play(self) -> None:
        text = self.run_kinrow("play", "\n".join(CELLS)).stdout
        self.assertIn("Kinrow wins.", text)
        self.assertIn("The game is over.", text)

    def test_hint_undo_save_and_load(self) -> None:
        (self.folder / "kept").write_text("mine")
        script = "hint\nc2\nundo\nnonsense\na1\nsave kept\na3\nsave game.sgf\nquit\n"
        text = self.run_kinrow("play --level easy a1 b1 a2 b2", script).stdout
        for expected in ["Hint: a3 (win in 1)", "no move or command", "a1 is occupied",
                         "already exists", "You win!"]:
            self.assertIn(expected, text)
        self.assertEqual((self.folder / "kept").read_text(), "mine")
        self.assertEqual(self.run_kinrow("convert game.sgf").stdout, "a1 b1 a2 b2 a3\n")
        self.assertIn("[X]", self.run_kinrow("play --load game.sgf").stdout)

    def test_a_forbidden_move_is_refused(self) -> None:
        text = self.run_kinrow("play --game renju a8 a1 b8 c1 c8 e1 e8 g1 f8 o15", "d8").stdout
        self.assertIn("d8 is forbidden", text)

    @unittest.skipUnless(Path("/dev/pts/ptmx").exists(), "needs /dev/pts")
    def test_colour_is_for_terminals_without_no_color(self) -> None:
        def on_terminal(no_color: Optional[str]) -> bytes:
            reader, writer = pty.openpty()
            settings = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color or ""}
            subprocess.run([KINROW, "play"], input=b"", stdout=writer, env=settings, check=True)
            os.close(writer)
            output = b""
            with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as terminal:
                while chunk := terminal.read(4096):
                    output += chunk
            self.assertIn(b"Tic-tac-toe", output)
            return output

        self.assertIn(b"\x1b[", on_terminal(None))
        self.assertNotIn(b"\x1b", on_terminal("1"))
        self.assertNotIn("\x1b", self.run_kinrow("play").stdout)
