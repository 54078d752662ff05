"""The browser board and the review report, in headless Chromium."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import DESKTOP, Browser, Tab, find_chromium
from served import KINROW, Server

MARKUP = "</script><img src=x onerror=window.ran=1>{{data}}"
RECORD = f"(;GM[4]SZ[3]PB[{MARKUP}]PW[Zoë]GC[{MARKUP}];B[bb];W[ba];B[ac];W[ca];B[aa];W[cc];B[ab])"
STONES = "#board .stone"


class PageTest(unittest.TestCase):
    server: Server
    browser: Browser
    tab: Tab
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        chromium = find_chromium()
        if chromium is None:
            raise unittest.SkipTest("Chromium is not installed")
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.server = Server()
        cls.addClassCleanup(cls.server.stop)
        cls.browser = Browser(chromium)
        cls.addClassCleanup(cls.browser.close)
        cls.tab = Tab(cls.browser)

    def tearDown(self) -> None:
        self.assertEqual(self.tab.errors(), [])
        own = (self.server.url, self.folder.as_uri(), "data:")
        self.assertEqual([url for url in self.tab.requested_urls() if not url.startswith(own)], [])

    def open(self, address: str) -> Tab:
        self.tab.open(f"{self.server.url}#{address}")
        return self.tab

    def click_cell(self, cell: str, height: int) -> None:
        x, y = (ord(cell[0]) - ord("a") + 0.5) * 100, (height - int(cell[1:]) + 0.5) * 100
        point = f"new DOMPoint({x}, {y}).matrixTransform(board.getScreenCTM()).toJSON()"
        place = self.tab.evaluate(point)
        self.tab.click_at(place["x"], place["y"])

    def assert_record_is_text(self) -> None:
        self.assertEqual(self.tab.each(".player"), [MARKUP, "Zoë"])
        self.assertEqual(self.tab.each("#comment"), [MARKUP])
        self.assertEqual(self.tab.each("img"), [])

    def test_plays_a_game_to_its_end(self) -> None:
        tab = self.open("game=tictactoe&level=20")
        for move, stones in [("a1", 2), ("b1", 4), ("a2", 6)]:
            self.click_cell(move, 3)
            tab.wait_for_count(STONES, stones)
        tab.wait_for_text("#status", "Kinrow wins")
        self.assertEqual(tab.each(".winning-ring", "dataset.cell"), ["a3", "b2", "c1"])
        tab.click("#undo")
        tab.wait_for_count(STONES, 4)
        tab.click("#hint")
        tab.wait_for_text("#status", "Hint: a3 (draw)")

    def test_plays_by_keyboard_on_a_phone(self) -> None:
        self.tab.emulate(360, 700, "dark")
        self.addCleanup(self.tab.emulate, *DESKTOP)
        tab = self.open("game=connect4&side=both")
        tab.press("1", "2", "1", "2", "1", "2", "b", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
        tab.wait_for_text("#status", "Red wins")
        self.assertEqual(tab.evaluate("document.documentElement.scrollWidth"), 360)
        tab.wait_for("location.hash.includes('position=a1+b1+a2+b2+a3+b3+a4')")

    def test_analyses_a_shared_position(self) -> None:
        tab = self.open("game=connect4&position=4455")
        tab.wait_for_count("#board .value", 7)
        tab.wait_for_text("#board .value[data-cell=c1]", "W3")
        tab.click(".line")
        tab.wait_for_count(STONES, 5)

    def test_sets_up_renju_and_marks_the_forbidden_cell(self) -> None:
        tab = self.open("game=renju")
        tab.click("[data-mode=set-up]")
        tab.wait_for_text("#status", "Set up")
        for cell in ["f8", "g8", "h9", "h10"]:
            self.click_cell(cell, 15)
        tab.click("[data-mode=play]")
        tab.wait_for_count("#board .forbidden[data-cell=h8]", 1)
        self.click_cell("h8", 15)
        tab.wait_for_text("#toast", "h8 is forbidden")

    def test_passes_in_renju_alone(self) -> None:
        tab = self.open("game=renju&side=both&position=h8")
        tab.wait_for_count(STONES, 1)
        tab.click("#pass")
        tab.wait_for("location.hash.includes('h8+pass')")
        self.assertEqual(tab.each(STONES, "dataset.cell"), ["h8"])
        tab.click("#pass")
        tab.wait_for_text("#status", "Draw")
        tab = self.open("game=freestyle&side=both")
        tab.wait_for("document.title.includes('Freestyle')")
        self.assertEqual(tab.each("#pass", "hidden"), [True])

    def test_loads_steps_through_and_saves_a_record(self) -> None:
        (self.folder / "game.txt").write_text(RECORD, encoding="utf-16")
        tab = self.open("")
        tab.click("[data-action=open]")
        tab.choose_file("#record-file", str(self.folder / "game.txt"))
        tab.wait_for_count(STONES, 7)
        tab.wait_for_text(".move.blunder", "b3??")
        self.assert_record_is_text()
        tab.press("Home", "ArrowRight", "ArrowRight")
        tab.wait_for_text("#remark", "2. b3 is a blunder")
        self.assertEqual(len(tab.each("#graph .curve", "getAttribute('points')")[0].split()), 8)
        self.click_cell("b1", 3)
        tab.wait_for_count(".move", 3)
        tab.click("#main-line")
        tab.press("s")
        tab.wait_for("document.querySelector('#export-text').value.includes('PW[Zoë]RE[B+]')")

    def test_lists_pasted_games_and_their_errors(self) -> None:
        tab = self.open("")
        tab.press("o")
        tab.call("Input.insertText", text="b2 a1\nb2 b2\na1 b2 c3")
        tab.click("#open-form .primary")
        tab.wait_for_text("#open-form .notice", "line 2: move 2: b2 is occupied")
        tab.click("#record-list button:last-child")
        tab.wait_for_count(STONES, 3)

    def test_chooses_any_game(self) -> None:
        tab = self.open("side=both")
        tab.click("[data-action=game]")
        tab.click("#game-mnk")
        tab.click("#game-form .primary")
        tab.wait_for_text("#title", "m,n,k 7x7, 4 in a row")
        tab.wait_for_count("#board .tile", 49)

    def test_the_report_stands_alone(self) -> None:
        report = self.folder / "report.html"
        subprocess.run([KINROW, "review", "--html", report], input=RECORD.encode(),
                       stdout=subprocess.DEVNULL, check=True)
        self.tab.open(report.as_uri())
        self.assert_record_is_text()
        self.assertEqual(len(self.tab.each("#graph .spot.blunder")), 1)
        self.tab.click(".move.blunder")
        self.tab.wait_for_count(STONES, 2)
