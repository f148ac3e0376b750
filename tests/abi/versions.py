"""Hosts and plugins of other minor versions. usage: versions.py SNARKPLUG RESIZED_PLUGIN PLUGIN

The work is that of `bench`, since it makes its own inputs and checks every result."""

import os
import subprocess
import sys
import unittest

SNARKPLUG, RESIZED_PLUGIN, PLUGIN = sys.argv[1:]
PROOF, QUOTIENT = "--circuit dense --log2 2", "--op quotient --log2 2"
GROUP_FFT, NTT = "--op group-fft-g1 --log2 1", "--op ntt --log2 2"


class Versions(unittest.TestCase):
    def expect(self, status, words, work, **resized):
        variables = {f"RESIZED_{name.upper()}": value for name, value in resized.items()}
        done = subprocess.run(
            [SNARKPLUG, "bench", "--plugin", RESIZED_PLUGIN, "--runs", "1", *work.split()],
            env={**os.environ, "WRAPPED_PLUGIN": PLUGIN, **variables},
            capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(words, done.stderr if status else done.stdout)

    def test_a_host_with_a_shorter_table_and_shorter_structs(self):
        for work in PROOF, QUOTIENT, GROUP_FFT:
            self.expect(0, "checked", work, arguments="shorter", table="3")

    def test_a_plugin_with_shorter_structs(self):
        for work in PROOF, QUOTIENT, GROUP_FFT:
            self.expect(0, "at most 0.0 MiB", work, arguments="longer", info="1")

    def test_a_plugin_refuses_a_field_that_it_does_not_know(self):
        self.expect(2, "newer than this plugin", PROOF, arguments="unknown")

    def test_a_plugin_whose_table_ends_after_msm(self):
        self.expect(0, "checked", PROOF, table="-3")
        self.expect(2, "ends before group_fft", GROUP_FFT, table="-3")
        self.expect(2, "no extension poly", NTT, table="-1")

    def test_a_table_too_short_for_a_proof_is_refused(self):
        self.expect(2, "lacks an entry", PROOF, table="-4")


unittest.main(argv=sys.argv[:1])
