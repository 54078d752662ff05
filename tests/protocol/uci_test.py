"""The UCI and UGI dialects: their commands, their options, and the order of their replies."""

import subprocess
import sys
import tempfile
from pathlib import Path

from driver import BUILD, ROOT, TIMEOUT_SECONDS, EngineTest

MIDDLE_GAME = "h8 h9 j9 i8 g10 j7"


class Commands(EngineTest):
    def test_prints_nothing_unasked(self) -> None:
        self.assertEqual(self.start().finish(), [])

    def test_the_first_command_picks_the_dialect(self) -> None:
        for first, move in [("uci", "P@a3"), ("ugi", "a3"), ("isready", "a3"), ("hello", "a3")]:
            engine = self.start()
            engine.send(first, "position startpos moves a1 P@b1 A2 b2")
            self.assertEqual(engine.go("depth 3").move, move)

    def test_mates_count_plies_in_ugi_and_moves_in_uci(self) -> None:
        for dialect, winning, losing in [("ugi", 3, -2), ("uci", 2, -1)]:
            engine = self.start()
            engine.ask(dialect, "position startpos moves a1 b1 b2 c3")
            self.assertEqual(engine.go("solve").infos[-1].mate, winning)
            engine.send("position startpos moves a1 b1 b2 c3 a2")
            self.assertEqual(engine.go("solve").infos[-1].mate, losing)

    def test_queries(self) -> None:
        engine = self.start_at("tictactoe", "a1 b1 b2 c1")
        questions = ["result", "gameover", "p1turn", "verdict", "moves", "forbidden", "line", "fen"]
        self.assertEqual(
            [engine.query(what) for what in questions],
            ["none", "false", "true", "unknown", "a2 a3 b3 c2 c3", "", "", "3/1x1/xoo x"])
        engine.go("solve")
        self.assertEqual(engine.query("verdict"), "win")
        engine.send("position startpos moves a1 b1 b2 c1 c3")
        self.assertEqual(
            [engine.query(what) for what in questions],
            ["p1win", "true", "false", "unknown", "", "", "a1 b2 c3", "2x/1x1/xoo o"])

    def test_query_forbidden(self) -> None:
        engine = self.start_at("renju", "h8 a1 i8 a3 j9 a5 j10 a7")
        self.assertEqual(engine.query("forbidden"), "j8")
        self.assertNotIn("j8", engine.query("moves").split())

    def test_a_board_picks_the_game_until_one_is_named(self) -> None:
        engine = self.start()
        engine.send("position fen 7/7/7/7/7/3x3 o")
        self.assertEqual(engine.query("game"), "connect4")
        engine.send("setoption name Game value mnk:7x6:4", "position fen 7/7/7/7/7/3x3 o")
        self.assertEqual(engine.query("game"), "mnk:7x6:4")

    def test_perft(self) -> None:
        engine = self.start_at("connect4")
        engine.send("go perft 5")
        self.assertEqual(engine.read_through("Nodes"),
                         [f"{column}1: 2401" for column in "abcdefg"] + ["Nodes searched: 16807"])
        engine.send("go perft 40", "stop")
        self.assertIn("stopped", engine.read_through("info string error")[-1])

    def test_help_names_the_commands(self) -> None:
        text = "\n".join(self.start().ask("help"))
        for command in ["setoption", "position", "go solve", "go perft", "query", "quit"]:
            self.assertIn(command, text)

    def test_go_mate_ends_at_the_mate(self) -> None:
        engine = self.start_at("freestyle", "h8 a1 i8 a3 j8 a5")
        self.assertEqual(engine.go("mate 2").infos[-1].mate, 3)

    def test_go_vct_finds_a_win_that_go_vcf_rules_out(self) -> None:
        engine = self.start_at("freestyle", "h8 a1 i8 o1 j9 a15 j10 o15")
        engine.send("go vcf")
        self.assertIn("info string there is no such win", engine.read_through("bestmove"))
        self.assertEqual(engine.go("vct").infos[-1].mate, 5)
        self.assertEqual(engine.query("verdict"), "win")

    def test_a_node_limit_is_repeatable(self) -> None:
        engine = self.start_at("freestyle", MIDDLE_GAME)
        results = set()
        for _ in range(2):
            last = engine.go("nodes 20000").infos[-1]
            results.add((last.field("nodes"), last.field("cp"), *last.pv))
            engine.send("setoption name Clear Hash")
        self.assertEqual(len(results), 1)


class Order(EngineTest):
    def test_isready_is_answered_during_a_search(self) -> None:
        engine = self.start_at("freestyle", MIDDLE_GAME)
        engine.send("go infinite", "isready")
        self.assertEqual(engine.read_through(("readyok", "bestmove"))[-1], "readyok")
        engine.send("stop")
        self.assertIn(engine.await_search().move, engine.query("moves").split())

    def test_a_piped_script_runs_in_order(self) -> None:
        engine = self.start()
        engine.send("position startpos moves a1 b1 a2 b2", "go solve", "query verdict", "isready",
                    "position startpos moves a1 b2 a2", "go depth 9", "query verdict")
        self.assertEqual([line for line in engine.finish() if not line.startswith("info depth")],
                         ["bestmove a3", "response win", "readyok", "bestmove a3", "response draw"])

    def test_a_stop_does_nothing_to_a_later_search(self) -> None:
        engine = self.start_at("freestyle", MIDDLE_GAME)
        self.assertEqual(engine.ask("stop", "ponderhit"), [])
        engine.send("go infinite", "stop", "go nodes 5000")
        engine.await_search()
        self.assertGreaterEqual(engine.await_search().infos[-1].field("nodes"), 5000)

    def test_at_the_end_of_input_a_bounded_search_finishes(self) -> None:
        engine = self.start_at("freestyle", MIDDLE_GAME)
        engine.send("go nodes 30000")
        engine.stdin.close()
        self.assertGreaterEqual(engine.await_search().infos[-1].field("nodes"), 30000)
        self.assertEqual(engine.finish(), [])

    def test_at_the_end_of_input_an_unbounded_search_stops(self) -> None:
        engines = [self.start_at("freestyle", MIDDLE_GAME) for _ in range(3)]
        for engine, command in zip(engines, ["go", "go infinite", "go ponder wtime 1 btime 1"]):
            engine.send(command)
            engine.stdin.close()
        for engine in engines:
            self.assertRegex(engine.finish()[-1], r"^bestmove [a-o]\d+$")

    def test_quit_ends_every_kind_of_search(self) -> None:
        for limits in ["infinite", "solve", "depth 200", "movetime 100000000"]:
            engine = self.start_at("freestyle", MIDDLE_GAME)
            engine.send(f"go {limits}", "quit")
            engine.await_search()
            engine.expect_exit()

    def test_a_ponder_search_of_a_finished_game_waits_too(self) -> None:
        engine = self.start_at("tictactoe", "a1 b1 a2 b2 a3")
        engine.send("go ponder wtime 100 btime 100")
        for _ in range(20):
            self.assertEqual(engine.ask(), [])
        engine.send("stop")
        self.assertEqual(engine.await_search().move, "(none)")


class Options(EngineTest):
    def test_every_declared_default_is_accepted(self) -> None:
        engine = self.start()
        declared = {}
        for line in engine.ask("uci"):
            if line.startswith("option name "):
                name, _, rest = line.removeprefix("option name ").partition(" type ")
                declared[name] = (rest.partition(" default ")[2].split() or [""])[0]
        self.assertEqual(set(declared), {
            "Game", "UCI_Variant", "Hash", "Threads", "MultiPV", "Ponder", "OwnBook", "Book File",
            "Move Overhead", "Skill Level", "Seed", "Clear Hash", "Log File", "UCI_ShowWDL",
            "Renju Pass", "Opening Rule", "Weights File"})
        for name, default in declared.items():
            engine.set(name.upper(), default)

    def test_multipv_gives_distinct_moves_best_first(self) -> None:
        engine = self.start_at("freestyle", MIDDLE_GAME)
        engine.set("MultiPV", 3)
        lines = engine.go("depth 3").infos[-3:]
        self.assertEqual([line.field("multipv") for line in lines], [1, 2, 3])
        self.assertEqual(len({line.pv[0] for line in lines}), 3)
        scores = [line.field("cp") for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))

    def test_wdl(self) -> None:
        engine = self.start()
        self.assertNotIn(" wdl ", engine.go("solve").infos[-1].text)
        engine.set("UCI_ShowWDL", "true")
        for moves, wdl in [("", "0 1000 0"), ("b2 b1", "1000 0 0"), ("b2 b1 a1", "0 0 1000")]:
            engine.set_position("tictactoe", moves.split())
            self.assertIn(f" wdl {wdl} ", engine.go("solve").infos[-1].text)

    def test_a_draw_grows_likelier_as_the_board_fills(self) -> None:
        engine = self.start_at("freestyle")
        engine.set("UCI_ShowWDL", "true")
        dead_rows = ["xxoo" * 3 + "xxo", "ooxx" * 3 + "oox"] * 4
        draws = []
        for rows in ([], dead_rows):
            engine.send("position fen " + "/".join(["15"] * (15 - len(rows)) + rows))
            words = engine.go("depth 4").infos[-1].text.partition(" wdl ")[2].split()
            self.assertEqual(sum(map(int, words[:3])), 1000)
            draws.append(int(words[1]))
        self.assertTrue(0 < draws[0] < 250 and 750 < draws[1] < 1000, draws)

    def test_a_book_file_serves_its_own_game_when_own_book_is_on(self) -> None:
        engine = self.start_at("connect4:5x4")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "my small.book"
            subprocess.run([BUILD / "kinrow", "book", "--game", "connect4:5x4", "--stones", "2",
                            "--out", path], check=True, capture_output=True)
            engine.set("Book File", path)
        nodes = {}
        for own_book in ("false", "true"):
            engine.set("OwnBook", own_book)
            nodes[own_book] = engine.go("solve").infos[-1].field("nodes")
            self.assertEqual(engine.query("verdict"), "draw")
        self.assertLess(nodes["true"], nodes["false"])
        engine.set_position("connect4")
        self.assertRegex(engine.go("depth 1").errors[0], "my small.book.* is for connect4:5x4")

    def test_the_log_holds_both_sides_of_the_conversation(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "my partie é.log"
            engine = self.start()
            engine.set("Log File", path)
            engine.query("game")
            engine.set("Log File", "<empty>")
            engine.query("fen")
            log = path.read_text()
        self.assertRegex(log, r"<< query game\n.* >> response tictactoe\n")
        self.assertNotIn("query fen", log)


class Example(EngineTest):
    def test_the_script_in_the_manual_plays_a_game(self) -> None:
        output = subprocess.check_output(
            [sys.executable, ROOT / "docs/examples/self_play.py", BUILD / "kinrow", "tictactoe"],
            text=True, timeout=TIMEOUT_SECONDS)
        self.assertRegex(output, r"^([a-c][1-3] ){9}draw\n$")
