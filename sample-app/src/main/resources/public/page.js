// What the two halves of the page share. Text reaches the page only as text nodes, never as HTML.

export const $ = (selector, within = document) => within.querySelector(selector);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true);

/** Calls the API. With an action's name, it also announces the route that the request took. */
export async function api(method, path, { body, action } = {}) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const timings = response.headers.get("Server-Timing") ?? "";
  const calls = [...timings.matchAll(/(\w+);desc="(\S+) ?(.*?)";dur=([\d.]+)/g)].map(
    ([, route, name, nodes, ms]) => ({ route, name, nodes: nodes.split(" ").filter(Boolean), ms }),
  );
  if (action && calls.length) {
    dispatchEvent(new CustomEvent("routed", { detail: { action, calls } }));
  }
  const result = await response.json();
  if (!response.ok) throw new Error(result.reason);
  return { result, status: response.status, nodes: [...new Set(calls.flatMap((call) => call.nodes))].sort() };
}

let fading;

export function notify(text, isProblem = false) {
  const notice = $("#notice");
  notice.textContent = text;
  notice.className = isProblem ? "problem" : "";
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 6000);
}

/** Runs the work when a button is pressed or a form sent, one run at a time, and shows a failure. */
export function on(target, work) {
  target.addEventListener(target.matches("form") ? "submit" : "click", async (event) => {
    event.preventDefault();
    if (target.ariaBusy) return;
    target.ariaBusy = "true";
    try {
      await work(target.matches("form") && Object.fromEntries(new FormData(target)));
    } catch (failure) {
      notify(failure.message, true);
    } finally {
      target.ariaBusy = null;
    }
  });
}
