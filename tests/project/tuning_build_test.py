"""The environment sets the search's parameters in a build with KINROW_TUNING, and in no other."""

import json
import os
import runpy
import subprocess
import tempfile
import unittest
from pathlib import Path

SPSA = runpy.run_path(str(Path(__file__).resolve().parents[2] / "tools/tune/spsa.py"))


def nodes_with(values: dict[str, float]) -> int:
    command = [Path(os.environ["KINROW_BUILD"]) / "kinrow", "best", "--format", "json",
               "--game", "freestyle", "--depth", "9", "h8 h9 j10 i9 g9 i7"]
    settings = {name: str(round(value)) for name, value in values.items()}
    return int(json.loads(subprocess.check_output(command, env=os.environ | settings))["nodes"])


class TuningBuild(unittest.TestCase):
    def test_the_values_that_the_tuner_starts_from_change_nothing(self) -> None:
        self.assertEqual(nodes_with(SPSA["declared_values"]()), nodes_with({}))

    def test_the_tuners_nudges_change_only_a_tuning_build(self) -> None:
        nudged = {name: value + SPSA["nudge_of"](value)
                  for name, value in SPSA["declared_values"]().items()}
        self.assertEqual(nodes_with(nudged) != nodes_with({}), os.environ["KINROW_TUNING"] == "1")

    def test_a_trial_in_self_play_exposes_a_blind_search(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            finished = subprocess.run(
                [Path(os.environ["KINROW_BUILD"]) / "kinrow", "selfplay", "--games", "20",
                 "--nodes", "100", "--turns", "30", "--out", Path(folder) / "games",
                 "--try", "kCostOfThree=4:200"], capture_output=True, text=True)
        if os.environ["KINROW_TUNING"] == "1":
            self.assertRegex(finished.stdout, r"kCostOfThree=4:200: \+\d+ -\d+ =\d+, -")
        else:
            self.assertIn("needs a build with -DKINROW_TUNING=ON", finished.stderr)
