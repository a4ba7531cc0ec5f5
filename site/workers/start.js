// Starts a worker. Its first message is the compiled module, whose `main` takes over from there.

/** @param {unknown} cause */
function fail(cause) {
  self.postMessage(`failed: ${cause}`);
}

self.addEventListener("error", (event) => {
  event.preventDefault();
  fail(event.error ?? event.message);
});
self.addEventListener("unhandledrejection", (event) => fail(event.reason));
self.addEventListener("messageerror", () => fail("a message from the page could not be read"));

/** @type {WebAssembly.Module | "awaited" | "lost"} */
let extras = "awaited";

self.addEventListener("message", (event) => {
  extras = /** @type {MessageEvent} */ (event).data.extras ?? extras;
});

/**
 * Each errand has an instance of its own, so that neither its memory nor its crash outlives it.
 * @param {Uint8Array} errand
 * @param {Uint8Array} input
 */
function evenhandExtras(errand, input) {
  if (typeof extras === "string") return extras;
  try {
    const glue = extrasGlue();
    glue.initSync({ module: extras });
    return glue.run(errand, input);
  } catch {
    return "crashed";
  }
}

/**
 * The browser hashes on a thread of its own. Outside a secure context it offers no such thing.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {(digits: string) => void} onHashed
 */
async function evenhandHash(bytes, onHashed) {
  const hash = await crypto.subtle?.digest("SHA-256", bytes).catch(() => undefined);
  const digits = Array.from(new Uint8Array(hash ?? []), (it) => it.toString(16).padStart(2, "0"));
  if (hash) onHashed(digits.join(""));
}
Object.assign(self, { evenhandExtras, evenhandHash });

self.onmessage = ({ data: module }) => {
  self.onmessage = null;
  // The benchmark reads `wasmMemory`.
  Object.assign(self, { wasmMemory: wasm_bindgen.initSync({ module }).memory });
};
