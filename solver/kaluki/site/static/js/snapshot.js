// A snapshot copies the engine's memory just after starting, so that a later visit need not start it again.
// It is taken before any question is asked, so it holds nothing of the reader's.

const CACHE = `kaluki-snapshot ${new URL("../..", import.meta.url).pathname}`;

/**
 * Return a snapshot or what was kept with it, or undefined if there is none or the browser keeps no caches.
 * @param {string} address The address is made from the contents of the build.
 */
export async function findKept(address) {
  try {
    return await (await caches.open(CACHE)).match(address);
  } catch {
    return undefined;
  }
}

/**
 * Keep something that the engine has worked out, until the next snapshot. Without it, the next visit is only slower.
 * @param {string} address
 * @param {Response} response
 */
export async function keep(address, response) {
  try {
    await (await caches.open(CACHE)).put(address, response);
  } catch (error) {
    console.info(error);
  }
}

export async function dropSnapshot() {
  await self.caches?.delete(CACHE).catch(() => {});
}

/**
 * Save a snapshot if the browser allows it. Without one, the next visit is only slower.
 * @param {string} address
 * @param {() => Uint8Array<ArrayBuffer>} take
 */
export async function saveSnapshot(address, take) {
  try {
    const memory = new Response(take());
    await dropSnapshot();
    await keep(address, memory);
  } catch (error) {
    console.info(error);
  }
}
