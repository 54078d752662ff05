"""What the platform layers do on Windows. tests/ports/windows.sh runs it."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

from driver import BUILD, ROOT, TIMEOUT_SECONDS

PROGRAM = str(BUILD / "kinrow")
NAME = "партия 五子棋 🔴"


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def engines_marked(mark):
    """The processes that have this word as an argument of its own."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [path] if mark.encode() in path.read_bytes().split(b"\0") else []
        except OSError:
            pass
    return found


class Windows(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name) / NAME
        self.folder.mkdir()

    def start(self, *words):
        process = subprocess.Popen([PROGRAM, *words], cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0, given=b""):
        output, errors = process.communicate(given, TIMEOUT_SECONDS)
        self.assertEqual(process.returncode, status, errors)
        return (errors if status == 2 else output).decode()

    def run_program(self, *words, **how):
        return self.finish(self.start(*words), **how)

    def test_arguments_come_back_as_typed_and_lines_end_with_lf(self):
        self.assertIn("🔴🟡", self.run_program("status", "🔴🟡", status=2))
        self.assertEqual(self.run_program("solve", "--game", "connect4", "--format", "pons",
                                          given="4453\r\n".encode("utf-16")), "4453 -2\n")

    def test_files_have_names_in_any_script_and_are_replaced_whole(self):
        for _ in range(2):
            self.run_program("solve", "--game", "mnk:4x4:3", "--certificate", NAME, "--log-file",
                             NAME + ".log", "startpos")
        self.assertIn("win", self.run_program("verify", NAME))
        self.assertEqual(sorted(os.listdir(self.folder)), [NAME, NAME + ".log"])
        self.assertIn("'нет.net'", self.run_program("best", "--weights", "нет.net", "h8", status=2))

    def test_records_are_read_in_their_charsets(self):
        for charset, player in ("GBK", "张三"), ("windows-1251", "Иван"), ("Shift_JIS", "中村"):
            record = f"(;GM[4]SZ[15]CA[{charset}]PB[{player}];B[hh])".encode(charset)
            self.assertIn(player, self.run_program("convert", "--to", "pgn", "-", given=record))
        self.assertIn("line 2", self.run_program("convert", "--to", "pgn", "--encoding", "UTF-8",
                                                 "-", given=b"h8\n\xff h9 h10\n", status=2))

    def test_a_writer_keeps_others_out_and_ctrl_c_keeps_its_work(self):
        command = ["selfplay", "--nodes", "100", "--out", NAME, "--resume", "--games", "100000"]
        samples = self.folder / NAME
        sizes = [0]
        for _ in range(2):
            writer = self.start(*command)
            wait_until(lambda: samples.exists() and samples.stat().st_size > sizes[-1] + 2000)
            self.assertIn("already being written", self.run_program(*command, status=2))
            writer.send_signal(signal.SIGINT)
            self.assertIn(b"--resume", b"".join(writer.communicate(b"", TIMEOUT_SECONDS)))
            sizes.append(samples.stat().st_size)
        self.run_program("train", "--epochs", "1", "--out", "a.net", NAME)
        self.assertTrue((self.folder / "a.net").exists())

    def test_the_loop_keeps_its_folder(self):
        self.run_program("learn", NAME, "--architecture", "small", "--generations", "1", "--games",
                         "4", "--nodes", "100", "--test-games", "2", "--test-movetime", "1")
        self.assertEqual(os.listdir(self.folder), [NAME])
        self.assertTrue((self.folder / NAME / "0001" / "weights.net").exists())

    def test_files_of_release_1_0_open(self):
        weights = ROOT / "tests/fixtures/version1.net"
        self.assertIn("estimate", self.run_program("best", "--game", "freestyle", "--nodes", "500",
                                                   "--weights", str(weights), "g7"))

    def match(self, *words):
        return self.start("match", "--game", "freestyle", "--nodes", "300", "--format", "json",
                          "--engine", f"cmd={BUILD}/windows/kinrow.exe", "arg=--log-file",
                          f"arg={self.folder}/engine.log",
                          "--engine", f"cmd={BUILD}/windows/pbrain-kinrow.exe", *words)

    def test_a_match_is_played_in_both_protocols(self):
        self.finish(self.match("--games", "4", "--concurrency", "2", "--out", NAME))
        games = (self.folder / NAME).read_text()
        self.assertEqual(games.count('"ending":"line"'), 4, games)

    def test_engines_end_with_a_match_that_is_killed(self):
        match = self.match("--games", "10000")
        mark = f"{self.folder}/engine.log"
        wait_until(lambda: os.path.exists(mark) and "bestmove" in Path(mark).read_text())
        self.assertTrue(engines_marked(mark))
        match.kill()
        wait_until(lambda: not engines_marked(mark))

    def test_the_board_is_served_until_ctrl_c(self):
        server = self.start("serve", "--port", "0", "--no-open")
        address = next(word for word in server.stdout.readline().decode().split()
                       if word.startswith("http://"))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(address + "api/board", b"game=tictactoe&position=b2") as reply:
            self.assertEqual(json.load(reply)["moves"], ["b2"])
        server.send_signal(signal.SIGINT)
        self.finish(server)
