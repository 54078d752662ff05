#!/usr/bin/env python3
"""Compares several threads with one, in turns, by their time to a depth in 15x15 freestyle."""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import geometric_mean


def cost(program: Path, moves: str, depth: int, threads: int) -> tuple[int, int]:
    """Milliseconds and nodes."""
    command = [str(program.resolve()), "best", "--game", "freestyle", "--format", "json",
               "--depth", str(depth), "--threads", str(threads), moves]
    report = json.loads(subprocess.check_output(command))
    return max(report["time_ms"], 1), report["nodes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("positions", type=Path, help="a move list on each line")
    parser.add_argument("--depth", type=int, default=15)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    costs = [(cost(options.kinrow, moves, options.depth, 1),
              cost(options.kinrow, moves, options.depth, options.threads))
             for moves in options.positions.read_text().splitlines()]
    sooner = geometric_mean(one[0] / several[0] for one, several in costs)
    nodes = geometric_mean(several[1] / one[1] for one, several in costs)
    print(f"{options.threads} threads reach depth {options.depth} {sooner:.2f}x as soon as one, "
          f"with {nodes:.2f}x the nodes")


if __name__ == "__main__":
    main()
