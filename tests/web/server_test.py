"""What `kinrow serve` answers, and what it refuses."""

import json
import subprocess
import time
import unittest
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any, Optional
from urllib.parse import urlencode

from served import KINROW, Server

# Freestyle's first moves are proved, and would be answered at once.
LONG_SEARCH = urlencode({"game": "caro", "position": "h8 h9", "movetime": 600_000})


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server = Server("--game", "renju")
        self.addCleanup(self.server.stop)

    def ask(self, path: str, body: Optional[str] = None,
            headers: Optional[dict[str, str]] = None) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        return connection.getresponse()

    def ask_json(self, path: str, **fields: Any) -> Any:
        """The last line of the reply."""
        return json.loads(self.ask(path, urlencode(fields)).read().splitlines()[-1])

    def thread_count(self) -> int:
        return len(list(Path(f"/proc/{self.server.process.pid}/task").iterdir()))

    def test_serves_the_page_and_no_other_file(self) -> None:
        page = self.ask("/")
        self.assertIn(b"<title>Kinrow</title>", page.read())
        self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
        for path in ["/../served.py", "/served.py", "/%2e%2e/CMakeLists.txt", f"/{__file__}"]:
            self.assertEqual(self.ask(path).status, 404, path)

    def test_listens_on_loopback_only(self) -> None:
        sockets = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in sockets
                     if row[3] == "0A" and row[1].endswith(f":{self.server.port:04X}")]
        self.assertEqual(listening, [f"0100007F:{self.server.port:04X}"])

    def test_refuses_a_foreign_host_or_origin(self) -> None:
        own = f"localhost:{self.server.port}"
        self.assertEqual(self.ask("/", None, {"Host": own, "Origin": f"http://{own}"}).status, 200)
        for headers in [{"Host": "other.test"}, {"Host": "localhost.other.test"}, {"Host": ""},
                        {"Origin": "http://other.test"}, {"Origin": "null"},
                        {"Origin": "http://127.0.0.1:1"}]:
            self.assertEqual(self.ask("/", None, headers).status, 403, headers)
            self.assertEqual(self.ask("/api/board", "", headers).status, 403, headers)

    def test_caps_the_size_of_a_request(self) -> None:
        too_long = {"Content-Length": str((32 << 20) + 1)}
        self.assertEqual(self.ask("/api/records", "", too_long).status, 413)
        chunked = {"Transfer-Encoding": "chunked"}
        self.assertEqual(self.ask("/api/records", "2000001\r\n", chunked).status, 413)

    def test_a_bad_request_gets_its_cause(self) -> None:
        self.assertIn("occupied", self.ask_json("/api/board", position="h8 h8")["error"])
        self.assertIn("movetime", self.ask_json("/api/search", movetime=10**9)["error"])
        self.assertIn("unknown game", self.ask_json("/api/review", game="chess")["error"])
        self.assertEqual(self.ask("/api/board", "no fields").status, 400)
        self.assertEqual(self.ask_json("/api/board")["game"], "renju")

    def test_caps_searches_and_stops_those_that_are_abandoned(self) -> None:
        searches = [self.ask("/api/search", LONG_SEARCH) for _ in range(4)]
        self.assertEqual([search.status for search in searches], [200] * 4)
        self.assertEqual(self.ask("/api/search", LONG_SEARCH).status, 503)
        busy_threads = self.thread_count()
        for search in searches[1:]:
            search.close()
        deadline = time.monotonic() + 60
        while self.thread_count() > busy_threads - 3:
            self.assertLess(time.monotonic(), deadline, "an abandoned search goes on")
            time.sleep(0.01)

        # Another game is answered beside the search that is left, which goes on to the shutdown.
        answer = self.ask_json("/api/search", game="tictactoe", position="a1 b1 a2 b2")
        self.assertEqual(answer["lines"][0]["move"], "a3")
        self.assertEqual(self.thread_count(), busy_threads - 3)
        self.assertIn("lines", json.loads(searches[0].readline()))

    def test_limits_on_the_command_line_cap_each_search(self) -> None:
        self.server = Server("--depth", "2")
        self.addCleanup(self.server.stop)
        last = self.ask("/api/search", LONG_SEARCH).read().splitlines()[-1]
        self.assertEqual(json.loads(last)["depth"], 2)

    def test_a_json_request_is_answered_as_on_the_command_line(self) -> None:
        request = {"game": "caro", "position": "h8 i9", "depth": 3, "lines": 2, "movetime": 60_000}
        served = json.loads(self.ask("/api/search", json.dumps(request)).read().splitlines()[-1])
        printed = json.loads(subprocess.check_output(
            [KINROW, "analyse", "--format=json", request.pop("position"),
             *(f"--{key}={value}" for key, value in request.items())]))
        self.assertEqual(served.pop("lines"), printed["moves"])
        self.assertEqual(served.pop("milliseconds"), served["time_ms"])
        self.assertEqual(served | {"time_ms": 0}, printed | {"time_ms": 0})

    def test_a_bad_json_request_is_refused_with_its_cause(self) -> None:
        for body, cause in [('{"depth": 1.5}', "depth must be a whole number"),
                            ('{"game": ', "one JSON object"),
                            ('{"game": ' + "[" * 50_000 + "]" * 50_000 + "}", "'game' must be")]:
            reply = self.ask("/api/search", body)
            self.assertEqual(reply.status, 400)
            self.assertIn(cause, json.loads(reply.read())["error"])

    def test_tells_the_page_how_it_was_started(self) -> None:
        self.assertEqual(self.ask_json("/api/about"), {"game": "renju", "database": False})

    def test_solves_by_threats(self) -> None:
        answer = self.ask_json("/api/solve", game="freestyle", position="h8 a1 i8 a3 j8 a5",
                               only="vcf", movetime=60_000)
        self.assertEqual((answer["verdict"], len(answer["pv"])), ("win", 3))
        self.assertIn("vcf or vct", self.ask_json("/api/solve", only="all")["error"])

    def test_follows_an_opening_rule(self) -> None:
        pro = {"opening-rule": "pro"}
        self.assertEqual(self.ask_json("/api/opening", **pro)["step"]["cells"], ["h8"])
        self.assertEqual(self.ask_json("/api/opening-step", nodes=100, **pro)["action"], "h8")
        self.assertIn("done", self.ask_json("/api/opening-step", steps="h8 h9 a1", **pro)["error"])

    def test_writes_the_tree_that_it_has_read(self) -> None:
        record = "(;GM[4]SZ[15];B[hh](;W[ig])(;W[aa]C[far]))"
        tree = json.loads(self.ask("/api/records?trees=1", record).read())["games"][0]["tree"]
        written = json.loads(self.ask("/api/write-tree?to=sgf", json.dumps(tree)).read())
        self.assertIn("(;W[aa]C[far])", written["text"])
        self.assertEqual(self.ask("/api/write-tree", "{}").status, 400)
        self.assertIn(b"do not nest", self.ask("/api/write-tree", "[" * 50_000).read())

    def test_writes_the_largest_tree_that_the_page_opens(self) -> None:
        root = {"parent": None, "comment": '"[[[[[[[[[['}
        nodes = [root] + [{"parent": 0, "move": "h8"}] * 199_999
        reply = self.ask("/api/write-tree", json.dumps({"game": "renju", "nodes": nodes}))
        self.assertEqual(json.loads(reply.read())["text"].count(";B[hh]"), 199_999)

    def test_a_port_in_use_is_an_error(self) -> None:
        second = subprocess.run([KINROW, "serve", "--port", str(self.server.port)],
                                capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual(second.returncode, 2)
        self.assertIn("--port", second.stderr)
