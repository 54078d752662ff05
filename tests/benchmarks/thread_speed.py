#!/usr/bin/env python3
"""Compares several threads with one, in turns, by their time to a depth in 15x15 freestyle.

With --threats, it is their time to find each position's VCT or to show that there is none.
A search that reaches --movetime counts with that time.
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import geometric_mean


def cost(program: Path, moves: str, task: list[str], threads: int) -> tuple[int, int]:
    """Milliseconds and nodes."""
    command = [str(program.resolve()), *task, "--game", "freestyle", "--format", "json",
               "--no-book", "--threads", str(threads), moves]
    report = json.loads(subprocess.check_output(command))
    return max(report["time_ms"], 1), report["nodes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("positions", type=Path, help="a move list on each line")
    parser.add_argument("--depth", type=int, default=15)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--threats", action="store_true")
    parser.add_argument("--movetime", type=int, default=20_000)
    options = parser.parse_args()
    task = (["solve", "--weak", "--only", "vct"] if options.threats
            else ["best", "--depth", str(options.depth)])
    task += ["--movetime", str(options.movetime)]

    costs = [(cost(options.kinrow, moves, task, 1),
              cost(options.kinrow, moves, task, options.threads))
             for moves in options.positions.read_text().splitlines()]
    sooner = geometric_mean(one[0] / several[0] for one, several in costs)
    nodes = geometric_mean(several[1] / one[1] for one, several in costs)
    alone, together = (sum(pair[side][0] for pair in costs) for side in (0, 1))
    cut = sum(time >= options.movetime * 0.99 for pair in costs for time, _ in pair)
    print(f"{options.threads} threads finish {sooner:.2f}x as soon as one, "
          f"with {nodes:.2f}x the nodes; {alone / together:.2f}x by the total time; "
          f"{cut} searches were cut short")


if __name__ == "__main__":
    main()
