// The few things that every tool does with its page.

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Every part of this type that matches the selector.
 * @template {Element} Part
 * @param {ParentNode} whole
 * @param {string} selector
 * @param {new () => Part} type
 * @returns {Part[]}
 */
export function parts(whole, selector, type) {
  return [...whole.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * The first one, which the page's template is known to have.
 * @template {Element} Part
 * @param {ParentNode} whole
 * @param {string} selector
 * @param {new () => Part} type
 */
export function part(whole, selector, type) {
  const [first] = parts(whole, selector, type);
  if (!first) throw new Error(`the page has no ${selector}`);
  return first;
}

/** @param {string} text */
export function problem(text) {
  return element("p", { className: "problem", role: "alert" }, text);
}

/**
 * Each action is given its button's `data-value`, and the button.
 * @param {HTMLElement} tool
 * @param {Record<string, (value: string, button: HTMLElement) => unknown>} actions
 */
export function onAction(tool, actions) {
  tool.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-action]");
    if (button instanceof HTMLElement) actions[button.dataset.action ?? ""]?.(button.dataset.value ?? "", button);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {(event: SubmitEvent) => unknown} handle
 */
export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(event);
  });
}

// One job at a time, so that a quick second tap acts on what the first one left.
export function jobQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (/** @type {() => unknown} */ job) => {
    last = last.then(job);
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

/**
 * Where the clipboard is refused, the link is shown instead.
 * @param {string} link
 * @param {HTMLElement} note
 * @param {string} copied
 */
export async function share(link, note, copied) {
  try {
    await navigator.clipboard.writeText(link);
    note.textContent = copied;
  } catch {
    note.textContent = link;
  }
}
