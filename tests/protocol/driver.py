"""The built program as a child process on pipes, for the tests and the soak."""

import os
import select
import subprocess
import tempfile
import unicodedata
import unittest
from pathlib import Path
from typing import NamedTuple, Optional, Sequence, Union

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KINROW_BUILD", ROOT / "build"))
SANITIZED = bool(os.environ.get("KINROW_SANITIZE"))

# No test is timed. This only turns a hang into a failure.
TIMEOUT_SECONDS = 60

measures_process = unittest.skipIf(
    SANITIZED or not Path("/proc/self/stat").exists(),
    "needs /proc, and a build without sanitizers")


class Info(NamedTuple):
    """An `info` line that has a score."""

    text: str

    def field(self, name: str) -> int:
        words = self.text.split()
        return int(words[words.index(name) + 1])

    @property
    def mate(self) -> Optional[int]:
        return self.field("mate") if " mate " in self.text else None

    @property
    def pv(self) -> list[str]:
        return self.text.partition(" pv ")[2].split()


class Search(NamedTuple):
    move: str
    infos: list[Info]
    errors: list[str]


class Engine:
    """Fails on any line that a strict client would choke on, and on any text on stderr."""

    def __init__(self, *arguments: str, program: str = "kinrow",
                 folder: Optional[Path] = None) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self.process = subprocess.Popen(
            [str(BUILD / program), *arguments], bufsize=0, cwd=folder or self._scratch.name,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout and self.process.stderr
        self.stdin = self.process.stdin
        self.stdout = self.process.stdout
        self.stderr = self.process.stderr
        os.set_blocking(self.stdin.fileno(), False)
        self._unread = b""

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        with self.process:
            self.process.kill()
        self._scratch.cleanup()

    def write(self, data: bytes) -> None:
        """Collects output meanwhile, so that neither side blocks."""
        rest = memoryview(data)
        while rest:
            outputs = [] if self.stdout.closed else [self.stdout]
            readable, writable, _ = select.select(outputs, [self.stdin], [], TIMEOUT_SECONDS)
            assert readable or writable, "the engine does not read"
            if writable:
                rest = rest[os.write(self.stdin.fileno(), rest[:65536]):]
            if readable:
                self._collect()

    def send(self, *lines: str) -> None:
        self.write("".join(line + "\n" for line in lines).encode())

    def read_line(self) -> Optional[str]:
        """None at the end of output."""
        while b"\n" not in self._unread:
            if not self._collect():
                assert not self._unread, f"a last line without an end: {self._unread!r}"
                return None
        raw, _, self._unread = self._unread.partition(b"\n")
        line = raw.decode()
        has_control = any(unicodedata.category(char) in ("Cc", "Zl", "Zp") for char in line)
        assert line and line == line.rstrip() and not has_control, f"a malformed line: {raw!r}"
        return line

    def read_through(self, prefix: Union[str, tuple[str, ...]]) -> list[str]:
        """The lines up to and including the first that starts with the prefix."""
        lines: list[str] = []
        while not lines or not lines[-1].startswith(prefix):
            line = self.read_line()
            assert line is not None, f"no {prefix} after {lines[-5:]}: {self.stderr.read()!r}"
            lines.append(line)
        return lines

    def finish(self) -> list[str]:
        """Ends the input and returns the remaining output. The exit must be clean."""
        self.stdin.close()
        lines = list(iter(self.read_line, None))
        self.expect_exit()
        return lines

    def expect_exit(self) -> None:
        status = self.process.wait(TIMEOUT_SECONDS)
        complaints = self.stderr.read()
        assert status == 0 and not complaints, f"exit status {status}, stderr {complaints!r}"

    def _collect(self) -> bool:
        assert select.select([self.stdout], [], [], TIMEOUT_SECONDS)[0], "the engine is silent"
        data = os.read(self.stdout.fileno(), 65536)
        self._unread += data
        return bool(data)

    # UCI and UGI

    def ask(self, *lines: str) -> list[str]:
        """Every reply to these commands, none of which may be a search."""
        self.send(*lines, "isready")
        return self.read_through("readyok")[:-1]

    def set(self, name: str, value: object) -> None:
        replies = self.ask(f"setoption name {name} value {value}")
        assert not replies, replies

    def query(self, what: str) -> str:
        self.send(f"query {what}")
        lines = self.read_through("response")
        assert len(lines) == 1, lines
        return lines[0].partition(" ")[2]

    def set_position(self, game: str, moves: Sequence[str] = ()) -> None:
        replies = self.ask(f"setoption name Game value {game}",
                           " ".join(["position startpos moves", *moves]))
        assert not replies, replies

    def go(self, limits: str) -> Search:
        self.send(f"go {limits}")
        return self.await_search()

    def await_search(self) -> Search:
        *lines, last = self.read_through("bestmove")
        return Search(last.split()[1], [Info(line) for line in lines if " score " in line],
                      [line for line in lines if line.startswith("info string error")])

    # The process, as Linux sees it

    def memory_megabytes(self, kind: str = "VmHWM") -> float:
        """VmHWM is the peak, VmRSS what is resident now."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(kind + ":")[2].split()[0]) / 1024

    def cpu_milliseconds(self) -> int:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) * 1000 // os.sysconf("SC_CLK_TCK")


class EngineTest(unittest.TestCase):
    def start(self, *arguments: str) -> Engine:
        engine = Engine(*arguments)
        self.addCleanup(engine.kill)
        return engine

    def start_at(self, game: str, moves: str = "") -> Engine:
        engine = self.start()
        engine.set_position(game, moves.split())
        return engine
