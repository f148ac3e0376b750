// A script as a user of snarkjs writes it. It prints what each call gives, apart from the random
// points of its proofs. usage: node for_snarkjs.mjs FIXTURES MODULES
import * as snarkjs from "snarkjs";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const [fixtures, modules] = process.argv.slice(2);
const { groth16, wtns } = snarkjs;
const wasm = `${modules}/range_check.wasm`;
const zkey = `${fixtures}/range_check/circuit.zkey`;
const vkey = JSON.parse(readFileSync(`${fixtures}/range_check/verification_key.json`, "utf8"));
const input = { low: 5, high: "1000", secret: 77n };
const small = { memorySize: 1 };
const alone = { singleThread: true };
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function show(title, call) {
  const result = await call().catch((error) =>
    error instanceof TypeError ? "TypeError" : { message: error.message },
  );
  console.log(title, JSON.stringify(result));
}

const { proof, publicSignals } = await groth16.fullProve(input, wasm, zkey, null, small, alone);
console.log(publicSignals, Object.keys(proof), proof.protocol, proof.curve, proof.pi_b[2]);

const hex = (text) => `0x${BigInt(text).toString(16)}`;
const verdicts = {
  valid: [publicSignals, proof],
  "other signals": [["1", ...publicSignals.slice(1)], proof],
  "hex and BigInts": [publicSignals.map(hex), { ...proof, pi_a: proof.pi_a.map(BigInt) }],
  numbers: [[publicSignals[0], 5, 1000], proof],
  "a signal past r": [[String(2n ** 255n), ...publicSignals.slice(1)], proof],
  "a signal too few": [publicSignals.slice(1), proof],
  "a signal too many": [[...publicSignals, "1"], proof],
  "off the curve": [publicSignals, { ...proof, pi_c: ["1", "1", "1"] }],
};
for (const [title, rest] of Object.entries(verdicts))
  await show(title, () => groth16.verify(vkey, ...rest));

const memory = { type: "mem" };
await wtns.calculate(input, readFileSync(wasm), memory, small);
await wtns.calculate(input, { type: "mem", data: readFileSync(wasm) }, "made.wtns", small);
console.log(digest(memory.data), digest(readFileSync("made.wtns")), memory.data.constructor.name);

const proofs = {
  "from memory": [new Uint8Array(readFileSync(zkey)), memory],
  "another circuit": [zkey, `${fixtures}/all_public/witness.wtns`],
  "another curve": [zkey, `${fixtures}/range_check_bls12381/witness.wtns`],
  plonk: [`${fixtures}/plonk.zkey`, "made.wtns"],
};
for (const [title, files] of Object.entries(proofs))
  await show(title, async () => (await groth16.prove(...files, null, alone)).publicSignals);
await show("an assert", () => groth16.fullProve({ ...input, secret: 1 }, wasm, zkey, null, small));

const inputs = {
  spellings: { pair: [[2 ** 60], ["0x10"]], divisor: 1e21 },
  negative: { pair: [-1n, true], divisor: " 7 " },
  missing: { pair: [1, 2] },
  "too few": { pair: [1], divisor: 1 },
  "too many": { pair: [1, 2, 3], divisor: 1 },
  unknown: { pair: [1, 2], other: 1 },
  trap: { pair: [1, 2], divisor: 0 },
};
for (const [title, values] of Object.entries(inputs))
  await show(title, async () => {
    await wtns.calculate(values, `${modules}/faults.wasm`, memory, small);
    return digest(memory.data);
  });

await globalThis.curve_bn128?.terminate();
