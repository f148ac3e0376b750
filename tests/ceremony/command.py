"""`snarkplug ptau prepare` as a user runs it.

usage: command.py PROGRAM PLUGIN [TEST...]
"""

import json
import os
import pty
import resource
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from ptau_files import NAMES, Ptau, pack, prepared, source

PROGRAM, PLUGIN = sys.argv[1:3]
EARLIER = b"an earlier output"


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.input, self.output = self.folder / "in.ptau", self.folder / "out.ptau"
        self.input.write_bytes(source("bn254_1_truncated").read_bytes())
        self.output.write_bytes(EARLIER)

    def command(self, *arguments):
        return [PROGRAM, "ptau", "prepare", "--plugin", PLUGIN, *map(str, arguments)]

    def prepare(self, *arguments, **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run(self.command(*arguments), stderr=subprocess.PIPE, **options)

    def assert_prepares(self, path, name, *flags):
        result = self.prepare(path, self.output, *flags)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assertTrue(self.output.read_bytes() == prepared(name))
        return result

    def assert_nothing_left(self):
        self.assertEqual(self.output.read_bytes(), EARLIER)
        self.assertEqual(sorted(self.folder.iterdir()), [self.input, self.output])

    def assert_failed(self, result, *words):
        self.assertEqual(result.returncode, 2, result.stderr)
        for word in words:
            self.assertIn(str(word), result.stderr.decode())
        self.assert_nothing_left()

    def assert_refused(self, data, *words):
        self.input.write_bytes(data)
        self.assert_failed(self.prepare(self.input, self.output), self.input, *words)


class Bytes(Case):
    def test_fixtures(self):
        for name in NAMES:
            with self.subTest(name):
                self.assert_prepares(source(name), name)


class Devices(Case):
    """For the CUDA plugin on three emulated cards."""

    def test_three_devices(self):
        for name in ("bn254_4", "bn254_1_truncated"):
            with self.subTest(name):
                self.assert_prepares(source(name), name, "--device", "0,1,2")

    def test_a_small_budget(self):
        result = self.assert_prepares(source("bn254_4"), "bn254_4", "--memory", "300K", "--json")
        self.assertLessEqual(json.loads(result.stdout)["device_bytes"], 300 * 1024)

    def test_the_card_is_lost(self):
        losing = {**os.environ, "EMULATOR_LOSE_AT_LAUNCH": "30"}
        arguments = [source("bn254_4"), self.output, "--device", "0,1"]
        self.assert_failed(self.prepare(*arguments, env=losing), "lost")
        arguments += ["--plugin", "auto"]
        self.assert_failed(self.prepare(*arguments, "--fallback", "never", env=losing), "lost")
        result = self.prepare(*arguments, env=losing)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn(b"using the CPU", result.stderr)
        self.assertTrue(self.output.read_bytes() == prepared("bn254_4"))


class Points(Case):
    def refuse(self, name, kind, index, alter, reason):
        file = Ptau(name)
        file.set_coefficients(kind, index, alter(file, file.coefficients(kind, index)))
        with self.subTest(name=name, section=kind):
            self.assert_refused(file.packed(), f"section {kind} ", f"point {index} ", reason)

    def test_off_the_curve(self):
        for kind, index in ((2, 2), (3, 0), (4, 1), (5, 1), (6, 0)):
            self.refuse("bn254_1_truncated", kind, index, lambda f, p: [p[0] ^ 1, *p[1:]], "curve")

    def test_not_reduced(self):
        self.refuse("bn254_4", 4, 9, lambda f, p: [p[0], p[1] + f.q], "below")
        self.refuse("bn254_4", 3, 15, lambda f, p: [p[0], p[1] + f.q, *p[2:]], "below")

    def test_outside_the_subgroup(self):
        cases = [("bn254_4", 3, 5), ("bn254_4", 6, 0), ("bls12381_3", 2, 14), ("bls12381_3", 3, 7)]
        for name, kind, index in cases:
            self.refuse(name, kind, index, lambda f, p: f.stray_point(kind), "subgroup")

    def test_point_of_order_three(self):
        self.refuse("bls12381_3", 5, 3, lambda f, p: [0, 2 * 2**384 % f.q], "subgroup")


class Inputs(Case):
    def test_sections_in_any_order_among_strangers(self):
        sections = list(Ptau("bn254_1_truncated").sections.items())
        self.input.write_bytes(pack([(99, b"odd"), *reversed(sections), (12, b"again")]))
        self.assert_prepares(self.input, "bn254_1_truncated")

    def test_sections_past_4_gib(self):
        data = self.input.read_bytes()
        count, hole = struct.unpack_from("<I", data, 8)[0], 5 << 30
        with self.input.open("wb") as file:
            file.write(data[:8] + struct.pack("<IIQ", count + 1, 99, hole))
            file.seek(hole, os.SEEK_CUR)
            file.write(data[12:])
        self.assert_prepares(self.input, "bn254_1_truncated")

    def test_from_a_pipe(self):
        result = self.prepare("/dev/stdin", self.output, input=self.input.read_bytes())
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(self.output.read_bytes(), prepared("bn254_1_truncated"))

    def test_cut_short(self):
        data = source("bn254_4").read_bytes()
        for size in (3, 11, 20, 60, 1000, len(data) // 2, len(data) - 1):
            with self.subTest(size):
                self.assert_refused(data[:size], "expected at least", f"found {size}")

    def test_another_kind_of_file(self):
        self.assert_refused(b"<!DOCTYPE html>", ".ptau", "HTML")
        self.assert_refused(b"zkey" + bytes(20), ".ptau", ".zkey")
        self.assert_refused(b"ptau" + struct.pack("<II", 2, 0), "version 2")

    def test_section_missing_repeated_or_of_another_length(self):
        sections = Ptau("bn254_4").sections
        for kind, data in sections.items():
            others = [pair for pair in sections.items() if pair[0] != kind]
            with self.subTest(kind):
                self.assert_refused(pack(others), f"section {kind} ", "missing")
                self.assert_refused(pack([*sections.items(), (kind, data)]), "repeated")
                if kind != 7:
                    self.assert_refused(pack([*others, (kind, data[:-1])]), f"section {kind} ")

    def test_impossible_header(self):
        file = Ptau("bn254_4")
        for power, words in ((28, "should have"), (29, "limit of 28"), (2**32 - 1, "limit")):
            file.set_power(power)
            self.assert_refused(file.packed(), words)
        file.sections[1][4] ^= 2
        self.assert_refused(file.packed(), "neither BN254 nor BLS12-381")


class Outputs(Case):
    def test_the_input_under_any_name(self):
        data = self.input.read_bytes()
        with tempfile.TemporaryDirectory(dir=self.folder) as links:
            hard, soft = Path(links, "hard"), Path(links, "soft")
            os.link(self.input, hard)
            soft.symlink_to(self.input)
            results = [self.prepare(self.input, name) for name in (self.input, hard, soft)]
        with self.input.open("ab") as appended:
            results.append(self.prepare(self.input, "/dev/stdout", stdout=appended))
        for result in results:
            self.assert_failed(result, "same file")
        self.assertEqual(self.input.read_bytes(), data)

    def test_standard_output(self):
        result = self.prepare(self.input, "/dev/stdout", env={**os.environ, "TMPDIR": self.folder})
        self.assertEqual((result.returncode, result.stdout), (0, prepared("bn254_1_truncated")))
        self.assert_nothing_left()

    def test_a_pipe_gets_nothing_from_a_bad_file(self):
        file = Ptau("bn254_1_truncated")
        file.sections[5][-8] ^= 1
        self.input.write_bytes(file.packed())
        result = self.prepare(self.input, "/dev/stdout")
        self.assertEqual((result.returncode, result.stdout), (2, b""))

    def test_no_room(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        needed = len(prepared("bn254_1_truncated"))
        result = self.prepare(self.input, self.output, preexec_fn=limit)
        self.assert_failed(result, self.output, "reserve space", f"{needed} bytes")
        with open("/dev/full", "wb") as full:
            self.assert_failed(self.prepare(self.input, "-", stdout=full), "No space left")

    def test_missing_folder(self):
        place = self.folder / "missing" / "out.ptau"
        self.assert_failed(self.prepare(self.input, place), place, "No such file")

    def test_json(self):
        result = self.assert_prepares(self.input, "bn254_1_truncated", "--json")
        self.assertEqual(json.loads(result.stdout)["output"], str(self.output))


class LongWork(Case):
    def start(self, awaited):
        """Starts minutes of work on a terminal, and returns once that shows `awaited`."""
        self.input.write_bytes(Ptau("bn254_4").grow(16).packed())
        self.terminal, child = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        process = subprocess.Popen(
            self.command(self.input, self.output, "--threads", 1),
            stderr=child,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(child)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        shown = b""
        while awaited not in shown:
            shown += os.read(self.terminal, 4096)
        return process

    def test_time_left_then_ctrl_c(self):
        process = self.start(b" left")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assert_nothing_left()

    def test_killed(self):
        process = self.start(b"%")
        process.kill()
        process.wait()
        self.assertEqual(self.output.read_bytes(), EARLIER)


unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
