"""snarkplug-mpi under Open MPI's mpirun, on one machine.

usage: ranks.py MPIRUN SNARKPLUG_MPI SNARKPLUG PLUGIN [TEST...]
"""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "ceremony"))
from ptau_files import Ptau, prepared, source

MPIRUN, PROGRAM, SNARKPLUG, PLUGIN = sys.argv[1:5]
CIRCUITS = Path(__file__).resolve().parent.parent / "fixtures" / "groth16"
SHARED_MEMORY = ["--mca", "btl", "self,vader"]
LOOPBACK = ["--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo"]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "out"
        self.circuit = CIRCUITS / "range_check"
        self.key = self.circuit / "circuit.zkey"

    def command(self, ranks, *arguments, network=SHARED_MEMORY, wrapper=None):
        launch = [MPIRUN, "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
        launch += ["--mca", "pml", "ob1", "--mca", "oob_tcp_if_include", "lo", *network]
        program = ["sh", "-c", f'{wrapper}; exec "$@"', "sh", PROGRAM] if wrapper else [PROGRAM]
        words = [*launch, "-n", ranks, *program, *arguments, "--plugin", PLUGIN]
        return [str(word) for word in words]

    def run_ranks(self, ranks, *arguments, status=0, **options):
        result = subprocess.run(
            self.command(ranks, *arguments, **options),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def assert_one_message(self, result, *words):
        ours = [line for line in result.stderr.splitlines() if line.startswith("snarkplug-mpi:")]
        self.assertEqual(len(ours), 1, result.stderr)
        for word in words:
            self.assertIn(str(word), ours[0])

    def assert_verifies(self, stem, circuit=None):
        circuit = circuit or self.circuit
        files = [circuit / "verification_key.json", f"{stem}public.json", f"{stem}proof.json"]
        result = subprocess.run([SNARKPLUG, "verify", *files], capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        expected = json.loads((circuit / "public.json").read_text())
        self.assertEqual(json.loads(Path(files[1]).read_text()), expected)

    def witnesses(self, count):
        paths = [self.folder / f"w{i}.wtns" for i in range(count)]
        for path in paths:
            shutil.copyfile(self.circuit / "witness.wtns", path)
        return paths

    def assert_batch_verifies(self, witnesses):
        for witness in witnesses:
            self.assert_verifies(self.out / f"{witness.stem}.")
        self.assertEqual(len(list(self.out.iterdir())), 2 * len(witnesses))


class Results(Case):
    def test_one_proof_is_split(self):
        # The last two have fewer points in a set than there are ranks.
        for ranks, name in (
            (1, "range_check"),
            (2, "range_check_bls12381"),
            (3, "range_check"),
            (3, "all_public"),
            (5, "no_public"),
        ):
            circuit = CIRCUITS / name
            with self.subTest(ranks=ranks, name=name):
                self.run_ranks(ranks, "prove", circuit / "circuit.zkey", circuit / "witness.wtns")
                self.assert_verifies(f"{self.folder}/", circuit)

    def test_an_optimized_key(self):
        key = shutil.copyfile(self.key, self.folder / "my.zkey")
        file = self.folder / "my.zkey.opt"
        optimize = [SNARKPLUG, "zkey", "optimize", key, self.circuit / "circuit.r1cs"]
        subprocess.run([*optimize, "--plugin", PLUGIN], check=True)
        sound = file.read_bytes()
        witnesses = self.witnesses(2)
        prove = ["prove", key, "--out", self.out, "--split", *witnesses, "--no-verify"]
        without_on_one = 'export SNARKPLUG_NO_OPT=$((OMPI_COMM_WORLD_RANK == 1))'
        for content, wrapper, words in (
            (sound, None, None),
            (sound, without_on_one, "not every rank"),
            (sound[:128] + sound[192:256] + sound[192:], None, "invalid proof"),
        ):
            with self.subTest(words=words):
                file.write_bytes(content)
                result = self.run_ranks(3, *prove, "--verbose", wrapper=wrapper)
                self.assertIn("my.zkey.opt: in use", result.stderr)
                self.assertEqual("without it" in result.stderr, bool(words), result.stderr)
                self.assertIn(words or "", result.stderr)
                self.assert_batch_verifies(witnesses)
                shutil.rmtree(self.out)

        file.write_bytes(sound)
        wires = bytearray(witnesses[0].read_bytes())
        wires[-32] ^= 2
        witnesses[0].write_bytes(wires)
        result = self.run_ranks(2, "prove", key, witnesses[0], "--no-verify", status=2)
        self.assert_one_message(result, "does not satisfy")

    def test_closed_descriptors_take_no_file(self):
        fixtures = CIRCUITS.parent / "ptau"
        arguments = ["ptau", "prepare", fixtures / "bn254_3_fresh.ptau", self.out, "--verbose"]
        self.run_ranks(2, *arguments, wrapper="exec <&- >&- 2>&-")
        expected = (fixtures / "bn254_3_fresh.prepared.ptau").read_bytes()
        self.assertEqual(self.out.read_bytes(), expected)

    def test_only_a_witness_may_come_from_standard_input(self):
        witness = self.circuit / "witness.wtns"
        self.run_ranks(2, "prove", self.key, "-", wrapper=f"exec <'{witness}'")
        self.assert_verifies(f"{self.folder}/")
        self.assert_one_message(self.run_ranks(2, "prove", "-", witness, status=2), "standard input")

    def test_many_witnesses(self):
        witnesses = self.witnesses(7)
        for ranks, flags, network in (
            (1, [], SHARED_MEMORY),
            (2, ["--split"], SHARED_MEMORY),
            (3, [], LOOPBACK),
        ):
            with self.subTest(ranks=ranks):
                arguments = ["prove", self.key, "--out", self.out, *witnesses, *flags]
                self.run_ranks(ranks, *arguments, network=network)
                self.assert_batch_verifies(witnesses)
                shutil.rmtree(self.out)

    def test_ceremonies(self):
        for ranks, name in ((1, "bn254_4"), (2, "bls12381_3"), (3, "bn254_4"), (5, "bn254_1_truncated")):
            with self.subTest(ranks=ranks, name=name):
                self.run_ranks(ranks, "ptau", "prepare", source(name), self.out)
                self.assertTrue(self.out.read_bytes() == prepared(name))


class Sharing(Case):
    def test_other_ranks_take_part_in_a_ceremony(self):
        """The same bytes as from one process; and a rank that cannot work shows that it was asked."""
        large, expected = self.folder / "large.ptau", self.folder / "expected.ptau"
        large.write_bytes(Ptau("bn254_4").grow(9).packed())
        subprocess.run([SNARKPLUG, "ptau", "prepare", large, expected, "--plugin", PLUGIN], check=True)
        self.run_ranks(3, "ptau", "prepare", large, self.out, network=LOOPBACK)
        self.assertTrue(self.out.read_bytes() == expected.read_bytes())

        self.out.unlink()
        large.write_bytes(Ptau("bn254_4").grow(14).packed())
        no_scratch = '[ "$OMPI_COMM_WORLD_RANK" = 0 ] || export TMPDIR=/nonexistent'
        result = self.run_ranks(2, "ptau", "prepare", large, self.out, status=2, wrapper=no_scratch)
        self.assert_one_message(result, "TMPDIR", "rank 1")
        self.assertEqual(sorted(self.folder.iterdir()), [expected, large])


class Cards(Case):
    def test_ranks_take_different_cards(self):
        for ranks, flags, cards in (
            (2, [], {0: [0], 1: [1]}),
            (4, [], {0: [0], 1: [1], 2: [2], 3: [0]}),
            (2, ["--device", "all"], {0: [0, 2], 1: [1]}),
            (2, ["--device", "2,1"], {0: [2], 1: [1]}),
        ):
            arguments = ["ptau", "prepare", source("bn254_1_truncated"), self.out, "--log", "info"]
            with self.subTest(ranks=ranks, flags=flags):
                lines = self.run_ranks(ranks, *arguments, *flags).stderr.splitlines()
                self.assertTrue(self.out.read_bytes() == prepared("bn254_1_truncated"))
                for rank, expected in cards.items():
                    own = [line for line in lines if f"rank {rank}: " in line and "started on" in line]
                    started = sorted(int(line.split("on device ")[1][0]) for line in own)
                    self.assertEqual(started, expected)

    def test_only_ranks_on_one_card_divide_its_memory(self):
        arguments = ["ptau", "prepare", source("bn254_1_truncated"), self.out, "--log", "info"]
        for first_card, mebibytes in (
            ("OMPI_COMM_WORLD_RANK", [896, 896, 896]),
            ("OMPI_COMM_WORLD_RANK / 2", [409, 409, 896]),
            ("0", [276, 276, 276]),
        ):
            with self.subTest(first_card=first_card):
                wrapper = f"export EMULATOR_DEVICES=1 EMULATOR_FIRST_CARD=$(({first_card}))"
                lines = self.run_ranks(3, *arguments, wrapper=wrapper).stderr.splitlines()
                budgets = [line for line in sorted(lines) if "with a budget of" in line]
                self.assertEqual([int(line.split()[-2]) for line in budgets], mebibytes)

    def test_a_proof_is_split_over_ranks_and_their_cards(self):
        self.run_ranks(2, "prove", self.key, self.circuit / "witness.wtns", "--device", "all")
        self.assert_verifies(f"{self.folder}/")


class Failures(Case):
    def test_bad_arguments(self):
        self.assert_one_message(self.run_ranks(3, "prove", "--nonsense", status=2), "--nonsense")

    def test_a_witness_that_does_not_fit(self):
        witness = CIRCUITS / "no_public" / "witness.wtns"
        self.assert_one_message(self.run_ranks(3, "prove", self.key, witness, status=2), witness)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_bad_witness_fails_alone(self):
        witnesses = self.witnesses(8)
        data = bytearray(witnesses[2].read_bytes())
        data[-32] ^= 1
        witnesses[2].write_bytes(data)
        witnesses[5].unlink()
        for flags in ([], ["--split"]):
            arguments = ["prove", self.key, "--out", self.out, *witnesses, "--json", *flags]
            lines = map(json.loads, self.run_ranks(3, *arguments, status=2).stdout.splitlines())
            failed = sorted(line["witness"] for line in lines if line["status"] == "failed")
            self.assertEqual(failed, [str(witnesses[2]), str(witnesses[5])])
            self.assert_batch_verifies([w for i, w in enumerate(witnesses) if i not in (2, 5)])
            shutil.rmtree(self.out)

    def test_a_rank_with_another_key_or_none(self):
        witness, own_folder = self.circuit / "witness.wtns", 'cd "rank$OMPI_COMM_WORLD_RANK"'
        for rank in range(2):
            (self.folder / f"rank{rank}").mkdir()
        shutil.copyfile(self.key, self.folder / "rank0" / "key")
        result = self.run_ranks(2, "prove", "key", witness, status=2, wrapper=own_folder)
        self.assert_one_message(result, "key: cannot open", "rank 1")
        shutil.copyfile(CIRCUITS / "no_public" / "circuit.zkey", self.folder / "rank1" / "key")
        result = self.run_ranks(2, "prove", "key", witness, status=2, wrapper=own_folder)
        self.assert_one_message(result, "not the file that rank 0 has", "rank 1")
        self.assertEqual(os.listdir(self.folder / "rank0"), ["key"])

    def test_a_bad_point(self):
        file, bad = Ptau("bn254_4"), self.folder / "bad.ptau"
        file.set_coefficients(3, 11, file.stray_point(3))
        bad.write_bytes(file.packed())
        result = self.run_ranks(3, "ptau", "prepare", bad, self.out, status=2)
        self.assert_one_message(result, bad, "section 3 ", "point 11 ", "subgroup")
        self.assertEqual(list(self.folder.iterdir()), [bad])

    def test_a_killed_rank_loses_no_proof(self):
        # The last witness is a pipe with no writer, so the batch cannot end before the kill.
        witnesses = self.witnesses(24)
        witnesses[-1].unlink()
        os.mkfifo(witnesses[-1])
        arguments = ["prove", self.key, "--out", self.out, *witnesses, "--threads", 1]
        command = self.command(3, *arguments, wrapper='echo $$ >"pid$OMPI_COMM_WORLD_RANK"')
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as job:
            while job.poll() is None and len(list(self.out.glob("*.proof.json"))) < 4:
                time.sleep(0.005)
            os.kill(int((self.folder / "pid1").read_text()), signal.SIGKILL)
        self.assertNotEqual(job.returncode, 0)
        finished = {path: path.read_bytes() for path in self.out.glob("*.proof.json")}
        self.assertGreaterEqual(len(finished), 4)

        witnesses[-1].unlink()
        shutil.copyfile(witnesses[0], witnesses[-1])
        lines = self.run_ranks(3, *arguments, "--resume", "--json").stdout.splitlines()
        skipped = [line for line in map(json.loads, lines) if line["status"] == "skipped"]
        self.assertEqual({Path(line["proof"]) for line in skipped}, set(finished))
        self.assertEqual({path: path.read_bytes() for path in finished}, finished)
        for witness in witnesses:
            self.assert_verifies(self.out / f"{witness.stem}.")


class LongMessages(Case):
    def test_witnesses_over_2_gib(self):
        """The wires come after an unknown section, so they arrive only if all of it does."""
        witnesses = self.witnesses(2)
        data, hole = witnesses[0].read_bytes(), 2**31 + 12345
        for witness in witnesses:
            with witness.open("wb") as file:
                file.write(data[:8] + struct.pack("<IIQ", 3, 99, hole))
                file.seek(hole, os.SEEK_CUR)
                file.write(data[12:])
        self.run_ranks(2, "prove", self.key, witnesses[0])
        self.assert_verifies(f"{self.folder}/")

        # The root's one prover is held on a pipe until the other rank has done a long witness.
        gate = self.folder / "gate.wtns"
        os.mkfifo(gate)
        arguments = ["prove", self.key, "--out", self.out, gate, *witnesses, "--threads", 1]
        with subprocess.Popen(self.command(2, *arguments)) as job:
            while job.poll() is None and not list(self.out.glob("w*.proof.json")):
                time.sleep(0.05)
            gate.write_bytes(data)
        self.assertEqual(job.returncode, 0)
        self.assert_batch_verifies([gate, *witnesses])


unittest.main(argv=[sys.argv[0], *sys.argv[5:]])
