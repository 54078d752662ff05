#!/usr/bin/env python3
"""Plays many games through one engine process, changing its settings and stopping it at random.

Fails on an illegal or missing move, and if the process keeps growing.
"""

import argparse
import random
import time
from pathlib import Path
from typing import NamedTuple

from driver import SANITIZED, Engine

# From the first three samples to the last three, of which the allocator's noise may lift any one.
GROWTH_LIMIT_MEGABYTES = 1.0


class Game(NamedTuple):
    name: str
    width: int
    height: int
    k: int

    def __str__(self) -> str:
        return f"{self.name}:{self.width}x{self.height}:{self.k}"

    def is_open(self, cell: str, played: list[str]) -> bool:
        """By our own book-keeping, so that the engine is not its only referee."""
        column, row = ord(cell[0]) - ord("a"), int(cell[1:])
        rests = self.name != "connect4" or row == 1 or f"{cell[0]}{row - 1}" in played
        return 0 <= column < self.width and 1 <= row <= self.height and rests and cell not in played


class Outcome(NamedTuple):
    moves: int
    stops: int
    megabytes: list[float]


def random_game(rng: random.Random) -> Game:
    def side(longest: int) -> int:
        return rng.randint(1, longest)

    rule = rng.choice(["freestyle", "standard", "renju", "caro", "caro-overline"])
    return rng.choices([
        Game("tictactoe", 3, 3, 3), Game("connect4", 7, 6, 4),
        Game("mnk", side(8), side(8), rng.randint(2, 6)),
        Game("connect4", side(10), side(9), rng.randint(2, 6)),
        Game(rule, 15, 15, 5), Game(rule, 4 + side(22), 4 + side(22), 5),
        Game(rng.choice(["mnk", "connect4"]), side(26), side(26), rng.randint(2, 12)),
    ], weights=[25, 15, 25, 15, 14, 5, 1])[0]


def play(engine: Engine, game: Game, nodes: int, rng: random.Random) -> tuple[int, int]:
    """Returns the number of searches, and of those that were stopped."""
    engine.set_position(str(game))
    played: list[str] = []
    stops = 0
    while legal := engine.query("moves").split():
        limits = rng.choices([f"nodes {rng.randint(1, nodes)}", "infinite", "solve", "ponder"],
                             weights=[85, 9, 3, 3])[0]
        engine.send(f"go {limits}")
        if not limits.startswith("nodes") or rng.random() < 0.1:
            time.sleep(rng.choice([0, 0, 0.0002, 0.001]))
            engine.send("stop")
            stops += 1
        search = engine.await_search()
        assert not search.errors and search.move in legal and game.is_open(search.move, played), (
            f"{game} after {' '.join(played)}: go {limits} gave {search.move} {search.errors}")
        played.append(search.move if rng.random() < 0.95 else rng.choice(legal))
        engine.send(" ".join(["position startpos moves", *played]))
    assert engine.query("result") != "none", f"{game} after {' '.join(played)}: no move, no result"
    return len(played), stops


def resident_at_rest(engine: Engine) -> float:
    """With the same settings and an empty table each time, so that the figures compare."""
    engine.set("Hash", 1)
    engine.set("Threads", 1)
    engine.set_position("tictactoe")
    engine.go("nodes 1")
    return engine.memory_megabytes("VmRSS")


def soak(games: int, nodes: int = 200, seed: int = 1) -> Outcome:
    rng = random.Random(seed)
    moves, stops, megabytes = 0, 0, []
    with Engine() as engine:
        for number in range(1, games + 1):
            engine.set("Hash", rng.choice([1, 1, 2, 3, 4, 16]))
            engine.set("Threads", rng.choice([1, 1, 1, 2, 3]))
            engine.set("MultiPV", rng.choice([1, 1, 1, 3]))
            engine.set("Skill Level", rng.choice([20, 20, 20, rng.randint(0, 19)]))
            engine.set("OwnBook", rng.choice(["true", "false"]))
            searched, stopped = play(engine, random_game(rng), nodes, rng)
            moves, stops = moves + searched, stops + stopped
            if number % max(games // 10, 1) == 0 and not SANITIZED and Path("/proc/self").exists():
                megabytes.append(resident_at_rest(engine))
        stray = engine.finish()
        assert not stray, f"stray replies: {stray}"
    return Outcome(moves, stops, megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--nodes", type=int, default=200, help="the highest node limit")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    outcome = soak(arguments.games, arguments.nodes, arguments.seed)
    print(f"{arguments.games} games, {outcome.moves} legal moves, {outcome.stops} stops")
    print("resident MB after each tenth:", *(f"{size:.1f}" for size in outcome.megabytes))
    if outcome.megabytes:
        growth = min(outcome.megabytes[-3:]) - max(outcome.megabytes[:3])
        if growth > GROWTH_LIMIT_MEGABYTES:
            raise SystemExit(f"the process grew by {growth:.1f} MB")


if __name__ == "__main__":
    main()
