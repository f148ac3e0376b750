// usage: node judge.js SNARKJS_FOLDER CIRCUIT.wasm FOLDER COUNT
// For each FOLDER/N.json, writes snarkjs's N.snarkjs.wtns, or its message to N.snarkjs.error.
const fs = require("fs");
const [snarkjsFolder, wasmPath, folder, count] = process.argv.slice(2);
const snarkjs = require(`${snarkjsFolder}/build/main.cjs`);

async function main() {
  const wasm = fs.readFileSync(wasmPath);
  for (let i = 0; i < Number(count); i++) {
    const witness = { type: "mem" };
    try {
      const input = JSON.parse(fs.readFileSync(`${folder}/${i}.json`, "utf8"));
      // The module brings its own memory, so the one that snarkjs offers can be tiny.
      await snarkjs.wtns.calculate(input, wasm, witness, { memorySize: 1 });
      fs.writeFileSync(`${folder}/${i}.snarkjs.wtns`, witness.data);
    } catch (error) {
      fs.writeFileSync(`${folder}/${i}.snarkjs.error`, error.message);
    }
  }
}

main();
