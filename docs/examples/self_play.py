#!/usr/bin/env python3
"""Lets Kinrow play a game against itself: self_play.py build/kinrow connect4"""

import subprocess
import sys


def main(program: str, game: str) -> None:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as engine:

        def ask(command: str, reply: str) -> str:
            """Sends a command, and returns the rest of the line that starts with `reply`."""
            assert engine.stdin and engine.stdout
            print(command, file=engine.stdin)
            for line in engine.stdout:
                if line.startswith("info string error"):
                    sys.exit(line.strip())
                if line.startswith(reply):
                    return line.removeprefix(reply).strip()
            sys.exit("the engine has ended")

        ask("ugi", "ugiok")
        ask(f"setoption name Game value {game}\nisready", "readyok")
        moves = ""
        while (result := ask("query result", "response")) == "none":
            moves += ask("go movetime 100", "bestmove") + " "
            ask(f"position startpos moves {moves}\nisready", "readyok")
        print(moves + result)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
