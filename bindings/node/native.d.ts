// What native/addon.h exports, for the type checker. It is no part of the package's interface.

export type Source = string | Uint8Array;

export interface Request {
  task: number;
  print?: number;
  zkey?: Source;
  wasm?: Source;
  witness?: Source;
  inputs?: Source;
  verificationKey?: Source;
  publics?: Source;
  proof?: Source;
}

/** `code` and `text` are always there; the rest follow the task and its result. */
export interface Outcome {
  code: string;
  text: string;
  proof: string;
  publics: string;
  witness: Buffer;
  kind?: number;
  expected: number;
  given: number;
  name: string;
  detail: string;
  printed?: string;
  warning?: string;
}

export interface Addon {
  version: string;
  open(options: object | null): object;
  close(prover: object): void;
  health(prover: object): import("./index.js").Health;
  submit(
    prover: object,
    request: Request,
    callback: (error: Error | undefined, outcome: Outcome) => void,
  ): number;
  cancel(prover: object, job: number): void;
}
