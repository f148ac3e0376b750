#!/usr/bin/env node
// Compiles the exported contract with solc 0.7 and 0.8, and runs it on an EVM with our proofs and
// altered ones. Usage: contract.js SNARKPLUG, from the repository's root.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");

const Q = 21888242871839275222246405745257275088696311157297823662689037894645226208583n;
const R = 21888242871839275222246405745257275088548364400416034343698204186575808495617n;

const tool = createRequire(path.resolve("ci/package.json"));
if (!fs.existsSync("ci/node_modules/solc")) process.exit(77);
const work = fs.mkdtempSync(path.join(os.tmpdir(), "contract-"));
process.on("exit", () => fs.rmSync(work, { recursive: true }));

function snarkplug(...args) {
  return execFileSync(process.argv[2], args, { encoding: "utf8" });
}

function compile(compiler, content, optimise) {
  const input = {
    language: "Solidity",
    sources: { "verifier.sol": { content } },
    settings: {
      optimizer: { enabled: optimise },
      outputSelection: { "*": { "*": ["evm.deployedBytecode.object", "evm.methodIdentifiers"] } },
    },
  };
  const output = JSON.parse(tool(compiler).compile(JSON.stringify(input)));
  assert.deepEqual(output.errors ?? [], [], "neither errors nor warnings");
  return output.contracts["verifier.sol"].Groth16Verifier.evm;
}

// Calls verifyProof with the proof's eight words and the signals. A revert fails the test.
async function verifies(contract, proof, signals, dynamic) {
  const type = `uint256[${dynamic ? "" : signals.length}]`;
  const selector =
    contract.methodIdentifiers[`verifyProof(uint256[2],uint256[2][2],uint256[2],${type})`];
  const words = [...proof, ...(dynamic ? [9n * 32n, BigInt(signals.length)] : []), ...signals];
  const data = selector + words.map((word) => word.toString(16).padStart(64, "0")).join("");
  const evm = await tool("@ethereumjs/evm").createEVM();
  const result = await evm.runCode({
    code: Buffer.from(contract.deployedBytecode.object, "hex"),
    data: Buffer.from(data, "hex"),
    gasLimit: 5_000_000n,
    isStatic: true,
  });
  assert.equal(result.exceptionError, undefined);
  assert.equal(result.returnValue.length, 32);
  return result.returnValue[31] === 1;
}

function prove(name) {
  const [proof, publics] = ["proof.json", "public.json"].map((file) => path.join(work, file));
  const fixture = `tests/fixtures/groth16/${name}`;
  const key = `${fixture}/circuit.zkey`;
  snarkplug("prove", key, `${fixture}/witness.wtns`, proof, publics, "--plugin", "cpu");
  const { calldata } = JSON.parse(snarkplug("zkesc", publics, proof, "--json"));
  const words = calldata.flat(2).map(BigInt);
  return { key, proof: words.slice(0, 8), signals: words.slice(8) };
}

// A copy of the key, with its last IC point at infinity, as for a signal that nothing constrains.
function withInfinity(key) {
  const bytes = fs.readFileSync(key);
  let at = 12;
  while (bytes.readUInt32LE(at) !== 3) at += 12 + Number(bytes.readBigUInt64LE(at + 4));
  const end = at + 12 + Number(bytes.readBigUInt64LE(at + 4));
  const copy = path.join(work, "infinity.zkey");
  fs.writeFileSync(copy, bytes.fill(0, end - 64, end));
  return copy;
}

async function main() {
  const { key, proof, signals } = prove("range_check");
  const source = snarkplug("zkey", "export", "solidityverifier", key, "-");
  for (const compiler of ["solc-v0.7", "solc"])
    assert(await verifies(compile(compiler, source, false), proof, signals), compiler);

  const contract = compile("solc", source, true);
  assert(await verifies(contract, proof, signals));
  const altered = [
    ...proof.map((word, i) => [proof.with(i, word + 1n), signals]),
    ...proof.map((word, i) => [proof.with(i, word + Q), signals]),
    [proof.with(1, Q - proof[1]), signals],
    [proof.map(() => 0n), signals],
    [proof, signals.with(0, signals[0] + 1n)],
    [proof, signals.with(2, signals[2] + R)],
  ];
  for (const [i, claim] of altered.entries())
    assert(!(await verifies(contract, ...claim)), `alteration ${i}`);

  assert.match(snarkplug("zkesv", withInfinity(key), "-"), /hex"0{64}"\s+hex"0{64}";/);

  const bare = prove("no_public");
  const withoutSignals = compile("solc", snarkplug("zkesv", bare.key, "-"), true);
  assert(await verifies(withoutSignals, bare.proof, [], true));
  assert(!(await verifies(withoutSignals, bare.proof, [1n], true)));
  assert(!(await verifies(withoutSignals, proof, [], true)));
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
