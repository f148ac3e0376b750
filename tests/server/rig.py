"""Starts the servers on loopback, each with a folder of its own, and talks to them."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures/groth16"
RANGE = FIXTURES / "range_check"
BIN = Path(os.environ["BIN"])
WASM = Path(os.environ["MODULES"], "range_check.wasm")
WITNESS = (RANGE / "witness.wtns").read_bytes()
BINARY = {"Content-Type": "application/octet-stream"}
PROVE = "/v1/circuits/range/prove"
PATIENCE = 60

if not WASM.exists():
    sys.exit(77)


def inputs(secret=500):
    return json.dumps({"low": 10, "high": 4000000000, "secret": secret}).encode()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def head(path=PROVE, **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"POST {path} HTTP/1.1\r\nHost: test\r\n{lines}\r\n".encode()


def read_answer(connection):
    """The status and the body, which is parsed if it is JSON."""
    answer = http.client.HTTPResponse(connection)
    answer.begin()
    return parse(answer)


def parse(answer):
    body = answer.read()
    is_json = answer.getheader("Content-Type") == "application/json"
    return answer.status, json.loads(body) if is_json and body else body


class ServerTest(unittest.TestCase):
    """`self.folder` starts with the circuit "range", which has a .wasm."""

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        self.folder = self.scratch / "circuits"
        self.folder.mkdir()
        self.add("range")
        shutil.copy(WASM, self.folder / "range.wasm")
        self.headers = {}
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith("SNARKPLUG_")}
        self.environment.update(SNARKPLUG_CACHE="", GATE=str(self.scratch),
                                SNARKPLUG_PLUGIN_PATH=os.environ["GATED_PLUGINS"])

    def add(self, name, fixture="range_check"):
        shutil.copyfile(FIXTURES / fixture / "circuit.zkey", self.folder / f"{name}.zkey")

    def launch(self, command, announcement):
        with open(self.scratch / "log", "wb") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self.environment,
                                            cwd=self.scratch)
        self.addCleanup(self.stop, self.process)
        found = until(lambda: re.search(announcement, self.log()) or self.process.poll())
        self.assertIsNone(self.process.poll(), self.log())
        self.port = int(found[1])

    def start(self, *options, plugin="cpu", ready=True):
        self.launch([BIN / "snarkplug", "serve", self.folder, "--listen", "127.0.0.1:0", "--plugin",
                     plugin, *options], r"listening on http://127.0.0.1:(\d+)\n")
        if ready:
            until(lambda: self.call("/readyz")[0] == 200)

    def stop(self, process):
        """A sanitizer's finding makes the exit status other than 0."""
        self.hold(False)
        process.terminate()
        try:
            self.assertEqual(process.wait(PATIENCE), 0, self.log()[-6000:])
        finally:
            process.kill()

    def hold(self, holding=True):
        """With the plugin "auto" or "cuda", keeps proofs from ending."""
        if holding:
            (self.scratch / "hold").touch()
        else:
            (self.scratch / "hold").unlink(missing_ok=True)

    def log(self):
        return (self.scratch / "log").read_text()

    def call(self, path, body=None, headers=None, method=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body,
                               {**self.headers, **(headers or {})})
            self.answer = connection.getresponse()
            return parse(self.answer)
        finally:
            connection.close()

    def connect(self, data=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.sendall(data)
        return connection

    def submit(self, path=PROVE):
        """Sends a witness, and does not wait for the answer."""
        return self.connect(head(path, Content_Type=BINARY["Content-Type"],
                                 Content_Length=len(WITNESS)) + WITNESS)

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        lines = re.findall(rf"^{name}(\{{.*\}})? (\S+)$", self.call("/metrics")[1].decode(), re.M)
        return sum(float(value) for found, value in lines
                   if all(f'{key}="{wanted}"' in found for key, wanted in labels.items()))

    def await_depth(self, depth):
        until(lambda: self.metric("snarkplug_queue_depth") == depth)

    def reload(self):
        before = self.log().count("the reload has ended")
        self.process.send_signal(signal.SIGHUP)
        until(lambda: self.log().count("the reload has ended") > before)

    def assert_error(self, answer, status, code):
        self.assertEqual((answer[0], answer[1].get("error", {}).get("code")), (status, code), answer)
        self.assertTrue(answer[1]["error"]["message"])

    def assert_proof(self, answer, fixture="range_check"):
        """Checks it with the command, against the key that snarkjs exported."""
        self.assertEqual(answer[0], 200, answer)
        for part in "proof", "publicSignals":
            (self.scratch / part).write_text(json.dumps(answer[1][part]))
        subprocess.run([BIN / "snarkplug", "verify", FIXTURES / fixture / "verification_key.json",
                        self.scratch / "publicSignals", self.scratch / "proof"],
                       check=True, capture_output=True)
