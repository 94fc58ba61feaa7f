// Start the offline copy, and say how it stands.
import { toast } from "./feedback.js";
import { element } from "./page.js";
import { failedPart } from "./starts.js";

const READY = "Ready offline.";
const SAVING = "Saving a copy for offline use.";
const NOT_WHOLE = "The offline copy is not whole yet. The next visit tries again.";
const SAVING_DATA = "The pages work offline. To save data, a tool is kept only once you have used it.";
const NEEDS_HTTPS = "Offline use needs HTTPS, so this copy works only while you are connected.";

/** @typedef {{ hasPages?: boolean, hasTools?: boolean, isStandingAside?: boolean }} Status */

/** @param {Status} status */
function inWords({ hasPages, hasTools, isStandingAside }) {
  if (isStandingAside) return SAVING;
  const failed = failedPart();
  if (hasPages && failed) return `The pages work offline, but the ${failed} failed when it was last started.`;
  if (hasTools) return READY;
  return hasPages && navigator.connection?.saveData ? SAVING_DATA : NOT_WHOLE;
}

export async function keepOffline() {
  const { serviceWorker } = navigator;
  const note = element("p", { className: "offline screen-only", textContent: isSecureContext ? "" : NEEDS_HTTPS });
  document.querySelector("footer")?.prepend(note);
  if (!serviceWorker) return;
  let isFromACopy = Boolean(serviceWorker.controller);
  let isNews = false;

  function askForStatus() {
    serviceWorker.controller?.postMessage("status");
  }

  serviceWorker.addEventListener("message", ({ data }) => {
    note.textContent = inWords(data);
    if (isNews && note.textContent === READY) toast("This rulebook now works offline on this device.");
    isNews = false;
    isFromACopy = !data.isStandingAside;
  });
  serviceWorker.addEventListener("controllerchange", () => {
    if (isFromACopy)
      toast("There is a newer copy of the rulebook.", { label: "Reload", act: () => location.reload(), stays: true });
    isNews = !isFromACopy;
    askForStatus();
  });
  addEventListener("kaluki-start", askForStatus);
  serviceWorker.startMessages();
  askForStatus();
  if (!isFromACopy) note.textContent = SAVING;
  try {
    const { installing } = await serviceWorker.register(new URL("../../sw.js", import.meta.url));
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !isFromACopy) note.textContent = NOT_WHOLE;
    });
  } catch {
    if (!isFromACopy) note.remove();
  }
}
