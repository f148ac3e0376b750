// A failed job as an Error. Scripts match on snarkjs's messages, so those are kept to the letter.
"use strict";

/** @typedef {import("./native.js").Outcome} Outcome */

/** By the value of SNARKPLUG_FAULT_. */
const KINDS = "none syntax value unknown too_few too_many repeated missing assert trap".split(" ");

/**
 * What snarkjs says of the same fault, or undefined where the library's words are used.
 * @param {Outcome} outcome
 */
function snarkjsMessage({ code, text, kind, name, given, expected, detail }) {
  switch (KINDS[kind ?? 0]) {
    case "missing":
      return `Not all inputs have been set. Only ${given} out of ${expected}`;
    case "too_few":
      return `Not enough values for input signal ${name}\n`;
    case "too_many":
    case "unknown":
      return `Too many values for input signal ${name}\n`;
    case "assert":
      return `Error: Assert Failed. ${detail}`;
    case "trap":
      return `RuntimeError: ${detail}`;
  }
  const wires = code === "witness_length" && /has (\d+) wires, but .* has (\d+)(;|$)/.exec(text);
  if (wires) return `Invalid witness length. Circuit: ${wires[2]}, witness: ${wires[1]}`;
  if (code === "bad_input" && / is for \S+, but .* is for \S+$/.test(text))
    return "Curve of the witness does not match the curve of the proving key";
  if (code === "bad_input" && text.includes(": expected a Groth16 key, found "))
    return "zkey file is not groth16";
  return undefined;
}

/**
 * @param {Outcome} outcome
 * @returns {import("./index.js").SnarkplugError}
 */
function failure(outcome) {
  const { code, text, kind, name, given, expected } = outcome;
  const error = new Error(snarkjsMessage(outcome) ?? text);
  const fault = kind ? { fault: { kind: KINDS[kind] ?? "other", name, given, expected } } : {};
  return Object.assign(error, { code, detail: text }, fault);
}

/**
 * As in snarkjs, too few public signals make a proof invalid, and too many are a TypeError.
 * @param {Outcome} outcome
 */
function verdict(outcome) {
  const { code, text } = outcome;
  if (code === "ok" || code === "invalid_proof") return code === "ok";
  const counts = /(\d+) public signals, but the verification key takes (\d+)$/.exec(text);
  if (!counts) throw failure(outcome);
  if (Number(counts[1]) < Number(counts[2])) return false;
  throw Object.assign(new TypeError(text), { code, detail: text });
}

module.exports = { failure, verdict };
