"""Replays each client's conversation, and those that the manual shows.

In a transcript, `> TEXT` is sent and any other line is the next reply, where `...` stands for any
text and `<cell>` for `x,y`. Reports of a search's progress may come in between. Lines to send that
follow one another go in one write. `#` starts a comment; `@crlf` and `@lf` set the line end.
"""

import re
import unittest
from pathlib import Path

from driver import ROOT, Engine

PROGRESS = re.compile(
    r"info depth \d+ seldepth|option name|MESSAGE (depth|REALTIME)"
    r"|INFO (PV|NUMPV|DEPTH|EVAL|WINRATE|BESTLINE) ")

# A database query is answered in its turn, which the clients do not wait for.
MARKS = re.compile(r"MESSAGE DATABASE (REFRESH|DONE|TEXT|\d)")


def expect(engine: Engine, wanted: str) -> None:
    pattern = re.escape(wanted).replace(r"\.\.\.", ".*").replace("<cell>", r"\d+,\d+")
    while (line := engine.read_line()) is None or not re.fullmatch(pattern, line):
        is_aside = line and (PROGRESS.match(line) or MARKS.match(line))
        assert is_aside, f"expected {wanted!r}, got {line!r}"


def replay(transcript: str, *arguments: str, program: str = "kinrow") -> None:
    with Engine(*arguments, program=program) as engine:
        line_end, unsent = "\n", ""
        for number, line in enumerate(transcript.splitlines(), 1):
            if line in ("@crlf", "@lf"):
                line_end = "\r\n" if line == "@crlf" else "\n"
            elif line.startswith(">"):
                unsent += line[2:] + line_end
            elif line and not line.startswith("#"):
                engine.write(unsent.encode())
                unsent = ""
                try:
                    expect(engine, line)
                except AssertionError as error:
                    raise AssertionError(f"line {number}: {error}") from None
        engine.write(unsent.encode())
        stray = [line for line in engine.finish() if not MARKS.match(line)]
        assert not stray, f"stray replies: {stray}"


def transcript_of(client: str) -> str:
    return (Path(__file__).parent / "transcripts" / f"{client}.txt").read_text()


def conversations_in(page: Path) -> list[str]:
    found = re.findall(r"^```\n(> .*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    assert found, f"{page} shows no conversation"
    return found


class Transcripts(unittest.TestCase):
    def test_cutechess(self) -> None:
        replay(transcript_of("cutechess"))

    def test_cutegames(self) -> None:
        replay(transcript_of("cutegames"))

    def test_variantfishtest(self) -> None:
        replay(transcript_of("variantfishtest"))

    def test_piskvork(self) -> None:
        replay(transcript_of("piskvork"), program="pbrain-kinrow")

    def test_gomocup_judge(self) -> None:
        replay(transcript_of("gomocup-judge"), program="pbrain-kinrow")

    def test_qpiskvork(self) -> None:
        replay(transcript_of("qpiskvork"), program="pbrain-kinrow")

    def test_c_gomoku_cli(self) -> None:
        replay(transcript_of("c-gomoku-cli"), program="pbrain-kinrow")

    def test_yixin_board(self) -> None:
        replay(transcript_of("yixin-board"))

    def test_yixin_board_fork(self) -> None:
        replay(transcript_of("yixin-board-fork"), "--force-utf8")

    def test_the_manual(self) -> None:
        for name in ("README.md", "docs/protocol.md", "docs/opening-rules.md"):
            for conversation in conversations_in(ROOT / name):
                with self.subTest(conversation):
                    replay(conversation)
