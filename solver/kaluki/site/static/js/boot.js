// A classic script, because modules do not load from file:// and somebody must say so.
(async () => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const tool = document.querySelector("[data-tool]");

  /** @param {string} text */
  function report(text) {
    const message = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
    tool?.querySelector(".status")?.replaceChildren(message);
  }

  if (location.protocol === "file:") {
    report("The tools cannot run from a file. Serve the book with: kaluki book -o DIR --serve");
    return;
  }
  if (document.querySelector(".solver, [data-tool=house]")) {
    // Without its script, a question still shows the answer that the book was built with.
    await import(new URL("solver.js", here).href).then(({ start }) => start()).catch(() => {});
  }
  if (tool instanceof HTMLElement) {
    try {
      const { start } = await import(new URL(`${tool.dataset.tool}.js`, here).href);
      await start(tool);
    } catch {
      report("This tool could not be loaded. Check the connection, and reload the page.");
    }
  }
  if (document.querySelector(".odds")) {
    // Without its script, a page only lacks the buttons.
    await import(new URL("odds.js", here).href).then(({ start }) => start()).catch(() => {});
  }
  // The offline copy comes last, so that it does not slow the first answer. The book works without it.
  navigator.serviceWorker?.register(new URL("../../sw.js", here)).catch(() => {});
})();
