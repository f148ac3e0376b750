// From the caller's arguments, in every form that snarkjs takes, to what the addon reads.
"use strict";

const { resolve } = require("node:path");
const { fileURLToPath } = require("node:url");
const { isUint8Array } = require("node:util").types;

/**
 * A path is made absolute, since its job may start after a change of folder.
 * @param {any} file
 * @param {string} role
 * @returns {import("./native.js").Source}
 */
function source(file, role) {
  const inner = file?.type === "mem" ? file.data : file?.type === "file" ? file.fileName : file;
  if (typeof inner === "string") return resolve(inner);
  if (inner instanceof URL) return fileURLToPath(inner);
  if (isUint8Array(inner)) return inner;
  throw new TypeError(`${role} must be a path, a Uint8Array or {type: "mem", data}`);
}

/**
 * JSON has no BigInt, and it would write a number past 2^53 with other digits than its own.
 * @param {string} _key
 * @param {unknown} value
 */
function exactly(_key, value) {
  const large = typeof value === "number" && Number.isInteger(value) && Math.abs(value) >= 2 ** 53;
  return large || typeof value === "bigint" ? BigInt(value).toString() : value;
}

/**
 * Inputs are secret, and Buffer.from would leave them in the pool that all small Buffers show
 * through their `buffer`.
 * @param {unknown} value
 */
function json(value) {
  return new TextEncoder().encode(JSON.stringify(value, exactly) ?? "null");
}

const TEXTS = [
  "plugin",
  "pluginPath",
  "devices",
  "memory",
  "cacheFolder",
  "kernelFolder",
  "keyCache",
];

/** The choices of an option, in the order of their constants in snarkplug.h, which start at 1. */
const CHOICES = new Map(
  Object.entries({
    fallback: /** @type {unknown[]} */ (["never", "start", "always"]),
    verify: [true, false],
  }),
);

/** @param {import("./index.js").ProverOptions} options */
function proverOptions(options) {
  /** @type {Record<string, string | number>} */
  const checked = {};
  for (const [name, value] of Object.entries(options)) {
    const choices = CHOICES.get(name);
    if (value === undefined) continue;
    if (choices) {
      if (!choices.includes(value)) throw new TypeError(`${name} must be ${choices.join(" or ")}`);
      checked[name] = choices.indexOf(value) + 1;
    } else if (TEXTS.includes(name)) {
      if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
      checked[name] = value;
    } else if (name === "threads" || name === "capacity") {
      if (!Number.isInteger(value) || value < 1 || value >= 2 ** 32)
        throw new TypeError(`${name} must be a positive integer below 2^32`);
      checked[name] = value;
    } else {
      throw new TypeError(`a prover has no option ${name}`);
    }
  }
  return checked;
}

module.exports = { source, json, proverOptions };
