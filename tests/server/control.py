"""Limits, deadlines, leaving clients, reloads, the drain and a lost card. The plugin of gated.c
keeps proofs from ending, so that no test depends on how long one takes."""

import re
import select
import shutil
import signal
import subprocess
import unittest
from datetime import datetime, timedelta

from rig import (BIN, BINARY, FIXTURES, PROVE, WITNESS, ServerTest, head, inputs, read_answer,
                 until)


class Limits(ServerTest):
    def test_a_full_queue_refuses_only_its_own_circuit(self):
        self.add("other")
        self.start("--queue", "8", "--threads", "1", plugin="auto")
        self.hold()
        flood = [self.submit() for _ in range(8)]
        self.await_depth(8)
        self.assert_error(self.call(PROVE, inputs()), 429, "queue_full")
        self.assertEqual(self.answer.getheader("Retry-After"), "1")
        newcomer = self.submit("/v1/circuits/other/prove")
        self.await_depth(9)
        self.hold(False)
        self.assertEqual([read_answer(c)[0] for c in (newcomer, *flood)], [200] * 9)
        # The one worker takes the circuits in turn, so the newcomer does not start last.
        self.await_depth(0)
        lines = re.findall(r'time=(\S+)Z .* circuit="(\w+)" .* total_ms=(\S+) queue_ms=(\S+)',
                           self.log())
        starts = [(datetime.fromisoformat(end) + timedelta(milliseconds=float(wait) - float(total)),
                   circuit) for end, circuit, total, wait in lines]
        self.assertEqual((len(starts), max(starts)[1]), (9, "range"))

    def test_memory_for_bodies(self):
        self.add("other")
        self.start("--body-memory", "1M")
        stalled = self.connect(head(Content_Length=1 << 20) + b"{")
        until(lambda: self.metric("snarkplug_body_bytes") == 1 << 20)
        self.assert_error(self.call(PROVE, inputs()), 429, "queue_full")
        self.assert_proof(self.call("/v1/circuits/other/prove", WITNESS, BINARY))
        stalled.close()
        until(lambda: self.metric("snarkplug_body_bytes") == 0)
        self.assert_proof(self.call(PROVE, inputs()))

    def test_too_many_connections(self):
        self.start("--connections", "2")

        def accepted():
            connection = self.submit()
            return read_answer(connection)[0] == 200 and connection

        first, _ = until(accepted), until(accepted)
        self.assert_error(self.call(PROVE, inputs()), 429, "queue_full")
        self.assertEqual(self.call("/healthz")[0], 200)
        first.close()
        until(lambda: self.call(PROVE, inputs())[0] == 200)

    def test_deadlines_and_leaving(self):
        self.start("--threads", "1", plugin="auto")
        self.hold()
        running = self.submit()
        self.await_depth(1)
        self.assert_error(self.call(PROVE + "?timeout_ms=50", inputs()), 504, "deadline")
        leaving = self.submit()
        self.await_depth(2)
        leaving.close()
        self.submit().close()
        until(lambda: self.metric("snarkplug_requests_total", outcome="client_left") == 2)
        self.await_depth(1)
        self.hold(False)
        self.assert_proof(read_answer(running))
        self.assertEqual(self.metric("snarkplug_proof_seconds_count"), 1)

    def test_slow_and_idle_connections(self):
        self.start("--idle-timeout", "1", "--read-timeout", "1", plugin="auto")
        self.hold()
        patient, idle = self.submit(), self.connect()
        slow_head = self.connect(b"GET /healthz HTTP/1.1\r\nX: ")
        slow_body = self.connect(head(Content_Length=100000))

        def trickle():
            ended = select.select([slow_head, slow_body], [], [], 0)[0]
            for connection in {slow_head, slow_body} - set(ended):
                connection.send(b" ")
            return len(ended) == 2

        until(trickle)
        self.assert_error(read_answer(slow_body), 408, "too_slow")
        self.assertEqual(idle.recv(1), b"")
        self.hold(False)
        self.assert_proof(read_answer(patient))


class Life(ServerTest):
    def test_starting(self):
        self.hold()
        self.start(plugin="auto", ready=False)
        self.assertEqual(self.call("/healthz")[0], 200)
        self.assert_error(self.call("/readyz"), 503, "starting")
        self.assert_error(self.call(PROVE, inputs()), 503, "starting")
        self.hold(False)
        until(lambda: self.call("/readyz")[0] == 200)
        self.assertEqual(self.metric("snarkplug_circuit_taped"), 1)

    def test_reload(self):
        self.add("changing")
        self.start()
        self.reload()
        self.assertEqual(self.log().count("loaded in"), 2)

        # A request that has begun keeps the key that it began with.
        path = "/v1/circuits/changing/prove"
        begun = self.connect(head(path, Content_Type=BINARY["Content-Type"],
                                  Content_Length=len(WITNESS)))
        until(lambda: self.metric("snarkplug_body_bytes") > 0)
        self.add("changing", "no_public")
        self.add("new")
        self.reload()
        begun.sendall(WITNESS)
        self.assert_proof(read_answer(begun))
        witness = (FIXTURES / "no_public/witness.wtns").read_bytes()
        self.assert_proof(self.call(path, witness, BINARY), "no_public")
        self.assert_proof(self.call("/v1/circuits/new/prove", WITNESS, BINARY))

        shutil.copy(self.folder / "range.wasm", self.folder / "new.wasm")
        (self.folder / "changing.zkey").unlink()
        self.reload()
        self.assert_proof(self.call("/v1/circuits/new/prove", inputs()))
        self.assert_error(self.call(path, witness, BINARY), 404, "not_found")
        (self.folder / "new.zkey.opt").write_text("not one")
        self.reload()
        self.assertEqual(self.log().count("new: loaded in"), 3)
        self.assert_proof(self.call("/v1/circuits/new/prove", inputs()))

    def test_an_optimized_key_is_picked_up(self):
        formats, key = FIXTURES.parent / "formats", self.folder / "cubic.zkey"
        shutil.copyfile(formats / "contributed.zkey", key)
        self.start()
        self.assertEqual(self.metric("snarkplug_optimized_keys"), 0)
        subprocess.run([BIN / "snarkplug", "zkey", "optimize", key, formats / "cubic.r1cs",
                        "--plugin=cpu"], check=True, capture_output=True, env=self.environment)
        self.reload()
        witness = (formats / "cubic.wtns").read_bytes()
        self.assertEqual(self.call("/v1/circuits/cubic/prove", witness, BINARY)[0], 200)
        self.assertEqual(self.metric("snarkplug_optimized_keys"), 1)
        self.assertEqual(self.metric("snarkplug_optimized_dropped_total"), 0)
        self.assertEqual(self.metric("snarkplug_retries_total"), 0)
        self.assertEqual({c["name"]: c["optimized"] for c in self.call("/v1/circuits")[1]["circuits"]},
                         {"cubic": True, "range": False})

    def test_a_bad_file_leaves_the_old_circuit(self):
        (self.folder / "range.sample.json").write_bytes(inputs())
        self.start()
        key = (self.folder / "range.zkey").read_bytes()
        damage = [("zkey", b""), ("zkey", key[:-100]), ("wasm", b"\0asm"), ("sample.json", inputs(1)),
                  ("zkey", (FIXTURES / "no_public/circuit.zkey").read_bytes())]
        for failures, (extension, content) in enumerate(damage, 1):
            file = self.folder / f"range.{extension}"
            good = file.read_bytes()
            file.write_bytes(content)
            self.reload()
            self.assertEqual(self.metric("snarkplug_load_failures_total"), failures)
            self.assertEqual(self.call("/readyz")[0], 200)
            self.assert_proof(self.call(PROVE, inputs()))
            file.write_bytes(good)

    def test_drain(self):
        self.start(plugin="auto")
        self.hold()
        waiting = [self.submit() for _ in range(3)]
        self.await_depth(3)
        self.process.terminate()
        until(lambda: self.call("/readyz")[0] == 503)
        self.assert_error(self.call(PROVE, inputs()), 503, "draining")
        self.assertEqual(self.call("/healthz")[0], 200)
        self.hold(False)
        for connection in waiting:
            self.assert_proof(read_answer(connection))
        self.assertEqual(self.process.wait(60), 0)

    def test_a_drain_that_is_cut_short_still_answers(self):
        for second_signal in True, False:
            self.start("--threads", "1", "--drain-timeout", "99" if second_signal else "1",
                       plugin="auto")
            self.hold()
            self.submit()
            self.await_depth(1)
            waiting = self.submit()
            self.await_depth(2)
            self.process.terminate()
            until(lambda: "draining" in self.log())
            if second_signal:
                self.process.send_signal(signal.SIGINT)
            self.assert_error(read_answer(waiting), 503, "draining")
            self.hold(False)
            self.assertEqual(self.process.wait(60), 0)

    def test_a_lost_card_without_fallback(self):
        self.start("--fallback", "never", plugin="auto")
        (self.scratch / "lost").touch()
        self.assert_error(self.call("/readyz"), 503, "no_device")
        self.assert_error(self.call(PROVE, inputs()), 503, "no_device")
        self.assertEqual((self.metric("snarkplug_devices_lost"), self.metric("snarkplug_ready")),
                         (1, 0))
        self.assertRegex(self.log(), 'cause=device_lost message="cuda: ')

    def test_a_lost_card_is_replaced_with_no_request(self):
        self.start(plugin="auto")
        self.assertEqual(self.call("/readyz")[1]["plugin"], "cuda")
        (self.scratch / "lost").touch()
        until(lambda: self.call("/readyz")[0] == 200)
        self.assertEqual(self.call("/readyz")[1],
                         {"status": "degraded", "plugin": "cpu", "devices": 1, "devices_lost": 1})
        self.assert_proof(self.call(PROVE, inputs()))
        self.assertGreater(self.metric("snarkplug_fallbacks_total"), 0)


if __name__ == "__main__":
    unittest.main()
