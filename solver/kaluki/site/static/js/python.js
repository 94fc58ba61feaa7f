// Starts Python inside a worker, for the engine and for the solver.
import { dropSnapshot, loadSnapshot, saveSnapshot } from "./snapshot.js";

const live = new URL("../../_live/", import.meta.url);

/**
 * @typedef {{ folder: string, bytes: Record<string, number> }} Bundle
 * @typedef {Bundle & { house: string, solver: Bundle | null }} Manifest
 */

/** @param {number} total */
function countBytes(total) {
  const plainFetch = fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${response.url}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({ kind: "progress", share: Math.min(1, loaded / total) });
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

/** @param {unknown} fault */
export function fail(fault) {
  console.info(fault);
  // In case the snapshot is to blame, the next try goes without.
  dropSnapshot().then(() => postMessage({ kind: "failed", why: "broken" }));
}

/**
 * Null if the book was built without its live tools.
 * @returns {Promise<Manifest | null>}
 */
export async function readManifest() {
  const found = await fetch(new URL("manifest.json", live));
  return found.status === 404 ? null : found.json();
}

/**
 * @param {Bundle} bundle
 * @param {string} name
 */
function urlOf(bundle, name) {
  return new URL(`${bundle.folder}/${name}`, live).href;
}

/**
 * @param {Bundle} bundle
 * @param {string} name
 */
export async function fetchArchive(bundle, name) {
  return new Uint8Array(await (await fetch(urlOf(bundle, name))).arrayBuffer());
}

/**
 * Gives `run`, for Python code, and `unpack`, which makes an archive's code importable.
 * @param {Bundle} engine
 * @param {Bundle} [solver]
 */
export async function startPython(engine, solver) {
  const library = solver ?? engine;
  const ownBytes = engine.bytes["engine.zip"] + (solver?.bytes["solver.zip"] ?? 0);
  countBytes(engine.bytes["pyodide.asm.wasm"] + library.bytes["python_stdlib.zip"] + ownBytes);
  // Pyodide only logs a file that it cannot fetch or compile, and would then wait for ever.
  console.warn = fail;
  console.error = fail;
  const archives = Promise.all([
    fetchArchive(engine, "engine.zip"),
    ...(solver ? [fetchArchive(solver, "solver.zip")] : []),
  ]);
  archives.catch(fail);
  const address = urlOf(engine, "snapshot");
  const saved = solver ? undefined : loadSnapshot(address);
  const { loadPyodide } = await import(urlOf(engine, "pyodide.mjs"));
  const snapshot = await saved;
  const isToBeSaved = !(solver || snapshot) && "caches" in self;
  const python = await loadPyodide({
    indexURL: urlOf(engine, ""),
    stdLibURL: urlOf(library, "python_stdlib.zip"),
    // Pyodide does not promise to keep these two, so a test holds them to the pinned version.
    _loadSnapshot: snapshot,
    _makeSnapshot: isToBeSaved,
  });
  if (!snapshot) python.runPython('import sys, zipfile; sys.path.insert(0, "/engine")');

  /** @param {Uint8Array} archive */
  function unpack(archive) {
    python.FS.writeFile("/tmp/code.zip", archive);
    python.runPython('zipfile.ZipFile("/tmp/code.zip").extractall("/engine"); sys.path_importer_cache.clear()');
  }
  for (const archive of await archives) unpack(archive);
  if (isToBeSaved) {
    python.runPython("from kaluki.site.live.bridge import load_what_is_usual; load_what_is_usual()");
    saveSnapshot(address, () => python.makeMemorySnapshot());
  }
  return { run: (/** @type {string} */ code) => python.runPython(code), unpack };
}
