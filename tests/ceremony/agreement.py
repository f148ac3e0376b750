"""Setup and ceremonies agree with snarkjs: with what it once wrote, and with the program itself."""

import json
import os
import shutil
import subprocess
import sys

import chains
from case import BEACON, CIRCUIT, FIXTURES, INITIAL, PLUGIN, POWERS, PROGRAM, Case, main

EXPECTED = json.loads(chains.EXPECTED.read_text())


class Chain(Case):
    maxDiff = None

    def check(self, *names, flags=()):
        for name in names:
            with self.subTest(name):
                found = chains.outcome(chains.CHAINS[name], [PROGRAM, f"--plugin={PLUGIN}", *flags])
                self.assertEqual(found, EXPECTED[name])


class Small(Chain):
    def test_bn254(self):
        self.check("bn254", "no_constraints")

    def test_bls12381(self):
        self.check("bls12381")

    def test_a_circuit_from_circom(self):
        self.call("groth16", "setup", CIRCUIT, POWERS, "0.zkey")
        self.call("zkey", "beacon", "0.zkey", "1.zkey", "0123456789abcdef", 10, "--name=beacon")
        self.assertTrue(self.read("0.zkey") == INITIAL.read_bytes())
        self.assertTrue(self.read("1.zkey") == BEACON.read_bytes())


class Stray(Chain):
    def test_both_curves(self):
        self.check("stray_bn254", "stray_bls12381")


class Large(Chain):
    def test_the_other_forms_of_the_circuit_hash(self):
        self.check("one_chunk", "spare_powers")

    def test_hashes_of_several_pieces(self):
        self.check("pieces_bn254", "pieces_bls12381", flags=["--memory=4M"])

    def test_many_batches_give_what_one_does(self):
        chain, program = (chains.whole, "bn128", 11), [PROGRAM, f"--plugin={PLUGIN}"]
        self.assertEqual(chains.outcome(chain, [*program, "--memory=1M"]),
                         chains.outcome(chain, program))


class Alternating(Case):
    """Random contributions by each program in turn. Each verifies what the other made."""

    def alternate(self, word, suffix, *verify):
        for number in range(1, 4):
            words = [word, "contribute", f"{number - 1}{suffix}", f"{number}{suffix}", "-e=text"]
            if number % 2:
                self.call(*words, f"-n=turn {number}")
            else:
                self.assertTrue(self.snarkjs_accepts(*words))
                self.call(word, "verify", *verify, f"{number}{suffix}")
        self.assertTrue(self.snarkjs_accepts(word, "verify", *verify, f"3{suffix}"))
        result = self.call(word, "verify", *verify, f"3{suffix}", "--json")
        self.assertEqual(json.loads(result.stdout)["secret_contributions"], 3)

    def ceremony(self, curve, power, circuit, witness):
        self.call("powersoftau", "new", curve, power, "0.ptau")
        self.alternate("powersoftau", ".ptau")
        self.call("pt2", "3.ptau", "p.ptau")
        self.call("groth16", "setup", circuit, "p.ptau", "0.zkey")
        self.alternate("zkey", ".zkey", circuit, "p.ptau")
        self.call("prove", "3.zkey", witness)

    def test_bn254(self):
        self.ceremony("bn128", 3, CIRCUIT, FIXTURES / "formats" / "cubic.wtns")

    def test_bls12381(self):
        self.ceremony("bls12381", 7, FIXTURES / "formats" / "range_check_bls12381.r1cs",
                      FIXTURES / "groth16" / "range_check_bls12381" / "witness.wtns")


if "Alternating" in sys.argv and not shutil.which("snarkjs"):
    sys.exit(77)
if "NEEDS_CARD" in os.environ:
    report = subprocess.run([PROGRAM, "probe", "--plugin", PLUGIN], capture_output=True)
    if report.returncode and b"  device 0" not in report.stdout:
        sys.exit(77)
main()
