"""wrk asks for far more proofs than the CPU plugin can make: alone, among clients that misbehave,
and across reloads and a drain. Every request must get a proof or a refusal."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import unittest
from collections import Counter
from pathlib import Path

from rig import PROVE, ServerTest, head, inputs, read_answer

SECONDS = 12 if os.environ["SANITIZED"] == "thread" else 4  # Long enough for some proofs.
ALLOWED_GROWTH = 4 << 20


class Load(ServerTest):
    def flood(self, title, meanwhile):
        """Calls `meanwhile` again and again. Returns the count of each status, and wrk's report."""
        (self.scratch / "input").write_bytes(inputs())
        logged = len(self.log())
        with subprocess.Popen(
                ["wrk", "-t1", "-c32", f"-d{SECONDS}s", "--timeout", "60s", "-s",
                 Path(__file__).with_name("flood.lua"), f"http://127.0.0.1:{self.port}{PROVE}", "--",
                 self.scratch / "input", self.scratch / "answers"],
                stdout=subprocess.PIPE, text=True) as wrk:
            while wrk.poll() is None:
                meanwhile()
                time.sleep(0.05)
            report = wrk.stdout.read()
        answers = [line.split(" ") for line in (self.scratch / "answers").read_text().splitlines()]
        self.proofs += [body for status, body in answers if status == "200"]
        counts = Counter(int(status) for status, _ in answers)
        self.assertGreater(counts[200], 0, report)
        self.assertGreaterEqual(len(answers), 10 * counts[200])
        self.served = self.log()[logged:]
        refusals = sorted(map(float, re.findall(r"status=429 .* total_ms=(\S+)", self.served)))
        print(f"{title}: {dict(counts)}; refusals took {refusals[len(refusals) // 2]} ms at the median"
              f" and {refusals[len(refusals) * 99 // 100]} ms at the 99th percentile")
        return counts, report

    def misbehave(self):
        def connect(data):
            connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
            connection.sendall(data)
            return connection

        path = "/v1/circuits/other/prove"
        self.stalled += [connect(b""), connect(b"POST /v1/cir"),
                         connect(head(path, Content_Length=9000) + b"{")]
        while len(self.stalled) > 90:
            self.stalled.pop(0).close()
        connect(head(path, Content_Length=len(inputs())) + inputs()).close()
        connect(head(path, Content_Length=9000) + b"{").close()
        with connect(head(path, Content_Length=3 << 20) + bytes(3 << 20)) as oversized:
            self.assertIn(read_answer(oversized)[0], (413, 429))

    def change_and_reload(self):
        self.add("range")
        self.reload()

    def use_the_other_circuit(self):
        status, _ = self.call("/v1/circuits/other/prove", inputs())
        self.assertEqual(status, 200)

    def test_flood(self):
        self.add("other")
        shutil.copy(self.folder / "range.wasm", self.folder / "other.wasm")
        self.start("--queue", "8", "--idle-timeout", "1", "--read-timeout", "1")
        self.proofs, self.stalled, memory = [], [], []
        for _ in range(2):
            for meanwhile in self.use_the_other_circuit, self.misbehave, self.change_and_reload:
                counts, report = self.flood(meanwhile.__name__, meanwhile)
                self.assertEqual(set(counts), {200, 429})
                self.assertNotIn("Socket errors", report)
                while self.stalled:
                    self.stalled.pop().close()
                self.await_depth(0)
                memory.append(int(self.metric("process_resident_memory_bytes")))
        print("resident KiB:", [size >> 10 for size in memory])
        if not os.environ["SANITIZED"]:  # Sanitizers hold on to freed memory.
            self.assertLess(max(memory[3:]), max(memory[:3]) + ALLOWED_GROWTH)

        def terminate_once():
            if self.process.poll() is None and "draining" not in self.log():
                time.sleep(1)
                self.process.terminate()
                self.process.wait(60)

        counts, _ = self.flood("drain", terminate_once)
        self.assertEqual(self.process.returncode, 0)
        self.assertLessEqual(set(counts), {200, 429, 503})
        self.assertEqual(counts[200], self.served.count("route=prove circuit=\"range\" status=200"))

        self.start()
        self.assertEqual(len(set(self.proofs)), len(self.proofs))
        for proof in self.proofs:
            self.assertEqual(self.call("/v1/circuits/range/verify", proof), (200, {"valid": True}))


if __name__ == "__main__":
    if not shutil.which("wrk"):
        sys.exit(77)
    unittest.main()
