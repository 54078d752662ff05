"""What `cmake --install` gives works outside the checkout."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
C_EXAMPLE = ROOT / "docs/examples/c/best_move.c"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd="/").stdout


@unittest.skipIf(os.environ.get("KINROW_SANITIZE"), "a sanitized library needs its own flags")
class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name)
        output_of("cmake", "--install", os.environ["KINROW_BUILD"], "--prefix", cls.prefix)

    def test_both_programs_answer(self):
        for name in ("kinrow", "pbrain-kinrow"):
            self.assertRegex(output_of(self.prefix / "bin" / name, "best", "a1b1a2b2"), "^a3 ")

    def test_the_man_page_has_the_commands(self):
        page = (self.prefix / "share/man/man1/kinrow.1").read_text()
        self.assertIn(".SS solve [POSITION]", page)
        self.assertIn(r"\-\-weak", page)

    def test_bash_completes_commands_options_and_games(self):
        script = self.prefix / "share/bash-completion/completions/kinrow"
        complete = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                    '_kinrow kinrow "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                    'echo "${COMPREPLY[@]}"')
        for typed, expected in (("sol", "solve"), ("solve --wea", "--weak"),
                                ("best --game ren", "renju")):
            self.assertEqual(output_of("bash", "-c", complete, script, "kinrow", *typed.split()),
                             expected + "\n")

    def test_the_cpp_interface_needs_no_other_library(self):
        [library] = self.prefix.rglob("libkinrow.a")
        output_of("c++", "-o", self.prefix / "by_hand", f"-I{self.prefix}/include",
                  ROOT / "docs/examples/embed/two_engines.cpp", library)
        self.assertIn("x wins", output_of(self.prefix / "by_hand"))

    def test_a_shared_library_can_hold_all_of_it(self):
        [library] = self.prefix.rglob("libkinrow.a")
        output_of("c++", "-shared", "-o", self.prefix / "whole.so", "-Wl,--no-undefined,-z,text",
                  "-Wl,--whole-archive", library, "-Wl,--no-whole-archive",
                  "-lsqlite3", "-lpugixml", "-llz4")
        symbols = output_of("nm", "--dynamic", "--demangle", self.prefix / "whole.so")
        for name in ("Searcher::search", "records::readRecords", "study::reviewGame"):
            self.assertIn(f" T kinrow::{name}", symbols)
        self.assertIn(" T kinrow_run", symbols)

    def test_the_example_embeds_two_engines(self):
        self.assertEqual({path.name for path in (self.prefix / "include").rglob("*.h")},
                         {"kinrow.h", "kinrow_c.h"})
        build = self.prefix / "consumer"
        output_of("cmake", "-S", ROOT / "docs/examples/embed", "-B", build,
                  f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of("cmake", "--build", build)
        self.assertRegex(output_of(build / "two_engines"), r"^x wins\nGomoku: try [a-o]\d+\n$")

    def test_the_c_library_exports_its_header_and_nothing_else(self):
        [library] = self.prefix.rglob("libkinrow_c.so")
        header = (self.prefix / "include/kinrow/kinrow_c.h").read_text()
        exported = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
        self.assertEqual(set(exported.split()), set(re.findall(r"(kinrow_\w+)\(", header)))
        self.assertIn("soname: [libkinrow_c.so.1]", output_of("readelf", "--dynamic", library))

    def test_the_c_example_builds_with_cmake(self):
        build = self.prefix / "c-consumer"
        output_of("cmake", "-S", C_EXAMPLE.parent, "-B", build,
                  f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of("cmake", "--build", build)
        self.assertEqual(json.loads(output_of(build / "best_move"))["game"], "connect4")

    def test_the_c_example_is_c99_and_builds_with_pkg_config(self):
        [package] = self.prefix.rglob("kinrow.pc")
        program = self.prefix / "best_move"
        output_of("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", C_EXAMPLE,
                  "-o", program, f"-Wl,-rpath,{package.parents[1]}",
                  *output_of("pkg-config", "--cflags", "--libs", package).split())
        self.assertEqual(json.loads(output_of(program, '{"position": "a1b1a2b2"}'))["move"], "a3")

    def test_the_manual_quotes_the_c_example(self):
        [quoted] = re.findall(r"```c\n(.*?)```", (ROOT / "docs/c-api.md").read_text(), re.DOTALL)
        self.assertIn(quoted, C_EXAMPLE.read_text())
