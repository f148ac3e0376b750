"""Commands and options as snarkjs spells them. usage: spellings.py SNARKPLUG ECHO_COMMANDS"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SNARKPLUG, ECHO = sys.argv[1:3]
FIXTURES = Path("tests/fixtures").resolve()
CIRCUIT = FIXTURES / "groth16/range_check"


class InFolder(unittest.TestCase):
    program = SNARKPLUG

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def call(self, line, status=0):
        done = subprocess.run(
            [self.program, *(line.split() if isinstance(line, str) else line)],
            cwd=self.folder,
            env={**os.environ, "SNARKPLUG_PLUGIN": "cpu"},
            capture_output=True,
            text=True,
            timeout=60,
        )
        self.assertEqual(done.returncode, status, (line, done.stderr))
        return done.stderr if status == 2 else done.stdout


class Frame(InFolder):
    program = ECHO

    def given(self, line):
        return json.loads(self.call(line))

    def test_options(self):
        for options in ("-n=A=1 -e=B", "--name=A=1 --entropy B", "-name=A=1 --e=B", "-n A=1 -e B"):
            given = self.given(f"zkc old {options} new")
            self.assertEqual((given["name"], given["entropy"]), ("A=1", "B"))
            self.assertEqual(given["operands"], ["old", "new"])
        self.assertEqual(self.given(["zkc", "a", "b", "-n=1st one"])["name"], "1st one")
        self.assertEqual(self.given("zkc a b --name -v")["name"], "-v")
        self.assertEqual(self.given("zkc a b --thr 3")["threads"], 3)
        self.assertEqual(self.given("zkc - -- -v")["operands"], ["-", "-v"])

    def test_verbose(self):
        self.assertEqual(self.given("zkv")["log"], 0)
        for line in ("zkv -v", "-v zkv", "zkey --verbose verify", "zkey verify -verbose r1cs"):
            self.assertEqual(self.given(line)["log"], 3)
        self.assertEqual(self.given("zkv --log debug -v")["log"], 4)

    def test_one_dash_shortens_nothing(self):
        self.assertIn("unknown option -n", self.call("zkv -n", 2))
        self.assertIn("unknown option -t", self.call("zkv -t 3", 2))

    def test_messages_hold_no_value(self):
        for line in ("zkv -e=secret", "zkc a b --entrophy=secret", "-e=secret", "zkc -e=secret"):
            self.assertNotIn("secret", self.call(line, 2))

    def test_defaults(self):
        for words in ("zkey verify r1cs", "zkey verify", "ZKey Verify R1CS", "zkv", "zkvr"):
            self.assertEqual(self.given(words)["operands"], ["a", "b", "c"])
            self.assertEqual(self.given(words + " x y")["operands"], ["x", "y", "c"])
            self.assertIn("too many", self.call(words + " w x y z", 2))

    def test_lacking(self):
        self.assertIn('"zkey verify init" is not part of echo', self.call("zkey verify init", 2))


class Commands(InFolder):
    def test_prove_and_verify(self):
        shutil.copy(CIRCUIT / "circuit.zkey", self.folder / "circuit_final.zkey")
        for name in ("witness.wtns", "other.wtns", "verification_key.json"):
            shutil.copy(CIRCUIT / name, self.folder)
        self.call("groth16 prove")
        self.assertEqual(self.call("groth16 verify"), "OK\n")
        self.call("g16p circuit_final.zkey other.wtns p.json -protocol=groth16")
        self.assertEqual(self.call("g16v verification_key.json public.json p.json"), "OK\n")
        self.assertEqual(self.call("g16v", 1), "INVALID\n")
        # Our own two commands take no defaults for their inputs.
        self.assertIn("too few", self.call("prove", 2))
        self.assertIn("too few", self.call("verify", 2))

    def test_prepare(self):
        # An input called phase2 is still an input.
        shutil.copy(min(FIXTURES.rglob("*.ptau"), key=os.path.getsize), self.folder / "phase2")
        self.call("ptau prepare phase2 first")
        for words in ("powersoftau prepare phase2", "ptau prepare phase2", "pt2"):
            self.call(words + " phase2 next -v")
            self.assertEqual(*((self.folder / name).read_bytes() for name in ("first", "next")))
            (self.folder / "next").unlink()

    def test_unknown(self):
        self.assertIn('"plonk setup" is not part of', self.call("pks a b c", 2))
        self.assertIn('"zkey export bellman" is not part', self.call("zkey export bellman a", 2))
        self.assertIn('incomplete command "groth16"', self.call("groth16", 2))
        self.assertIn('unknown command "groth16 proof"', self.call("groth16 proof a b", 2))
        self.assertIn("options follow the command", self.call("--plugin cpu probe", 2))

    def test_help(self):
        listing = self.call("--help")
        self.assertLessEqual(max(map(len, listing.splitlines())), 100)
        names = re.findall(r"^  (\S.*?)  ", listing, re.M)
        self.assertIn("groth16 prove", names)
        for name in names:
            self.assertIn(f"usage: snarkplug {name} ", self.call(name + " --help"))
        self.assertEqual(self.call("help g16p"), self.call("groth16 prove -h"))
        self.assertIn("groth16 verify", self.call("groth16 --help"))
        self.assertNotIn("inspect", self.call("groth16 --help"))

    @unittest.skipUnless(shutil.which("snarkjs"), "no snarkjs")
    def test_every_command_of_snarkjs_is_known(self):
        listing = subprocess.run(["snarkjs"], capture_output=True, text=True).stdout
        commands = re.findall(r"^(\w.*)\n(?:.*\n)*? +Usage: +snarkjs (\w+)", listing, re.M)
        commands = [(line, short) for line, short in commands if line[0].islower()][1:]
        self.assertGreater(len(commands), 35)
        for line, short in commands:
            # We either show the command's help or say that we lack it, under snarkjs's name.
            done = subprocess.run([SNARKPLUG, short, "--help"], capture_output=True, text=True)
            said = done.stdout + done.stderr
            name = re.match(r'usage: snarkplug ([a-z0-9 ]+)|.*"(.*)" is not part', said)
            self.assertTrue(name and line.startswith((name[1] or name[2]).strip()), (line, short))


unittest.main(argv=sys.argv[:1])
