"""Includes run one way, only `platform` knows the system, and the engine never prints or exits."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What each part may include directly, and through those all that they may.
MAY_INCLUDE = {
    "engine/base": [],
    "engine/platform": ["engine/base"],
    "engine/io": ["engine/platform"],
    "engine/game": ["engine/base"],
    "engine/board": ["engine/game"],
    "engine/runtime": ["engine/game", "engine/platform"],
    "engine/eval": ["engine/board", "engine/platform"],
    "engine/prove": ["engine/board", "engine/runtime"],
    "engine/search": ["engine/prove", "engine/eval"],
    "engine": ["engine/search"],
    "engine/records": ["engine/board", "engine/io"],
    "engine/database": ["engine/records", "engine/runtime"],
    "engine/study": ["engine", "engine/database"],
    "engine/json": ["engine/study"],
    "engine/api": ["engine/json"],
}

TOOLS_MAY_INCLUDE = {
    "verify": [],
    "platform": [],
    "book": [],
    "cli": ["platform"],
    "learning": ["cli", "match"],
    "odds": ["learning"],
    "positions": ["cli"],
    "match": ["cli"],
    "loop": ["learning", "match"],
    "display": ["cli"],
    "play": ["display"],
    "web": ["display"],
    "commands": ["verify", "book", "loop", "positions", "match", "play", "web"],
}
MAY_INCLUDE |= {f"tools/{part}": [f"tools/{other}" for other in others]
                for part, others in TOOLS_MAY_INCLUDE.items()}
MAY_INCLUDE["tools"] = ["tools/commands"]

# The ways into a search. Above the engine, only engine.h is.
ABOVE_THE_FACADE = ("engine/study", "engine/json", "engine/api", "protocol", "tools")
SEARCHES = re.compile(r"engine/(search|prove)/(?!score\.h|book\.h)")

# The C++ library's headers have no dot or slash. <csignal> is there too, but not its signals.
PORTABLE_HEADER = re.compile(r"(?!csignal)\w+|(lz4frame|sqlite3|stddef|xxhash)\.h|pugixml\.hpp"
                             r"|(boost|Eigen|event2|fmt|gmock|gtest|hwy|kinrow|nlohmann|spdlog)/.+")
SYSTEM_WORDS = re.compile(r"\b(__(linux|APPLE|EMSCRIPTEN|x86_64|aarch64|SSE\d|AVX\w*)__|_WIN32"
                          r"|__builtin_(cpu|ia32)_\w+|asm|_mm\d*_\w+)\b")


def part_of(path):
    return max((part for part in MAY_INCLUDE if path.startswith(part + "/")), key=len, default="")


def reachable(part):
    return {part}.union(*map(reachable, MAY_INCLUDE[part]))


def sources(folder):
    files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]
    assert files, folder
    return [(path.relative_to(ROOT).as_posix(), path.read_text()) for path in files]


def includes(folder):
    return [(path, header) for path, text in sources(folder)
            for header in re.findall(r'^#include "(.+)"', text, re.MULTILINE)]


def outside_platform(*folders):
    return [(path, text) for folder in folders for path, text in sources(folder)
            if "/platform/" not in path]


class Layers(unittest.TestCase):
    def test_the_engine_includes_only_downwards(self):
        wrong = [(path, header) for path, header in includes("engine")
                 if part_of(header) not in reachable(part_of(path))]
        self.assertEqual(wrong, [])

    def test_the_tools_include_only_downwards(self):
        wrong = [(path, header) for path, header in includes("tools")
                 if header.startswith("tools/") and part_of(header) not in reachable(part_of(path))]
        self.assertEqual(wrong, [])

    def test_only_platform_folders_include_system_headers(self):
        found = {(path, header)
                 for path, text in outside_platform("engine", "protocol", "tools", "tests")
                 for header in re.findall(r"^\s*#\s*include\s*<(.+?)>", text, re.MULTILINE)
                 if not PORTABLE_HEADER.fullmatch(header)}
        # Tests name the signals that they send.
        self.assertEqual([(path, header) for path, header in found
                          if not (path.startswith("tests/") and header == "csignal")], [])

    def test_only_platform_folders_ask_which_system_or_processor_it_is(self):
        self.assertEqual([(path, SYSTEM_WORDS.search(text)[0])
                          for path, text in outside_platform("engine", "protocol", "tools")
                          if SYSTEM_WORDS.search(text)], [])

    def test_the_engine_neither_prints_nor_exits(self):
        banned = re.compile(r"<(boost|spdlog)/|<iostream>|\b(v?print|printf|puts|exit|abort)\(")
        self.assertEqual([path for path, text in sources("engine") if banned.search(text)], [])

    def test_the_protocol_knows_no_tool(self):
        self.assertEqual([pair for pair in includes("protocol")
                          if not pair[1].startswith(("engine/", "protocol/"))], [])

    def test_searches_are_reached_through_the_facade(self):
        above = [pair for folder in ABOVE_THE_FACADE for pair in includes(folder)]
        # tools/odds is no part of the program, and learns from the inside of the search's proofs.
        self.assertEqual([(path, header) for path, header in above
                          if SEARCHES.match(header) and not path.startswith("tools/odds/")], [])

    def test_the_certificate_checker_shares_no_search_code(self):
        allowed = ("engine/base/", "engine/game/", "tools/verify/")
        self.assertEqual([pair for pair in includes("tools/verify")
                          if not pair[1].startswith(allowed)], [])

    def test_the_public_header_stands_alone(self):
        self.assertEqual(includes("engine/api/kinrow"), [])
