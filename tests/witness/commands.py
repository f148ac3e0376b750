"""The commands for circuits, as a user runs them.

usage: commands.py [CLASS...], with $MODULES and $SNARKPLUG set
"""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import circom

FIXTURES = circom.HERE.parent / "fixtures/groth16"
FIXTURE = FIXTURES / "range_check"
RANGE_CHECK = circom.source("../../fixtures/groth16/circuits/range_check")
BOUNDS = {"low": 18, "high": 100000, "secret": 70000}
OTHER_BOUNDS = {"low": 5, "high": 9, "secret": 7}


class Case(unittest.TestCase):
    """Each test starts in a folder with snarkjs's default file names."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.cache = self.folder / "cache"
        self.use(RANGE_CHECK, BOUNDS)
        shutil.copy(FIXTURE / "circuit.zkey", self.folder / "circuit_final.zkey")

    def use(self, text, inputs, **options):
        module = circom.build(text, **options)
        shutil.copy(module, self.folder / "circuit.wasm")
        shutil.copy(module.with_suffix(".r1cs"), self.folder / "circuit.r1cs")
        self.write("input.json", inputs)

    def write(self, name, inputs):
        (self.folder / name).write_text(json.dumps(inputs))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def run_command(self, words, *paths, status=0, says="", stdin=None):
        variables = {**os.environ, "SNARKPLUG_CACHE": str(self.cache), "SNARKPLUG_PLUGIN": "cpu"}
        done = subprocess.run([os.environ["SNARKPLUG"], *words.split(), *paths], cwd=self.folder,
                              env=variables, input=stdin, capture_output=True, check=False)
        errors = done.stderr.decode()
        self.assertEqual(done.returncode, status, errors)
        self.assertIn(says, errors)
        return done.stdout

    def result(self, words, *paths, **expected):
        return json.loads(self.run_command(f"{words} --json", *paths, **expected))

    def refused(self, words, says, *paths):
        before = sorted(self.folder.iterdir())
        self.assertEqual(self.run_command(words, *paths, status=2, says=says), b"")
        self.assertEqual(sorted(self.folder.iterdir()), before)


class Calculate(Case):
    def test_default_names_and_pipes(self):
        expected = (FIXTURE / "witness.wtns").read_bytes()
        self.run_command("wc")
        self.assertEqual(self.read("witness.wtns"), expected)
        self.assertEqual(self.run_command("wtns calculate circuit.wasm - -",
                                          stdin=self.read("input.json")), expected)
        self.assertFalse(self.cache.exists())

    def test_a_failure_names_its_cause_and_writes_nothing(self):
        self.write("input.json", {**BOUNDS, "secret": 3})
        self.refused("wtns calculate", "line")
        self.write("input.json", {"low": 1, "high": 2})
        self.refused("wtns calculate", 'input.json: input "secret" is missing')
        self.refused("wtns calculate circuit.wasm absent.json", "absent.json: cannot open")
        self.refused("wtns calculate circuit.wasm input.json input.json", "input.json")
        self.refused("wtns calculate circuit.r1cs", "circuit.r1cs")

    def test_a_long_missing_name_is_located(self):
        self.use(circom.source("loops"), {"turns": 1})
        self.refused("wtns calculate", "signal 3 in the .sym file")

    def test_the_log_goes_to_standard_error(self):
        self.use(circom.source("greedy"), {"loop": 1234, "recurse": 0, "allocate": 0})
        self.assertEqual(self.run_command("wtns calculate", says="1234\n"), b"")


class Tapes(Case):
    def tape(self):
        [tape] = self.cache.iterdir()
        return tape

    def test_a_compiled_tape_is_private_and_serves_other_inputs(self):
        self.assertFalse(self.result("wtns calculate")["taped"])
        self.assertEqual(self.result("wtns compile")["guards"], 0)
        self.assertEqual((self.cache.stat().st_mode & 0o77, self.tape().stat().st_mode & 0o77), (0, 0))
        self.write("input.json", OTHER_BOUNDS)
        self.assertTrue(self.result("wtns calculate")["taped"])
        self.assertEqual(self.read("witness.wtns"), (FIXTURE / "other.wtns").read_bytes())

    def test_a_damaged_tape_or_an_open_folder_is_not_trusted(self):
        self.run_command("wtns compile")
        whole = self.tape().read_bytes()
        middle = len(whole) // 2
        for damaged in [b"", whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:]]:
            self.tape().write_bytes(damaged)
            self.assertFalse(self.result("wtns calculate", says="not used")["taped"])
            self.assertEqual(self.read("witness.wtns"), (FIXTURE / "witness.wtns").read_bytes())
        self.run_command("wtns compile")
        self.assertTrue(self.result("wtns calculate")["taped"])
        self.cache.chmod(0o777)
        self.assertFalse(self.result("wtns calculate", says="others may write")["taped"])
        self.run_command("wtns compile", status=2, says="others may write")

    def test_guards_need_a_sample(self):
        self.use(circom.source("loops"), {"turns": 3, "multiplicationFactor": 1000})
        self.refused("wtns compile", "SAMPLE.json")
        self.assertIn(b"guards", self.run_command("wtns compile circuit.wasm input.json"))
        for turns, taped, product in [(3, True, 999**3 + 999 + 2), (1, False, 999)]:
            self.write("input.json", {"turns": turns, "multiplicationFactor": 999})
            self.assertEqual(self.result("wtns calculate")["taped"], taped)
            self.assertEqual(int.from_bytes(self.read("witness.wtns")[108:140], "little"), product)

    def test_a_proof_outlives_the_guards_of_a_cached_tape(self):
        self.use(circom.source("loops"), {"turns": 3, "multiplicationFactor": 1000})
        self.run_command("wtns compile circuit.wasm input.json")
        compiled = self.tape().read_bytes()
        self.run_command("ptau new bn128 4 small.ptau")
        self.run_command("ptau prepare phase2 small.ptau prepared.ptau")
        self.run_command("groth16 setup circuit.r1cs prepared.ptau circuit_final.zkey")
        self.write("input.json", {"turns": 1, "multiplicationFactor": 999})
        self.run_command("groth16 fullprove", says="fail a guard")
        self.assertEqual(json.loads(self.read("public.json"))[0], "999")
        self.assertEqual(self.tape().read_bytes(), compiled)

    def test_the_oldest_tapes_make_room(self):
        self.cache.mkdir(0o700)
        for age, name in enumerate(["witness-new.tape", "witness-old.tape", "kernel.unit"]):
            with open(self.cache / name, "wb") as sparse:
                sparse.truncate(3 << 30)
            os.utime(self.cache / name, (1000 - age, 1000 - age))
        self.run_command("wtns compile")
        left = {path.name for path in self.cache.iterdir()}
        self.assertEqual((len(left), left & {"witness-old.tape"}), (3, set()))


class Prove(Case):
    def verify(self, prefix=""):
        self.run_command("groth16 verify", FIXTURE / "verification_key.json",
                         f"{prefix}public.json", f"{prefix}proof.json")

    def test_one_input(self):
        self.run_command("groth16 fullprove")
        self.verify()
        self.assertEqual(json.loads(self.read("public.json")),
                         json.loads((FIXTURE / "public.json").read_text()))
        self.assertFalse(list(self.folder.glob("**/*.wtns")))

    def test_many_inputs_go_on_after_a_bad_one(self):
        names = [f"{low}.json" for low in range(12)]
        for low, name in enumerate(names):
            self.write(name, {"low": 50 if low == 4 else low, "high": 99, "secret": 20})
        printed = self.run_command("g16f circuit.wasm circuit_final.zkey --out out --json", *names,
                                   status=2, says="1 of 12 inputs were not proved")
        statuses = {line["input"]: line["status"] for line in map(json.loads, printed.splitlines())}
        self.assertEqual(statuses, {name: "failed" if name == "4.json" else "proved" for name in names})
        for low in (0, 11):
            self.verify(f"out/{low}.")
            self.assertIn(str(low), json.loads(self.read(f"out/{low}.public.json")))
        self.run_command("g16f input.json circuit.wasm circuit_final.zkey --out out")
        self.verify("out/input.")

    def test_a_circuit_that_does_not_fit_the_key(self):
        for key, words in [("all_public", "wires, but the key has"),
                           ("range_check_bls12381", "circuit.wasm is for bn254")]:
            self.refused("groth16 fullprove input.json circuit.wasm", words,
                         FIXTURES / key / "circuit.zkey")
        self.refused("groth16 fullprove input.json more.json circuit.wasm", "--out DIR")


class Constraints(Case):
    def snarkjs(self, *words):
        return subprocess.run(["node", circom.PACKAGES / "snarkjs/build/cli.cjs", *words],
                              cwd=self.folder, capture_output=True, text=True, check=False).stdout

    def test_info_has_the_lines_of_snarkjs(self):
        theirs = [line.split("m: ", 1)[1] for line in self.snarkjs("r1cs", "info").splitlines()]
        self.assertEqual(self.run_command("r1cs info").decode().splitlines(), theirs)
        self.assertEqual(self.result("ri")["public_inputs"], 2)

    def test_check_finds_the_first_failing_constraint(self):
        chain = """pragma circom 2.0.0;
            template Main() { signal input x; signal output y[3000];
                for (var i = 0; i < 3000; i++) y[i] <== (x + i) * x; }
            component main = Main();"""
        self.use(chain, {"x": -3})
        self.run_command("wtns calculate")
        self.assertEqual(self.run_command("wtns check"), b"WITNESS IS CORRECT\n")
        witness = bytearray(self.read("witness.wtns"))
        for output in (2999, 1500, 0):
            witness[76 + 32 * (1 + output)] ^= 1
            (self.folder / "witness.wtns").write_bytes(witness)
            self.assertEqual(self.result("wchk", status=1, says="witness.wtns")["constraint"], output)

        witness[-32:] = b"\xff" * 32
        (self.folder / "witness.wtns").write_bytes(witness)
        self.refused("wtns check", "wire 3001 is not below")
        self.refused("wtns check circuit.r1cs", "has 3002", FIXTURE / "witness.wtns")


class Bench(Case):
    def test_witnesses_and_proofs_from_inputs(self):
        self.write("other.json", OTHER_BOUNDS)
        for key, rate in [("", "witnesses"), ("circuit_final.zkey", "proofs")]:
            line = self.result(f"bench {key} circuit.wasm input.json other.json --runs 4 --throughput 1")
            self.assertEqual((line["inputs"], line["taped_runs"], line["checked"]), (2, 4, True))
            self.assertTrue(0 < line["witness_ms"] <= line["median_ms"])
            self.assertGreater(line["throughput"][f"{rate}_per_second"], 0)
        self.assertIn(b"on a tape", self.run_command("bench circuit.wasm input.json"))


def section(number, body):
    return bytes([number, len(body)]) + body


def with_memory(module, pages):
    """The module, asking for that many pages of memory."""
    at = 8
    while True:
        size, start = 0, at + 1
        while True:
            size |= (module[start] & 127) << 7 * (start - at - 1)
            start += 1
            if module[start - 1] < 128:
                break
        if module[at] == 5:
            count = bytes(pages >> 7 * i & 127 | (128 if i < 4 else 0) for i in range(5))
            return module[:at] + section(5, b"\1\0" + count) + module[start + size:]
        at = start + size


class Limits(Case):
    def test_modules_that_never_end(self):
        for part, words in [("loop", "limit"), ("recurse", "circuit.wasm"), ("allocate", "memory")]:
            self.use(circom.source("greedy"), {"loop": 1, "recurse": 1, "allocate": 1, part: -1})
            with self.subTest(part):
                self.refused("wtns calculate --quiet", words)
                self.refused("wtns compile circuit.wasm input.json --timeout 1", "circuit.wasm")

    def test_cut_and_greedy_modules(self):
        whole = self.read("circuit.wasm")
        for length in [0, 3, 8, 20, *range(100, len(whole) // 2, len(whole) // 20)]:
            (self.folder / "circuit.wasm").write_bytes(whole[:length])
            self.refused("wtns calculate", "circuit.wasm")
        (self.folder / "circuit.wasm").write_bytes(with_memory(whole, 1 << 20))
        self.refused("wtns calculate", "memory")

    def test_other_primes_and_circom_1_are_named(self):
        self.use(circom.source("loops"), {}, prime="pallas")
        self.refused("wtns calculate", "pallas")
        # What circom 1 imports and exports, around one empty function.
        (self.folder / "circuit.wasm").write_bytes(
            b"\0asm" + struct.pack("<I", 1) + section(1, b"\1\x60\0\0") +
            section(2, b"\1\3env\6memory\2\0\1") + section(3, b"\1\0") +
            section(7, b"\1\x08getFrLen\0\0") + section(10, b"\1\2\0\x0b"))
        self.refused("wtns calculate", "circom 1")


if __name__ == "__main__":
    unittest.main()
