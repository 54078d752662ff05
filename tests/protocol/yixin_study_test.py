"""Yixin-Board's Soosyrv, balance and database commands."""

import tempfile
import unittest
from pathlib import Path

from driver import ROOT, Engine

THREE = ["7,7", "6,7", "6,8"]


def tag(text):
    return int.from_bytes(text.encode(), "big")


class YixinBoard(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def talk(self, *lines, detail=3):
        """The replies of a new process, without the search's progress."""
        with Engine(folder=self.folder) as engine:
            engine.send(f"info show_detail {detail}", "yxshowinfo", "START 15", "INFO rule 2",
                        "INFO max_node 500", "INFO hash_size 1024", *lines)
            engine.read_through("OK")
            return [line.removeprefix("MESSAGE ").removeprefix("DATABASE ")
                    for line in engine.finish()
                    if not line.startswith(("INFO", "MESSAGE depth", "MESSAGE REALTIME"))]

    def test_each_step_of_soosyrv_is_answered(self):
        four = [*THREE, "8,6"]
        replies = self.talk(
            "yxsoosorvstep1", "yxsoosorvstep2", *THREE, "done", "yxsoosorvstep3", *THREE, "done",
            "yxsoosorvstep4 3", *four, "done", "yxsoosorvstep5 3", *four, "done",
            "yxsoosorvstep6", *four, "8,8", "0,0", "done")
        self.assertRegex("|".join(replies).replace("SOOSORV ", ""),
                         r"^MOVE1 7 7\|MOVE2 [678] [678]\|MOVE3 [5-9] [5-9]\|SWAP1 [YN]"
                         r"\|MOVE4 \d+ \d+ [1-8]\|SWAP2 [YN]\|MOVE5 REFRESH(\|MOVE5 \d+ \d+){3}"
                         r"\|MOVE5 DONE\|MOVE5C 0 0$")

    def test_a_balanced_move_follows_its_target(self):
        board = ["yxboard", "7,7,1", "0,0,2", "7,8,1", "0,2,2", "7,9,1", "0,4,2", "done"]
        winning, even, two = self.talk(*board, "yxbalanceone 30000", *board, "yxbalanceone -30000",
                                       *board, "yxbalancetwo 0")
        self.assertIn(winning, ["7,6", "7,10"])
        self.assertNotIn(even, ["7,6", "7,10"])
        self.assertRegex(two, r"^\d+,\d+ \d+,\d+$")

    def test_looking_makes_no_file(self):
        self.assertEqual(self.talk("info usedatabase 1", "yxquerydatabaseallt", "done",
                                   'yxedittextdatabase ""done', "yxquerydatabaseone", "done"),
                         ["REFRESH", "DONE", 'TEXT ""', "ONE 0 0 0 0"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_marks_labels_and_comments_survive_a_restart(self):
        self.talk("yxedittvddatabase 1 119 0 0", *THREE, "done",
                  "yxeditlabeldatabase 6,8 花月五", *THREE[:2], "done",
                  'yxedittextdatabase "a \\"b\\" \\\\', 'end"7,7', "6,7", "done")
        query = ["7,7", "8,7", "done"]
        self.assertEqual(self.talk("yxquerydatabaseallt", *query),
                         ["REFRESH", f"8 6 {tag('w?')} 0 0 0 0 花月", f"8 8 {tag('w?')} 0 0 0 0 花月",
                          "DONE", 'TEXT "a \\"b\\" \\\\', 'end"'])
        self.assertIn(f"8 8 {tag('w')} 0 0 0 0 花月",
                      self.talk("yxquerydatabaseall", *query, detail=1))
        self.assertIn("read-only",
                      self.talk("info database_readonly 1", "yxdeletedatabaseone", *query)[0])
        self.talk("yxdeletedatabaseall lrecursive", "done")
        self.assertEqual(self.talk("yxquerydatabaseone", *THREE, "done"), ["ONE 119 0 0 0 claimed"])
        self.talk("yxdeletedatabaseall wlrecursive", "done")
        self.assertEqual(self.talk("yxquerydatabaseone", *THREE, "done"), ["ONE 0 0 0 0"])

    def test_a_search_leaves_its_proof_and_heeds_a_best_move(self):
        cells = ["7,7", "0,0", "7,8", "0,2", "7,9", "0,4"]
        board = [f"{cell},{1 + ply % 2}" for ply, cell in enumerate(cells)]
        self.talk("info usedatabase 1", "board", *board, "done")
        self.assertIn(f" {tag('w3')} ", self.talk("yxquerydatabaseallt", *cells, "done")[1])
        self.talk("yxsetbestmovedatabase", *THREE, "3,3", "done")
        self.assertEqual(self.talk("info usedatabase 1",
                                   "board", "7,7,2", "6,7,1", "6,8,2", "done"), ["3,3"])

    def test_files_go_in_and_out_and_no_foreign_one_is_written(self):
        rapfi = (ROOT / "tests" / "fixtures" / "rapfi.db").read_bytes()
        (self.folder / "r.db").write_bytes(rapfi)
        ask = ["yxquerydatabaseone", *THREE, "done", "yxquerydatabasetext", *THREE[:2], "done"]
        known = ["ONE 119 -29991 20 3 claimed", 'TEXT "直指"']
        replies = self.talk("yxsetdatabase", "r.dbyxquerydatabaseallt", "done", "yxdbtotxt", "r.db",
                            "yxdbtotxt", "a.csv", "yxdbsplit", "b.db", "yxdbtopos", "c.txt",
                            "yxdbcheck", *ask)
        self.assertEqual(replies[1:4], ["LOAD START r.db.kdb", "LOAD DONE", "REFRESH"])
        self.assertIn("already exists", replies[-4])
        self.assertEqual(replies[-3:], ["the database is sound", *known])
        self.assertEqual((self.folder / "r.db").read_bytes(), rapfi)
        self.assertEqual(len((self.folder / "c.txt").read_text().splitlines()), 3)
        for command, name in [("yxtxttodb", "a.csv"), ("yxdbmerge", "b.db"),
                              ("yxdbmerge", "r.db.kdb")]:
            replies = self.talk("yxsetdatabase", name + ".new", command, name, *ask)
            self.assertEqual(replies[-2:], known)
