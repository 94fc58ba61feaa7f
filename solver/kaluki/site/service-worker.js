// Keep a whole build for offline use. `kaluki book` puts BUILD, its version and files, above this.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `kaluki ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/**
 * Tell whether this is one of the engine's files, which are named by their hash and so never change.
 * @param {string} url
 */
function isFixed(url) {
  return url.includes("_live/") && !url.endsWith("manifest.json");
}

/**
 * Store a file, without the mark of any redirect (as from `x.html` to `x`), which a browser would refuse to show.
 * @param {Cache} cache
 * @param {string} name
 */
async function keep(cache, name) {
  if (await cache.match(name)) return; // An attempt that was cut short has stored it.
  const earlier = isFixed(name) && (await caches.match(name));
  const response = earlier || (await fetch(name, { cache: isFixed(name) ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${response.status} for ${name}`);
  await cache.put(name, response.redirected ? new Response(response.body, response) : response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.filter((name) => !isFixed(name)).map((name) => keep(cache, name)));
  // The engine comes last, and not at all for somebody who is saving data and has not used it.
  if (!navigator.connection?.saveData) {
    await Promise.all(BUILD.files.filter(isFixed).map((name) => keep(cache, name)));
  }
  await worker.skipWaiting();
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Answer from the offline copy first, so that a bad connection costs nothing. A new build is fetched behind it.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = (await cache.match(url)) ?? (await cache.match(`${url}.html`));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && isFixed(url)) cache.put(url, response.clone()).catch(() => {});
  return response;
}

/** @param {ExtendableMessageEvent} asked */
async function tellStatus({ source }) {
  const cache = await caches.open(CACHE);
  const engine = await Promise.all(BUILD.files.filter(isFixed).map((name) => cache.match(name)));
  source?.postMessage({ hasEngine: engine.every(Boolean) });
}

worker.addEventListener("message", (event) => event.waitUntil(tellStatus(event)));
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) {
    event.respondWith(respond(request));
  }
});
