// The service worker. It stores one release's own files, all at installation, and nothing later.
//
// A page names its code by content hash, so releases cannot mix. There is no `skipWaiting`: an old
// release's files stay until its last tab has closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the app may share an origin, and with it one set of caches.
const CACHE_PREFIX = `evenhand ${scope} `;
const CACHE = CACHE_PREFIX + release.version;
const NETWORK_PATIENCE_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  const named = release.named.map((path) => new Request(path, { cache: "reload" }));
  await cache.addAll([...release.hashed, ...named]);
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(release.script)) {
    await caches.delete(CACHE);
    throw new Error("the host changed releases during installation");
  }
}

async function activate() {
  // Names come oldest first, and a newer release may already be installing.
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function storedFirst(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function networkFirst(request, path) {
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  /** @type {Promise<Response>} */
  const tooSlow = new Promise((done) => setTimeout(done, NETWORK_PATIENCE_MS, Response.error()));
  const response = await Promise.race([fresh, tooSlow]);
  if (response.ok || response.type === "opaqueredirect") return response;
  const stored = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  // A host may redirect course.html to course, and a navigation refuses a redirected response.
  return stored ? new Response(stored.body, stored) : fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const relative = request.url.slice(scope.length).split(/[?#]/)[0];
  const path = relative === "" || relative === "index.html" ? "./" : relative;
  if (release.named.includes(path)) event.respondWith(networkFirst(request, path));
  else if (/^(assets|samples)\//.test(path)) event.respondWith(storedFirst(request));
});
