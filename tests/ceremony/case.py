"""What the tests of setup and ceremonies share. Each is run as: SCRIPT PROGRAM PLUGIN [TEST...]"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM, PLUGIN = sys.argv[1:3]
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"

# A circuit with a domain of 8, and its keys from these powers of tau.
CIRCUIT = FIXTURES / "formats" / "cubic.r1cs"
POWERS = FIXTURES / "ptau" / "bn254_4.prepared.ptau"
INITIAL, BEACON, CONTRIBUTED = (FIXTURES / "formats" / f"{name}.zkey"
                                for name in ("initial", "beacon", "contributed"))


class Case(unittest.TestCase):
    """Runs each test in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def call(self, *words, status=0, says=(), variables=None, **options):
        """Runs a command. One that fails must leave the folder as it was."""
        before = {file: file.read_bytes() for file in self.folder.iterdir()} if status else None
        options.setdefault("stdin", subprocess.DEVNULL)
        result = subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, capture_output=True,
                                env={**os.environ, "SNARKPLUG_PLUGIN": PLUGIN, **(variables or {})},
                                **options)
        self.assertEqual(result.returncode, status, (words, result.stderr))
        for text in [says] if isinstance(says, str) else says:
            self.assertIn(text, result.stderr.decode())
        if status:
            self.assertTrue(before == {file: file.read_bytes() for file in self.folder.iterdir()})
        return result

    def snarkjs_accepts(self, *words):
        return subprocess.run(["snarkjs", *map(str, words)], cwd=self.folder,
                              capture_output=True).returncode == 0


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
