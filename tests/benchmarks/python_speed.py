#!/usr/bin/env python3
"""Compares a batch in Python with the same lines piped to the program, in turns.

The speeds are nodes for each second of processor time, so that a busy machine disturbs them less.
"""

import argparse
import json
import resource
import subprocess
import time
from pathlib import Path
from statistics import median

import kinrow


def processor_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def native_speed(options: argparse.Namespace, positions: list[str]) -> float:
    command = [str(options.kinrow.resolve()), options.operation, "--game", options.game,
               "--format", "json", "--threads", str(options.threads)]
    command += ["--depth", str(options.depth)] if options.depth else []
    start = processor_time_of_children()
    output = subprocess.check_output(command, input="\n".join(positions), text=True)
    seconds = processor_time_of_children() - start
    return sum(int(json.loads(line)["nodes"]) for line in output.splitlines()) / seconds


def python_speed(options: argparse.Namespace, positions: list[str]) -> float:
    start = time.process_time()
    with kinrow.Engine(options.threads) as engine:
        answers = engine.batch(options.operation, positions, options.game, depth=options.depth)
    return sum(answer.nodes for answer in answers) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("operation", choices=["best", "solve", "analyse"])
    parser.add_argument("game")
    parser.add_argument("positions", type=Path, help="a position on each line")
    parser.add_argument("--depth", type=int)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    positions = options.positions.read_text().splitlines()
    rounds = [(native_speed(options, positions), python_speed(options, positions))
              for _ in range(options.rounds)]
    native, python = (median(speeds) for speeds in zip(*rounds))
    shares = sorted(second / first for first, second in rounds)
    print(f"native {native:,.0f} nodes/s, Python {python:,.0f}: {median(shares):.1%} "
          f"(from {shares[0]:.1%} to {shares[-1]:.1%})")


if __name__ == "__main__":
    main()
