"""The ConnectX agent, against a referee that shares no code with it."""

import random
import unittest
from types import SimpleNamespace
from unittest import mock

from kinrow import Engine, connectx_agent


def has_line(board, mark, width, k):
    stones = {divmod(index, width) for index, cell in enumerate(board) if cell == mark}
    return any(all((row + step * down, column + step * right) in stones for step in range(k))
               for row, column in stones for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)))


def winner_against_random(agent_mark, width, height, k, seconds):
    configuration = {"columns": width, "rows": height, "inarow": k, "actTimeout": seconds}
    board = [0] * (width * height)
    chance = random.Random(1)
    for ply in range(len(board)):
        mark = ply % 2 + 1
        legal = [column for column in range(width) if board[column] == 0]
        if mark == agent_mark:
            column = connectx_agent({"board": board[:], "mark": mark}, configuration)
        else:
            column = chance.choice(legal)
        assert type(column) is int and column in legal, column
        board[max(at for at in range(column, len(board), width) if board[at] == 0)] = mark
        if has_line(board, mark, width, k):
            return mark
    return 0


class Agent(unittest.TestCase):
    def test_it_wins_the_usual_game_as_first_player(self):
        self.assertEqual(winner_against_random(1, 7, 6, 4, 60), 1)

    def test_it_plays_legal_moves_in_any_configuration(self):
        for shape in ((1, 1, 1), (1, 1, 2), (5, 1, 2), (2, 1, 2), (1, 5, 3), (3, 3, 5), (9, 1, 3),
                      (12, 2, 3), (26, 26, 3), (30, 4, 4), (3, 30, 4), (14, 3, 13), (7, 6, 1)):
            for mark in (1, 2):
                with self.subTest(shape=shape, mark=mark):
                    self.assertIn(winner_against_random(mark, *shape, 0.05), (0, 1, 2))

    def test_it_wins_before_it_blocks_also_beyond_the_engines_limits(self):
        for width in (7, 30):
            row = [1, *[0] * (width - 2), 2]
            configuration = SimpleNamespace(columns=width, rows=4, inarow=4)
            for mark, column in ((1, 0), (2, width - 1)):
                observation = SimpleNamespace(board=[0] * width + row * 3, mark=mark)
                self.assertEqual(connectx_agent(observation, configuration), column)
            observation = {"board": [0] * width + [1, *[0] * (width - 1)] * 3, "mark": 2}
            self.assertEqual(connectx_agent(observation, configuration), 0)

    def test_it_asks_for_less_than_its_time(self):
        with mock.patch.object(Engine, "best", return_value=SimpleNamespace(move="c1")) as best:
            self.assertEqual(connectx_agent({"board": [0] * 42, "mark": 1}, {"actTimeout": 1}), 2)
        self.assertLessEqual(best.call_args.kwargs["movetime"], 600)

    def test_a_bad_observation_names_its_cause(self):
        for observation, cause in (({"board": [0] * 9, "mark": 1}, "9 cells"),
                                   ({"board": [0] * 42}, "mark"),
                                   ({"board": [0] * 38 + [1] * 4, "mark": 2}, "over")):
            self.assertRaisesRegex(ValueError, cause, connectx_agent, observation, {})
