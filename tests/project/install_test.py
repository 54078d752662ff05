"""What `cmake --install` gives works outside the checkout."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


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

    def test_a_shared_library_can_hold_all_of_it_and_needs_no_other(self):
        [library] = self.prefix.rglob("libkinrow.a")
        output_of("c++", "-shared", "-o", self.prefix / "whole.so", "-Wl,--no-undefined,-z,text",
                  "-Wl,--whole-archive", library, "-Wl,--no-whole-archive")
        symbols = output_of("nm", "--dynamic", "--demangle", self.prefix / "whole.so")
        for name in ("Searcher::search", "records::readRecords", "study::reviewGame"):
            self.assertIn(f" T kinrow::{name}", symbols)

    def test_the_example_embeds_two_engines(self):
        self.assertEqual([path.name for path in (self.prefix / "include").rglob("*.h")],
                         ["kinrow.h"])
        build = self.prefix / "consumer"
        output_of("cmake", "-S", ROOT / "docs/examples/embed", "-B", build,
                  f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of("cmake", "--build", build)
        self.assertRegex(output_of(build / "two_engines"), r"^x wins\nGomoku: try [a-o]\d+\n$")
