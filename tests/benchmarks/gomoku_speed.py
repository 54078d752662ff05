#!/usr/bin/env python3
"""Compares Kinrow's nodes per second with Rapfi's on 15x15 freestyle positions, in turns."""

import argparse
import json
import re
import subprocess
from pathlib import Path


def kinrow_speed(program: Path, moves: str, milliseconds: int) -> float:
    command = [str(program.resolve()), "best", "--game", "freestyle", "--format", "json",
               "--movetime", str(milliseconds), moves]
    report = json.loads(subprocess.check_output(command))
    return float(1000 * report["nodes"] / max(report["time_ms"], 1))


def rapfi_speed(program: Path, moves: str, milliseconds: int) -> float:
    cells = re.findall(r"([a-z])(\d+)", moves)
    stones = [f"{ord(letter) - ord('a')},{int(row) - 1},{1 + (len(cells) - index) % 2}"
              for index, (letter, row) in enumerate(cells)]
    script = ["START 15", f"INFO timeout_turn {milliseconds}", "INFO timeout_match 0",
              "BOARD", *stones, "DONE", ""]
    with subprocess.Popen([program.resolve()], cwd=program.parent, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as rapfi:
        assert rapfi.stdin and rapfi.stdout
        rapfi.stdin.write("\n".join(script))
        rapfi.stdin.flush()
        speed = next(found for line in rapfi.stdout
                     if (found := re.search(r"Speed ([\d.]+)([KM]?)", line)))
        rapfi.kill()
    return float(speed[1]) * {"": 1, "K": 1e3, "M": 1e6}[speed[2]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinrow", type=Path)
    parser.add_argument("rapfi", type=Path)
    parser.add_argument("positions", type=Path, help="a move list on each line")
    parser.add_argument("--movetime", type=int, default=1000)
    options = parser.parse_args()

    speeds = [(kinrow_speed(options.kinrow, moves, options.movetime),
               rapfi_speed(options.rapfi, moves, options.movetime))
              for moves in options.positions.read_text().splitlines()]
    ours, theirs = (sum(column) / len(speeds) for column in zip(*speeds))
    print(f"Kinrow {ours:.0f}, Rapfi {theirs:.0f} nodes/s: {ours / theirs:.2f}x")


if __name__ == "__main__":
    main()
