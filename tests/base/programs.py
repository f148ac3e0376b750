"""What every program does with odd descriptors, streams, places and names.

usage: programs.py BIN_FOLDER [TEST...]
"""

import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

BIN = Path(sys.argv[1]).resolve()
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CIRCUIT = FIXTURES / "groth16" / "range_check"
PREPARED = (FIXTURES / "ptau" / "bn254_3_fresh.prepared.ptau").read_bytes()
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "SNARKPLUG_PLUGIN": "cpu"}
FILES = "circuit.zkey witness.wtns proof.json public.json"
VERIFY = "snarkplug verify verification_key.json public.json proof.json"


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for file in CIRCUIT.iterdir():
            shutil.copyfile(file, self.folder / file.name)
        shutil.copyfile(FIXTURES / "ptau" / "bn254_3_fresh.ptau", self.folder / "in.ptau")

    def shell(self, script, status=0, saying="", **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options}
        result = subprocess.run(["bash", "-c", script], cwd=self.folder, env=ENVIRONMENT,
                                stderr=subprocess.PIPE, timeout=60, **options)
        self.assertEqual(result.returncode, status, (script, result.stderr))
        self.assertIn(saying, result.stderr.decode(), script)
        return result

    def contents(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir()}

    def refused(self, script, status, saying, **options):
        before = self.contents()
        result = self.shell(script, status, saying, **options)
        self.assertEqual(self.contents(), before, script)
        return result


class Outputs(Case):
    def test_closed_descriptors_take_no_file(self):
        for closed in (">&- 2>&-", "2>&-", "<&- >&- 2>&-"):
            self.shell(f"snarkplug ptau prepare in.ptau out.ptau -v {closed}")
            self.assertEqual((self.folder / "out.ptau").read_bytes(), PREPARED)
            self.shell(f"SNARKPLUG_LOG=info prover {FILES} {closed} && {VERIFY}")
        self.refused("snarkplug ptau prepare in.ptau - >&-", 2, "-: cannot write")
        self.refused(f"{VERIFY} >&-", 2, "cannot write to standard output")

    def test_no_other_kind_of_file_is_replaced(self):
        shutil.copyfile(FIXTURES / "formats" / "cubic.r1cs", self.folder / "c.r1cs")
        self.refused("prover circuit.zkey witness.wtns other.wtns x", 1, "replace a witness")
        self.refused("prover circuit.zkey witness.wtns x in.ptau", 1, "replace powers of tau")
        self.refused("snarkplug ptau prepare in.ptau circuit.zkey", 2, "replace a proving key")
        self.refused("snarkplug prove circuit.zkey witness.wtns x c.r1cs", 2, "constraint system")
        self.refused("snarkplug ptau prepare - in.ptau <in.ptau", 2, "same file")

    def test_json_stays_out_of_a_binary_output(self):
        result = self.shell("snarkplug ptau prepare in.ptau - --json")
        self.assertEqual(result.stdout, PREPARED)
        self.assertEqual(json.loads(result.stderr)["output"], "-")

    def test_a_closed_pipe_or_a_size_limit_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for program, status in (("prover", 1), ("snarkplug prove", 2)):
            self.refused(f"{program} circuit.zkey other.wtns - public.json", status, "Broken pipe",
                         stdout=writer)
            self.refused(f"ulimit -f 0; {program} {FILES}", status, "too large")

    def test_outputs_that_are_mount_points(self):
        if subprocess.run("unshare -rm true", shell=True, capture_output=True).returncode:
            self.skipTest("this user may not make a mount namespace")
        mounted = "unshare -rm sh -c 'mount --bind outside {0} && {1}'".format
        for program in ("prover", "snarkplug prove"):
            for name in ("proof.json", "public.json"):
                (self.folder / "outside").write_text("x" * 5000)
                prove = f"{program} circuit.zkey other.wtns proof.json public.json"
                self.shell(mounted(name, f"{prove} && {VERIFY}"))
        self.refused(mounted("proof.json", "snarkplug ptau prepare in.ptau proof.json"), 2,
                     "mount its folder")


class Inputs(Case):
    def test_a_dash_is_standard_input(self):
        for given in ("<{} ", "cat {} | "):
            for program in ("prover", "snarkplug prove"):
                for name in FILES.split()[:2]:
                    prove = f"{given.format(name)}{program} {FILES.replace(name, '-')}"
                    self.shell(f"rm proof.json; {prove} && {VERIFY}")
            for name in VERIFY.split()[2:]:
                self.shell(given.format(name) + VERIFY.replace(name, "-"))
            self.shell(given.format("circuit.zkey") + "snarkplug inspect -")
            result = self.shell(given.format("in.ptau") + "snarkplug ptau prepare - -")
            self.assertEqual(result.stdout, PREPARED)
        self.shell("(echo skip; cat witness.wtns) >later; "
                   "{ read -r _; snarkplug prove circuit.zkey -; } <later")

    def test_a_bundle_on_standard_input_is_read_once(self):
        self.shell("""echo "{\\"proof\\": $(<proof.json), \\"publicSignals\\": $(<public.json)}" |
                      verifier verification_key.json - -""", 0, "Valid proof")

    def test_an_endless_stream_is_refused_from_its_start(self):
        for command, saying in (("prove circuit.zkey /dev/stdin", "expected a witness"),
                                ("prove - witness.wtns", "expected a proving key"),
                                ("ptau prepare - out.ptau", "expected powers of tau"),
                                ("verify - public.json proof.json", "line 1, column 1"),
                                ("wtns calculate - input.json out.wtns", "expected a circuit"),
                                ("inspect -", "no known header")):
            self.refused(f"ulimit -d 200000; yes | snarkplug {command} --threads 1", 2, saying)
        self.shell("ulimit -d 200000; cat witness.wtns /dev/zero | "
                   "snarkplug prove circuit.zkey - --threads 1")

    def test_an_endless_stream_is_read_no_further_than_its_headers_say(self):
        def announcing(magic, length):
            (self.folder / "start").write_bytes(magic + struct.pack("<IIIQ", 1, 2, 2, length))
            return "cat start /dev/zero"

        for magic, command in ((b"zkey", "prove - witness.wtns"), (b"zkey", "inspect -"),
                               (b"wtns", "prove circuit.zkey -"), (b"r1cs", "r1cs info -"),
                               (b"ptau", "ptau prepare - out.ptau")):
            run = f"ulimit -d 200000; {{}} | snarkplug {command} --threads 1".format
            self.refused(run(f"(printf {magic.decode()}; yes)"), 2, "format is not supported")
            self.refused(run(announcing(magic, 1 << 20)), 2, "is missing")
            self.refused(run(announcing(magic, 1 << 43)), 2, "do not fit in memory")
            self.refused(run(announcing(magic, 1 << 63)), 2, "expected at least")
        self.shell("ulimit -d 200000; cat circuit.zkey /dev/zero | "
                   "snarkplug prove - witness.wtns --threads 1")

    def test_a_module_in_the_wrong_place_is_named(self):
        (self.folder / "c.wasm").write_bytes(b"\0asm\1\0\0\0")
        for command in ("prove c.wasm witness.wtns", "verify c.wasm public.json proof.json"):
            self.refused(f"snarkplug {command}", 2, "found a compiled circuit")

    def test_blank_section_headers_are_named(self):
        witness = bytearray((CIRCUIT / "witness.wtns").read_bytes())
        witness[12:24] = witness[64:76] = bytes(12)
        (self.folder / "blank.wtns").write_bytes(witness)
        self.refused("snarkplug prove circuit.zkey blank.wtns", 2, "section header is all zeros")


class Reports(Case):
    def test_a_proof_cannot_print_its_own_verdict(self):
        proof = json.loads((CIRCUIT / "proof.json").read_text())
        (self.folder / "proof.json").write_text(json.dumps({**proof, "curve": "\r\x1b[2KOK\n"}))
        for script, status in ((VERIFY, 2), (VERIFY.replace("snarkplug verify", "verifier"), 1)):
            result = self.shell(script, status, r'"\x0d\x1b[2KOK\x0a"')
            self.assertEqual(len(result.stderr.splitlines()), 1)

    def test_a_long_path_keeps_its_cause(self):
        self.shell(f"snarkplug prove circuit.zkey {'folder/' * 400}w.wtns", 2,
                   "/w.wtns: cannot open: No such file")

    def test_names_stay_distinct_in_json(self):
        result = self.shell(r"snarkplug prove circuit.zkey --out out --json "
                            r"$'\xff' $'\xfe' '\xff' $'a\nb' $'\xc3\xa9'", 2)
        names = {json.loads(line)["witness"] for line in result.stdout.splitlines()}
        self.assertEqual(names, {r"\xff", r"\xfe", r"\x5cxff", "a\nb", "\u00e9"})
        self.assertEqual(len(result.stderr.splitlines()), 6)

    def test_each_witness_has_a_line_when_the_key_changes(self):
        def change_key_and_feed(pipe):
            with pipe.open("wb") as stream:  # It opens once the key is loaded.
                os.utime(self.folder / "circuit.zkey", (1, 1))
                stream.write((CIRCUIT / "witness.wtns").read_bytes())

        names = [f"w{i}.wtns" for i in range(30)]
        for pipe in (self.folder / name for name in names):
            os.mkfifo(pipe)
            threading.Thread(target=change_key_and_feed, args=[pipe], daemon=True).start()
        result = self.shell("snarkplug prove circuit.zkey --out out --json w[0-9]*.wtns", 2)
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertCountEqual([line["witness"] for line in lines], names)
        self.assertIn("changed while in use", lines[-1]["error"])

    def test_a_key_with_no_contribution_draws_a_warning(self):
        fresh = FIXTURES / "groth16" / "fresh"
        files = f"'{fresh}/circuit.zkey' '{fresh}/witness.wtns' proof.json public.json"
        self.shell(f"snarkplug prove {files}", 0, "no contribution")
        self.shell(f"SNARKPLUG_LOG=warning prover {files}", 0, "no contribution")
        self.assertEqual(self.shell(f"prover {files}; snarkplug prove {FILES}").stderr, b"")

    def test_inspect_gives_each_line_its_own_label(self):
        lines = self.shell("snarkplug inspect in.ptau").stdout.decode().splitlines()
        labels = [line.split("  ")[0] for line in lines]
        self.assertEqual(len(set(labels)), len(labels))
        self.assertIn("prepared size", labels)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
