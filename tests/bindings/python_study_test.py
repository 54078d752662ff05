"""Trees, the database and opening rules, through the Python package."""

import tempfile
import unittest
from pathlib import Path

import kinrow

NAMES = """Kansei Keigetsu Sosei Kagetsu Zangetsu Ugetsu Kinsei Shogetsu Kyugetsu Shingetsu Zuisei
Sangetsu Yusei Chosei Kyogetsu Kosei Suigetsu Ryusei Ungetsu Hogetsu Rangetsu Gingetsu Myojo
Shagetsu Meigetsu Suisei""".split()


class Trees(unittest.TestCase):
    def test_a_tree_is_changed_and_written(self):
        [tree] = kinrow.read_trees(b"(;RU[renju]XY[z];B[hh]LB[aa:A](;W[hg]C[one])(;W[ig]))")
        self.assertEqual(tree["nodes"][1],
                         {"parent": 0, "move": "h8", "side": "x", "labels": {"a15": "A"}})
        tree["nodes"].append({"parent": 3, "move": "j10", "comment": "new ]"})
        self.assertIn(b"XY[z]\n;B[hh]LB[aa:A]\n(;W[hg]C[one])\n(;W[ig];B[jf]C[new \\]]))",
                      kinrow.write_tree(tree))
        [library] = kinrow.read_trees(kinrow.write_tree(tree, "lib"))
        tree["nodes"][4]["side"] = "x"
        self.assertEqual(library["nodes"][1:], tree["nodes"][1:])


class Databases(unittest.TestCase):
    def test_games_comments_and_proofs_are_kept(self):
        with tempfile.TemporaryDirectory() as folder:
            database = kinrow.Database(Path(folder) / "a.kdb")
            self.assertEqual(database.add(b"a1 b1 b2 1-0\nc3 c2\n")["games"], 2)
            board = kinrow.Board("tictactoe", "a3 a2")
            database.comment(board, "too passive")
            self.assertGreater(kinrow.Engine().solve(board, db=database).nodes, 0)
            self.assertEqual(kinrow.Engine().solve(board, db=database).nodes, 0)
            shown = database.show(board)
            self.assertEqual([shown[key] for key in ("games", "verdict", "comment")],
                             [2, "win", "too passive"])
            self.assertEqual(kinrow.Engine().deepen(kinrow.Board(), database)["verdict"], "draw")
            self.assertEqual(database.export("moves"), b"a1 b1 b2\nc3 c2\n")


class Openings(unittest.TestCase):
    def test_all_first_three_stones_have_one_of_the_26_names(self):
        names = {kinrow.Opening("rif", f"h8 {second} {third}").name
                 for second in kinrow.Opening("rif", "h8").step["cells"]
                 for third in kinrow.Opening("rif", f"h8 {second}").step["cells"]}
        self.assertEqual(names, {f"{name} ({'DI'[index // 13]}{index % 13 + 1})"
                                 for index, name in enumerate(NAMES)})
        self.assertEqual(kinrow.Opening("rif", "h8 g7 g9").name, "Hogetsu (I7)")

    def test_the_referee_names_what_is_wrong(self):
        four = "h8 h9 h7 stay h6"
        for rule, steps, cause in [
                ("pro", "h8 h9 j10", "outside the central 5x5"), ("longpro", "h9", "on h8"),
                ("swap", "a1 a2 a3 more", "swap or stay"), ("swap2", "a1 a1", "occupied"),
                ("rif", "h8 h9 pass", "central 5x5"), ("rif", f"{four} offer=i8", "offer 2"),
                ("rif", f"{four} offer=i8,g8", "g8 repeats"),
                ("rif", "h8 h9 g8 stay g9 offer=i7,f7", "f7 repeats"),
                ("rif", f"{four} offer=i8,i9 j8", "keep one of"),
                ("taraguchi10", "h8 stay h9 stay h7 stay h6 swap a1", "central 9x9")]:
            with self.subTest(steps), self.assertRaisesRegex(ValueError, cause):
                kinrow.Opening(rule, steps)
        with self.assertRaisesRegex(ValueError, "is for renju"):
            kinrow.Opening("rif", game="caro")

    def test_the_engine_takes_the_better_side_and_the_worse_offer(self):
        engine = kinrow.Engine()
        for rule, steps, action in [
                ("swap2", "h8 a1 i8", "swap"), ("swap2", "a1 h8 o15", "stay"),
                ("swap2", "h8 a1 i8 more a3 i9", "stay"),
                ("swap2", "a1 h8 o15 more h9 a15", "swap"),
                ("rif", "h8 h9 i9 stay g7 offer=i7,a1", "a1"),
                ("soosyrv8", "h8 h9 i9 stay a1 count=1", "stay"),
                ("taraguchi10", "h8 stay h9 stay i9 stay e5", "more")]:
            with self.subTest(steps):
                opening = kinrow.Opening(rule, steps)
                self.assertEqual(engine.opening_step(opening, nodes=5000), action)

    def test_the_engine_lays_the_two_more_stones_that_it_seldom_asks_for(self):
        opening, engine = kinrow.Opening("swap2", "c3 d4 e3 more"), kinrow.Engine()
        while opening.step:
            opening.play(engine.opening_step(opening, nodes=300))
        self.assertEqual(len(opening.board().moves), 5)
