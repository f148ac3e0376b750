"""`zkey optimize`, and what the other programs do with its file.

usage: command.py SNARKPLUG PROVER SAME_SUMS CPU_PLUGIN WRONG_PLUGIN
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SNARKPLUG, PROVER, SAME_SUMS, CPU, WRONG = sys.argv[1:6]
FIXTURE = Path(__file__).resolve().parent.parent / "fixtures" / "groth16" / "range_check"
R1CS, WITNESS = FIXTURE / "circuit.r1cs", FIXTURE / "witness.wtns"


class Command(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.key = self.folder / "my.zkey"
        self.file = self.folder / "my.zkey.opt"
        shutil.copyfile(FIXTURE / "circuit.zkey", self.key)

    def call(self, *words, program=SNARKPLUG, status=0, **variables):
        result = subprocess.run(
            [program, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, "SNARKPLUG_PLUGIN": CPU, "WRAPPED_PLUGIN": CPU, **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def facts(self, *words, **variables):
        return json.loads(self.call(*words, "--json", **variables).stdout)

    def optimize(self, *words, **variables):
        return self.call("zkey", "optimize", self.key, R1CS, *words, **variables)

    def assert_proved(self):
        self.call("verify", FIXTURE / "verification_key.json", "public.json", "proof.json")
        (self.folder / "proof.json").unlink()

    def test_inspect_and_bench_say_whether_it_is_in_use(self):
        bench = ["bench", self.key, WITNESS, "--runs", "1"]
        self.assertFalse(self.facts("inspect", self.key)["optimized"])
        self.assertEqual(self.facts("zkey", "optimize", self.key, R1CS)["output"], str(self.file))
        self.assertEqual(self.key.read_bytes(), (FIXTURE / "circuit.zkey").read_bytes())
        self.assertEqual(self.facts("inspect", self.file)["version"], 1)
        old_plugin = {"SNARKPLUG_PLUGIN": WRONG, "WRONG_NO_DERIVATIVE": "1"}
        for variables in ({}, {"SNARKPLUG_NO_OPT": "1"}, old_plugin):
            for words in (["inspect", self.key], bench):
                self.assertEqual(self.facts(*words, **variables)["optimized"], not variables)
        self.assertIn("derivative", self.facts(*bench)["stages"])
        self.assertIn("derivative", self.optimize(status=2, **old_plugin).stderr)

    def test_a_damaged_file_costs_one_line(self):
        self.optimize()
        sound = self.file.read_bytes()
        for content, lines in ((sound, 0), (sound[:128] + sound[192:256] + sound[192:], 1)):
            self.file.write_bytes(content)
            result = self.call("prove", self.key, WITNESS, "--no-verify")
            self.assertEqual(len(result.stderr.splitlines()), lines, result.stderr)
            self.assert_proved()
            files = [self.key, WITNESS, "proof.json", "public.json"]
            log = self.call(*files, program=PROVER, SNARKPLUG_LOG="info").stderr
            self.assertIn("my.zkey.opt: in use", log)
            self.assertEqual(log.count("the key is used without it"), lines)
            self.assert_proved()

    def test_a_contribution_makes_it_stale(self):
        self.optimize()
        self.call("zkey", "contribute", self.key, "next.zkey", "--entropy", "test")
        os.replace(self.folder / "next.zkey", self.key)
        self.assertIn("earlier version", self.call("prove", self.key, WITNESS).stderr)
        self.optimize()
        self.assertEqual(self.call("prove", self.key, WITNESS).stderr, "")

    def test_no_input_is_lost(self):
        for output in (self.key, R1CS, WITNESS):
            copy = shutil.copyfile(output, self.folder / "precious")
            self.optimize(copy, status=2)
            self.assertEqual(copy.read_bytes(), output.read_bytes())
        self.optimize(self.key, status=2)
        self.assertIn("cannot", self.optimize("absent/folder", status=2).stderr)
        self.assertFalse(self.file.exists())
        self.optimize()
        result = self.call("prove", self.key, WITNESS, self.file, "public.json", status=2)
        self.assertIn("would replace", result.stderr)

    def test_a_wrong_plugin_writes_nothing(self):
        calls = {"group_fft": 5, "point_multiply": 3, "point_product": 3, "derivative": 3}
        for entry, last in calls.items():
            for call in range(1, last + 1):
                with self.subTest(entry=entry, call=call):
                    wrong = {"WRONG_ENTRY": entry, "WRONG_CALL": str(call), "WRONG_IDLE": "1"}
                    result = self.optimize(status=2, SNARKPLUG_PLUGIN=WRONG, **wrong)
                    self.assertIn("faulty", result.stderr)
                    self.assertFalse(self.file.exists())

    def test_powers_of_tau_with_room_to_spare(self):
        # The fixture's own only just fit, which gives other bases H.
        self.call("ptau", "new", "bn128", "8", "0.ptau")
        self.call("ptau", "contribute", "0.ptau", "1.ptau", "--entropy", "test")
        self.call("ptau", "prepare", "1.ptau", "2.ptau")
        self.call("groth16", "setup", R1CS, "2.ptau", self.key)
        self.optimize()
        self.call(self.key, WITNESS, program=SAME_SUMS)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[6:])
