// Keep a whole build for offline use. `kaluki book` puts BUILD, its version and files, above this.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `kaluki ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;
const SNAPSHOT = "kaluki-snapshot"; // This names the cache of `snapshot.js`. No other program's script has the word.
// Without HTTPS a worker runs only on loopback, where one port serves many programs and builds in turn.
const IS_LOCAL = location.protocol === "http:";
const LONGEST_WAIT_IN_MILLISECONDS = 1000;
const ANSWERS_OF_A_HOST_WITHOUT_US = [200, 404, 410]; // Any other may be a passing fault, or a wall to sign in at.
const ANSWERS_OF_A_PROXY_LEFT_ALONE = [502, 503, 504];
let isStandingAside = false;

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

/** Store what the copy lacks. The tools come last, and for somebody who is saving data only as they are used. */
async function fill() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.filter((name) => !isFixed(name)).map((name) => keep(cache, name)));
  if (!navigator.connection?.saveData) {
    await Promise.all(BUILD.files.filter(isFixed).map((name) => keep(cache, name)));
  }
}

async function install() {
  await fill();
  await worker.skipWaiting();
}

/** @param {(name: string) => boolean} isUnwanted */
async function dropCaches(isUnwanted) {
  await Promise.all((await caches.keys()).filter(isUnwanted).map((name) => caches.delete(name)));
}

async function activate() {
  await dropCaches((name) => name.startsWith(PREFIX) && name !== CACHE);
  await worker.clients.claim();
}

/**
 * Ask the host for this very script, to learn what it serves now.
 * @returns {Promise<"this build" | "another build" | "something else" | "nothing">}
 */
async function whatIsServed() {
  try {
    const response = await fetch("sw.js", { cache: "no-store", redirect: "manual" });
    const script = await response.text();
    if (script.includes(SNAPSHOT)) return script.includes(BUILD.version) ? "this build" : "another build";
    const isReplaced = IS_LOCAL
      ? !ANSWERS_OF_A_PROXY_LEFT_ALONE.includes(response.status)
      : ANSWERS_OF_A_HOST_WITHOUT_US.includes(response.status);
    return isReplaced ? "something else" : "nothing";
  } catch {
    return "nothing";
  }
}

/** Stand aside once the address serves something else. What the reader has entered is not in these caches. */
async function leaveIfReplaced() {
  const served = await whatIsServed();
  if (served === "something else") {
    isStandingAside = true;
    await worker.registration.unregister();
    const snapshot = `${SNAPSHOT} ${new URL(worker.registration.scope).pathname}`;
    await dropCaches((name) => name.startsWith(PREFIX) || name === snapshot);
  } else {
    isStandingAside = IS_LOCAL && served === "another build"; // That build's own worker will soon take over.
  }
}

/**
 * Answer from the offline copy first, so that a bad connection costs nothing. A new build is fetched behind it.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  if (isStandingAside) return fetch(request);
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const ours = { cacheName: CACHE };
  const kept = (await caches.match(url, ours)) ?? (await caches.match(`${url}.html`, ours));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && isFixed(url)) (await caches.open(CACHE)).put(url, response.clone()).catch(() => {});
  return response;
}

/**
 * Open a page, and look at what the host serves. On loopback that is quick, so the page waits for it.
 * @param {FetchEvent} event
 */
async function navigate(event) {
  const looked = leaveIfReplaced();
  event.waitUntil(looked);
  if (IS_LOCAL) await Promise.race([looked, new Promise((done) => setTimeout(done, LONGEST_WAIT_IN_MILLISECONDS))]);
  return respond(event.request);
}

async function whatIsLacking() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return BUILD.files.filter((name) => !kept.has(new URL(name, location.href).href));
}

/** @param {ExtendableMessageEvent} asked */
async function tellStatus({ source }) {
  if (isStandingAside) return source?.postMessage({ isStandingAside });
  // A browser may have cleared some of the copy, or the reader may have stopped saving data.
  if ((await whatIsLacking()).length && (await whatIsServed()) === "this build") await fill().catch(() => {});
  const lacking = await whatIsLacking();
  source?.postMessage({ hasPages: lacking.every(isFixed), hasTools: !lacking.length });
}

worker.addEventListener("message", (event) => event.waitUntil(tellStatus(event)));
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) {
    event.respondWith(request.mode === "navigate" ? navigate(event) : respond(request));
  }
});
