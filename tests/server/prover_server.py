"""proverServer, with a .wasm and with a generator."""

import json
import os
import subprocess
import unittest

from rig import BIN, PATIENCE, RANGE, ServerTest, inputs, until

ODD_NAME = "a b;touch shell"
GENERATOR = f"""#!/bin/sh
cat "$1"
case $(cat "$1") in
*fail*) cp '{RANGE}/witness.wtns' "$2"; exit 3 ;;
*nothing*) ;;
*hang*) touch hanging; sleep 600 ;;
*) cp '{RANGE}/witness.wtns' "$2" ;;
esac
"""


class ProverServer(ServerTest):
    def setUp(self):
        super().setUp()
        self.add(ODD_NAME)
        self.add("lacking")
        for folder in "build", "temporary":
            (self.scratch / folder).mkdir()
        generator = self.scratch / "build" / ODD_NAME
        generator.write_text(GENERATOR)
        generator.chmod(0o700)
        self.environment.update(SNARKPLUG_SERVER_HOST="127.0.0.1", SNARKPLUG_PLUGIN="cpu",
                                TMPDIR=str(self.scratch / "temporary"))
        self.launch([BIN / "proverServer", "0", *self.folder.glob("*.zkey")],
                    r"Server ready on port (\d+)\.")

    def post(self, name, body):
        self.assertEqual(self.call("/input/" + name.replace(" ", "%20"), body), (200, b""))

    def result(self):
        until(lambda: self.call("/status")[1]["status"] != "busy")
        return self.call("/status")[1]

    def assert_success(self):
        result = self.result()
        self.assertEqual(sorted(result), ["proof", "pubData", "status"])
        self.assert_proof((200, {"proof": json.loads(result["proof"]),
                                 "publicSignals": json.loads(result["pubData"])}))

    def assert_fails(self, name, body, cause):
        self.post(name, body)
        result = self.result()
        self.assertEqual(result["status"], "failed")
        self.assertIn(cause, result["error"])
        self.assertNotIn("/", result["error"])

    def test_with_a_module(self):
        for path in "/start", "/stop", "/cancel":
            self.assertEqual(self.call(path, b""), (200, b""))
        self.assertEqual(self.result(), {"status": "ready"})
        self.assert_fails("range", b"{", "JSON")
        self.assert_fails("range", b"", "JSON")
        self.assert_fails("range", inputs(1), "range.wasm: the inputs fail an assert")
        self.assert_fails("range;true", inputs(), "no circuit")
        self.post("range", inputs(31337331))
        self.assert_success()
        self.assertNotIn("31337331", self.log())

    def test_with_a_generator(self):
        self.post(ODD_NAME, inputs(31337331))
        self.assert_success()
        self.assert_fails(ODD_NAME, b'{"fail": 1}', "status 3")
        self.assert_fails(ODD_NAME, b'{"nothing": 1}', "wrote no witness")
        self.assert_fails(ODD_NAME, b"{", "JSON")
        self.assert_fails("lacking", inputs(), "lacking: cannot run")
        self.assertIn("./build/lacking: cannot run", self.log())
        self.assertFalse((self.scratch / "shell").exists())
        self.assertEqual(list((self.scratch / "temporary").iterdir()), [])
        (self.scratch / "temporary").rmdir()
        self.assert_fails(ODD_NAME, inputs(), "io_failed")
        self.assertIn(f"{self.scratch}/temporary/", self.log())
        self.assertNotIn("31337331", self.log())

    def test_it_stops_while_loading(self):
        os.mkfifo(self.scratch / "slow.zkey")
        command = [BIN / "proverServer", "0", "slow.zkey", "never_reached.zkey"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env=self.environment, cwd=self.scratch) as loading:
            with open(self.scratch / "slow.zkey", "wb") as key:
                loading.terminate()
                key.write((RANGE / "circuit.zkey").read_bytes())
            self.assertEqual(loading.communicate(timeout=PATIENCE)[0], b"")
            self.assertEqual(loading.returncode, 0)

    def hang(self):
        self.post(ODD_NAME, b'{"hang": 1}')
        until((self.scratch / "hanging").exists)
        (self.scratch / "hanging").unlink()
        self.assertEqual(self.call("/status"), (200, {"status": "busy"}))

    def test_while_busy(self):
        self.hang()
        self.call("/cancel", b"")
        self.assertEqual(self.result(), {"status": "aborted"})
        self.hang()
        self.post("range", inputs())
        self.assert_success()
        self.hang()  # It must still stop when it is told to.


if __name__ == "__main__":
    unittest.main()
