"""The tuner moves the search's parameters, and resumes where it stopped."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TUNER = ROOT / "tools/tune/spsa.py"

# It stands in for kinrow match: the engine with the wider razor margin wins every game.
MOCK = f"""#!{sys.executable}
import json, sys
first, second = (int(word.split("=")[2]) for word in sys.argv if "arg=kRazorMargin=" in word)
print(json.dumps({{"wins": 4 * (first > second), "losses": 4 * (first < second)}}))
"""


class Tuner(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "openings").write_text("# two\nh8 i9\nh8 h9\n")
        (self.folder / "mock").write_text(MOCK)
        (self.folder / "mock").chmod(0o755)

    def tune(self, rounds, program="./mock", *options):
        arguments = ["--rounds", str(rounds), program, "openings", "state", *options]
        return subprocess.run([sys.executable, TUNER, *arguments], cwd=self.folder,
                              capture_output=True, text=True)

    def saved(self):
        return json.loads((self.folder / "state").read_text())

    def test_it_climbs_and_resumes(self):
        self.tune(2)
        early = self.saved()
        self.assertIn("KINROW_TUNABLE(kRazorMargin, ", self.tune(5).stdout)
        self.assertEqual((early["rounds"], self.saved()["rounds"]), (2, 5))
        self.assertGreater(self.saved()["values"]["kRazorMargin"], early["values"]["kRazorMargin"])

    def test_it_drives_real_matches(self):
        kinrow = os.path.join(os.environ["KINROW_BUILD"], "kinrow")
        finished = self.tune(1, kinrow, "--game", "freestyle", "--depth", "1")
        self.assertEqual((finished.returncode, self.saved()["rounds"]), (0, 1), finished.stderr)

    def test_the_first_format_still_resumes(self):
        (self.folder / "state").write_text((ROOT / "tests/fixtures/version1.spsa").read_text())
        self.assertEqual((self.tune(901).returncode, self.saved()["rounds"]), (0, 901))

    def test_no_value_of_the_first_format_is_lost_to_a_new_name(self):
        values = json.loads((ROOT / "tests/fixtures/version1.spsa").read_text())["values"]
        marked = {name: 1000 * (place + 1) for place, name in enumerate(values)}
        state = {"version": 1, "rounds": 900, "values": marked}
        (self.folder / "state").write_text(json.dumps(state))
        printed = self.tune(900).stdout
        self.assertEqual([name for name in marked if f", {marked[name]});" not in printed], [])

    def test_another_file_is_refused_and_kept(self):
        (self.folder / "state").write_text("my notes")
        self.assertIn("state is not the state of a run", self.tune(1).stderr)
        self.assertEqual((self.folder / "state").read_text(), "my notes")
