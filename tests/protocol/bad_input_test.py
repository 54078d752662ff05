"""Whatever arrives, the engine names the cause, changes nothing, and answers the next command."""

import codecs
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from driver import BUILD, TIMEOUT_SECONDS, Engine, EngineTest, measures_process

LINE_LIMIT = 1 << 20


def junk(seed: int) -> bytes:
    return random.Random(seed).randbytes(100_000) + b"\n"


class BadInputTest(EngineTest):
    def assert_refused(self, engine: Engine, command: str, cause: str) -> None:
        self.assertRegex("\n".join(engine.ask(command)), f"^info string error: .*{cause}.*$")

    def assert_no_search(self, engine: Engine, limits: str, cause: str) -> None:
        search = engine.go(limits)
        self.assertEqual((search.move, search.infos), ("(none)", []))
        self.assertRegex("\n".join(search.errors), cause)


class Commands(BadInputTest):
    def test_a_refused_position_is_never_replaced_by_another(self) -> None:
        for game, position, cause in [
            ("tictactoe", "startpos moves a1 a1", "move 2: a1 is occupied"),
            ("tictactoe", "startpos moves d1", "off the 3x3 board"),
            ("tictactoe", "startpos moves a1 b1 a2 b2 a3 b3", "after the end"),
            ("tictactoe", "startpos moves a1 ??", "not a move"),
            ("tictactoe", "fen xxx/ooo/3 x", "both sides have a line"),
            ("tictactoe", "fen 3/4/3 x", "ragged"),
            ("tictactoe", "fen 7/7/7/7/7/7 x", "7x6"),
            ("tictactoe", "", "startpos"),
            ("connect4", "fen 7/7/7/7/3x3/7 o", "floating"),
            ("connect4", "startpos moves 1 1 1 1 1 1 1", "full"),
        ]:
            with self.subTest(position):
                engine = self.start_at(game, "b1")
                before = engine.query("fen")
                self.assert_refused(engine, f"position {position}", cause)
                self.assertEqual(engine.query("fen"), before)
                self.assert_no_search(engine, "depth 1", "position was refused")
                engine.send("position startpos")
                self.assertNotEqual(engine.go("depth 1").move, "(none)")

    def test_a_refused_game_is_never_replaced_by_another(self) -> None:
        engine = self.start()
        for game, cause in [("chess", "chess"), ("mnk", "size"), ("freestyle:27x27", "26"),
                            ("mnk:5x5:1", "K"), ("renju:15x15:6", "5"), ("", "game")]:
            self.assert_refused(engine, f"setoption name Game value {game}", cause)
            self.assert_refused(engine, "position startpos moves a1", "Game was refused")
            self.assert_no_search(engine, "depth 1", "Game was refused")
        engine.set_position("connect4")
        self.assertNotEqual(engine.go("depth 1").move, "(none)")

    def test_a_refused_go_still_gets_its_bestmove(self) -> None:
        engine = self.start_at("tictactoe", "b2")
        for limits, cause in [("depth", "depth"), ("movetime soon", "'soon'"),
                              ("searchmoves z9", "off the"), ("searchmoves b2", "b2")]:
            self.assert_no_search(engine, limits, cause)

    def test_bad_options_and_commands(self) -> None:
        engine = self.start()
        for setting, cause in [
            ("Hash value 0", "Hash"), ("Hash value lots", "'lots'"), ("Hash", "Hash"),
            ("Hash value 1048576", "machine"), ("Hash value 99999999999999999999", "Hash"),
            ("Threads value 0", "Threads"), ("MultiPV value -1", "MultiPV"),
            ("Skill Level value 21", "0 to 20"), ("OwnBook value maybe", "true or false"),
            ("Colour value red", "unknown option"),
            ("Log File value /no/such/folder/k.log", "k.log.*No such file"),
            ("Log File value /dev/stdout", "standard output"), ("Log File value a\0b", "NUL"),
            ("Book File value /no/such.book", "such.book"),
            (f"Book File value {__file__}", "bad_input_test.py"),
            (f"Weights File value {__file__}", "bad_input_test.py"),
        ]:
            self.assert_refused(engine, f"setoption name {setting}", cause)
        for command, cause in [("setoption Hash 1", "setoption name"), ("query", "unknown query"),
                               ("go perft -1", "depth"), ("flip", "unknown command 'flip'")]:
            self.assert_refused(engine, command, cause)
        self.assertIn(engine.go("depth 1").move, engine.query("moves").split())

    def test_a_log_that_fails_does_no_harm(self) -> None:
        engine = self.start()
        with tempfile.TemporaryDirectory() as folder:
            unread = Path(folder) / "pipe"
            os.mkfifo(unread)
            self.assert_refused(engine, f"setoption name Log File value {unread}", "pipe")
        if Path("/dev/full").exists():
            engine.set("Log File", "/dev/full")
        self.assertEqual(engine.query("game"), "tictactoe")
        self.assertEqual(engine.finish(), [])


class Streams(BadInputTest):
    def test_the_line_limit(self) -> None:
        engine = self.start()
        self.assertEqual(engine.ask("position startpos moves a1".ljust(LINE_LIMIT)), [])
        for pad in (str.ljust, str.rjust):
            engine.send("position startpos")
            self.assert_refused(engine, pad("position startpos moves b2", LINE_LIMIT + 1), "1 MB")
            self.assert_no_search(engine, "depth 1", "position was refused")

    @measures_process
    def test_a_long_line_is_refused_before_its_end_and_not_stored(self) -> None:
        for greeting, refusal, question, answer in [
                ("isready", "info string error", "isready", "readyok"),
                ("START 15", "ERROR", "RESTART", "OK")]:
            engine = self.start()
            engine.send(greeting)
            engine.read_line()
            before = engine.memory_megabytes()
            engine.write(b"x" * (40 * LINE_LIMIT))
            self.assertIn("1 MB", engine.read_through(refusal)[0])
            engine.send("", question)
            self.assertEqual(engine.read_line(), answer)
            self.assertLess(engine.memory_megabytes(), before + 8)

    def test_binary_junk(self) -> None:
        for seed, start in enumerate([b"", b"uci\n", codecs.BOM_UTF16_LE, b"\0" * 9]):
            engine = self.start()
            engine.write(start + junk(seed))
            self.assertIn("error: unknown command", engine.ask()[-1])
            self.assertEqual(engine.finish(), [])
        engine = self.start()
        engine.write(b"START 15\n" + junk(0) + b"BOARD\n" + junk(1) + b"DONE\nRESTART\n")
        self.assertEqual([line.split()[0] for line in engine.finish()[-3:]],
                         ["UNKNOWN", "ERROR", "OK"])

    def test_scripts_as_editors_and_shells_save_them(self) -> None:
        script = "\n  POSITION\tstartpos  moves a1 b2 \n\n\nQuery FEN"
        for data in [script.replace("\n", "\r\n").encode(), script.replace("\n", "\r").encode(),
                     script.encode("utf-8-sig"), script.encode("utf-16"),
                     codecs.BOM_UTF16_BE + script.encode("utf-16-be")]:
            engine = self.start()
            engine.write(data)
            self.assertEqual(engine.finish(), ["response 3/1o1/x2 x"])

    def test_more_commands_than_the_input_queue_holds(self) -> None:
        engine = self.start_at("freestyle", "h8 h9")
        engine.send("go infinite", *["query gameover".ljust(10_000)] * 600)
        self.assertEqual(engine.finish().count("response false"), 600)

    def test_input_that_does_not_block(self) -> None:
        reading, writing = os.pipe()
        os.set_blocking(reading, False)
        with subprocess.Popen([BUILD / "kinrow"], stdin=reading, stdout=subprocess.PIPE) as process:
            with open(reading, "rb"), open(writing, "wb", buffering=0) as pipe:
                assert process.stdout
                for _ in range(3):
                    pipe.write(b"isready\n")
                    self.assertEqual(process.stdout.readline(), b"readyok\n")
                    time.sleep(0.01)
            self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)

    def test_a_closed_stdout_ends_the_process_quietly(self) -> None:
        for greeting, command in [("isready", "uci"), ("isready", "go infinite"),
                                  ("isready", "go solve"), ("isready", "go perft 30"),
                                  ("START 15", "INFO timeout_turn 100000000\nTURN 7,7")]:
            with self.subTest(command):
                engine = self.start("--game", "freestyle")
                engine.send(greeting)
                engine.read_line()
                engine.stdout.close()
                engine.send(command)
                engine.expect_exit()
