#!/usr/bin/env python3
"""Plays Black in freestyle with the book on, and counts the wins and the moves that were proved.

White is random, or a Gomocup engine after a few random moves near the centre.
"""

import argparse
import json
import random
import subprocess
import time
from pathlib import Path
from typing import Any, Optional

SIZE = 15
CELLS = [f"{chr(ord('a') + x)}{y + 1}" for y in range(SIZE) for x in range(SIZE)]


class Child:
    """A program that is talked to in lines."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True, bufsize=1)

    def ask(self, text: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(text, file=self.process.stdin)
        lines = iter(self.process.stdout.readline, "")
        return next(line for line in lines if not line.startswith(("MESSAGE", "DEBUG")))


def reply_of(peer: Child, moves: list[str]) -> str:
    stones = [f"{CELLS.index(move) % SIZE},{CELLS.index(move) // SIZE},{2 - ply % 2}"
              for ply, move in enumerate(moves)]
    # Rapfi ignores commands for a moment after it has printed a move.
    time.sleep(0.02)
    x, y = map(int, peer.ask("\n".join(["BOARD", *stones, "DONE"])).split(","))
    return CELLS[y * SIZE + x]


def random_reply(moves: list[str], reach: int, chance: random.Random) -> str:
    return chance.choice([cell for index, cell in enumerate(CELLS) if cell not in moves and max(
        abs(index % SIZE - SIZE // 2), abs(index // SIZE - SIZE // 2)) <= reach])


def play(kinrow: Child, peer: Optional[Child], seed: int) -> tuple[list[str], list[Any]]:
    """The moves, and Kinrow's answers, of which the last is about the finished game."""
    chance = random.Random(seed)
    moves: list[str] = []
    answers = []
    while True:
        answers.append(json.loads(kinrow.ask(" ".join(moves) or "startpos")))
        if answers[-1]["result"] != "ongoing":
            return moves, answers
        moves.append(answers[-1]["move"])
        # A proved win comes with its whole line, so this move may have been the five.
        if len(answers[-1]["pv"]) == 1 and json.loads(
                kinrow.ask(" ".join(moves)))["result"] != "ongoing":
            continue
        if peer and len(moves) // 2 >= seed % 4:
            moves.append(reply_of(peer, moves))
        else:
            moves.append(random_reply(moves, 3 if peer else SIZE, chance))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--movetime", default="1000")
    parser.add_argument("--peer-movetime", default="100")
    options = parser.parse_args()

    kinrow = Child([str(options.kinrow.resolve()), "best", "--game", "freestyle",
                    "--format", "json", "--movetime", options.movetime])
    peer = Child([str(options.peer.resolve())]) if options.peer else None
    if peer:
        peer.ask(f"INFO timeout_turn {options.peer_movetime}\nINFO rule 0\nSTART {SIZE}")
    wins = 0
    games = set()
    played: list[Any] = []
    for seed in range(options.games):
        moves, answers = play(kinrow, peer, seed)
        wins += answers[-1]["result"] == "x"
        games.add(tuple(moves))
        played += answers[:-1]
        for answer in answers[:-1]:
            if answer["verdict"] != "win":
                print("unproved:", answer["fen"])
    proved = sum(answer["verdict"] == "win" for answer in played)
    print(f"{wins} of {options.games} won, {len(games)} different; {proved} of {len(played)} moves "
          f"proved; longest thought {max(answer['time_ms'] for answer in played)} ms")


if __name__ == "__main__":
    main()
