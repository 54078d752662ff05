"""Every command that stores work: under kills, full disks, rivals and foreign files."""

import json
import os
import random
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KINROW_BUILD", ROOT / "build"))
KINROW = str(BUILD / "kinrow")
SAMPLES = str(ROOT / "tests/fixtures/version1.samples")
MOCK = f"cmd={BUILD / 'mock_engine'}"
OPEN_SOLVE = "solve --game mnk:9x9:5 --hash 2 --checkpoint out startpos".split()

# Each writes `out` and perhaps more. Run again, it goes on to the same files.
WRITERS = {
    "selfplay": "selfplay --game mnk:7x7:4 --games 40 --nodes 200 --out out --resume".split(),
    "book": "book --game connect4:5x4 --stones 4 --hash 4 --out out --resume".split(),
    "train": [*"train --epochs 12 --out out --resume --force".split(), SAMPLES],
    "match": ["match", "--engine", MOCK, "name=a", "--engine", MOCK, "arg=seed=1", "name=b",
              *"--game connect4 --nodes 1 --games 60 --out out --sgf sgf --pgn pgn".split(),
              "--resume"],
    "certificate": "solve --game mnk:4x4:4 --hash 4 --certificate out startpos".split(),
    "review": "review --depth 2 --hash 4 --html out ../game".split(),
}


def contents(folder):
    """By name, without the times of a match's moves."""
    return {path.name: re.sub(rb'"microseconds":\[[^]]*', b"", path.read_bytes())
            for path in folder.iterdir()}


class WriterTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        (self.root / "game").write_text("h8 i9 j8 i8 i7 h6\n")
        self.random = random.Random(17)

    def new_folder(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.root))
        self.out = self.folder / "out"

    def start(self, arguments, disk=None):
        program = KINROW if disk is None else str(BUILD / "kinrow_on_small_disk")
        process = subprocess.Popen(
            [program, *arguments], cwd=self.folder, text=True,
            env={**os.environ, "DISK_BYTES": str(disk), "DISK_FREED": str(self.root / "freed")},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def finish(self, arguments, status=0, disk=None):
        process = self.start(arguments, disk)
        out, err = process.communicate(timeout=120)
        self.assertEqual(process.returncode, status, err)
        return out + err

    def await_out(self, process):
        while not self.out.exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def undisturbed(self, arguments):
        """The files of a whole run, and its seconds. The next run gets a new folder."""
        self.new_folder()
        began = time.monotonic()
        self.finish(arguments)
        found = contents(self.folder), time.monotonic() - began
        self.new_folder()
        return found

    def expect_only_finished_work(self, name, whole):
        """A replaced file is whole, and one that grows is a beginning of the whole."""
        found = contents(self.folder).get("out")
        if found is None or name == "book":
            return
        if name in ("selfplay", "match"):
            self.assertTrue(whole["out"].startswith(found))
        else:
            self.assertEqual(found, whole["out"])


class Accidents(WriterTest):
    def test_kills_at_random_moments_lose_no_finished_work(self):
        for name, arguments in WRITERS.items():
            with self.subTest(name):
                whole, seconds = self.undisturbed(arguments)
                size = 0
                for _ in range(6):
                    process = self.start(arguments)
                    time.sleep(self.random.uniform(0, seconds * 0.7))
                    process.kill()
                    process.communicate()
                    self.assertIn(process.returncode, (0, -signal.SIGKILL))
                    self.expect_only_finished_work(name, whole)
                    size, before = len(contents(self.folder).get("out", "")), size
                    self.assertGreaterEqual(size, before)
                self.finish(arguments)
                self.assertEqual(contents(self.folder), whole)

    def test_a_full_disk_is_named_and_loses_no_finished_work(self):
        for name, arguments in WRITERS.items():
            with self.subTest(name):
                whole, _ = self.undisturbed(arguments)
                for _ in range(3):
                    disk = self.random.randrange(len(whole["out"]) // 4)
                    self.assertRegex(self.finish(arguments, 2, disk), "cannot write .*No space")
                    self.expect_only_finished_work(name, whole)
                if name in ("selfplay", "match"):
                    self.assertGreater(self.out.stat().st_size, 0)
                self.finish(arguments)
                self.assertEqual(contents(self.folder), whole)

    def test_a_solve_outlasts_a_full_disk_and_saves_when_it_can(self):
        self.new_folder()
        process = self.start(OPEN_SOLVE, disk=5000)
        self.assertRegex(process.stderr.readline(), "No space.*goes on")
        (self.root / "freed").touch()
        self.await_out(process)
        process.kill()
        process.communicate()
        self.finish([*OPEN_SOLVE, "--nodes", "100"])

    def test_a_checkpoint_survives_kills_and_full_disks(self):
        self.new_folder()
        brief = [*OPEN_SOLVE, "--nodes", "2000"]
        self.finish(brief)
        for _ in range(10):
            process = self.start(brief)
            time.sleep(self.random.uniform(0, 0.05))
            process.kill()
            process.communicate()
            saved = self.out.read_bytes()
            self.assertIn("No space", self.finish(brief, disk=self.random.randrange(len(saved))))
            self.assertEqual(contents(self.folder), {"out": saved})

    def test_a_hangup_ends_the_work_as_ctrl_c_does(self):
        self.new_folder()
        process = self.start([*OPEN_SOLVE, "--format", "json"])
        self.await_out(process)
        process.send_signal(signal.SIGHUP)
        self.assertEqual(json.loads(process.communicate()[0])["verdict"], "unknown")
        self.assertEqual(set(contents(self.folder)) - {"out.journal"}, {"out"})


class Guards(WriterTest):
    def test_a_second_writer_is_refused_by_name(self):
        def longer(name, option, value):
            words = list(WRITERS[name])
            words[words.index(option) + 1] = value
            return words
        for arguments in (longer("selfplay", "--games", "999999"), OPEN_SOLVE,
                          longer("book", "--game", "connect4:8x7"),
                          longer("train", "--epochs", "10000"),
                          longer("match", "--games", "999999")):
            with self.subTest(arguments[0]):
                self.new_folder()
                first = self.start(arguments)
                while not any(path.name.startswith("out") for path in self.folder.iterdir()):
                    self.assertIsNone(first.poll())
                    time.sleep(0.01)
                self.assertRegex(self.finish(arguments, 2), "'out'.*already being written")
                first.kill()

    def test_a_file_of_another_kind_is_kept_unless_forced(self):
        for name, arguments in {**WRITERS, "checkpoint": [*OPEN_SOLVE, "--nodes", "9"]}.items():
            with self.subTest(name):
                self.new_folder()
                self.out.write_text("my notes\n")
                unforced = [word for word in arguments if word != "--force"]
                self.assertRegex(self.finish(unforced, 2), "'out' .* is not .*--force")
                self.assertEqual(contents(self.folder), {"out": b"my notes\n"})
                self.finish([*unforced, "--force"])
                self.assertNotIn(b"my notes", self.out.read_bytes())

    def test_a_link_and_a_mode_outlast_a_replacement(self):
        self.new_folder()
        target = self.root / "target"
        target.touch(0o640)
        self.out.symlink_to(target)
        self.finish(WRITERS["certificate"])
        self.assertTrue(self.out.is_symlink())
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)
        self.finish(["verify", str(target)])
