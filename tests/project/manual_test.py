"""Runs the commands that the manual shows in `console` blocks.

A line that starts with `$ ` is a command, and the lines after it are all that it prints, with `...`
for any text. The commands of one page share a folder.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def sessions_of(page):
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)


def check_sessions(test, page):
    path = os.environ["KINROW_BUILD"] + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as folder:
        for command, shown in sessions_of(page):
            with test.subTest(page=page.name, command=command):
                printed = subprocess.run(
                    ["bash", "-c", command.replace("tools/run ", "kinrow ")], cwd=folder,
                    env={**os.environ, "PATH": path}, text=True, stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
                pattern = re.escape(shown).replace(r"\.\.\.", ".*")
                test.assertRegex(printed, re.compile(rf"\A{pattern}\Z", re.DOTALL))


class Manual(unittest.TestCase):
    @unittest.skipIf(os.environ.get("KINROW_SANITIZE"), "some examples need the full speed")
    def test_the_commands_print_what_is_shown(self):
        self.assertTrue(sessions_of(PAGES[0]))
        for page in PAGES:
            check_sessions(self, page)

    def test_every_link_leads_somewhere(self):
        links = [(page, link) for page in PAGES
                 for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
        self.assertTrue(links)
        self.assertEqual([(page.name, link) for page, link in links
                          if not (page.parent / link).exists()], [])
