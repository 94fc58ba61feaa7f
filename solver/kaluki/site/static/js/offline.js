// Start the offline copy, and say how it stands.
import { toast } from "./feedback.js";
import { element } from "./page.js";

const READY = "This rulebook now works offline on this device.";

export async function keepOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  const note = element("p", { className: "offline screen-only" });
  document.querySelector("footer")?.prepend(note);
  let hasCopy = Boolean(serviceWorker.controller);

  serviceWorker.addEventListener("message", ({ data }) => {
    note.textContent = data.hasEngine
      ? "Ready offline."
      : "The pages are ready offline. To save data, a tool is kept only once you have used it.";
  });
  serviceWorker.addEventListener("controllerchange", () => {
    serviceWorker.controller?.postMessage("status");
    if (hasCopy)
      toast("There is a newer copy of the rulebook.", { label: "Reload", act: () => location.reload(), stays: true });
    else toast(navigator.connection?.saveData ? "These pages now work offline." : READY);
    hasCopy = true;
  });
  serviceWorker.startMessages();
  serviceWorker.controller?.postMessage("status");
  if (!hasCopy) note.textContent = "Saving a copy for offline use.";
  try {
    const registration = await serviceWorker.register(new URL("../../sw.js", import.meta.url));
    const { installing } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !hasCopy)
        note.textContent = "The offline copy is not whole yet. The next visit tries again.";
    });
  } catch {
    if (!hasCopy) note.remove();
  }
}
