"""Each route's answers and errors, the token, the metrics and the log."""

import json
import re
import shutil
import subprocess
import unittest

from rig import (BIN, BINARY, FIXTURES, PROVE, RANGE, ROOT, WITNESS, ServerTest, head, inputs,
                 read_answer)

VERIFY = "/v1/circuits/range/verify"


class Routes(ServerTest):
    def test_proves_and_verifies(self):
        self.add("bls", "range_check_bls12381")
        self.start()
        self.assert_proof(self.call(PROVE, WITNESS, BINARY))
        self.assert_proof(self.call(PROVE, iter([inputs()[:9], inputs()[9:]])))  # In chunks.
        self.assert_proof(self.call(PROVE, b"\xef\xbb\xbf" + inputs().replace(b" ", b"\r\n\t")))
        status, bundle = self.call(PROVE, inputs(), {"Content-Type": "application/json"})
        self.assert_proof((status, bundle))
        self.assertEqual(bundle["publicSignals"][1:], ["10", "4000000000"])
        self.assertEqual(bundle["proof"]["curve"], "bn128")
        self.assertEqual(self.call(VERIFY, json.dumps(bundle)), (200, {"valid": True}))
        bundle["publicSignals"][1] = "11"
        status, verdict = self.call(VERIFY, json.dumps(bundle))
        self.assertEqual((status, verdict["valid"], bool(verdict["reason"])), (200, False, True))

        witness = (FIXTURES / "range_check_bls12381/witness.wtns").read_bytes()
        answer = self.call("/v1/circuits/bls/prove", witness, BINARY)
        self.assert_proof(answer, "range_check_bls12381")
        self.assertEqual(answer[1]["proof"]["curve"], "bls12381")

        key = json.loads((RANGE / "verification_key.json").read_text())
        self.assertEqual(self.call("/v1/circuits/range/verification_key"), (200, key))
        listed = self.call("/v1/circuits")[1]["circuits"]
        self.assertEqual([(c["name"], c["curve"], c["publics"], c["input_values"]) for c in listed],
                         [("bls", "bls12381", 3, 0), ("range", "bn128", 3, 3)])

    def test_errors(self):
        self.add("bare")
        self.start()
        for body in b"", b"{", b"[1]", b"\xff\x00", b"[" * 100000:
            self.assert_error(self.call(PROVE, body), 400, "malformed")
            self.assert_error(self.call(PROVE, body, BINARY), 400, "malformed")
            self.assert_error(self.call(VERIFY, body), 400, "malformed")
        for body in b'{"low": 1}', b'{"a\\"\\n\\u0000": 1}', inputs(None), inputs([1, 2]):
            self.assert_error(self.call(PROVE, body), 400, "wrong_inputs")
        other = (FIXTURES / "no_public/witness.wtns").read_bytes()
        self.assert_error(self.call(PROVE, other, BINARY), 400, "wrong_inputs")
        self.assert_error(self.call("/v1/circuits/bare/prove", inputs()), 400, "malformed")
        self.assert_error(self.call(PROVE + "?timeout_ms=soon", inputs()), 400, "malformed")
        self.assert_error(self.call(PROVE, inputs(5)), 422, "unsatisfied")
        wrong = WITNESS[:-32] + b"\2" + bytes(31)
        self.assert_error(self.call(PROVE, wrong, BINARY), 422, "unsatisfied")
        for path in ("/", "/v1/circuits/range", "/v1/circuits/rang/prove", "/v1/circuits//prove",
                     "/v1/circuits/..%2Fcircuits%2Frange/prove", PROVE + "/more"):
            self.assert_error(self.call(path, inputs()), 404, "not_found")
        self.assert_error(self.call(PROVE), 405, "wrong_method")
        self.assertEqual(self.answer.getheader("Allow"), "POST")
        self.assertEqual(self.call("/healthz", method="HEAD"), (200, b""))

    def test_errors_show_no_folder(self):
        self.folder = self.folder.rename(self.scratch / "hidden \t\udcff place")
        deep = self.scratch.joinpath(*["hidden" * 40] * 5)  # Messages shorten this one.
        shutil.copytree(self.folder, deep)
        failures = [((FIXTURES / "no_public/witness.wtns").read_bytes(), BINARY, "range.zkey"),
                    ((FIXTURES / "range_check_bls12381/witness.wtns").read_bytes(), BINARY,
                     "range.zkey"),
                    (WITNESS[:-32] + b"\2" + bytes(31), BINARY, "range.zkey"),
                    (inputs(5), {}, "range.wasm: the inputs fail an assert")]
        for self.folder in self.folder, deep:
            self.start()
            for body, headers, cause in failures:
                message = self.call(PROVE, body, headers)[1]["error"]["message"]
                self.assertNotRegex(message, "/|hidden|place")
                self.assertIn("failed with the status" if self.folder == deep else cause, message)
        self.assertIn('"a/b"', self.call(PROVE, b'{"a/b": 1}')[1]["error"]["message"])

    def test_large_bodies(self):
        self.start("--max-body", "1K")
        self.assert_proof(self.call(PROVE, inputs().ljust(1024)))
        self.assert_error(self.call(PROVE, inputs().ljust(1025)), 413, "too_large")
        # The answer comes without the body, and also reaches a client that sends all of it first.
        for length in 1025, 2**62:
            self.assert_error(read_answer(self.connect(head(Content_Length=length))), 413,
                              "too_large")
        self.assert_error(self.call(PROVE, bytes(20 << 20)), 413, "too_large")
        self.assert_error(self.call(PROVE, (bytes(700) for _ in range(9000))), 413, "too_large")
        self.assertEqual(self.metric("snarkplug_body_bytes"), 0)

    def test_one_connection_serves_many(self):
        self.start()
        connection = self.connect()
        for path, status in (PROVE, 200), ("/v1/circuits/none/prove", 404), (PROVE, 200):
            connection.sendall(head(path, Content_Length=len(inputs())) + inputs())
            self.assertEqual(read_answer(connection)[0], status)
        connection.sendall(head(Content_Length=len(inputs()), Expect="100-continue"))
        self.assertIn(b"100 Continue", connection.recv(100))
        connection.sendall(inputs())
        self.assert_proof(read_answer(connection))

    def test_token(self):
        token = self.scratch / "token"
        token.write_bytes(b"\xef\xbb\xbf sesame\r\n")
        self.start("--token-file", token)
        self.assertEqual(self.call("/healthz")[0], 200)
        for path in "/metrics", "/v1/circuits", "/v1/circuits/none/verification_key":
            self.assert_error(self.call(path), 401, "unauthorized")
        for wrong in "sesame", "Bearer", "Bearer sesam", "Bearer sesame2", "Basic sesame":
            self.assert_error(self.call(PROVE, inputs(), {"Authorization": wrong}), 401,
                              "unauthorized")
        self.assert_proof(self.call(PROVE, inputs(), {"Authorization": "bearer  sesame"}))
        for text in "changed\n", "\n":  # A bad file leaves the token as it was.
            token.write_text(text)
            self.reload()
            for word, status in ("sesame", 401), ("changed", 200), ("", 401):
                self.assertEqual(self.call("/metrics", None, {"Authorization": f"Bearer {word}"})[0],
                                 status)
        token.unlink()
        self.reload()
        self.assertIn(f"not reloaded: {token}: it is missing", self.log())
        self.assertEqual(self.call("/metrics", None, {"Authorization": "Bearer changed"})[0], 200)
        self.assertNotIn("sesame", self.log())

    def test_metrics_and_log(self):
        self.add('a "b\\ é')
        self.start()
        self.call(PROVE, inputs(31337331))
        self.call(PROVE, b'{"classified": 31337331}')
        self.call("/classified?secret=31337331")
        self.assert_proof(self.call("/v1/circuits/a%20%22b%5C%20%C3%A9/prove", WITNESS, BINARY))
        for outcome in "ok", "wrong_inputs":
            self.assertEqual(self.metric("snarkplug_requests_total", circuit="range",
                                         outcome=outcome), 1)
        for phase in "queue", "witness", "proof", "verification", "request":
            name = f"snarkplug_{phase}_seconds"
            self.assertEqual(self.metric(f"{name}_bucket", circuit="range", le="+Inf"), 1)
            self.assertGreater(self.metric(f"{name}_sum", circuit="range"), 0)
        self.assertGreater(self.metric("snarkplug_device_memory_bytes"), 0)
        self.assertEqual(self.metric("snarkplug_proof_seconds_count", circuit=r'a \"b\\ é'), 1)
        self.assertEqual(self.log().count("route=prove"), 3)
        self.assertNotRegex(self.log(), "classified|31337331")
        if not shutil.which("promtool"):
            self.skipTest("the rest needs promtool")
        subprocess.run(["promtool", "check", "metrics"], input=self.call("/metrics")[1], check=True)

    def test_the_description_matches(self):
        self.start()
        description = json.loads((ROOT / "docs/openapi.json").read_text())
        schemas = description["components"]["schemas"]
        bundle = json.dumps(self.call(PROVE, inputs())[1])
        for path, methods in description["paths"].items():
            (method, operation), = methods.items()
            body = None if method == "get" else inputs() if "prove" in path else bundle
            status, answer = self.call(path.replace("{name}", "range"), body)
            self.assertEqual(status, 200, path)
            content = operation["responses"]["200"]["content"].get("application/json")
            if content:
                schema = schemas[content["schema"]["$ref"].split("/")[-1]]
                self.assertLessEqual(set(schema["required"]), set(answer), path)
                self.assertLessEqual(set(answer), set(schema["properties"]), path)
        codes = set(re.findall(r'outcome="(\w+)"', self.call("/metrics")[1].decode()))
        listed = schemas["Error"]["properties"]["error"]["properties"]["code"]["enum"]
        self.assertEqual(codes - {"ok", "invalid_proof"}, set(listed))

    def test_refuses_to_start(self):
        def refusal(*arguments, program=BIN / "snarkplug"):
            done = subprocess.run([program, "serve", "--listen=127.0.0.1:0", "--plugin=cpu",
                                   *arguments], capture_output=True, text=True, timeout=60,
                                  env=self.environment, check=False)
            self.assertEqual(done.returncode, 2, done.stderr)
            return done.stderr

        self.assertIn("holds no .zkey", refusal(self.scratch))
        self.assertIn("absent: cannot read", refusal(self.scratch / "absent"))
        self.assertIn("--queue", refusal(self.folder, "--queue", "0"))
        self.assertIn("HOST:PORT", refusal(self.folder, "--listen", "127.0.0.1:65536"))
        (self.scratch / "token").write_text("two words")
        self.assertIn("one word", refusal(self.folder, "--token-file", self.scratch / "token"))
        alone = shutil.copy(BIN / "snarkplug", self.scratch)
        self.assertIn("snarkplug-server is missing", refusal(self.folder, program=alone))
        self.start()
        self.assertIn("in use", refusal(self.folder, "--listen", f"127.0.0.1:{self.port}"))
        self.add("range", "no_public")
        self.assertIn("wires", refusal(self.folder))


if __name__ == "__main__":
    unittest.main()
