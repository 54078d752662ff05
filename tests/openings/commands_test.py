"""The opening rules in `match`, `openings` and `play`, against a referee of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

KINROW = str(Path(os.environ["KINROW_BUILD"]) / "kinrow")
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
CELL, SWAP = r"[a-o]\d+", "(stay|swap)"
THREE = f"{CELL} {CELL} {CELL}"
OFFER = rf"offer=\S+ {CELL}"
# Each rule's steps, and each stone's least and greatest distance from the centre.
OPEN = [(0, 0), (1, 1), (1, 2)]
RULES = {
    "pro": (THREE, [(0, 0), (1, 7), (3, 7)]),
    "longpro": (THREE, [(0, 0), (1, 7), (4, 7)]),
    "swap": (f"{THREE} {SWAP}", []),
    "swap2": (f"{THREE} (more {CELL} {CELL} )?{SWAP}", []),
    "rif": (f"{THREE} {SWAP} {CELL} offer={CELL},{CELL} {CELL}", OPEN),
    "yamaguchi": (rf"{THREE} count=\d+ {SWAP} {CELL} {OFFER}", OPEN),
    "soosyrv8": (f"{THREE} {SWAP} {CELL} count=[1-8] {SWAP} {OFFER}", OPEN),
    "taraguchi10": (f"({CELL} {SWAP} ){{3}}{CELL} (more {OFFER}|{SWAP} {CELL} {SWAP})",
                    [*OPEN, (1, 3)]),
}


def distance(cell):
    return max(abs(ord(cell[0]) - ord("h")), abs(int(cell[1:]) - 8))


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_kinrow(self, line, text="", status=0):
        finished = subprocess.run([KINROW, *line.split()], cwd=self.folder, text=True, input=text,
                                  capture_output=True)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished.stderr if status else finished.stdout

    def match(self, rule, more="", status=0):
        return self.run_kinrow(f"match --opening-rule {rule} --engine cmd={KINROW} name=A --engine"
                               f" cmd={KINROW} name=B --nodes 60 --games 4 --force --out o {more}",
                               status=status)

    def assert_in_zones(self, rule, moves):
        for cell, (least, most) in zip(moves, RULES[rule][1]):
            self.assertTrue(least <= distance(cell) <= most, moves)

    def check_games(self, rule):
        games = [json.loads(line) for line in (self.folder / "o").read_text().splitlines()]
        self.assertEqual(len(games), 4)
        for game in games:
            self.assertFalse(game["forfeit"], game["comment"])
            self.assertRegex(game["opening_steps"], f"^{RULES[rule][0]}$")
            self.assert_in_zones(rule, game["moves"])
            self.assertEqual(game["opener"], "xo"[game["opening_steps"].count("swap") % 2])
            self.assertEqual(game[game["opener"]], "BA"[game["number"] % 2])

    def test_each_rule_is_played_over_ugi(self):
        for rule in RULES:
            with self.subTest(rule):
                self.match(rule)
                self.check_games(rule)

    def test_gomocup_plays_the_rules_that_it_has_a_dialogue_for(self):
        for rule in ("swap2", "soosyrv8"):
            self.match(rule, "--each proto=gomocup")
            self.check_games(rule)
        self.assertIn("only for swap2", self.match("rif", "--each proto=gomocup", status=2))

    def test_openings_obey_the_rule_and_start_its_matches(self):
        text = self.run_kinrow("openings --opening-rule rif --count 3 --depth 2 --lookahead 0")
        for line in text.splitlines():
            self.assertRegex(line, r"  # [A-Z][a-z]+ \([DI]\d+\)$")
            self.assert_in_zones("rif", line.split())
        (self.folder / "list").write_text(text)
        self.match("rif", "--openings list")
        (self.folder / "list").write_text("h8 h10")
        self.assertIn("central 3x3", self.match("rif", "--openings list", status=2))

    def test_a_match_file_of_version_2_still_opens_with_its_swaps_and_offers(self):
        path = FIXTURES / "version2.jsonl"
        self.assertRegex(self.run_kinrow(f"convert {path} --to sgf"),
                         r"(?s)OR\[soosyrv8\].*SW\[\].*FA\[")
        summary = self.run_kinrow(f"match --report {path} --format json").splitlines()[-1]
        self.assertEqual(json.loads(summary)["games"], 2)

    def test_play_asks_for_each_step_and_keeps_the_seats(self):
        typed = "\n".join(["h8 h9 a1", "h8 h9 i9", "stay", "g7", "9", "2", "swap", "undo", "stay",
                           "i7 i7", "i7 j8", "j8", "save g.sgf"])
        shown = self.run_kinrow("play --opening-rule soosyrv-8 --side both", typed)
        for text in ["within the central 5x5, not 'a1'", "The opening is Kagetsu (D4)",
                     "1 to 8, not 'count=9'", "repeats an earlier offer", "keep one of i7 j8"]:
            self.assertIn(text, shown)
        self.assertIn(";W[gi];B[jh]FA[ii])", (self.folder / "g.sgf").read_text())
        shown = self.run_kinrow("play --opening-rule swap --side o --nodes 50", "swap\n")
        self.assertRegex(shown,
                         r"(?s)(Kinrow places.*){3}You hold White: swap or stay.*Kinrow plays ")
