// snarkjs's calls, served by the prover that the whole process has in common.
"use strict";

const { writeFile } = require("node:fs/promises");
const { source } = require("./arguments.js");
const { Prover, COMMON, version } = require("./prover.js");

/** @type {InstanceType<typeof Prover> | undefined} */
let opened;
const common = () => (opened ??= new Prover(COMMON));

/** @type {import("./index.js").Groth16} */
const groth16 = {
  async fullProve(input, wasm, zkey, _logger, wtnsOptions, proverOptions) {
    return common().fullProve(input, wasm, zkey, { ...wtnsOptions, ...proverOptions });
  },

  async prove(zkey, wtns, _logger, options) {
    return common().prove(zkey, wtns, { ...options });
  },

  async verify(verificationKey, publicSignals, proof, logger, options) {
    const valid = await common().verify(verificationKey, publicSignals, proof, { ...options });
    if (logger && valid) logger.info("OK!");
    if (logger && !valid) logger.error("Invalid proof");
    return valid;
  },
};

/** @type {import("./index.js").Wtns} */
const wtns = {
  async calculate(input, wasm, out, options) {
    if (typeof out === "object" && out && "type" in out && out.type === "mem") {
      out.data = await common().calculate(input, wasm, { ...options });
      return;
    }
    const path = source(out, "the output");
    if (typeof path !== "string") throw new TypeError('the output must be a path or {type: "mem"}');
    await writeFile(path, await common().calculate(input, wasm, { ...options }));
  },
};

const health = () => common().health();

module.exports = { groth16, wtns, Prover, health, version };
