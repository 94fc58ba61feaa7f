// A snapshot copies the engine's memory just after starting, so that a later visit need not start it again.
// It is taken before any question is asked, so it holds nothing of the reader's.

const CACHE = `kaluki-snapshot ${new URL("../..", import.meta.url).pathname}`;

/**
 * Return this engine's snapshot, or undefined if there is none or the browser keeps no caches.
 * @param {string} engine its address, which is made from its contents
 */
export async function findSnapshot(engine) {
  try {
    return await (await caches.open(CACHE)).match(engine);
  } catch {
    return undefined;
  }
}

export async function dropSnapshot() {
  await self.caches?.delete(CACHE).catch(() => {});
}

/**
 * Save a snapshot if the browser allows it. Without one, the next visit is only slower.
 * @param {string} engine
 * @param {() => Uint8Array<ArrayBuffer>} take
 */
export async function saveSnapshot(engine, take) {
  try {
    const memory = new Response(take());
    await dropSnapshot();
    await (await caches.open(CACHE)).put(engine, memory);
  } catch (error) {
    console.info(error);
  }
}
