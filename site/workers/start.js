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

self.onmessage = ({ data: module }) => {
  self.onmessage = null;
  // The benchmark reads `wasmMemory`.
  Object.assign(self, { wasmMemory: wasm_bindgen.initSync({ module }).memory });
};
