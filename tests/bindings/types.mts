// Uses of the package's types, which ci/lint compiles and nothing runs.
import snarkplug, { groth16, wtns, Prover } from "../../bindings/node/index.mjs";
import type { Groth16Proof } from "../../bindings/node/index.mjs";

const input = { a: 3n, b: [["1", 2]] };
const signal = AbortSignal.timeout(1000);
const witness = { type: "mem" };
await wtns.calculate(input, "circuit.wasm", witness, { memorySize: 1, signal });
const { proof, publicSignals } = await snarkplug.groth16.prove(Buffer.alloc(0), witness);
export const valid: boolean = await groth16.verify({}, publicSignals, proof, console);

await using prover = new Prover({ fallback: "never" });
export const other: Groth16Proof = (await prover.fullProve(input, "a.wasm", "a.zkey")).proof;

// @ts-expect-error: a file is not an ArrayBuffer.
await groth16.prove(new ArrayBuffer(1), witness);
// @ts-expect-error: there is no such choice.
new Prover({ fallback: "sometimes" });
