import { $, api, copyOf, element, on } from "./page.js";
import { customer } from "./shop.js";

const SAMPLES = 30;
const count = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;

/** Each node's card and recent load, by name. */
const views = new Map();
let traffic;
let lit = new Set();

function viewOf(node) {
  if (!views.has(node.name)) {
    const card = Object.assign(copyOf("#node"), { id: node.name });
    $(".name", card).textContent = node.name;
    card.classList.toggle("visited", lit.has(node.name));
    $("#nodes").append(card);
    views.set(node.name, { card, rates: Array(SAMPLES).fill(0), calls: node.calls, at: performance.now() });
  }
  return views.get(node.name);
}

function sampleLoad(node) {
  const view = viewOf(node);
  const seconds = (performance.now() - view.at) / 1000;
  if (seconds < 0.5) return;
  view.rates = [...view.rates.slice(1), Math.max(0, node.calls - view.calls) / seconds];
  Object.assign(view, { calls: node.calls, at: performance.now() });
}

function showNodes(nodes) {
  nodes.forEach(sampleLoad);
  // All cards share their scales, so that a full or a hot node stands out.
  const mostRows = Math.max(1, ...nodes.map((node) => node.rows));
  const highestRate = Math.max(20, ...nodes.flatMap((node) => viewOf(node).rates));
  for (const node of nodes) {
    const { card, rates } = viewOf(node);
    $(".note", card).textContent = node.hotKey ? "★ hot key" : "";
    $(".rows", card).textContent = count(node.rows);
    $(".share", card).textContent = `${count(node.share * 100)}% of keys`;
    $("meter", card).value = node.rows / mostRows;
    $(".rate", card).textContent = count(rates.at(-1));
    const curve = rates.map((rate, second) => `${second},${9.8 - (9.8 * rate) / highestRate}`);
    $("polygon", card).setAttribute("points", `0,10 ${curve.join(" ")} ${SAMPLES - 1},10`);
  }
}

function show({ nodes, change, spares, traffic: now }) {
  traffic = now;
  showNodes(nodes);
  $("#summary").textContent = `${nodes.length} nodes · ${count(now.visits)} visits · ${count(now.failures)} failed`;
  $("#change").textContent = change.text;
  $("#change").className = change.stage.toLowerCase();
  $("#traffic").textContent = now.running ? "Stop traffic" : "Start traffic";
  $("#celebrity").textContent = now.celebrity ? "End the fame" : "Make a celebrity";
  $("#traffic").disabled = $("#celebrity").disabled = false;
  $("#add-node").disabled = change.stage === "RUNNING" || spares === 0;
  $("#isolate").disabled = $("#add-node").disabled || !now.celebrity;
}

addEventListener("routed", ({ detail: { action, calls } }) => {
  $("#action").textContent = action;
  $("#calls").replaceChildren(
    ...calls.map(({ name, route, nodes, ms }) => {
      const cells = [name, element("span", `route ${route}`, route), nodes.toSorted().join(", "), ms];
      return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
    }),
  );
  lit = new Set(calls.flatMap((call) => call.nodes));
  for (const [name, { card }] of views) {
    card.classList.toggle("visited", lit.has(name));
    if (lit.has(name)) card.animate({ backgroundColor: "#7a4a12", offset: 0 }, 900);
  }
});

let lastRequest;

/** One at a time, so that an older picture never replaces a newer one. */
function send(method, path, body) {
  lastRequest = Promise.allSettled([lastRequest]).then(() => api(method, `cluster${path}`, { body }));
  return lastRequest.then(({ result }) => show(result));
}

on($("#traffic"), () => send("PUT", "/traffic", { running: !traffic.running }));
on($("#celebrity"), () =>
  traffic.celebrity ? send("DELETE", "/celebrity") : send("PUT", "/celebrity", { customerId: customer.id }),
);
on($("#isolate"), () => send("POST", "/celebrity/node"));
on($("#add-node"), () => send("POST", "/nodes"));

async function poll() {
  await send("GET", "").catch(() => ($("#summary").textContent = "not answering"));
  setTimeout(poll, 1000);
}

poll();
