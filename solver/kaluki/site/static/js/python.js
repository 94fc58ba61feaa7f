// Start Python inside a worker, for the engine and for the solver.
import { dropSnapshot, findKept, saveSnapshot } from "./snapshot.js";

const live = new URL("../../_live/", import.meta.url);
// A snapshot holds Python's memory but not its files. So they stay in `files`, which is quicker than unzipping again.
const READ_ARCHIVE = `
with zipfile.ZipFile("/tmp/code.zip") as archive:
    files = [(name, archive.read(name)) for name in archive.namelist()]
`;

/**
 * @typedef {{ folder: string, bytes: Record<string, number> }} Bundle
 * @typedef {{ INITIAL_MEMORY?: number }} Settings
 * @typedef {Bundle & { house: string, solver: Bundle | null }} Manifest
 */

/**
 * Wrap `fetch` so that it reports what share of the expected bytes has come.
 * @param {number} total
 */
function countBytes(total) {
  const plainFetch = fetch;
  let loaded = 0;

  /** @param {Response} copy */
  async function count(copy) {
    const reader = copy.body?.getReader();
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      loaded += read.value.length;
      postMessage({ kind: "progress", share: Math.min(1, loaded / total) });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    // A copy is counted, since Chromium's tab can crash if it is left while the download is piped through a counter.
    count(response.clone()).catch(() => {}); // Whoever reads the original reports a broken download.
    return response;
  };
}

/** Compile WebAssembly whatever type the host gives it. Older servers know none for it, and a browser insists. */
function acceptWasmOfAnyType() {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    // A browser caches the compiled code only for the original response.
    const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
    return instantiate(isTyped ? response : new Response(response.body, { headers }), imports);
  };
}

/** @param {unknown} error */
export function fail(error) {
  console.info(error);
  // In case the snapshot is to blame, the next try goes without.
  dropSnapshot().then(() => postMessage({ kind: "failed", why: "broken" }));
}

/**
 * Return the manifest, or null if the book was built without its live tools.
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
 * Fetch our own archives, and report the progress of those and of Pyodide's files.
 * @param {Bundle} engine
 * @param {Bundle} [solver]
 */
function fetchWithProgress(engine, solver) {
  const ownBytes = engine.bytes["engine.zip"] + (solver?.bytes["solver.zip"] ?? 0);
  countBytes(engine.bytes["pyodide.asm.wasm"] + (solver ?? engine).bytes["python_stdlib.zip"] + ownBytes);
  const archives = Promise.all([
    fetchArchive(engine, "engine.zip"),
    ...(solver ? [fetchArchive(solver, "solver.zip")] : []),
  ]);
  archives.catch(fail);
  return archives;
}

/**
 * Return a function that grows a new module's memory to the size of the snapshot.
 * Pyodide asks for that size but does not get it, and so could not restore one whose memory had grown.
 * @param {Settings} settings
 */
function withRoom({ INITIAL_MEMORY: wanted = 0 }) {
  return (/** @type {{ HEAP8: Int8Array, growMemory: (bytes: number) => number }} */ module) => {
    if (wanted > module.HEAP8.length) module.growMemory(wanted);
    return module;
  };
}

/**
 * Start Python. Return `run`, for Python code, and `unpack`, which makes an archive's code importable.
 * @param {Bundle} engine
 * @param {Bundle} [solver]
 */
export async function startPython(engine, solver) {
  // Pyodide only logs a file that it cannot fetch or compile, and would then wait for ever.
  console.warn = fail;
  console.error = fail;
  acceptWasmOfAnyType();
  const address = urlOf(engine, "snapshot");
  const scripts = Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(urlOf(engine, name))));
  const snapshot = solver ? undefined : await findKept(address);
  const isToBeSaved = !(solver || snapshot) && "caches" in self;
  const archives = snapshot ? [] : fetchWithProgress(engine, solver);
  const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
  const python = await loadPyodide({
    indexURL: urlOf(engine, ""),
    stdLibURL: urlOf(solver ?? engine, "python_stdlib.zip"),
    // Pyodide does not promise to keep these three options, so a test holds them to the pinned version.
    // Without the first, Pyodide would ask for a file that ends in .mjs.
    createPyodideModule: (/** @type {Settings} */ settings) => createPyodideModule(settings).then(withRoom(settings)),
    _loadSnapshot: snapshot?.arrayBuffer(),
    _makeSnapshot: isToBeSaved,
  });

  function writeFiles() {
    for (const [name, bytes] of python.globals.get("files").toJs()) {
      python.FS.mkdirTree(`/engine/${name.replace(/[^/]*$/, "")}`);
      python.FS.writeFile(`/engine/${name}`, bytes, { canOwn: true });
    }
    python.runPython("sys.path_importer_cache.clear()");
  }

  /** @param {Uint8Array} archive */
  function unpack(archive) {
    python.FS.writeFile("/tmp/code.zip", archive);
    python.runPython(READ_ARCHIVE);
    writeFiles();
  }
  if (snapshot) writeFiles();
  else python.runPython('import sys, zipfile; sys.path.insert(0, "/engine")');
  for (const archive of await archives) unpack(archive);
  if (isToBeSaved) {
    python.runPython("from kaluki.site.live.bridge import load_what_is_usual; load_what_is_usual()");
    saveSnapshot(address, () => python.makeMemorySnapshot());
  }
  return { run: (/** @type {string} */ code) => python.runPython(code), unpack };
}
