"""The installed pages have no dead link, and the installed examples compile.

usage: installed_docs.py CMAKE BUILD_FOLDER"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, BUILD = sys.argv[1:3]
ROOT = Path(__file__).parents[2]


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name).resolve()
        subprocess.run([CMAKE, "--install", BUILD, "--prefix", cls.prefix, "--component", "core"],
                       check=True, stdout=subprocess.DEVNULL)
        cls.docs = next(cls.prefix.rglob("library.md")).parent

    def test_links(self):
        targets = set()
        for page in self.docs.rglob("*.md"):
            text = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for link in re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", text):
                target = (page.parent / link).resolve()
                targets.add(target.name)
                with self.subTest(page=page.name, link=link):
                    self.assertTrue(target.exists() and self.prefix in target.parents)
        self.assertLessEqual({"splug.h", "snarkplug.h", "minimal_host.c"}, targets)

    def test_examples(self):
        wanted = {file.name for file in (ROOT / "examples").iterdir()} - {"quickstart"}
        self.assertEqual({file.name for file in (self.docs / "examples").iterdir()}, wanted)
        for source in (self.docs / "examples").glob("*.c"):
            subprocess.run(["cc", "-fsyntax-only", "-I", self.prefix / "include", source],
                           check=True)


unittest.main(argv=sys.argv[:1])
