"""The program opens a file of every format and version that has been released.

Each format's own suite checks that the contents still mean the same. The board's tests open what
the page has stored.
"""

import shutil
import subprocess
import tempfile
import unittest

from driver import ROOT, SANITIZED
from recipes_test import ENVIRONMENT

FIXTURES = ROOT / "tests/fixtures"
LONG_WIN = "c8f7e9e6e10g8h9e7d9f11e11e8"

# A fixture, a command that opens a copy of it, and a part of what that prints.
USES = [
    ("version1.book", "kinrow solve --game connect4:6x4 --book-file $F --nodes 1 startpos",
     "loss in 24 plies"),
    ("version1-strategy.book", "kinrow best --game mnk:7x7:4 --book-file $F startpos", "win"),
    ("version1.net", "kinrow best --game caro --weights $F --nodes 100 h8", "estimate"),
    ("version2.net", "kinrow best --game caro --weights $F --nodes 100 h8", "estimate"),
    ("version2-rays.net", "kinrow best --game caro --weights $F --nodes 100 h8", "estimate"),
    ("version2-gravity.net", "kinrow best --game connect4:9x7 --weights $F --nodes 100 5",
     "estimate"),
    ("version1.samples", "kinrow train --epochs 1 --out net $F", "epoch 1"),
    ("version2.samples", "kinrow train --epochs 1 --out net $F", "epoch 1"),
    ("version3.samples", "kinrow train --epochs 1 --out net $F", "epoch 1"),
    ("version2-one-game.samples", "kinrow train --epochs 1 --out net $F", "epoch 1"),
    ("version1.net.checkpoint", "mv $F net.checkpoint; kinrow train $ALL/version1.samples "
     "--weights $ALL/version1.net --epochs 12 --resume --out net", "epoch 12"),
    ("version1.checkpoint", "kinrow solve --game connect4:4x4 --hash 1 --checkpoint $F startpos",
     "draw"),
    ("version1-connect4.checkpoint",
     "kinrow solve --weak --game connect4:5x5 --hash 1 --checkpoint $F startpos", "draw"),
    ("version1-mnk.checkpoint",
     "kinrow solve --weak --game mnk:6x5:4 --hash 1 --checkpoint $F startpos", "win"),
    ("version1-renju.checkpoint",
     f"kinrow solve --weak --game renju --hash 1 --checkpoint $F {LONG_WIN}", "win"),
    ("version1.journal", "kinrow solve --weak --game freestyle --journal $F h8 a1 i9 g7", "win"),
    ("win-version1.proof", "kinrow verify $F", "win"),
    ("draw-version1.proof", "kinrow verify $F", "draw"),
    ("version1.jsonl", "kinrow match --report $F", "Elo"),
    ("version2.jsonl", "kinrow match --report $F", "Elo"),
    ("version1.kdb", "kinrow db export --db $F --to moves", "h8"),
    ("version1.spsa", "echo h8 > openings; $ALL/../../tools/tune/spsa.py --rounds 900 "
     "kinrow openings $F", "kCostOfDefence, 5"),
    ("version1.loop", "mkdir $F/0000; for g in 0 1; do cp $ALL/version1.net $F/000$g/weights.net; "
     "done; kinrow learn $F --generations 0", "the best is generation"),
]

# The first needs the large network's trainer, and the second a browser.
OPENED_ELSEWHERE = {"version2.net.checkpoint.gz", "version1-page.json"}


@unittest.skipIf(SANITIZED, "the formats' own suites open them under the sanitizers")
class Formats(unittest.TestCase):
    def test_no_fixture_is_left_out(self):
        self.assertEqual({path.name for path in FIXTURES.glob("*version*")},
                         {name for name, _, _ in USES} | OPENED_ELSEWHERE)

    def test_each_opens(self):
        for name, command, printed in USES:
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                copy = shutil.copytree if (FIXTURES / name).is_dir() else shutil.copy
                copy(FIXTURES / name, f"{folder}/{name}")
                finished = subprocess.run(
                    ["bash", "-ec", command], cwd=folder, text=True, capture_output=True,
                    env={**ENVIRONMENT, "F": name, "ALL": str(FIXTURES)})
                self.assertEqual((finished.returncode, finished.stderr), (0, ""))
                self.assertIn(printed, finished.stdout)
