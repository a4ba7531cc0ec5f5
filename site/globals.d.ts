/** Written by scripts/assemble.mjs. A place is a URL, or in the single file an element's id. */
declare const build: {
  app: string;
  worker: string;
  samples: Record<string, string>;
  workerSource: string;
  singleFileUrl: string | null;
};

/** Written by wasm-bindgen: instantiates the module and runs its `main`. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** All that the Rust page knows of how it was delivered. */
declare var evenhandHost: {
  sample(name: string): Promise<Blob>;
  spawnWorker(): Worker;
  singleFileUrl: string | null;
};
