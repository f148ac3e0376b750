// A prover's calls. index.d.ts documents them, and native/addon.h describes the addon.
"use strict";

const { source, json, proverOptions } = require("./arguments.js");
const { failure, verdict } = require("./errors.js");

/** @typedef {import("./index.js").Prover} Interface */
/** @typedef {import("./native.js").Outcome} Outcome */
/** @type {import("./native.js").Addon} */
// @ts-expect-error: the build makes this file.
const addon = require("./snarkplug.node");

/** The values of SNARKPLUG_TASK_. */
const TASK = { prove: 0, fullProve: 1, calculate: 2, verify: 3 };

/** In place of options, it gives the prover that all the threads of the process have in common. */
const COMMON = Object.freeze({});

/**
 * The cancellations that wait for each signal. A signal gets one listener however many jobs it
 * governs, since Node warns of a leak from the eleventh on.
 * @type {WeakMap<AbortSignal, Set<() => void>>}
 */
const watchers = new WeakMap();

/** @param {AbortSignal} signal */
function watchersOf(signal) {
  const known = watchers.get(signal);
  if (known) return known;
  /** @type {Set<() => void>} */
  const added = new Set();
  signal.addEventListener("abort", () => added.forEach((abort) => abort()), { once: true });
  watchers.set(signal, added);
  return added;
}

/** @param {Outcome} outcome */
function report({ printed, warning }) {
  if (warning !== undefined)
    process.emitWarning(`snarkplug could not use this machine's GPU; ${warning}`, {
      code: "SNARKPLUG_FALLBACK",
    });
  for (const line of printed?.split("\n").slice(0, -1) ?? []) console.log(line);
}

/** @param {Outcome} outcome */
function proofOf(outcome) {
  if (outcome.code !== "ok") throw failure(outcome);
  return { proof: JSON.parse(outcome.proof), publicSignals: JSON.parse(outcome.publics) };
}

/** @implements {Interface} */
class Prover {
  #handle;
  /** @type {Set<Promise<Outcome>>} */
  #jobs = new Set();
  /** @type {Promise<void> | undefined} */
  #closed;

  /** @param {import("./index.js").ProverOptions} options */
  constructor(options = {}) {
    this.#handle = addon.open(options === COMMON ? null : proverOptions(options));
  }

  /**
   * It settles only when the job has ended, so that the caller may then reuse its buffers.
   * @param {import("./native.js").Request} request
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<Outcome>}
   */
  async #run(request, signal) {
    signal?.throwIfAborted();
    if (this.#closed)
      throw Object.assign(new Error("the prover is closed"), { code: "bad_argument" });
    const watching = signal && watchersOf(signal);
    let number = 0;
    const abort = () => addon.cancel(this.#handle, number);
    /** @type {Promise<Outcome>} */
    const job = new Promise((resolve, reject) => {
      number = addon.submit(this.#handle, request, (error, outcome) =>
        error ? reject(error) : resolve(outcome),
      );
    });
    this.#jobs.add(job);
    watching?.add(abort);
    const outcome = await job.finally(() => {
      this.#jobs.delete(job);
      watching?.delete(abort);
    });
    report(outcome);
    signal?.throwIfAborted();
    return outcome;
  }

  /** @type {Interface["fullProve"]} */
  async fullProve(input, wasm, zkey, { signal, quiet } = {}) {
    const files = { wasm: source(wasm, "the circuit"), zkey: source(zkey, "the key") };
    const request = { task: TASK.fullProve, inputs: json(input), print: quiet ? 0 : 1, ...files };
    return proofOf(await this.#run(request, signal));
  }

  /** @type {Interface["prove"]} */
  async prove(zkey, wtns, { signal } = {}) {
    const files = { zkey: source(zkey, "the key"), witness: source(wtns, "the witness") };
    return proofOf(await this.#run({ task: TASK.prove, ...files }, signal));
  }

  /** @type {Interface["calculate"]} */
  async calculate(input, wasm, { signal, quiet } = {}) {
    const request = { task: TASK.calculate, inputs: json(input), print: quiet ? 0 : 1 };
    const outcome = await this.#run({ ...request, wasm: source(wasm, "the circuit") }, signal);
    if (outcome.code !== "ok") throw failure(outcome);
    const { buffer, byteOffset, length } = outcome.witness;
    return new Uint8Array(buffer, byteOffset, length);
  }

  /** @type {Interface["verify"]} */
  async verify(verificationKey, publicSignals, proof, { signal } = {}) {
    const request = {
      task: TASK.verify,
      verificationKey: json(verificationKey),
      publics: json(publicSignals),
      proof: json(proof),
    };
    return verdict(await this.#run(request, signal));
  }

  health() {
    return addon.health(this.#handle);
  }

  close() {
    this.#closed ??= Promise.allSettled(this.#jobs).then(() => addon.close(this.#handle));
    return this.#closed;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

module.exports = { Prover, COMMON, version: addon.version };
