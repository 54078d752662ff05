"""The environment sets the search's parameters in a build with KINROW_TUNING, and in no other."""

import json
import os
import runpy
import subprocess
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
