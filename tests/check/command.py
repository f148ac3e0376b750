"""`snarkplug check` and `probe`. usage: command.py SNARKPLUG PLUGIN WRONG_PLUGIN"""

import json
import os
import subprocess
import sys
import unittest

SNARKPLUG, PLUGIN, WRONG_PLUGIN = sys.argv[1:4]


def snarkplug(*arguments, **variables):
    return subprocess.run([SNARKPLUG, *arguments, "--threads", "1"], capture_output=True, text=True,
                          env={**os.environ, "WRAPPED_PLUGIN": PLUGIN, **variables}, check=False)


def check(plugin, options, **variables):
    return snarkplug("check", plugin, "--quick", *options.split(), **variables)


class WrongPlugins(unittest.TestCase):
    def test_the_wrong_entry_alone_is_named(self):
        entries = {name: name for name in
                   "gather quotient derivative msm group_fft probe ntt polymul combine elementwise".split()}
        entries.update((name, name) for name in ("point_check", "point_multiply", "point_product", "cancel"))
        entries.update(transform="word_ntt", multiply="word_ntt")
        for entry, name in entries.items():
            with self.subTest(entry):
                result = check(WRONG_PLUGIN, "--curve bn254 --group g1", WRONG_ENTRY=entry)
                self.assertEqual(result.returncode, 1, result.stderr)
                self.assertEqual(result.stdout.splitlines()[-1], f"wrong in: {name}")

    def test_one_wrong_call_shows(self):
        for entry in "gather quotient derivative group_fft probe ntt polymul elementwise".split():
            with self.subTest(entry):
                result = check(WRONG_PLUGIN, f"--entry {entry} --curve bn254 --json",
                               WRONG_ENTRY=entry, WRONG_CALL="1", WRONG_IDLE="1")
                report = json.loads(result.stdout)
                self.assertEqual((report["failed"], report["failed_entries"]), (1, [entry]))

    def test_large_cases_can_fail(self):
        entries = "gather quotient msm group_fft ntt polymul transform point_multiply point_product"
        for entry in entries.split():
            with self.subTest(entry):
                name = "word_ntt" if entry == "transform" else entry
                command = ["check", WRONG_PLUGIN, "--log2", "7", "--curve", "bn254", "--entry", name]
                self.assertEqual(snarkplug(*command).returncode, 0)
                self.assertEqual(snarkplug(*command, WRONG_ENTRY=entry).returncode, 1)

    def test_probe_fails_its_self_test(self):
        result = snarkplug("probe", "--plugin", WRONG_PLUGIN, WRONG_ENTRY="msm")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, "self-test: FAILED: .*msm")


class Options(unittest.TestCase):
    def test_filters(self):
        result = check(PLUGIN, "--entry msm,probe --case reference,points --curve BN128 --group g2 --json")
        cases = [(c["entry"], c["case"], c["curve"], c["group"])
                 for c in json.loads(result.stdout)["cases"]]
        self.assertEqual(cases, [("probe", "points", "bn254", "g2"),
                                 ("msm", "reference", "bn254", "g2")])

    def test_misuse(self):
        for plugin, options, message in [(PLUGIN, "--entry ms", "no case matches"),
                                         (PLUGIN, "--curve pallas", "bls12-377"),
                                         (PLUGIN, "--log2 99", "--log2"),
                                         (PLUGIN, "--device 9", "device 9"),
                                         ("/no/such.so", "", "/no/such.so")]:
            with self.subTest(options):
                result = check(plugin, options)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(message, result.stderr)


class Probe(unittest.TestCase):
    def test_a_missing_card_is_an_error_only_by_name(self):
        result = snarkplug("probe", "--json", CUDA_VISIBLE_DEVICES="")
        self.assertEqual(result.returncode, 0, result.stderr)
        cuda, *others = json.loads(result.stdout)["plugins"]
        self.assertEqual((cuda["name"], cuda["devices"], "error" in cuda), ("cuda", [], True))
        self.assertEqual([plugin["name"] for plugin in others], ["cpu", "reference"])
        for plugin in others:
            self.assertIn("poly", plugin["extensions"])
            self.assertTrue(plugin["devices"][0]["passed"])
            self.assertEqual(plugin["devices"][0]["curves"], ["bn254", "bls12-381", "bls12-377"])
        self.assertEqual(snarkplug("probe", "--plugin", "cuda", CUDA_VISIBLE_DEVICES="").returncode, 2)


unittest.main(argv=sys.argv[:1])
