// The page's side of the worker, and the few things that every tool needs.
const FAILURES = {
  absent: "This copy of the rulebook was built without its live tools. To get them, install Node.js and build it again.",
  broken: "The engine could not be loaded. Nothing you entered is lost. Check the connection, and reload the page.",
};

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const problem = (text) => element("p", { className: "problem", role: "alert" }, text);

// Gives `ask`, whose questions wait while the engine loads, and `ready`, which settles either way.
export function startEngine(tool) {
  const status = tool.querySelector(".status");
  const bar = element("progress", { max: 1, value: 0 });
  status.replaceChildren(element("label", {}, "Loading the rules engine. You can start entering now. ", bar));
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let sent = 0;
  const ready = new Promise((settle) => {
    const fail = (why) => {
      status.replaceChildren(problem(FAILURES[why]));
      settle();
    };
    worker.onerror = () => fail("broken");
    worker.onmessage = ({ data }) => {
      if ("progress" in data) bar.value = 0.9 * data.progress;
      else if (data.failed) fail(data.failed);
      else if (data.ready) {
        status.replaceChildren();
        tool.dataset.ready = "";
        settle();
      } else {
        waiting.get(data.id)(data.reply);
        waiting.delete(data.id);
      }
    };
  });
  const ask = (name, message) =>
    new Promise((answer) => {
      waiting.set(++sent, answer);
      worker.postMessage({ id: sent, tool: name, message });
    });
  return { ask, ready };
}

export function onAction(tool, actions) {
  tool.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (button) actions[button.dataset.action]?.(button.dataset.value, button);
  });
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

// One at a time, so that a quick second tap acts on what the first one left.
export function inTurn() {
  let last = Promise.resolve();
  return (work) => (last = last.then(work));
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
