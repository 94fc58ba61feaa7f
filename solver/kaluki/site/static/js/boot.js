// A classic script, because modules do not load from file:// and somebody must say so.
(() => {
  const here = document.currentScript.src;
  const tool = document.querySelector("[data-tool]");
  const report = (text) => {
    const message = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
    tool?.querySelector(".status").replaceChildren(message);
  };
  if (location.protocol === "file:") {
    report("The tools cannot run from a file. Serve the book with: kaluki book -o DIR --serve");
    return;
  }
  const loading = tool && import(new URL(`${tool.dataset.tool}.js`, here)).then((module) => module.start(tool));
  // The offline copy waits its turn, so that it does not slow the first answer.
  Promise.resolve(loading)
    .catch(() => report("This tool could not be loaded. Check the connection, and reload the page."))
    .then(() => navigator.serviceWorker?.register(new URL("../../sw.js", here)))
    .catch(() => {});
})();
