/// <reference lib="esnext.disposable" />

/** A path, or the file's bytes. They must stay unchanged and in place until the call settles. */
export type ZKArtifact =
  string | URL | Uint8Array | { type: string; data?: Uint8Array; fileName?: string };

export type NumericString = string;
export type SignalValueType =
  | string
  | number
  | bigint
  | boolean
  | readonly SignalValueType[]
  | { readonly [field: string]: SignalValueType };
export interface CircuitSignals {
  [signal: string]: SignalValueType;
}

export interface Groth16Proof {
  pi_a: NumericString[];
  pi_b: NumericString[][];
  pi_c: NumericString[];
  protocol: string;
  curve: string;
}
export type PublicSignals = NumericString[];
export interface ProofResult {
  proof: Groth16Proof;
  publicSignals: PublicSignals;
}

export interface Logger {
  info(message: string): unknown;
  error(message: string): unknown;
}

export interface CallOptions {
  /** Cancels the job. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}
export interface WitnessOptions extends CallOptions {
  /** Drops what the circuit's log() prints, which lets such a circuit use its much faster tape. */
  quiet?: boolean;
}
/** snarkjs's own options, such as `singleThread` and `memorySize`, are taken and ignored. */
type WithOthers<Options> = Options & { [other: string]: unknown };

/** What a failed job rejects with. `message` is snarkjs's, where it has one for the fault. */
export interface SnarkplugError extends Error {
  /** The library's status, such as "wrong_inputs", "circuit_failed" or "io_failed". */
  code: string;
  /** The library's own message, which names the file and the cause. */
  detail: string;
  /** Present when the inputs are to blame. `name` is the input's, if it is known. */
  fault?: { kind: string; name: string; given: number; expected: number };
}

export interface Groth16 {
  /** Calculates the witness and proves it. */
  fullProve(
    input: CircuitSignals,
    wasm: ZKArtifact,
    zkey: ZKArtifact,
    logger?: Logger | null,
    wtnsOptions?: WithOthers<WitnessOptions>,
    proverOptions?: WithOthers<CallOptions>,
  ): Promise<ProofResult>;
  prove(
    zkey: ZKArtifact,
    wtns: ZKArtifact,
    logger?: Logger | null,
    options?: WithOthers<CallOptions>,
  ): Promise<ProofResult>;
  verify(
    verificationKey: object,
    publicSignals: readonly (string | number | bigint)[],
    proof: object,
    logger?: Logger | null,
    options?: CallOptions,
  ): Promise<boolean>;
}

export interface Wtns {
  /** Writes the .wtns to a path or, for `{type: "mem"}`, sets that object's `data`. */
  calculate(
    input: CircuitSignals,
    wasm: ZKArtifact,
    out: Exclude<ZKArtifact, Uint8Array>,
    options?: WithOthers<WitnessOptions>,
  ): Promise<void>;
}

/** An option that is left out takes its SNARKPLUG_ variable, or else the default. */
export interface ProverOptions {
  /** "auto", "cuda", "hip", "cpu", "reference", or a path. */
  plugin?: string;
  /** Folders to search for plugins first, split by ":". */
  pluginPath?: string;
  /** "0", "0,2" or "all". */
  devices?: string;
  /** Each device's budget, as "8G" or "50%". */
  memory?: string;
  /** For compiled kernels and tapes; "" for none. */
  cacheFolder?: string;
  /** Precompiled kernels, in place of the package's own. */
  kernelFolder?: string;
  /** Bounds the sum of the loaded keys' sizes, as "8G". */
  keyCache?: string;
  threads?: number;
  /** When "auto" turns from the GPU to the CPU. */
  fallback?: "never" | "start" | "always";
  /** Whether each proof is verified before it is handed out. */
  verify?: boolean;
  /** The most jobs for each key. Further calls reject with "queue_full". No limit by default. */
  capacity?: number;
}

export interface Health {
  /** The plugin in use and its first device; empty until one has started. */
  plugin: string;
  device: string;
  /** Why the prover last took the CPU or lost a device. */
  note: string;
  proofs: number;
  fallbacks: number;
  devicesLost: number;
  /** Loaded keys that prove with a .zkey.opt, and such files that were refused or given up. */
  optimizedKeys: number;
  optimizedDropped: number;
  /** Of the cache of keys and circuits. */
  cacheHits: number;
  cacheMisses: number;
  /** Jobs, at this moment. */
  waiting: number;
  running: number;
}

/** A prover with its own options, devices and loaded keys. */
export class Prover {
  constructor(options?: ProverOptions);
  fullProve(
    input: CircuitSignals,
    wasm: ZKArtifact,
    zkey: ZKArtifact,
    options?: WitnessOptions,
  ): Promise<ProofResult>;
  prove(zkey: ZKArtifact, wtns: ZKArtifact, options?: CallOptions): Promise<ProofResult>;
  /** The bytes of the .wtns. */
  calculate(input: CircuitSignals, wasm: ZKArtifact, options?: WitnessOptions): Promise<Uint8Array>;
  verify(
    verificationKey: object,
    publicSignals: readonly (string | number | bigint)[],
    proof: object,
    options?: CallOptions,
  ): Promise<boolean>;
  health(): Health;
  /** Refuses new calls, waits for those in progress, and unloads the keys. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

export const groth16: Groth16;
export const wtns: Wtns;
/** Of the prover behind `groth16` and `wtns`. */
export function health(): Health;
export const version: string;
