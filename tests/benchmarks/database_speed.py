"""Times `db import` and `db show` on random games: database_speed.py KINROW FOLDER GAMES...

Random games share almost no position, which is the worst case for the index.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

GAMES_PER_FILE = 100_000
# Neither colour's cells hold five in a row, so any order of them is a legal game.
CELLS = [[chr(97 + column) + chr(97 + row) for column in range(3, 12) for row in range(3, 12)
          if (column + 2 * row) // 2 % 2 == side] for side in (0, 1)]


def write_games(path: Path, count: int, chance: random.Random) -> None:
    with path.open("w") as file:
        for _ in range(count):
            pairs = chance.randint(10, 30)
            black, white = (chance.sample(cells, pairs) for cells in CELLS)
            moves = "".join(f";B[{b}];W[{w}]" for b, w in zip(black, white))
            file.write(f"(;GM[4]SZ[15]RU[standard]PB[Player {chance.randrange(5000)}]"
                       f"PW[Player {chance.randrange(5000)}]RE[{chance.choice('BW')}+]{moves})\n")


def measure(*command: object) -> tuple[float, float, int]:
    """Processor seconds, seconds on the clock, and peak megabytes."""
    start = time.monotonic()
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss >> 10


def main(kinrow: str, folder: Path, counts: list[int]) -> None:
    for count in counts:
        files = [folder / f"games-{part}.sgf" for part in range(-(-count // GAMES_PER_FILE))]
        for part, path in enumerate(files):
            if not path.exists():
                write_games(path, min(count, GAMES_PER_FILE), random.Random(part))
        database = folder / f"{count}.kdb"
        database.unlink(missing_ok=True)
        processor, clock, peak = measure(kinrow, "db", "import", "--db", database, *files)
        print(f"{count} games: {processor:.1f} s of processor, {clock:.1f} s, {peak} MB,"
              f" a file of {database.stat().st_size >> 20} MB", flush=True)
        for position in ("startpos", "h8", "h8 i9", "h8 i9 g7 f8"):
            shows = sorted(measure(kinrow, "db", "show", "--db", database, position)[0]
                           for _ in range(11))
            print(f"  db show {position}: {1000 * shows[5]:.1f} ms", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), [int(count) for count in sys.argv[3:]])
