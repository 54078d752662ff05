"""kinrow-odds, from self-play to the header."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KINROW_BUILD", ROOT / "build"))


def table_of(header: str) -> list[int]:
    return [int(number) for number in re.findall(r"(-?\d+),", header.split("kAttackOdds")[1])]


class Odds(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.samples = Path(folder.name) / "games.samples"
        self.header = Path(folder.name) / "odds.h"

    def play(self, game: str) -> None:
        subprocess.run([BUILD / "kinrow", "selfplay", "--game", game, "--games", "8",
                        "--nodes", "200", "--out", self.samples], check=True, capture_output=True)

    def fit(self, seed: int = 1) -> subprocess.CompletedProcess[str]:
        return subprocess.run([BUILD / "kinrow-odds", "--nodes", "2000", "--seed", str(seed),
                               "--out", self.header, self.samples], capture_output=True, text=True)

    def table(self, seed: int) -> list[int]:
        self.assertEqual(self.fit(seed).returncode, 0)
        return table_of(self.header.read_text())

    def test_the_odds_predict_the_proofs_and_fill_the_shipped_table(self) -> None:
        self.play("freestyle")
        even, fitted = map(float, re.findall(r"\d+\.\d+", self.fit().stdout))
        self.assertLess(fitted, 0.8 * even)
        shipped = (ROOT / "engine/prove/vct/attack_odds.h").read_text()
        self.assertEqual(len(table_of(self.header.read_text())), len(table_of(shipped)))

    def test_the_seed_decides_the_odds(self) -> None:
        self.play("renju")
        first = self.table(seed=1)
        self.assertEqual(self.table(seed=1), first)
        self.assertNotEqual(self.table(seed=2), first)

    def test_useless_samples_leave_the_header_alone(self) -> None:
        self.header.write_text("before")
        self.play("mnk:4x4:4")
        drawn = self.fit()
        self.samples.write_text("these are no samples")
        for refusal, cause in (drawn, "no proof"), (self.fit(), "games.samples"):
            self.assertEqual(refusal.returncode, 2)
            self.assertIn(cause, refusal.stderr)
        self.assertEqual(self.header.read_text(), "before")
