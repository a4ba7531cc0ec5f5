// Starts the app, from a static host or from the single file, or says why it cannot.

const isSingleFile = build.singleFileUrl === null;

/** A module of one function that uses one SIMD instruction. */
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
]);

function missingFeature() {
  if (typeof WebAssembly === "undefined") return "WebAssembly";
  if (!WebAssembly.validate(SIMD_PROBE)) return "WebAssembly SIMD";
  if (typeof Worker === "undefined") return "Web Workers";
  if (isSingleFile && typeof DecompressionStream === "undefined") return "DecompressionStream";
  return null;
}

/** @param {string} id */
function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} place */
async function load(place) {
  const response = isSingleFile ? unpack(place) : await fetch(place);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${place}`);
  return response;
}

/** @param {string} place */
async function compile(place) {
  const response = await load(place);
  // Compiling while downloading needs a header that not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** @param {string} name */
async function sample(name) {
  if (!Object.hasOwn(build.samples, name)) throw new Error(`there is no sample named ${name}`);
  return (await load(build.samples[name])).blob();
}

/**
 * A worker made from a Blob inherits the page's security policy; one loaded from a URL does not.
 * @param {string} glue
 * @param {Promise<WebAssembly.Module>} engine A worker that is started before it arrives waits for it.
 * @param {Promise<WebAssembly.Module | "lost">} extras It comes after the engine.
 */
function workerSpawner(glue, engine, extras) {
  const source = new Blob([glue, build.workerStart], { type: "text/javascript" });
  const url = URL.createObjectURL(source);
  return () => {
    const worker = new Worker(url);
    engine.then((module) => worker.postMessage(module));
    extras.then((module) => worker.postMessage({ extras: module }));
    return worker;
  };
}

/** Once the code is asked for, only samples and extras are left. A policy can never be loosened. */
function narrowConnections() {
  // A policy has no way to spell other host names, such as IPv6 addresses.
  if (!/^[a-z0-9.-]+$/.test(location.hostname)) return;
  const sources = ["samples/", build.extras].map((place) => {
    const { origin, pathname } = new URL(place, location.href);
    return origin + pathname.replace(/[^\w/%.~-]/g, encodeURIComponent);
  });
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = `connect-src ${sources.join(" ")}`;
  document.head.append(policy);
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch (error) {
    // Plain HTTP and some private windows have no service workers. The app works without one.
    console.info("Evenhand will not be available offline:", error);
  }
}

const notice = /** @type {HTMLElement} */ (document.getElementById("boot"));
const statusLine = /** @type {HTMLElement} */ (document.getElementById("boot-status"));

/** @param {string} text */
function explain(text) {
  statusLine.setAttribute("role", "alert");
  statusLine.textContent = text;
  document.body.prepend(notice);
}

async function start() {
  const missing = missingFeature();
  if (missing) {
    return explain(
      `Evenhand needs ${missing}, which this browser lacks or has switched off. ` +
        "Update the browser, allow this page in its security settings, or try another browser.",
    );
  }
  if (!isSingleFile && location.protocol === "file:") {
    return explain(
      "This page needs a web server. Open evenhand.html, in the same folder, instead.",
    );
  }

  // The page has the connection to itself, and the engine loads straight after it.
  const app = await compile(build.app);
  const engine = compile(build.worker);
  const extras = engine
    .then(() => compile(build.extras))
    .catch(() => /** @type {const} */ ("lost"));
  // Before any worker starts, since a worker keeps the policy that it was born under.
  if (!isSingleFile) narrowConnections();
  globalThis.evenhandHost = {
    sample,
    spawnWorker: workerSpawner(build.workerGlue, engine, extras),
    singleFileUrl: build.singleFileUrl,
  };
  notice.remove();
  await Promise.all([appGlue()({ module_or_path: app }), engine]);
  await extras;
  if (!isSingleFile) await keepForOffline();
}

start().catch((error) => {
  const advice = isSingleFile ? "Download the file again" : "Check the connection and reload";
  explain(`Evenhand could not start (${error}). ${advice}, or try a newer browser.`);
});
