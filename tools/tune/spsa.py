#!/usr/bin/env python3
"""Tunes the play search's parameters by SPSA, with a build that has KINROW_TUNING.

Each round nudges every parameter up or down at random, plays that engine against its opposite, and
moves the values towards the winner. The state is saved after each round; run it again to resume.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PARAMETERS = Path(__file__).resolve().parents[2] / "engine/search/parameters.h"
STATE_VERSION = 1
OPENINGS_PER_ROUND = 2

# The part of a nudge that a value moves for each game won, at the start. It falls to a fifth.
FIRST_RATE = 0.025

# The names under which earlier state files have a parameter.
RENAMED = {"kReductionWithoutHint": "kReductionWithoutTtMove", "kMostLeafFours": "kMostVcfFours"}

Values = dict[str, float]


def declared_values() -> Values:
    found = re.findall(r"^KINROW_TUNABLE\((\w+), (-?\d+)\)", PARAMETERS.read_text(), re.MULTILINE)
    return {name: float(value) for name, value in found}


def nudge_of(value: float) -> float:
    """Wide enough for the games to feel, and for rounding to leave a difference."""
    return max(abs(value) * 0.3, 2.0)


def lead(options: argparse.Namespace, first: Values, second: Values, openings: list[str]) -> int:
    """The wins of the engine with the first values, less its losses."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(openings))
        file.flush()
        command = [options.kinrow, "match", "--format", "json", "--openings", file.name,
                   *options.match_options]
        for values in (first, second):
            settings = [f"arg={name}={round(value)}" for name, value in values.items()]
            command += ["--engine", "cmd=env", *settings, f"arg={options.kinrow}"]
        match = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if match.returncode != 0:
        sys.exit(match.returncode)
    result = json.loads(match.stdout.splitlines()[-1])
    return int(result["wins"] - result["losses"])


def load_state(path: Path) -> tuple[int, Values]:
    if not path.exists():
        return 0, declared_values()
    try:
        state = json.loads(path.read_text())
        if state["version"] == STATE_VERSION:
            stored = {RENAMED.get(name, name): value for name, value in state["values"].items()}
            return int(state["rounds"]), {name: float(stored.get(name, value))
                                          for name, value in declared_values().items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise ValueError(f"{path} is not the state of a run of the tuner")


def save_state(path: Path, rounds: int, values: Values) -> None:
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w") as file:
            json.dump({"version": STATE_VERSION, "rounds": rounds, "values": values}, file)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def tune(options: argparse.Namespace) -> Values:
    lines = options.openings.read_text(encoding="utf-8-sig").splitlines()
    openings = [line for line in lines if line.partition("#")[0].strip()]
    if not openings:
        raise ValueError(f"{options.openings} has no openings")
    nudges = {name: nudge_of(value) for name, value in declared_values().items()}
    done, values = load_state(options.state)
    for number in range(done, options.rounds):
        chance = random.Random(f"{options.seed} {number}")
        step = {name: chance.choice((-1, 1)) * nudge for name, nudge in nudges.items()}
        above, below = ({name: values[name] + sign * step[name] for name in values}
                        for sign in (1, -1))
        won = lead(options, above, below, chance.choices(openings, k=OPENINGS_PER_ROUND))
        rate = FIRST_RATE * (1 - 0.8 * number / options.rounds)
        values = {name: values[name] + rate * won * step[name] for name in values}
        save_state(options.state, number + 1, values)
        if sys.stderr.isatty():
            print(f"round {number + 1} of {options.rounds}", end="\r", file=sys.stderr)
    return values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help="of four games each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("kinrow", help="the path of the tuning build's program")
    parser.add_argument("openings", type=Path)
    parser.add_argument("state", type=Path, help="where the progress is saved")
    parser.add_argument("match_options", nargs=argparse.REMAINDER,
                        help="for kinrow match: the game and the limits")
    try:
        for name, value in tune(parser.parse_args()).items():
            print(f"KINROW_TUNABLE({name}, {round(value)});")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
