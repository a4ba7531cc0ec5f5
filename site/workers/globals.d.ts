/** Written by scripts/assemble.mjs. Paths are relative to the service worker. */
declare const release: {
  version: string;
  /** The script that this release's index.html loads. */
  script: string;
  /** Files whose names carry a hash of their content. */
  hashed: string[];
  /** Files whose names stay the same from one release to the next. */
  named: string[];
};

/** Written by wasm-bindgen: `initSync` instantiates the module and runs its `main`. */
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
};

/** Wraps wasm-bindgen's code for the module of rarer readers. */
declare function extrasGlue(): typeof wasm_bindgen & {
  run(errand: Uint8Array, input: Uint8Array): Uint8Array;
};
