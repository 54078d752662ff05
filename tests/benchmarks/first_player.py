#!/usr/bin/env python3
"""Plays Connect Four as the first player, with the book, against random moves and every level."""

import argparse
import random
import subprocess
from pathlib import Path


class Engine:
    def __init__(self, program: Path, *settings: str) -> None:
        self.process = subprocess.Popen([program.resolve(), "--game", "connect4"], text=True,
                                        bufsize=1, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ask([], "".join(f"setoption name {text}\n" for text in settings) + "query result")

    def ask(self, moves: list[str], command: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"position startpos moves {' '.join(moves)}\n{command}\n")
        answers = (line for line in self.process.stdout if not line.startswith("info"))
        return next(answers).split()[1:]


def play(first: Engine, second: Engine | None, go: str, chance: random.Random) -> tuple[str, int]:
    """Returns the result, and how many of the first player's moves were not proved to win."""
    moves: list[str] = []
    unproved = 0
    while (result := first.ask(moves, "query result")[0]) == "none":
        if len(moves) % 2 == 0:
            moves += first.ask(moves, go)
            unproved += first.ask(moves[:-1], "query verdict") != ["win"]
        elif second:
            moves += second.ask(moves, go)
        else:
            moves.append(chance.choice(first.ask(moves, "query moves")))
    return result, unproved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--movetime", type=int, default=1000)
    options = parser.parse_args()

    first = Engine(options.kinrow, "OwnBook value true")
    results = []
    for game in range(options.games):
        level = game % 25
        settings = ("OwnBook value true", f"Skill Level value {level}", f"Seed value {game}")
        second = Engine(options.kinrow, *settings) if level <= 20 else None
        results.append(play(first, second, f"go movetime {options.movetime}", random.Random(game)))
        if second:
            second.process.communicate()
    wins = sum(result == "p1win" for result, _ in results)
    print(f"won {wins} of {options.games}; {sum(count for _, count in results)} moves unproved")


if __name__ == "__main__":
    main()
