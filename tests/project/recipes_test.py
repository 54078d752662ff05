"""Runs Kinrow's commands in the manual's `sh` blocks, and the examples of every command's help.

They are made quick, and find the files and engines that they name. Each must succeed.
"""

import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["KINROW_BUILD"])
ENVIRONMENT = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}

SHORTENINGS = [
    (r"--(count|games) \d+", r"--\1 2"),
    (r"--movetime \d+", "--movetime 5"),
    (r"--tc \S+", "--nodes 200"),
    (r"--port \d+", "--port 0"),
    (r"^(kinrow selfplay (?!.*--games))", r"\1--games 4 --nodes 200 "),
    (r"^(kinrow review (?!.*--movetime))", r"\1--movetime 5 "),
    (r"^(kinrow match (?!--report).*)", r"\1 --games 2 --margin 60000"),
    (r"\| man -l -", ""),
]

SET_UP = """
for name in new old pbrain-other pbrain-rapfi; do ln -s "$KINROW_BUILD/kinrow" $name; done
ln -s "$KINROW_BUILD" build
echo h8 i9 | tee game.txt renju.txt freestyle.txt > openings.txt
echo 3342 > columns.txt
echo 226744515337 > positions.txt
kinrow convert game.txt --to psq > game.psq
kinrow convert game.txt --to sgf | tee game.sgf study.sgf > kinrow-game-1.sgf
kinrow convert game.txt --to lib > openings.lib
kinrow convert game.txt --to db > rapfi.db
cat game.sgf game.sgf game.sgf > games.sgf.all
for i in 1 2; do
  kinrow match --game tictactoe --engine cmd=kinrow --engine cmd=kinrow --nodes 10 --games 4 \
    --shard $i/2 --out shard$i.jsonl
done
"""


def recipes_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith(("kinrow ", "python3 docs/"))]


def output_of(*arguments):
    return subprocess.check_output([BUILD / "kinrow", *arguments], text=True)


def run_in(test, folder, command):
    serves = command.startswith("kinrow serve")
    with subprocess.Popen(["bash", "-eo", "pipefail", "-c", "exec " * serves + command],
                          cwd=folder, env=ENVIRONMENT, text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        if serves:
            test.assertIn("http://127.0.0.1:", process.stdout.readline())
            process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    test.assertEqual(process.returncode, 0, errors)


def run_all(test, commands):
    test.assertTrue(commands)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "docs").symlink_to(ROOT / "docs")
        run_in(test, folder, SET_UP)
        games = Path(folder) / "games.sgf"
        for command in commands:
            # One command reads this file, and another writes it.
            games.unlink(missing_ok=True)
            if "--sgf" not in command:
                games.write_text(games.with_suffix(".sgf.all").read_text())
            for pattern, replacement in SHORTENINGS:
                command = re.sub(pattern, replacement, command)
            with test.subTest(command):
                run_in(test, folder, command)


@unittest.skipIf(os.environ.get("KINROW_SANITIZE"), "some examples need the full speed")
class Recipes(unittest.TestCase):
    def test_the_manual(self):
        pages = [commands for page in ROOT.glob("docs/*.md") if (commands := recipes_of(page))]
        self.assertGreaterEqual(len(pages), 5)
        for commands in pages:
            run_all(self, commands)

    def test_the_help(self):
        listing = output_of("--help").partition("Commands:\n")[2].partition("\n\n")[0]
        examples = [example.strip() for line in listing.splitlines()
                    for example in output_of(line.split()[0], "--help")
                    .partition("Examples:\n")[2].splitlines()]
        self.assertGreaterEqual(len(examples), 30)
        run_all(self, examples)
