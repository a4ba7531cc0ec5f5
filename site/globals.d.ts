/** Written by scripts/assemble.mjs. A place is a URL, or in the single file an element's id. */
declare const build: {
  app: string;
  worker: string;
  extras: string;
  samples: Record<string, string>;
  workerGlue: string;
  workerStart: string;
  singleFileUrl: string | null;
};

/** Wraps wasm-bindgen's code, which instantiates the module and runs its `main`. */
declare function appGlue(): (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

/** All that the Rust page knows of how it was delivered. */
declare var evenhandHost: {
  sample(name: string): Promise<Blob>;
  spawnWorker(): Worker;
  singleFileUrl: string | null;
};
