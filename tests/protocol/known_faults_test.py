"""Faults that users of other engines have hit: each case itself, and then its kind."""

import random
import time

from driver import SANITIZED, Engine, EngineTest, Search, measures_process

GAMES = ["tictactoe", "mnk:5x5:4", "mnk:1x9:3", "mnk:12x12:8", "connect4", "connect4:9x7",
         "connect4:13x11:5", "freestyle", "freestyle:26x26", "standard", "renju", "caro",
         "caro-overline"]


def play_at_random(engine: Engine, game: str, rng: random.Random) -> list[str]:
    """The moves of a whole game. They keep together, so that lines arise on large boards too."""
    def distance(cell: str) -> float:
        return abs(ord(cell[0]) - ord("d")) + abs(int(cell[1:]) - 4) + 8 * rng.random()

    engine.set_position(game)
    moves: list[str] = []
    while legal := engine.query("moves").split():
        moves.append(min(legal, key=distance))
        engine.send(" ".join(["position startpos moves", *moves]))
    return moves


class Rules(EngineTest):
    def test_a_five_that_was_passed_up_is_still_seen(self) -> None:
        moves = "h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10"
        self.assertEqual(self.start_at("freestyle", moves).go("nodes 5000").move, "e7")

    def test_the_answer_depends_on_the_board_and_not_on_its_history(self) -> None:
        engine = self.start()
        for game in GAMES:
            moves = play_at_random(engine, game, random.Random(1))
            engine.set_position(game, moves[:len(moves) * 2 // 3])
            fen = engine.query("fen")
            by_moves = engine.go("nodes 2000")
            engine.send("uginewgame", f"position fen {fen}")
            self.assertEqual(engine.go("nodes 2000").infos[-1].pv, by_moves.infos[-1].pv, game)

    def test_the_only_block_is_forbidden(self) -> None:
        engine = self.start_at("renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1")
        search = engine.go("p1time 1000000000 p2time 1000000000")
        self.assertIn(search.move, engine.query("moves").split())
        self.assertEqual(search.infos[-1].mate, -2)

    def test_six_in_a_row(self) -> None:
        for game, result in [("freestyle", "p1win"), ("standard", "none"), ("renju", "p2win")]:
            engine = self.start_at(game, "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8")
            self.assertEqual(engine.query("result"), result)

    def test_a_win_with_the_last_cell_is_no_draw(self) -> None:
        moves = "211131416572345677654327654322345677654321"
        self.assertEqual(self.start_at("connect4", moves).query("result"), "p2win")
        self.assertEqual(self.start_at("connect4", moves[:-1]).go("depth 1").infos[-1].mate, 1)


class Values(EngineTest):
    def test_the_book_changes_no_score(self) -> None:
        # Pons's scores 7 and 4, after twelve stones.
        for own_book in ("true", "false"):
            for moves, plies in [("226744515337", 17), ("475772722323", 23)]:
                engine = self.start_at("connect4", moves)
                engine.set("OwnBook", own_book)
                self.assertEqual(engine.go("solve").infos[-1].mate, plies)

    def test_searchmoves_gives_the_best_move_allowed(self) -> None:
        engine = self.start_at("tictactoe", "a1 b1 a2 b2")
        self.assertEqual(engine.go("searchmoves b3 c1 c2 c3").move, "b3")
        self.assertEqual(engine.go("depth 9").move, "a3")

    def test_searchmoves_is_kept_to_in_every_game(self) -> None:
        engine = self.start()
        rng = random.Random(2)
        for game in GAMES:
            moves = play_at_random(engine, game, rng)
            for count in (0, len(moves) - 1):
                engine.set_position(game, moves[:count])
                legal = engine.query("moves").split()
                allowed = rng.sample(legal, min(2, len(legal)))
                self.assertIn(engine.go("nodes 500 searchmoves " + " ".join(allowed)).move, allowed)

    def test_nothing_cached_crosses_games(self) -> None:
        engine = self.start()
        for game, verdict in [("mnk:3x3:3", "draw"), ("mnk:4x3:3", "win"), ("mnk:3x3:3", "draw"),
                              ("mnk:3x3:2", "win"), ("mnk:4x4:4", "draw"), ("mnk:4x4:3", "win"),
                              ("connect4:4x4", "draw"), ("connect4:4x4:3", "win")]:
            engine.set_position(game)
            engine.go("solve")
            self.assertEqual(engine.query("verdict"), verdict, game)

    def test_every_reported_win_fits_the_board_and_has_a_legal_line(self) -> None:
        engine = self.start("--hash", "1")
        rng = random.Random(3)
        wins = 0
        for game in GAMES:
            moves = play_at_random(engine, game, rng)
            for count in range(max(len(moves) - 8, 0), len(moves)):
                engine.set_position(game, moves[:count])
                search = engine.go("nodes 3000")
                self.assert_lines_hold(engine, game, moves[:count], search)
                wins += search.infos[-1].mate is not None
        self.assertGreater(wins, len(GAMES))

    def assert_lines_hold(self, engine: Engine, game: str, moves: list[str],
                          search: Search) -> None:
        self.assertEqual(search.infos[-1].pv[0], search.move)
        empty_cells = "".join(engine.ask("d")).count(" .") + len(engine.query("forbidden").split())
        for info in search.infos:
            engine.set_position(game, moves + info.pv)
            if info.mate is not None:
                self.assertLessEqual(len(info.pv), abs(info.mate), (game, moves, info))
                self.assertLessEqual(abs(info.mate), empty_cells, (game, moves, info))


class Replies(EngineTest):
    def test_a_first_stone_in_a_corner(self) -> None:
        engine = self.start()
        for game in GAMES:
            engine.set_position(game)
            legal = engine.query("moves").split()
            for corner in (legal[0], legal[-1]):
                engine.set_position(game, [corner])
                self.assertIn(engine.go("nodes 1000").move, engine.query("moves").split())

    def test_a_nearly_full_board(self) -> None:
        engine = self.start()
        for game, side in [("freestyle", 15), ("standard", 15), ("renju", 15), ("caro", 15),
                           ("freestyle:26x26", 26), ("connect4:26x26", 26), ("mnk:8x8:3", 8)]:
            engine.set_position(game)
            rows = ["".join("xo"[(x // 2 + y) % 2] for x in range(side)) for y in range(side)]
            for gap in (1, 2, 5):
                engine.send("position fen " + "/".join(["." * gap + rows[0][gap:], *rows[1:]]))
                self.assertIn(engine.go("nodes 1000").move, engine.query("moves").split(), game)

    def test_go_and_stop_in_one_write(self) -> None:
        engine = self.start()
        for game, threads in [("tictactoe", 1), ("connect4", 2), ("freestyle", 1), ("renju", 2)]:
            engine.set_position(game, ["b1"])
            engine.set("Threads", threads)
            legal = engine.query("moves").split()
            for _ in range(25 if SANITIZED else 250):
                engine.send("go infinite", "stop")
                self.assertIn(engine.await_search().move, legal)
        self.assertEqual(engine.finish(), [])

    @measures_process
    def test_go_infinite_on_a_solved_position_is_idle_and_silent(self) -> None:
        for game, moves in [("tictactoe", "b2 b1"), ("freestyle", "h8 a1 i8 a3 j8 a5 k8 a7")]:
            engine = self.start_at(game, moves)
            engine.send("go infinite")
            while " mate " not in engine.read_through("info")[-1]:
                pass
            before = engine.cpu_milliseconds()
            time.sleep(0.3)
            self.assertLess(engine.cpu_milliseconds() - before, 100)
            self.assertTrue(all(line.startswith("info") for line in engine.ask()))
            engine.send("stop")
            self.assertIsNotNone(engine.await_search().infos[-1].mate)

    def test_a_limit_of_nothing_gives_a_legal_move(self) -> None:
        engine = self.start()
        for game in GAMES:
            engine.set_position(game, ["a1"])
            legal = engine.query("moves").split()
            for limits in ["movetime 0", "depth 0", "nodes 1", "nodes 0", "p1time -5 p2time -5",
                           "wtime 0 btime 0 movestogo 0", "movetime -1", "solve nodes 1"]:
                search = engine.go(limits)
                self.assertIn(search.move, legal, (game, limits))
                self.assertLess(search.infos[-1].field("nodes"), 50_000, (game, limits))

    def test_a_hurried_move_still_wins_or_blocks(self) -> None:
        for game, moves, move in [("tictactoe", "a1 b2 a2", "a3"), ("connect4", "71727", "g4"),
                                  ("connect4", "717161", "a4"),
                                  ("renju", "o1 h8 o2 a1 o3 a9 o4", "o5")]:
            engine = self.start_at(game, moves)
            for limits in ["movetime 0", "depth 0", "nodes 1"]:
                self.assertEqual(engine.go(limits).move, move, (game, limits))
            engine.send("go infinite", "stop")
            self.assertEqual(engine.await_search().move, move, game)


class Clock(EngineTest):
    @measures_process
    def test_a_drawn_game_to_a_full_board_fits_in_a_second(self) -> None:
        """Charges processor time, which a busy machine cannot inflate."""
        players = [self.start_at("mnk:15x15:9") for _ in range(2)]
        clocks = [1000, 1000]
        moves: list[str] = []
        while players[0].query("gameover") == "false":
            side = len(moves) % 2
            moves.append(players[side].go(f"p1time {clocks[0]} p2time {clocks[1]}").move)
            clocks[side] = 1000 - players[side].cpu_milliseconds()
            self.assertGreater(clocks[side], 0, f"after {len(moves)} moves")
            for player in players:
                player.send(" ".join(["position startpos moves", *moves]))
        self.assertEqual(len(moves), 225)

    def test_a_forced_move_takes_no_thought(self) -> None:
        for game, moves in [("freestyle", "o1 h8 o2 a1 o3 a9 o4"), ("connect4:12x12", "1 2 1 2 1"),
                            ("connect4", "12121")]:
            search = self.start_at(game, moves).go("p1time 1000000000 p2time 1000000000")
            self.assertLess(search.infos[-1].field("nodes"), 50_000, game)
