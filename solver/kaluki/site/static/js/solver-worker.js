// Run Z3. It has a worker to itself, so that a long proof holds up nothing and can be ended.
import { fail, readManifest, startPython } from "./python.js";

/**
 * @param {string} stage
 * @param {number} [done]
 * @param {number} [total]
 */
function report(stage, done, total) {
  postMessage({ kind: "stage", stage, share: done && total ? done / total : null });
}

async function load() {
  const manifest = await readManifest();
  if (!manifest?.solver) return postMessage({ kind: "failed", why: "absent" });
  const { run } = await startPython(manifest, manifest.solver);
  report("starting the solver");
  return run("from kaluki.site.solver.bridge import SolverBridge; SolverBridge")(manifest.house, report);
}

const loading = load().catch(fail);

self.onmessage = async ({ data: { fields, texts } }) => {
  const bridge = await loading;
  if (!bridge) return;
  try {
    postMessage({ kind: "reply", html: bridge.handle(JSON.stringify(fields), JSON.stringify(texts)) });
  } catch (error) {
    console.info(error); // This helps somebody to report the bug.
    postMessage({ kind: "failed", why: "crashed" });
  }
};
