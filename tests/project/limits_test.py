"""Input past each limit of docs/limits.md is refused, under a cap on memory and processor time.

The line protocol's and the server's limits are tried in their own suites.
"""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

KINROW = str(Path(os.environ["KINROW_BUILD"]) / "kinrow")
MEGABYTE = 1 << 20
MATCH = ["match", "--game", "freestyle", "--nodes", "1", *["--engine", f"cmd={KINROW}"] * 2]


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (400 * MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10,) * 2)


@unittest.skipIf(os.environ.get("KINROW_SANITIZE"), "a sanitizer reserves terabytes")
class Limits(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, text):
        (self.folder / "input").write_text(text)
        return "input"

    def hollow_file(self, megabytes):
        with open(self.folder / "input", "wb") as file:
            file.truncate(megabytes * MEGABYTE + 1)
        return "input"

    def assert_refused(self, cause, *arguments, stdin=os.devnull):
        with self.subTest(arguments[:8]), open(self.folder / stdin) as source:
            finished = subprocess.run([KINROW, *arguments], cwd=self.folder, stdin=source,
                                      capture_output=True, text=True, preexec_fn=cap)
            self.assertRegex(finished.stderr + finished.stdout[:200], cause)
            self.assertEqual(finished.returncode, 1 if arguments[0] == "verify" else 2)

    def test_games_and_searches(self):
        self.assert_refused("1 to 26", "status", "--game", "mnk:27x3:3", "startpos")
        self.assert_refused("2 to 12", "status", "--game", "mnk:26x26:13", "startpos")
        self.assert_refused("machine", "best", "--hash", "1048576", "startpos")
        self.assert_refused("1 to 256", "best", "--threads", "257", "startpos")
        self.assert_refused("1 to 676", "analyse", "--lines", "677", "startpos")

    def test_positions(self):
        self.assert_refused("1 MB", "status", stdin=self.hollow_file(500))
        for position, cause in [("[" * 500_000 + "]" * 500_000, "rows|shape|played on"),
                                ("x/" * 500_000, "1x500000"), ("a1" * 500_000, "occupied"),
                                ("9" * 1_000_000 + "/3", "1 to 26")]:
            self.assert_refused(cause, "status", stdin=self.file(position))

    def test_records(self):
        self.assert_refused("256 MB", "convert", self.hollow_file(256))
        self.assert_refused("256 MB", "convert", stdin="/dev/zero")
        self.assert_refused("1 MB", "convert", self.file("h8 " * MEGABYTE))
        self.assert_refused("1000000 nodes", "convert", self.file("(;AB" + "[]" * 1_000_001 + ")"))
        self.assert_refused("10000 nodes", "convert", self.file("(;" * MEGABYTE))
        self.assert_refused("20000000 nodes", "convert", "--variations",
                            self.file("(" + ";" * 9000 + "(;)" * 9000 + ")"))
        self.assert_refused("not closed", "convert", self.file('[A "b"]\n' + "(" * 1_000_000))
        self.assert_refused("100 games", "convert", "--to", "svg", self.file("a1 b2\n" * 101))
        self.assert_refused("200 games", "review", "--html", "report", self.file("a1 b2\n" * 201))

    def test_other_programs_files(self):
        (self.folder / "lib").write_bytes(b"\xffRenLib\xff\3\0" + b"\x78\x40" * 10_000_010)
        self.assert_refused("10000000 nodes", "convert", "lib")
        # Each block of this LZ4 frame is a megabyte of zeros.
        block = b"\x1f\0\1\0" + b"\xff" * 4000 + b"\0\x50" + bytes(5)
        frame = (len(block).to_bytes(4, "little") + block) * 300
        (self.folder / "db").write_bytes(b"\x04\x22\x4d\x18\x60\x70\x73" + frame)
        self.assert_refused("256 MB", "convert", "db")
        self.assert_refused("4000000 tags", "convert", self.file("<a>" * 4_000_001))
        self.assert_refused("4 MB", "convert", self.file('{"configuration":' + "[" * 4 * MEGABYTE))

    def test_matches(self):
        self.assert_refused("64 engines", *MATCH, *["--engine", "cmd=other"] * 63)
        self.assert_refused("1 to 1024", *MATCH, "--concurrency", "1025")
        self.assert_refused("to 100000000", *MATCH, "--games", "100000001")
        self.assert_refused("to 1000000,", *MATCH, "--shard", "1/1000001")
        self.assert_refused("to 1000000,", *MATCH, "--tc", "1000001")
        self.assert_refused("to 1000,", *MATCH, "--sprt", "0", "1001")
        self.assert_refused("1000000 openings", *MATCH, "--openings", self.file("h8\n" * 1_000_001))
        self.assert_refused("1 MB", *MATCH, "--openings", "/dev/zero")
        self.assert_refused("1 MB", "match", "--report", "/dev/zero")
        deep = '{"version":' + "[" * 500_000 + "]" * 500_000 + "}"
        self.assert_refused("version", "match", "--report", self.file(deep))

    def test_books(self):
        self.assert_refused("up to 128", "book", "--game", "connect4:12x11", "--out", "new")
        self.assert_refused("5 million", "book", "--stones", "20", "--out", "new")
        self.assert_refused("1024 MB", "best", "--book-file", self.hollow_file(1024), "startpos")

    def test_learning_and_proofs(self):
        self.assert_refused("4 MB", "best", "--weights", self.hollow_file(4), "startpos")
        self.assert_refused("not a Kinrow sample file", "train", "--out", "new",
                            self.hollow_file(1024))
        self.assert_refused("512 MB", "verify", self.hollow_file(512))
