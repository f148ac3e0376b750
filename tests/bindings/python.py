"""The package for Python, as python_package has built it."""

import asyncio
import ctypes
import gc
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import snarkplug
from snarkplug import _library, groth16, wtns

ROOT = Path(__file__).resolve().parents[2]
FIXTURE = ROOT / "tests/fixtures/groth16/range_check"
MODULES = Path(os.environ["MODULES"])
WASM, GREEDY, FAULTS = (MODULES / f"{name}.wasm" for name in ("range_check", "greedy", "faults"))
ZKEY, VKEY = FIXTURE / "circuit.zkey", FIXTURE / "verification_key.json"
ENDLESS = {"loop": -1, "recurse": 0, "allocate": 0}
if not WASM.exists():
    sys.exit(77)


def inputs(low=1):
    return {"low": low, "high": 5000, "secret": 4000}


def until(condition):
    while not condition():
        time.sleep(0.005)


def run_script(script, **variables):
    prelude = f"""import os, sys, threading, time, snarkplug
prove = lambda: snarkplug.groth16.full_prove({inputs()}, {str(WASM)!r}, {str(ZKEY)!r})
spin = lambda: snarkplug.wtns.calculate({ENDLESS}, {str(GREEDY)!r})
"""
    command = [sys.executable, "-B", "-c", prelude + script]
    environment = {**os.environ, **variables}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


class Calls(unittest.TestCase):
    def assert_fails(self, code, call, *arguments):
        with self.assertRaises(snarkplug.Error) as caught:
            call(*arguments)
        self.assertEqual(caught.exception.code, code)
        return caught.exception

    def test_a_signal_handler_may_close_at_any_line_of_a_call(self):
        script = f"""
import itertools
def interrupt(frame, event, argument):
    if event == "line" and next(lines) == last:
        prover.close()
    return interrupt if frame.f_globals["__name__"].startswith("snarkplug.") else None
for last in itertools.count():
    prover, lines = snarkplug.Prover(threads=1), itertools.count()
    sys.settrace(interrupt)
    try:
        prover.calculate({inputs()}, {str(WASM)!r})
    except snarkplug.Error as error:
        print(error.code)
    sys.settrace(None)
    if next(lines) <= last:
        break
"""
        ended = run_script(script)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        self.assertEqual(set(ended.stdout.split()) - {"cancelled"}, {"bad_argument"})

    def test_threads_get_their_own_proofs_and_reuse_the_key(self):
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda i: groth16.full_prove(inputs(i), WASM, ZKEY), range(8)))
        key = json.loads(VKEY.read_text())
        for i, result in enumerate(results):
            self.assertEqual(result["publicSignals"][1], str(i))
            self.assertIs(groth16.verify(key, result["publicSignals"], result["proof"]), True)
        self.assertIs(groth16.verify(VKEY, [1, 2, 3], results[0]["proof"]), False)
        misses = snarkplug.health().cache_misses
        groth16.full_prove(inputs(), WASM, ZKEY)
        self.assertEqual(snarkplug.health().cache_misses, misses)

    def test_files_as_bytes(self):
        with tempfile.TemporaryDirectory() as folder:
            witness = wtns.calculate(inputs(), WASM.read_bytes(), Path(folder, "out.wtns"))
            self.assertEqual(Path(folder, "out.wtns").read_bytes(), witness)
        for kind in bytes, bytearray, memoryview:
            result = groth16.prove(kind(ZKEY.read_bytes()), kind(witness))
            signals = [int(signal) for signal in result["publicSignals"]]
            self.assertTrue(groth16.verify(kind(VKEY.read_bytes()), signals, result["proof"]))

    def test_a_buffer_is_free_once_the_call_ends(self):
        key, witness = bytearray(ZKEY.read_bytes()), bytearray(b"no witness")
        try:
            groth16.prove(key, witness)
        except snarkplug.Error:
            witness.clear()  # The traceback still holds the call's arguments here.
        witness += (FIXTURE / "witness.wtns").read_bytes()
        groth16.prove(key, witness)
        key.clear()
        witness.clear()

    def test_absolute_paths_need_no_working_folder(self):
        self.addCleanup(os.chdir, os.getcwd())
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
        wtns.calculate(inputs(), WASM)

    def test_large_integers_and_log(self):
        lines = []
        wtns.calculate({"pair": range(2**200, 2**200 + 2), "divisor": 3}, FAULTS, log=lines.append)
        self.assertEqual(lines, [f"sum {2**201 + 1}"])

    def test_errors(self):
        error = self.assert_fails("wrong_inputs", wtns.calculate, inputs([1, 2]), WASM)
        copy = pickle.loads(pickle.dumps(error))
        self.assertEqual(copy.fault, snarkplug.InputFault("too_many", "low", 2, 1))
        error = self.assert_fails("circuit_failed", groth16.full_prove, inputs(4001), WASM, ZKEY)
        self.assertEqual(error.fault.kind, "assert")
        self.assert_fails("io_failed", groth16.prove, "-", b"")
        self.assert_fails("bad_input", groth16.prove, ZKEY, b"")
        self.assert_fails("bad_argument", snarkplug.Prover(memory="much").health)
        self.assertRaises(ValueError, groth16.prove, f"{ZKEY}\0x", b"")
        with snarkplug.Prover(plugin="reference") as prover:
            prover.prove(ZKEY, FIXTURE / "witness.wtns")
            self.assertEqual(prover.health().plugin, "reference")
        self.assert_fails("bad_argument", prover.health)

    def test_ctrl_c_cancels(self):
        def interrupt():  # It could not run if the call held the GIL.
            until(lambda: prover.health().running)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        with snarkplug.Prover() as prover:
            threading.Thread(target=interrupt).start()
            self.assertRaises(KeyboardInterrupt, prover.calculate, ENDLESS, GREEDY)
            until(lambda: not prover.health().running)

    def test_asyncio(self):
        async def main():
            async with snarkplug.Prover(threads=2) as prover:
                calls = [prover.calculate_async(ENDLESS, GREEDY) for _ in range(300)]
                tasks = [asyncio.create_task(call) for call in calls]
                await asyncio.sleep(0)
                self.assertEqual(prover.health().waiting + prover.health().running, len(tasks))
                for task in tasks:
                    task.cancel()
                key, module = ZKEY.read_bytes, WASM.read_bytes
                calls = [prover.full_prove_async(inputs(i), module(), key()) for i in range(4)]
                results = asyncio.gather(*calls)
                await asyncio.sleep(0)
                gc.collect()  # Only the jobs hold their JSON now.
                for i, result in enumerate(await results):
                    proof, signals = result["proof"], result["publicSignals"]
                    self.assertEqual(signals[1], str(i))
                    self.assertTrue(await prover.verify_async(VKEY, signals, proof))
                until(lambda: not prover.health().waiting + prover.health().running)

        asyncio.run(main())

    def test_exit_in_the_middle_of_a_job(self):
        done = run_script("threading.Thread(target=spin, daemon=True).start(); prove(); exit(3)")
        self.assertEqual(done.returncode, 3, done.stderr)

    def test_fork(self):
        done = run_script("prove(); child = os.fork(); prove(); exit(child and os.wait()[1] != 0)")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_turn_to_the_cpu_warns_once_on_a_machine_with_a_card(self):
        done = run_script(
            "prove(); prove(); prove()",
            LD_LIBRARY_PATH=os.environ["EMULATOR"],
            SNARKPLUG_PLUGIN="auto",
            SNARKPLUG_NVRTC="/no/such/libnvrtc.so",
            PYTHONWARNINGS="always",
        )
        self.assertEqual((done.returncode, done.stderr.count("FallbackWarning")), (0, 1))

    def test_structs_and_constants_match_the_headers(self):
        facts = []
        for name, value in vars(_library).items():
            if isinstance(value, int):
                facts.append(f"SNARKPLUG_{name} == {value}")
            elif isinstance(value, type) and value.__base__ in (ctypes.Structure, _library.Sized):
                struct = "snarkplug" + re.sub("[A-Z]", r"_\g<0>", name).lower()
                for member, _ in value._fields_ if value is not _library.Sized else []:
                    field = getattr(value, member)
                    facts.append(f"offsetof({struct}, {member}) == {field.offset}")
                    facts.append(f"sizeof(({struct} *)0)->{member} == {field.size}")
        facts += [f"SNARKPLUG_FAULT_{k.upper()} == {i}" for i, k in enumerate(_library.FAULT_KINDS)]
        self.assertGreater(len(facts), 200)
        source = "#include <stddef.h>\n#include <snarkplug_queue.h>\n"
        source += "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
        command = ["cc", "-fsyntax-only", f"-I{ROOT}/lib/include", "-xc", "-"]
        subprocess.run(command, input=source, text=True, check=True)


unittest.main()
