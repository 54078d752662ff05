"""What earlier releases documented still works. Each has a folder of its examples and its answers.

Those files never change. A new release adds a folder.
"""

import json
import re
import subprocess
import tempfile
import unittest
from http.client import HTTPConnection
from pathlib import Path

import manual_test
import recipes_test
import transcripts_test
from driver import BUILD, ROOT, SANITIZED
from served import Server

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/manual.md"))

# These follow from the rules. Other values depend on the search, so only their types must stay.
FIXED_KEYS = {"result", "to_move", "fen", "game", "games"}


def rows_of(name):
    return [json.loads(line) for release in RELEASES
            for line in (release / name).read_text().splitlines()]


def breaks(old, new, path="answer"):
    """Where a program that read the old answer would fail on the new."""
    if old is None:
        return []
    if type(old) is not type(new) and {type(old), type(new)} != {int, float}:
        return [f"{path} was {old!r} and is {new!r}"]
    if isinstance(old, list):
        return breaks(old[0], new[0] if new else None, path + "[0]") if old else []
    if not isinstance(old, dict):
        is_fixed = path.rpartition(".")[2] in FIXED_KEYS
        return [f"{path} was {old!r} and is {new!r}"] if is_fixed and old != new else []
    lost = [f"{path} lacks {key}" for key in old if key not in new]
    return lost or [fault for key in old for fault in breaks(old[key], new[key], f"{path}.{key}")]


@unittest.skipIf(SANITIZED, "some examples need the full speed")
class Replay(unittest.TestCase):
    def setUp(self):
        self.assertTrue(RELEASES)

    def test_the_commands_print_what_was_shown(self):
        for release in RELEASES:
            manual_test.check_sessions(self, release / "manual.md")

    def test_the_recipes_and_the_examples_of_the_help_succeed(self):
        for page in (page for release in RELEASES for page in release.glob("*.md")):
            recipes_test.run_all(self, recipes_test.recipes_of(page))

    def test_every_command_still_has_its_options(self):
        for release in RELEASES:
            for command, options in json.loads((release / "options.json").read_text()).items():
                listed = re.findall(r"^  (--[\w-]+)", recipes_test.output_of(command, "--help"),
                                    re.MULTILINE)
                self.assertEqual(set(options) - set(listed), set(), command)

    def test_the_conversations(self):
        for release in RELEASES:
            for conversation in transcripts_test.conversations_in(release / "manual.md"):
                with self.subTest(conversation):
                    transcripts_test.replay(conversation)

    def test_the_json_keeps_its_keys(self):
        with tempfile.TemporaryDirectory() as folder:
            for row in rows_of("answers.jsonl"):
                printed = subprocess.check_output(
                    ["bash", "-c", row["command"]], cwd=folder, text=True,
                    env=recipes_test.ENVIRONMENT)
                answer = json.loads(printed.splitlines()[-1])
                self.assertEqual(breaks(row["answer"], answer), [], row["command"])

    def test_the_routes(self):
        server = Server()
        self.addCleanup(server.stop)
        for row in rows_of("routes.jsonl"):
            with self.subTest(path=row["path"], body=row["body"]):
                connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
                self.addCleanup(connection.close)
                connection.request("POST", row["path"], row["body"])
                reply = connection.getresponse()
                text = reply.read().decode()
                self.assertEqual((reply.status, reply.headers["Content-Type"]),
                                 (row["status"], row["type"]))
                if "json" in row["type"]:
                    self.assertEqual(breaks(row["answer"], json.loads(text.splitlines()[-1])), [])
                else:
                    self.assertEqual(*(re.sub(r"AP\[.*?]", "", x) for x in (text, row["answer"])))

    def test_the_cpp_example(self):
        for release in RELEASES:
            with tempfile.TemporaryDirectory() as folder:
                program = Path(folder) / "example"
                subprocess.run(["c++", "-std=c++17", "-o", program, f"-I{ROOT}/engine/api",
                                release / "two_engines.cpp", BUILD / "engine/libkinrow.a"],
                               check=True)
                self.assertRegex(subprocess.check_output([program], text=True),
                                 r"^x wins\nGomoku: try [a-o]\d+\n$")

    def test_a_lost_key_or_another_type_counts_as_a_break(self):
        old = {"fen": "3/3/3 x", "moves": [{"score": 1}]}
        self.assertEqual(breaks(old, {**old, "moves": [{"score": 0.5, "more": 1}]}), [])
        for change in ({"fen": "x2/3/3 o"}, {"moves": [{}]}, {"moves": [{"score": "1"}]}):
            self.assertEqual(len(breaks(old, {**old, **change})), 1, change)
