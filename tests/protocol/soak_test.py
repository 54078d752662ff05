"""A short run of the soak. `soak.py 10000` is the long one."""

import unittest

from soak import soak


class Soak(unittest.TestCase):
    def test_every_search_of_forty_games_gives_a_legal_move(self) -> None:
        outcome = soak(40)
        self.assertGreater(outcome.moves, 400)
        self.assertGreater(outcome.stops, 40)
        self.assertLess(max(outcome.megabytes, default=0), 31)
