"""The Gomocup dialect: its rules, limits and refusals. Whole conversations are in transcripts/."""

import tempfile
from pathlib import Path

from driver import Engine, EngineTest, measures_process

MIDDLE_GAME = ["BOARD", "7,7,1", "7,6,2", "9,6,1", "8,7,2", "6,5,1", "9,8,2", "DONE"]


def reply(engine: Engine, *lines: str) -> str:
    """The first line after these that is no MESSAGE."""
    return replies(engine, *lines)[-1]


def replies(engine: Engine, *lines: str) -> list[str]:
    engine.send(*lines)
    return engine.read_through(("OK", "ERROR", "UNKNOWN", "SWAP", *"0123456789"))


def row(picture: str) -> list[str]:
    """A BOARD whose row 7 is the picture, evened out by lone stones along the top."""
    stones = [f"{x},7,{owner}" for x, owner in enumerate(picture) if owner != "."]
    missing = picture.count("1") - picture.count("2")
    return ["BOARD", *stones, *(f"{2 * x},0,2" for x in range(missing)), "DONE"]


class GomocupTest(EngineTest):
    def start_game(self, *info: str, size: int = 15) -> Engine:
        engine = self.start()
        self.assertEqual(reply(engine, f"START {size}", *(f"INFO {line}" for line in info)), "OK")
        return engine


class Rules(GomocupTest):
    def test_each_rule_has_its_own_wins(self) -> None:
        rules_that_win = {
            ".21111..": {0, 1, 4, 8, 9},
            "21111.2.": {0, 1, 4},
            "1111.2..": {0, 1, 4, 8, 9},
            "111.11..": {0, 8},
            "2111.112": {0, 8},
        }
        engine = self.start_game("max_depth 1")
        for picture, rules in rules_that_win.items():
            for rule in (0, 1, 4, 8, 9):
                with self.subTest(picture=picture, rule=rule):
                    report = replies(engine, f"INFO rule {rule}", *row(picture))[-2]
                    self.assertEqual(" ev +M1 " in report, rule in rules)

    def test_the_continuous_game_and_unknown_rules_are_refused(self) -> None:
        engine = self.start_game("max_depth 1")
        self.assertRegex(reply(engine, "INFO rule 3", "BEGIN"), "^ERROR the continuous game")
        self.assertRegex(reply(engine, "INFO rule 64", "BEGIN"), "^ERROR rule '64'")
        self.assertRegex(reply(engine, "INFO rule 0", "BOARD", "1,1,3", "DONE"), "continuous")

    def test_uneven_stone_counts_are_played(self) -> None:
        engine = self.start_game("max_depth 1")
        stones = [f"{x},0,2" for x in range(4)]
        self.assertEqual(reply(engine, "BOARD", *stones, "DONE"), "4,0")

    def test_swap2_takes_the_better_colour(self) -> None:
        engine = self.start_game("rule 1", "max_node 5000")
        self.assertEqual(reply(engine, "SWAP2BOARD", "7,7", "0,0", "7,8", "DONE"), "SWAP")
        self.assertRegex(reply(engine, "SWAP2BOARD", "0,0", "7,7", "14,14", "DONE"), r"^\d+,\d+$")
        self.assertRegex(reply(engine, "SWAP2BOARD", "7,7", "DONE"), "^ERROR .*0, 3 or 5")

    def test_swap2_openings_fit_any_board(self) -> None:
        for size in (5, 15, 26):
            engine = self.start_game("max_node 500", size=size)
            for _ in range(5):
                cells = reply(engine, "SWAP2BOARD", "DONE").split()
                self.assertEqual(len(set(cells)), 3)
                self.assertTrue(all(int(n) < size for cell in cells for n in cell.split(",")))


class Refusals(GomocupTest):
    def test_a_refused_command_changes_nothing(self) -> None:
        engine = self.start_game("max_depth 1")
        for x in range(4):
            self.assertEqual(reply(engine, f"play {x},3"), f"{x},3")
        for command, cause in [("TURN 0,3", "occupied"), ("TURN 15,0", "off the 15x15 board"),
                               ("TURN -1,0", "off the"), ("TURN h8", "written as"),
                               ("TURN", "written as"), ("TAKEBACK 9,9", "empty")]:
            self.assertRegex(reply(engine, command), f"^ERROR .*{cause}")
        self.assertRegex(reply(engine, "DANCE"), "^UNKNOWN ")
        self.assertEqual(reply(engine, "TURN 9,9"), "4,3")

    def test_nothing_is_searched_in_place_of_a_refused_board(self) -> None:
        engine = self.start_game("max_depth 1")
        for stones, cause in [(["1,1,1", "1,1,2"], "occupied"), (["1,1"], "written as"),
                              (["1,1,1"] * 1000, "more cells"), (["1" * 300], "too long")]:
            self.assertRegex(reply(engine, "BOARD", *stones, "DONE"), f"^ERROR .*{cause}")
            self.assertRegex(reply(engine, "TURN 9,9"), "^ERROR the last BOARD was refused")
        self.assertEqual(reply(engine, "RESTART"), "OK")
        self.assertRegex(reply(engine, "BEGIN"), r"^\d+,\d+$")

    def test_there_is_no_board_without_a_valid_start(self) -> None:
        engine = self.start_game()
        for command in ["START 4", "START 27", "START", "RECTSTART 20,x"]:
            self.assertRegex(reply(engine, command), "^ERROR .*size")
            self.assertRegex(reply(engine, "BEGIN"), "^ERROR .*send START")

    def test_a_finished_game_gets_no_move(self) -> None:
        self.assertEqual(reply(self.start_game(), *row("22222")), "ERROR the game is over")

    def test_a_bad_setting_is_told_before_the_next_move_and_costs_no_game(self) -> None:
        for setting, cause in [("timeout_turn soon", "timeout_turn"), ("thread_num -3", "Threads"),
                               ("hash_size 1073741824", "memory"), ("log_file /", "log file"),
                               ("book_file /no/such.book", "such.book")]:
            complaint, *_, move = replies(self.start_game("max_depth 1", setting), "BEGIN")
            self.assertRegex(complaint, f"^MESSAGE ignored: .*{cause}")
            self.assertRegex(move, r"^\d+,\d+$")

    def test_end_inside_a_list_ends_the_process(self) -> None:
        engine = self.start_game()
        engine.send("BOARD", "1,1,1", "END")
        engine.expect_exit()
        self.assertIsNone(engine.read_line())


class Limits(GomocupTest):
    def test_node_and_depth_limits(self) -> None:
        words = replies(self.start_game("max_node 3000"), *MIDDLE_GAME)[-2].split()
        self.assertIn(int(words[words.index("n") + 1]), range(3000, 4000))
        self.assertRegex(replies(self.start_game("max_depth 2"), *MIDDLE_GAME)[-2], "depth 2-")

    def test_each_way_to_stop_a_search_gives_one_move(self) -> None:
        for signal in ["INFO timeout_turn 0", "YXSTOP"]:
            engine = self.start_game("timeout_turn 100000000")
            self.assertRegex(reply(engine, *MIDDLE_GAME, signal), r"^\d+,\d+$")
            self.assertEqual(engine.finish(), [])

    def test_the_original_yixin_board_gets_no_win_rates(self) -> None:
        engine = self.start_game("show_detail 1", "max_depth 2")
        lines = replies(engine, "yxshowinfo", "yxboard", *MIDDLE_GAME[1:], "yxnbest 3")
        self.assertTrue(all(line.startswith("MESSAGE") for line in lines[:-1]))
        self.assertIn(f"MESSAGE REALTIME BEST {lines[-1]}", lines)

    def test_yxsearchdefend_values_every_move_and_plays_a_defence(self) -> None:
        engine = self.start_game("max_node 20000")
        lines = replies(engine, "yxshowinfo", "yxboard", *row(".....222")[1:-1], "0,0,1", "2,0,1",
                        "DONE", "yxsearchdefend")
        self.assertIn(lines[-1], ["4,7", "8,7"])
        self.assertGreater(len(lines), 200)

    def test_a_log_can_be_asked_for_in_an_info(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "a game.log"
            engine = self.start_game(f"log_file {path}")
            engine.send("RESTART")
            engine.finish()
            self.assertIn(">> OK", path.read_text())

    @measures_process
    def test_memory_stays_under_max_memory(self) -> None:
        for megabytes, threads in [(50, 1), (50, 64), (80, 2)]:
            engine = self.start_game(f"max_memory {megabytes * 10**6}", "hash_size 1048576",
                                     f"thread_num {threads}", "max_node 40000")
            for rule in (0, 4, 9):
                self.assertRegex(reply(engine, f"INFO rule {rule}", *MIDDLE_GAME), r"^\d+,\d+$")
            self.assertLess(engine.memory_megabytes() * 2**20, megabytes * 10**6)
