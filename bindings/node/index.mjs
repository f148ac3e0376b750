import snarkplug from "./index.js";

export const { groth16, wtns, Prover, health, version } = snarkplug;
export default snarkplug;
