"""The fine print of UCI and of Gomocup."""

from driver import EngineTest
from gomocup_test import MIDDLE_GAME, GomocupTest, replies, reply

FOREVER = "timeout_turn 600000"


def board(rows, mine):
    """BOARD for a picture whose rows are between slashes."""
    return ["BOARD", *(f"{x},{y},{1 if stone == mine else 2}"
                       for y, row in enumerate(rows.split("/"))
                       for x, stone in enumerate(row) if stone != "."), "DONE"]


class UnknownWords(EngineTest):
    def test_words_before_a_command_are_passed_over(self):
        engine = self.start_at("freestyle", "h8")
        engine.send("joho isready", "go infinite", "joho isready")
        for _ in range(2):
            engine.read_through("readyok")
        engine.send("please do stop")
        self.assertRegex(engine.await_search().move, r"^[a-o]\d+$")

    def test_go_passes_over_words_and_says_so(self):
        engine = self.start_at("freestyle", "h8")
        engine.send("go bar depth 3 foo searchmoves baz a1")
        lines = engine.read_through("bestmove")
        self.assertEqual(lines[0], "info string ignored 'bar foo baz'")
        self.assertRegex(lines[-2], "^info depth 3 ")
        self.assertEqual(lines[-1], "bestmove a1")

    def test_position_and_setoption_pass_over_words(self):
        engine = self.start_at("freestyle")
        self.assertEqual(engine.ask("setoption foo name Game value tictactoe"), [])
        self.assertEqual(engine.ask("position foo startpos Bar moves b2"),
                         ["info string ignored 'foo Bar'"])
        self.assertEqual(engine.query("fen"), "3/1x1/3 o")
        engine.ask("position foo fen x2/3/3 o")
        self.assertEqual(engine.query("fen"), "x2/3/3 o")

    def test_no_word_is_passed_over_that_may_tell_the_position(self):
        engine = self.start_at("connect4")
        for words in ("startpos d1", "startpos mvoes d", "startpos dde moves a", "4 startpos",
                      "strat moves d", "foo", "startpos moves d foo"):
            self.assertRegex("".join(engine.ask("position " + words)), "^info string error", words)

    def test_a_comment_holds_no_command(self):
        engine = self.start_at("freestyle")
        self.assertEqual(engine.ask("# do not quit here", "#go"), [])
        self.assertRegex("".join(engine.ask("foo # quit")), "unknown command 'foo'")


class UciPasses(EngineTest):
    def test_black_passes_and_loses_with_only_a_forbidden_cell(self):
        engine = self.start_at("renju:6x6")
        position = "position fen xxx1xx/oxxoox/xxooxo/ooxoxx/xxooox/ooxxxo x"
        engine.ask("uci", position)
        self.assertEqual((engine.query("moves"), engine.query("result")), ("", "none"))
        self.assertEqual(engine.go("solve").move, "pass")
        self.assertEqual(engine.query("verdict"), "loss")
        engine.ask(position + " moves pass P@d6")
        self.assertEqual(engine.query("result"), "p2win")

    def test_a_client_can_ask_for_cells_only(self):
        engine = self.start_at("renju", "h8 a1 i8 a3 j8 a5 k8 a7 pass")
        self.assertEqual(engine.go("depth 4").move, "pass")
        engine.set("Renju Pass", "false")
        self.assertRegex(engine.go("depth 4").move, r"^[a-o]\d+$")


class DuringASearch(GomocupTest):
    def test_nothing_is_printed_after_end(self):
        engine = self.start_game(FOREVER)
        engine.send(*MIDDLE_GAME, "ABOUT", "END")
        self.assertEqual(engine.finish(), [])

    def test_a_lower_turn_time_applies_at_once(self):
        engine = self.start_game(FOREVER)
        engine.send(*MIDDLE_GAME, "INFO game_type 1")
        self.assertRegex(reply(engine, "INFO timeout_turn 50"), r"^\d+,\d+$")

    def test_a_turn_time_behind_another_command_waits_its_turn(self):
        engine = self.start_game(FOREVER, "max_depth 9")
        self.assertRegex(replies(engine, *MIDDLE_GAME, "RESTART", "INFO timeout_turn 1")[-2],
                         "depth 9-")


class GomocupRenju(GomocupTest):
    OPEN_FOUR = ["BOARD", "5,7,2", "0,0,1", "6,7,2", "0,2,1", "7,7,2", "0,4,1", "8,7,2"]

    def test_a_pass_is_sent_only_after_one_was_received(self):
        engine = self.start_game("rule 4", "max_depth 4")
        self.assertNotIn("-1", reply(engine, *self.OPEN_FOUR, "DONE"))
        engine.send(*self.OPEN_FOUR, "0,6,1", "-1,-1,2", "DONE")
        engine.read_through("-1,-1")
        self.assertEqual(reply(engine, "TAKEBACK -1,-1"), "OK")
        self.assertRegex(reply(engine, "INFO rule 0", "BEGIN"), "^ERROR .*only Renju")

    def test_a_pass_under_another_rule_changes_nothing(self):
        engine = self.start_game("max_depth 1")
        self.assertRegex(reply(engine, "PLAY -1,-1"), "^ERROR .*only Renju")
        self.assertRegex(reply(engine, "TURN 7,7"), r"^\d+,\d+$")

    def test_a_client_without_passes_gets_a_cell_even_if_all_are_forbidden(self):
        engine = self.start_game("rule 4", size=6)
        rows = "xxx.xx/oxxoox/xxooxo/ooxoxx/xxooox/ooxxxo"
        self.assertEqual(reply(engine, *board(rows, "x")), "3,0")

    def test_a_win_after_200_stones_counts_only_against_a_person(self):
        dead = [("xxoo" * 5)[2 * (y % 2):][:15] for y in range(13)]
        for stones, game_type, wins in ((198, 2, False), (198, 0, True), (196, 2, True)):
            with self.subTest(stones=stones, game_type=game_type):
                rows = [*dead, "." * 15, ".....ooo......."]
                rows[0] = "." * (198 - stones) + rows[0][198 - stones:]
                engine = self.start_game("rule 4", "max_depth 3", f"game_type {game_type}")
                report = replies(engine, *board("/".join(rows), "o"))[-2]
                self.assertEqual(" ev +M3 " in report, wins, report)
