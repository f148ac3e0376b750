// Runs for_snarkjs.mjs as it is, and again with only its import changed. Both must print the same.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { fixture } = require("./common.js");

const packages = {
  snarkjs: path.join(__dirname, "../../ci/node_modules/snarkjs"),
  snarkplug: process.env.PACKAGE,
};
const script = fs.readFileSync(path.join(__dirname, "for_snarkjs.mjs"), "utf8");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "snarkplug-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
fs.mkdirSync(`${folder}/node_modules`);

const [expected, actual] = Object.entries(packages).map(([name, place]) => {
  fs.symlinkSync(place, `${folder}/node_modules/${name}`);
  fs.writeFileSync(`${folder}/${name}.mjs`, script.replace('from "snarkjs"', `from "${name}"`));
  const command = [`${name}.mjs`, fixture(""), process.env.MODULES];
  return execFileSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
});
assert.match(expected, /^valid true$/m);
assert.equal(actual, expected);
