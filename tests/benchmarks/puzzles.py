#!/usr/bin/env python3
"""Gives each puzzle of a file to `kinrow solve --weak`, and counts the verdicts by kind.

A line has the game, a FEN whose side to move is said to win, and the kind, between tabs.
"""

import argparse
import json
import subprocess
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from typing import Any, Iterator


def solve_each(command: list[str], fens: list[str]) -> Iterator[tuple[Any, float]]:
    """Each answer, and the seconds from the question to it."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        for fen in fens:
            start = time.perf_counter()
            print(fen, file=engine.stdin)
            answer = json.loads(engine.stdout.readline())
            yield answer, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--movetime", default="2000")
    parser.add_argument("--only", choices=["vcf", "vct"], help="that kind alone, by that search")
    options = parser.parse_args()

    groups: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for number, line in enumerate(options.puzzles.read_text(encoding="utf-8").splitlines(), 1):
        game, fen, kind = line.split("\t")[:3]
        if options.only in (None, kind):
            groups[game, kind][number] = fen

    command = [str(options.kinrow.resolve()), "solve", "--weak", "--format", "json",
               "--movetime", options.movetime, *(["--only", options.only] if options.only else [])]
    for (game, kind), fens in sorted(groups.items()):
        answers, seconds = zip(*solve_each([*command, "--game", game], list(fens.values())))
        verdicts = ["none" if each.get("exhausted") else each["verdict"] for each in answers]
        print(f"{game} {kind}: {dict(Counter(verdicts))}, median {1000 * median(seconds):.2f} ms, "
              f"worst {max(seconds):.2f} s")
        for other in sorted(set(verdicts) - {"win"}):
            print(f"  {other}: lines", *(n for n, said in zip(fens, verdicts) if said == other))


if __name__ == "__main__":
    main()
