// The files that the tests of the package for Node use. Without circom's modules, they are skipped.
const fs = require("node:fs");
const path = require("node:path");

const fixture = (name) => path.join(__dirname, "../fixtures/groth16", name);
const wasm = (name) => path.join(process.env.MODULES, `${name}.wasm`);
if (!fs.existsSync(wasm("range_check"))) process.exit(77);

module.exports = { fixture, wasm };
