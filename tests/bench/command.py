"""`snarkplug bench` at tiny sizes. usage: command.py SNARKPLUG PLUGIN WRONG_PLUGIN [CLASS...]"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

SNARKPLUG, PLUGIN, WRONG_PLUGIN = sys.argv[1:4]
ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/groth16/range_check"
FILES = [FIXTURE / "circuit.zkey", FIXTURE / "witness.wtns"]

# Each operation, with the entry that it times.
OPERATIONS = {"msm-g1": "msm", "msm-g2": "msm", "quotient": "quotient", "ntt --batch 3": "ntt",
              "group-fft-g1": "group_fft", "group-fft-g2": "group_fft", "polymul": "polymul",
              "point-multiply-g1": "point_multiply", "point-product-g2": "point_product",
              "word-ntt --batch 3": "transform"}


def bench(options, *paths, plugin=PLUGIN, **variables):
    command = [SNARKPLUG, "bench", "--plugin", plugin, "--threads", "2", "--runs", "2"]
    return subprocess.run([*command, *options.split(), *paths], env={**os.environ, **variables},
                          capture_output=True, text=True, check=False)


class Case(unittest.TestCase):
    def lines(self, options, *paths):
        done = bench(f"--json {options}", *paths)
        self.assertEqual(done.returncode, 0, done.stderr)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertTrue(lines)
        for line in lines:
            self.assertEqual(line["runs"], 2)
            self.assertTrue(0 < line["min_ms"] <= line["median_ms"] <= line["max_ms"])
            self.assertGreaterEqual(line["load_ms"], 0)
            self.assertGreater(line["verify_ms"], 0)
            self.assertGreater(line["device_bytes"], 0)
            self.assertTrue(line["device"])
            self.assertGreater(sum(line["stages"].values()), 0)
        return lines

    def refused(self, done, status, words):
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertIn(words, done.stderr)


class Sample(Case):
    def test_each_operation(self):
        for operation in *OPERATIONS, "point-check-g1", "point-check-g2":
            with self.subTest(operation):
                [line] = self.lines(f"--op {operation} --log2 3")
                self.assertEqual((line["name"], line["count"]), (operation.split()[0], 8))

    def test_a_circuit(self):
        [line] = self.lines("--circuit limbs --count 40")
        self.assertEqual((line["name"], line["wires"], line["tables"]), ("limbs6", 40, True))


class Reports(Case):
    def test_a_key_is_verified_even_under_no_verify(self):
        [line] = self.lines("--no-tables --no-verify", *FILES)
        self.assertEqual((line["name"], line["curve"], line["tables"]), ("circuit", "bn254", False))

    def test_throughput(self):
        [line] = self.lines("--circuit bits --log2 3 --throughput 1 --in-flight 2")
        flight = line["throughput"]
        self.assertEqual(flight["in_flight"], 2)
        self.assertTrue(0 < flight["proofs_per_second"] <= flight["proofs"])
        self.assertTrue(0 <= flight["lane_occupancy"] <= 1)
        self.assertGreater(flight["stage_load"], 0)

    def test_circuits_across_a_chunk_and_on_both_curves(self):
        for options in ("dense --log2 1 --curve bls12-381", "bits --count 1100",
                        "limbs --log2 7 --count 33 --curve bls12-381"):
            with self.subTest(options):
                [line] = self.lines(f"--circuit {options}")
                self.assertGreaterEqual(line["coefficients"], 2 * line["wires"])

    def test_a_sweep_rises(self):
        lines = self.lines("--op quotient --log2 11,1-3 --curve bls12-377")
        self.assertEqual([line["log2"] for line in lines], [1, 2, 3, 11])
        lines = self.lines("--op msm-g1 --count 17,1 --curve bls12-377")
        self.assertEqual([(line["log2"], line["count"]) for line in lines], [(1, 1), (5, 17)])

    def test_shapes(self):
        for shape in "bits", "limbs", "half-equal", "equal":
            [line] = self.lines(f"--op msm-g1 --count 70 --shape {shape}")
            self.assertEqual(line["shape"], shape)

    def test_orders_and_directions(self):
        for order in "NN", "NR", "RN", "RR":
            for inverse in "", "--inverse":
                [line] = self.lines(f"--op ntt --log2 4 --order {order} {inverse}")
                self.assertEqual((line["order"], line["inverse"]), (order, bool(inverse)))

    def test_word_widths(self):
        for modulus, options in (3329, "--order NN"), (2**64 - 2**32 + 1, "--cyclic --inverse"):
            [line] = self.lines(f"--op word-ntt --log2 7 --batch 2 --modulus {modulus} {options}")
            self.assertEqual(line["modulus"], str(modulus))
            self.assertGreater(line["gigabytes_per_second"], 0)

    def test_the_budget_is_stated(self):
        self.assertEqual(self.lines("--op ntt --log2 2")[0]["budget_bytes"], 0)
        self.assertEqual(self.lines("--op ntt --log2 2 --memory 64M")[0]["budget_bytes"], 64 << 20)

    def test_text(self):
        self.assertRegex(bench("--op msm-g1 --count 5").stdout,
                         r"^msm-g1, curve bn254, log2 3, count 5, .*\n +[\d.]+ ms: the median of 2")


class WrongPlugins(Case):
    def wrong(self, options, entry, *paths, **variables):
        return bench(options, *paths, plugin=WRONG_PLUGIN, WRAPPED_PLUGIN=PLUGIN, WRONG_ENTRY=entry,
                     **variables)

    def test_every_call_of_an_operation_is_checked(self):
        """The calls are the warm-up, two runs and the profile; ntt also undoes its first run."""
        for operation, entry in OPERATIONS.items():
            options = f"--op {operation} --log2 2"
            calls = 5 if operation.startswith("ntt") else 4
            for call in 1, *range(3, calls + 1):
                with self.subTest(operation, call=call):
                    self.refused(self.wrong(options, entry, WRONG_CALL=str(call)), 1, "wrong")
            with self.subTest(operation):
                self.refused(self.wrong(options, entry, WRONG_CALL="2", WRONG_IDLE="1"), 1, "wrong")
                never = self.wrong(options, entry, WRONG_CALL=str(calls + 1))
                self.assertEqual(never.returncode, 0)

    def test_a_check_that_finds_no_fault_is_not_timed(self):
        self.refused(self.wrong("--op point-check-g2 --log2 2", "point_check"), 1, "should give")

    def test_only_a_checked_result_is_reported(self):
        """`checked` is never false: a wrong run, here the second, leaves no report at all."""
        for options, entry in ("--op msm-g1", "msm"), ("--circuit dense", "quotient"):
            with self.subTest(options):
                options += " --log2 3 --json"
                self.assertTrue(json.loads(self.wrong(options, "probe").stdout)["checked"])
                self.refused(self.wrong(options, entry, WRONG_CALL="3"), 1, "")

    def test_a_throw_away_key_shows_a_fault_in_any_entry(self):
        for entry in "gather", "quotient", "msm":
            with self.subTest(entry):
                self.refused(self.wrong("--circuit dense --log2 3", entry), 1, "the proof is wrong")

    def test_one_wrong_proof_among_right_ones(self):
        self.refused(self.wrong("", "msm", *FILES, WRONG_CALL="3"), 1, "faulty")
        options = "--circuit dense --log2 2 --throughput 60 --in-flight 1"
        self.refused(self.wrong(options, "msm", WRONG_CALL="7"), 1, "faulty")


class Misuse(Case):
    def test_options(self):
        for options, words in {
                "": "give a key and a witness",
                "--op ntt --log2 3 key witness": "give a key and a witness",
                "--op fft --log2 3": "is not one of msm-g1",
                "--op ntt": "needs --log2",
                "--op ntt --log2 29": "--log2",
                "--op ntt --log2 5-3": "--log2",
                "--op ntt --log2 3 --runs 0": "--runs",
                "--op ntt --count 5": "--count does not apply to ntt",
                "--op ntt --circuit bits --log2 3": "--circuit does not apply",
                "--op msm-g1 --log2 2 --count 5": "--count",
                "--op word-ntt --log2 8 --modulus 3329": "root",
                "--op word-ntt --log2 3 --order RN": "natural order",
                "--op quotient --log2 16 --memory 1M": "budget",
                "--circuit bits --count 1": "at least 2 rows",
                "--circuit bits --log2 3 --curve bls12-377": "bn254 or bls12-381",
                "--circuit bits --log2 3 --in-flight 2": "needs --throughput"}.items():
            with self.subTest(options):
                self.refused(bench(options), 2, words)

    def test_files(self):
        self.refused(bench("", FILES[0], "missing.wtns"), 2, "missing.wtns")
        self.refused(bench("", *reversed(FILES)), 2, "witness.wtns")


class Chart(Case):
    def draw(self, text):
        with tempfile.TemporaryDirectory() as folder:
            lines, picture = Path(folder, "lines"), Path(folder, "picture")
            lines.write_text(text, encoding="utf-8")
            done = subprocess.run([sys.executable, ROOT / "docs/chart.py", lines, picture],
                                  capture_output=True, text=True, check=False)
            texts = ElementTree.parse(picture).getroot().itertext() if picture.exists() else []
            return done, list(texts)

    def test_only_comparable_lines_are_drawn(self):
        [line] = self.lines("--circuit dense --log2 2")
        line.update(name="dense20", log2=20, count=1 << 20, plugin="cuda", device="<a & b>")
        changes = [{"median_ms": 43, "verify_ms": 1}, {"tables": False}, {"plugin": "cpu"},
                   {"median_ms": 21, "verify_ms": 1, "optimized": True}, {"inputs": 4},
                   {"budget_bytes": 1 << 30}, {"count": 1000000}, {"name": "bits20"}]
        done, texts = self.draw("\ufeff" + "\r\n\r\n".join(json.dumps(line | c) for c in changes))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual([text for text in texts if text.endswith(("×", " ms"))],
                         ["4.0×", "22 ms", "44 ms", "88 ms"])
        self.assertIn("Median time for a proof on <a & b>", texts)

    def test_bad_input_draws_nothing(self):
        for text, words in ("\n{}\n", "lines:2: not a line"), ("", "no line"):
            done, texts = self.draw(text)
            self.refused(done, 1, words)
            self.assertEqual(texts, [])


unittest.main(argv=[sys.argv[0], *sys.argv[4:]])
