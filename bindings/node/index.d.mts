import * as snarkplug from "./index.js";

export * from "./index.js";
export default snarkplug;
