#!/usr/bin/env python3
"""Times Connect Four solvers side by side on one file of `MOVES SCORE` lines.

Each solver is a command that reads moves, with columns from 1, and prints `MOVES SCORE`. They take
turns, each in a new process, and the least CPU time counts. A wrong score ends the race.
"""

import argparse
import resource
import shlex
import subprocess
import sys
from pathlib import Path


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: str, rows: list[list[str]]) -> float:
    moves = "".join(" ".join(row[:-1]) + "\n" for row in rows)
    start = cpu_seconds()
    output = subprocess.run(shlex.split(command), input=moves, stdout=subprocess.PIPE,
                            stderr=subprocess.DEVNULL, text=True, check=True).stdout
    if [line.split() for line in output.splitlines()] != rows:
        sys.exit(f"{command} gave a wrong score")
    return cpu_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("solvers", nargs="+", metavar="COMMAND")
    parser.add_argument("--first", type=int, help="use only this many lines")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()

    rows = [line.split() for line in options.file.read_text().splitlines()][:options.first]
    rounds = [[run(command, rows) for command in options.solvers] for _ in range(options.rounds)]
    times = [min(column) for column in zip(*rounds)]
    for command, time in zip(options.solvers, times):
        print(f"{1000 * time / len(rows):11.4f} ms a position {time / times[0]:6.2f}x  {command}")


if __name__ == "__main__":
    main()
