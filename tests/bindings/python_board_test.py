"""The Python package's boards and records."""

import importlib.util
import pickle
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from kinrow import Board, Engine, read_records

ROWS = [[0, 0, 1], [0, 1, 2], [2, 1, 0]]
FEN = "2x/1xo/ox1 o"


class Boards(unittest.TestCase):
    def test_moves_are_played_and_taken_back(self):
        board = Board("connect4", "44")
        for move in (5, "e", "C1 c"):
            board.play(move)
        self.assertEqual(board.moves, ["d1", "d2", "e1", "e2", "c1", "c2"])
        board.play("f1")
        self.assertEqual((board.result, board.line, board.legal_moves()),
                         ("x", ["c1", "d1", "e1", "f1"], []))
        board.undo()
        self.assertEqual((board.result, board.to_move), ("ongoing", "x"))

    def test_a_set_up_board_goes_back_to_its_start_and_no_further(self):
        board = Board("tictactoe", FEN)
        board.play("b3")
        board.undo()
        self.assertEqual(board.fen, FEN)
        self.assertRaisesRegex(ValueError, "no move to take back", board.undo)

    def test_a_bad_move_changes_nothing(self):
        board = Board("tictactoe", "b2")
        for move in ("b2", "a1 z9", "", "\0", "\ud800", 4):
            with self.subTest(move=move):
                self.assertRaises(ValueError, board.play, move)
        self.assertRaises(TypeError, board.play, None)
        self.assertEqual(board, Board("tictactoe", "b2"))

    def test_renju_has_forbidden_cells_and_passes(self):
        board = Board("renju", "g8 pass i8 pass h7 pass h9 a1")
        self.assertIn("h8", board.forbidden)
        self.assertNotIn("h8", board.legal_moves())
        board.play("pass pass")
        self.assertEqual(board.result, "draw")

    def test_every_form_gives_the_same_board(self):
        flat = sum(ROWS, [])
        signed = [-1 if cell == 2 else cell for cell in flat]
        for position in (ROWS, flat, signed, tuple(map(tuple, ROWS)), {"board": flat, "mark": 2},
                         ["c3", "c2", "b2", "a1", "b1"], str(Board(None, FEN))):
            with self.subTest(position=position):
                board = Board(position=position)
                self.assertEqual((board.fen, board.cells), (FEN, ROWS))
        self.assertEqual(Board("tictactoe", ROWS, to_move="x").fen, "2x/1xo/ox1 x")

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "NumPy is not installed")
    def test_arrays_are_boards(self):
        import numpy
        for position in (numpy.array(ROWS, "int8"), numpy.array(ROWS, float).ravel(),
                         list(numpy.array(ROWS)), list(numpy.ravel(ROWS))):
            self.assertEqual(Board("tictactoe", position).fen, FEN)
        answers = Engine().batch("best", numpy.array([ROWS, ROWS]), depth=numpy.int64(2))
        self.assertEqual([answer.fen for answer in answers], [FEN, FEN])

    def test_text_is_read_as_on_the_command_line(self):
        self.assertEqual(Board(position="4453"), Board("Connect Four", "3342", zero_based=True))
        self.assertEqual(Board(position="renju 1. h8 i9").position, "startpos moves h8 i9")

    def test_a_bad_board_names_its_cause(self):
        for game, position, cause in (
                ("chess", "startpos", "chess"), ("tictactoe", [[0, 0, 0], [0]], "ragged"),
                ("tictactoe", [3] * 9, "not '3'"), ("tictactoe", [0.5] * 9, "not '0.5'"),
                ("connect4", [0] * 9, "9 cells, but connect4 has 42"), (None, [0] * 5, "5 cells"),
                ("tictactoe", [2, -1] + [0] * 7, "both 2 and -1"), (None, [{0}], "not set"),
                ("connect4", [1] + [0] * 41, "float"), (None, {}, "'board'")):
            with self.subTest(cause=cause):
                self.assertRaisesRegex(ValueError, cause, Board, game, position)
        self.assertRaisesRegex(TypeError, "not int", Board, "connect4", 4453)
        self.assertRaisesRegex(ValueError, "to_move", Board, to_move="red")

    def test_copies_are_independent(self):
        board = Board("mnk:4x4:3", "x3/4/4/3o x moves b2")
        for copy in (board.copy(), pickle.loads(pickle.dumps(board)), eval(repr(board))):
            self.assertEqual(copy, board)
            copy.play("c3")
            self.assertEqual(board.moves, ["b2"])

    def test_a_notebook_gets_a_picture_with_numbered_stones(self):
        picture = ElementTree.fromstring(Board("connect4", "4453445")._repr_svg_())
        self.assertIn("7", [label.text for label in picture.iterfind(".//{*}text")])


class Records(unittest.TestCase):
    def test_a_written_game_is_read_back(self):
        board = Board("renju", "h8 i9 j8")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "партия.sgf")
            path.write_text(board.convert("sgf"), encoding="utf-16")
            self.assertEqual([record.board() for record in read_records(path)], [board])
            self.assertEqual(Board(position=path), board)
            self.assertRaises(ValueError, Board, position=str(path))

    def test_a_bad_game_is_an_error_or_a_warning(self):
        text = b"a1 b2\na1 a1\nc3\n"
        self.assertRaisesRegex(ValueError, "line 2", read_records, text)
        with self.assertWarnsRegex(UserWarning, "line 2"):
            self.assertEqual(len(read_records(text, skip_bad=True)), 2)

    def test_options_are_those_of_convert(self):
        self.assertEqual(read_records(b"3342", zero_based=True)[0].moves, ["d1", "d2", "e1", "c1"])
