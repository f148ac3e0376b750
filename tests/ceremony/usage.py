"""The commands of setup and ceremonies as a user meets them: refusals, reports, and stopping."""

import json
import os
import pty
import resource
import signal
import struct
import subprocess
from pathlib import Path

import chains
from case import (BEACON, CIRCUIT, CONTRIBUTED, FIXTURES, INITIAL, PLUGIN, POWERS, PROGRAM, Case,
                  main)
from ptau_files import Ptau, pack, source, unpack

UNPREPARED = source("bn254_4")
WRITERS = {
    "ptau": [["ptn", "bn128", 3, None], ["ptc", UNPREPARED, None],
             ["ptb", UNPREPARED, None, "ab", 10]],
    "zkey": [["g16s", CIRCUIT, POWERS, None], ["zkc", INITIAL, None],
             ["zkb", INITIAL, None, "ab", 10]],
}


def writing(words, output):
    return [word or output for word in words]


class Refusals(Case):
    def refuse_setup(self, circuit, powers, *says):
        self.call("groth16", "setup", circuit, powers, "out.zkey", status=2, says=says)

    def test_powers_of_tau_that_do_not_suit(self):
        self.refuse_setup(CIRCUIT, UNPREPARED, "not prepared", "ptau prepare")
        self.refuse_setup(CIRCUIT, source("bn254_1_truncated"), "has power 1", "needs power 3")
        self.refuse_setup(CIRCUIT, source("bls12381_3"), "on bls12-381", "on bn254")
        self.refuse_setup(POWERS, CIRCUIT, "expected powers of tau")
        self.call("zkvi", INITIAL, source("bn254_1_truncated"), BEACON, status=2, says="power 3")

    def test_bad_circuits(self):
        self.refuse_setup(FIXTURES / "formats" / "custom_gates.r1cs", POWERS, "custom gates")
        sections = unpack(CIRCUIT.read_bytes())
        rows = sections[2]
        for altered, says in ((rows[:4] + struct.pack("<I", 99) + rows[8:], "names wire 99"),
                              (rows[:8] + b"\xff" * 32 + rows[40:], "not below r")):
            self.write("a.r1cs", pack({**sections, 2: altered}.items(), b"r1cs"))
            self.refuse_setup("a.r1cs", POWERS, says)

    def test_bad_points_in_a_setup(self):
        for kind, index in ((2, 14), (4, 0), (5, 0), (6, 0), (12, 7), (12, 30), (13, 8), (14, 9),
                            (15, 10)):
            sections = unpack(POWERS.read_bytes())
            sections[kind][index * (128 if kind in (6, 13) else 64)] ^= 1
            self.write("a.ptau", pack(sections.items()))
            self.refuse_setup(CIRCUIT, "a.ptau", "a.ptau", f"section {kind} ", f"point {index} ")

    def test_bad_points_are_not_multiplied_by_a_secret(self):
        for name, kind, index in (("bn254_4", 3, 9), ("bn254_4", 6, 0), ("bls12381_3", 2, 14),
                                  ("bls12381_3", 5, 1)):
            file = Ptau(name)
            file.set_coefficients(kind, index, file.stray_point(kind))
            self.call("ptc", self.write("a.ptau", file.packed()), "out.ptau", status=2,
                      says=[f"section {kind} ", f"point {index} ", "subgroup"])
        for kind, at, says in ((8, 0, "section 8 "), (9, 64, "section 9 "), (2, -128, "delta")):
            sections = unpack(INITIAL.read_bytes())
            sections[kind][at] ^= 1
            self.write("a.zkey", pack(sections.items(), b"zkey"))
            self.call("zkc", "a.zkey", "out.zkey", status=2, says=[says, "not on the curve"])

    def test_bad_arguments(self):
        for value, exponent in (("0xab", 10), ("abc", 10), ("", 10), ("zz", 10), ("ab" * 256, 10),
                                ("ab", 9), ("ab", 64), ("ab", "ten"), ("ab", 31)):
            self.call("zkb", INITIAL, "out", value, exponent, status=2, says="beacon")
        self.call("ptn", "secp256k1", 3, status=2, says="bn128 or bls12381")
        for power in (0, 29, "x"):
            self.call("ptn", "bn128", power, status=2, says="power")
        self.call("ptc", source("bn254_1_truncated"), "out", status=2, says="truncated")
        self.write("a.ptau", UNPREPARED.read_bytes())
        self.call("ptt", "a.ptau", status=2, says="not prepared")
        self.write("a.ptau", POWERS.read_bytes())
        self.call("ptt", "a.ptau", "--power=4", status=2, says="not below")

    def test_outputs(self):
        def no_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500))

        for words in WRITERS["ptau"] + WRITERS["zkey"]:
            self.write("out", b"an earlier output")
            self.call(*writing(words, "out"), status=2, says="reserve space", preexec_fn=no_room)
            self.call(*writing(words, "missing/out"), status=2, says="No such file")
        self.write("a.ptau", POWERS.read_bytes())
        self.write("a.zkey", INITIAL.read_bytes())
        self.call("ptt", "a.ptau", status=2, says="reserve space",
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)))
        for words in (["ptc", "a.ptau", "a.ptau"], ["zkc", "a.zkey", "./a.zkey"],
                      ["g16s", CIRCUIT, "a.ptau", "a.ptau"]):
            self.call(*words, status=2, says="same file")


class Reports(Case):
    def test_default_names(self):
        self.call("powersoftau", "new", "BN254", 3)
        self.call("ptv", "powersOfTau3_0000.ptau", status=1)
        self.write("circuit.r1cs", CIRCUIT.read_bytes())
        self.write("powersoftau.ptau", POWERS.read_bytes())
        self.call("groth16", "setup")
        self.call("zkey", "contribute", "circuit_0000.zkey", "circuit_final.zkey")
        for spelling in ("zkey verify", "zkey verify r1cs", "zkvr", "zkvi", "zkey verify init"):
            self.assertIn(b"ZKey Ok!", self.call(*spelling.split()).stdout)

    def test_the_same_entropy_gives_another_secret_and_is_shown_nowhere(self):
        for kind, (_, words, _) in WRITERS.items():
            results = [self.call(*writing(words, f"{i}.{kind}"), "-e=hush-hush", "--log=debug")
                       for i in range(2)]
            files = [self.read(f"{i}.{kind}") for i in range(2)]
            self.assertNotEqual(*files)
            self.assertNotIn(b"hush", b"".join([*files, results[0].stdout, results[0].stderr]))

    def test_json_and_inspect_show_the_printed_hashes(self):
        for kind, (_, _, words) in WRITERS.items():
            words = [*writing(words, kind), "-n=a\nContribution #9"]
            printed = chains.printed_hashes(self.call(*words).stdout.decode())
            result = json.loads(self.call(*words, "--json").stdout)
            last = result["history"][-1]
            self.assertEqual((result["output"], result["hash"]), (kind, printed[0]))
            self.assertEqual((last["hash"], last["beacon"], last["beacon_exponent"], last["name"]),
                             (printed[0], "ab", 10, "a\nContribution #9"))
            facts = json.loads(self.call("inspect", kind, "--json").stdout)
            self.assertEqual(facts["history"], result["history"])
            listing = self.call("inspect", kind).stdout.decode()
            self.assertIn(printed[0], chains.printed_hashes(listing))
            self.assertNotIn("\nContribution #9", listing)

    def test_inspect(self):
        facts = json.loads(self.call("inspect", CIRCUIT, "--json").stdout)
        self.assertEqual([facts[name] for name in ("kind", "curve", "domain", "ptau_power")],
                         ["r1cs", "bn254", 8, 3])
        facts = json.loads(self.call("inspect", CONTRIBUTED, "--json").stdout)
        self.assertEqual((facts["contributions"], facts["secret_contributions"]), (2, 1))
        # A key proves whatever its records hold.
        sections = {**unpack(CONTRIBUTED.read_bytes()), 10: b"damaged"}
        self.call("inspect", self.write("a.zkey", pack(sections.items(), b"zkey")), says="section 10")

    def test_a_pipe_gets_the_file_alone(self):
        for words in (WRITERS["ptau"][0], WRITERS["ptau"][2], WRITERS["zkey"][0], WRITERS["zkey"][2]):
            printed = self.call(*writing(words, words[0])).stdout
            piped = self.call(*writing(words, "-"), variables={"TMPDIR": str(self.folder)})
            self.assertTrue(piped.stdout == self.read(words[0]))
            self.assertEqual(piped.stderr, printed)


class Terminal(Case):
    def start(self, awaited, *words):
        """Starts a command on a terminal, and returns once that shows `awaited`."""
        self.terminal, child = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        process = subprocess.Popen([PROGRAM, *map(str, words), "--plugin", PLUGIN, "--threads=1"],
                                   cwd=self.folder, stdin=child, stdout=child, stderr=child,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        os.close(child)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.wait_for(awaited)
        return process

    def wait_for(self, awaited):
        shown = b""
        while awaited not in shown:
            shown += os.read(self.terminal, 4096)

    def test_entropy_is_asked_for(self):
        process = self.start(b"random text", "zkc", INITIAL, "out.zkey")
        os.write(self.terminal, b"some text\n")
        self.wait_for(b"Contribution Hash")
        self.assertEqual(process.wait(), 0)

    def test_ctrl_c(self):
        self.write("a.ptau", chains.repeated_ptau("bls12381", 15, prepared=False))
        for words in (["ptc", "a.ptau", "out", "-e=hush-hush"], ["zkb", INITIAL, "out", "ab", 30]):
            process = self.start(b" left", *words)
            self.assertNotIn(b"hush", Path(f"/proc/{process.pid}/cmdline").read_bytes())
            self.assertEqual(resource.prlimit(process.pid, resource.RLIMIT_CORE), (0, 0))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
            self.assertEqual(os.listdir(self.folder), ["a.ptau"])


class FaultyDevice(Case):
    """PLUGIN is faulty_points.c's, in a folder where "auto" takes it for the GPU's."""

    def setUp(self):
        super().setUp()
        self.write("c.r1cs", chains.circuit("bn128", 60, 50))
        self.call("ptn", "bn128", 6, "0.ptau")
        self.steps = {
            "1.ptau": ("multiply", ["ptb", "0.ptau", None, "ab", 10]),
            "p.ptau": ("group_fft", ["pt2", "1.ptau", None]),
            "0.zkey": ("product", ["g16s", "c.r1cs", "p.ptau", None]),
            "1.zkey": ("multiply", ["zkb", "0.zkey", None, "ab", 10]),
        }
        for name, (_, words) in self.steps.items():
            self.call(*writing(words, name))

    def assert_caught(self, name, says, **variables):
        words = writing(self.steps[name][1], "out")
        with self.subTest(name=name, **variables):
            self.call(*words, status=2, says=["faulty", says], variables=variables)
            variables["SNARKPLUG_PLUGIN_PATH"] = str(Path(PLUGIN).parent)
            words += ["--plugin=auto", "--device=0"]
            self.call(*words, "--fallback=start", status=2, says="faulty", variables=variables)
            self.call(*words, says="using the CPU", variables=variables)
            self.assertTrue(self.read("out") == self.read(name))
            (self.folder / "out").unlink()

    def test_a_wrong_point_of_the_group(self):
        for name, (entry, _) in self.steps.items():
            for call in range({"1.ptau": 5, "p.ptau": 1, "0.zkey": 5, "1.zkey": 2}[name]):
                self.assert_caught(name, "wrongly", FAULTY_ENTRY=entry, FAULTY_CALL=str(call))

    def test_the_right_point_unreduced(self):
        for name, (entry, _) in self.steps.items():
            self.assert_caught(name, "", FAULTY_ENTRY=entry, FAULTY_UNREDUCED="1")

    def test_sums_that_are_always_infinity(self):
        for name in self.steps:
            self.assert_caught(name, "wrongly", FAULTY_ENTRY="msm")
        self.call("zkvi", "0.zkey", "p.ptau", "1.zkey", status=1, variables={"FAULTY_ENTRY": "msm"})

    def test_a_valid_point_refused(self):
        self.assert_caught("0.zkey", "refused a valid point", FAULTY_ENTRY="check")

    def test_a_plugin_without_the_extension(self):
        lacking = {"FAULTY_ENTRY": "extension"}
        for name, (entry, words) in self.steps.items():
            if entry == "group_fft":
                self.call(*writing(words, "out"), variables=lacking)
                self.assertTrue(self.read("out") == self.read(name))
            else:
                self.call(*writing(words, "no"), status=2, says='"points"', variables=lacking)
        self.call("ptv", "p.ptau", status=2, says='"points"', variables=lacking)


main()
