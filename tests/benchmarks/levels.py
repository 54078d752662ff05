#!/usr/bin/env python3
"""How often each level misses a threat to win, and how it scores against the level four below."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any


def answers(kinrow: str, *words: str, lines: list[str] | None = None) -> list[dict[str, Any]]:
    done = subprocess.run([kinrow, *words, "--format", "json"], input="\n".join(lines or []),
                          text=True, stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def play(kinrow: str, game: str, level: int, games: int, folder: Path) -> float:
    engines = [word for seed, own in enumerate((level, level - 4))
               for word in ("--engine", f"cmd={kinrow}", f"option.Skill Level={own}",
                            f"option.Seed={seed + 1}", "option.Hash=8")]
    result = answers(kinrow, "match", "--game", game, "--nodes", "50000", "--games", str(games),
                     "--openings", str(folder / "openings"),
                     "--out", str(folder / f"{level}.jsonl"), *engines)[-1]
    return float(result["wins"] + result["draws"] / 2) / games


def single_threats(kinrow: str, game: str, records: Path) -> dict[str, str]:
    """From played games: the positions where just one move stops a win at once, and that move."""
    games = subprocess.run([kinrow, "convert", str(records), "--to", "moves"], text=True,
                           stdout=subprocess.PIPE, check=True).stdout.splitlines()
    positions = [" ".join(moves[:count]) for moves in map(str.split, games)
                 for count in range(1, len(moves))]
    valued = answers(kinrow, "analyse", "--game", game, "--depth", "2", "--lines", "2", "--no-book",
                     "--hash", "1", lines=positions)
    passed = [answer["fen"][:-1] + "xo"[answer["fen"][-1] == "x"] for answer in valued]
    threats = answers(kinrow, "best", "--game", game, "--depth", "1", "--no-book", "--hash", "1",
                      lines=passed)
    return {position: threat["move"] for position, answer, threat in zip(positions, valued, threats)
            if threat["plies"] == 1 and answer["move"] == threat["move"]
            and answer["plies"] not in (1, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", type=int, nargs="+", default=[4, 8, 12, 16, 20])
    arguments = parser.parse_args()
    kinrow = arguments.kinrow
    for game in ("connect4", "freestyle"):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            with open(folder / "openings", "w") as openings:
                subprocess.run([kinrow, "openings", "--game", game, "--seed", "42", "--count",
                                str(arguments.games // 2)], stdout=openings, check=True)
            for level in arguments.levels:
                score = play(kinrow, game, level, arguments.games, folder)
                print(f"{game}: level {level} scores {score:.0%} against {level - 4}", flush=True)
            blocks = single_threats(kinrow, game, folder / f"{arguments.levels[0]}.jsonl")
            for level in (0, 5, 10):
                moves = answers(kinrow, "best", "--game", game, "--level", str(level),
                                "--seed", "3", lines=list(blocks))
                missed = sum(found["move"] != block for found, block in zip(moves, blocks.values()))
                print(f"{game}: level {level} misses {missed} of {len(blocks)} threats", flush=True)


if __name__ == "__main__":
    main()
