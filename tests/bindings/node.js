// What the package for Node does beyond snarkjs. change_import.js compares it with snarkjs.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { Worker } = require("node:worker_threads");
const { fixture, wasm } = require("./common.js");
const { groth16, Prover, health } = require(process.env.PACKAGE);

const files = [wasm("range_check"), fixture("range_check/circuit.zkey")];
const witness = fixture("range_check/witness.wtns");
const vkey = require(fixture("range_check/verification_key.json"));
const input = (low) => ({ low, high: 5000, secret: 4000 });
const endless = { loop: -1, recurse: 0, allocate: 0 };
const prelude = `const { groth16, wtns, Prover } = require(process.env.PACKAGE);
  const prove = () => groth16.fullProve(...${JSON.stringify([input(1), ...files])});
  const spin = () => wtns.calculate(${JSON.stringify(endless)},
    require("fs").readFileSync(${JSON.stringify(wasm("greedy"))}), { type: "mem" });`;

function runScript(script, variables) {
  const options = { encoding: "utf8", env: { ...process.env, ...variables }, timeout: 120_000 };
  return spawnSync(process.execPath, ["-e", prelude + script], options);
}

async function until(condition) {
  while (!condition()) await sleep(5);
}

test("many calls at once each get their own proof, and reuse the key", async () => {
  const { signal } = new AbortController();
  const calls = Array.from({ length: 20 }, (_, i) =>
    groth16.fullProve(input(i), ...files, null, { signal }),
  );
  for (const [i, { proof, publicSignals }] of (await Promise.all(calls)).entries()) {
    assert.equal(publicSignals[1], String(i));
    assert.equal(await groth16.verify(vkey, publicSignals, proof), true);
  }
  const before = health();
  await groth16.fullProve(input(1), ...files);
  assert.equal(health().cacheMisses, before.cacheMisses);
  assert.equal(health().cacheHits, before.cacheHits + 2);
});

test("jobs leave the event loop and the pool free, have no limit, and obey a signal", async () => {
  const prover = new Prover({ threads: 2 });
  const controller = new AbortController();
  const { signal } = controller;
  const calls = Array.from({ length: 300 }, () =>
    prover.calculate(endless, wasm("greedy"), { signal }).catch((reason) => reason),
  );
  await until(() => prover.health().running > 0);
  await fs.promises.readFile(witness);
  assert.equal(prover.health().running + prover.health().waiting, calls.length);
  controller.abort("enough");
  assert.deepEqual(new Set(await Promise.all(calls)), new Set(["enough"]));
  await assert.rejects(prover.prove(files[1], witness, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  await prover.close();
});

test("a prover keeps to its capacity, and finishes its calls before it closes", async () => {
  const prover = new Prover({ plugin: "reference", capacity: 1 });
  const controller = new AbortController();
  const first = prover.calculate(endless, wasm("greedy"), { signal: controller.signal });
  await assert.rejects(prover.calculate(endless, wasm("greedy")), { code: "queue_full" });
  controller.abort();
  await assert.rejects(first, { name: "AbortError" });

  const last = prover.prove(files[1], witness);
  await prover.close();
  assert.deepEqual((await last).publicSignals, require(fixture("range_check/public.json")));
  await assert.rejects(prover.prove(files[1], witness), /closed/);
  assert.throws(() => prover.health(), /closed/);
});

test("inputs do not show in the pool of small Buffers", async () => {
  const before = Buffer.from("x").buffer;
  await groth16.fullProve({ low: 1, high: 4e9, secret: 31337000 + 331 }, ...files);
  for (const pool of [before, Buffer.from("x").buffer])
    assert.equal(
      Buffer.from(pool)
        .toString("latin1")
        .includes(String(31337000 + 331)),
      false,
    );
});

test("bad arguments are named", async () => {
  assert.throws(() => new Prover({ plugins: "cpu" }), /no option plugins/);
  assert.throws(() => new Prover({ threads: -1 }), /threads/);
  assert.throws(() => new Prover({ memory: "much" }), { code: "bad_argument" });
  await assert.rejects(groth16.prove(new ArrayBuffer(8), witness), /the key must be/);
  await assert.rejects(groth16.prove(`${files[1]}\0x`, witness), /NUL/);
  await assert.rejects(groth16.prove("-", witness), { code: "io_failed" });
  await assert.rejects(groth16.prove(files[1], new Uint8Array()), { code: "bad_input" });
  await assert.rejects(groth16.verify(vkey, [1, 2, 3], null), { code: "bad_input" });
  await assert.rejects(groth16.fullProve({ ...input(1), low: [1, 2] }, ...files), {
    code: "wrong_inputs",
    fault: { kind: "too_many", name: "low", given: 2, expected: 1 },
  });
});

test("worker threads use the same keys, and may be terminated in the middle of a job", async () => {
  const before = health();
  const worker = new Worker(`${prelude} prove().then(() => [spin(), spin(), spin()]);`, {
    eval: true,
  });
  await until(() => health().proofs > before.proofs && health().cacheMisses > before.cacheMisses);
  assert.equal(health().cacheHits >= before.cacheHits + 2, true);
  await worker.terminate();
  await until(() => health().running + health().waiting === 0);

  const idle = new Worker(`${prelude} new Prover().health(); prove();`, { eval: true });
  assert.deepEqual(await once(idle, "exit"), [0]);
});

test("the process waits for its jobs, and then exits by itself", () => {
  const done = runScript("new Prover(); prove().then((r) => console.log(r.publicSignals[1]))");
  assert.deepEqual([done.status, done.stdout, done.stderr], [0, "1\n", ""]);
  assert.equal(runScript("spin(); prove().then(() => process.exit(3))").status, 3);
});

test("a turn to the CPU warns once, on a machine with a card", () => {
  const done = runScript("prove().then(prove).then(prove)", {
    LD_LIBRARY_PATH: process.env.EMULATOR,
    SNARKPLUG_PLUGIN: "auto",
    SNARKPLUG_NVRTC: "/no/such/libnvrtc.so",
  });
  assert.equal(done.status, 0);
  assert.equal(done.stderr.match(/\[SNARKPLUG_FALLBACK\].*using the CPU/g)?.length, 1, done.stderr);
});
