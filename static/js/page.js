// What the other modules share: the page's identity, requests, redrawing and messages.

import htmx from "../vendor/htmx/htmx.esm.min.js";
import { _ } from "./messages.js";

export const page = document.body.dataset;
export const headers = { "X-CSRFToken": page.csrf, "HX-Request": "true" };
export const OFFLINE = _("The server cannot be reached. Nothing that you typed is lost: try again in a moment.");

htmx.config.defaultSwap = "none";
htmx.config.defaultTimeout = 15000;
// The browser owns styles, attributes that start with data-ui, and whether a panel is open.
htmx.config.morphIgnore.push("data-ui", "style");
htmx.registerExtension("keep-open", {
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "open" && element.matches("details")),
});

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
export const on = (name, handler) => document.addEventListener(`table:${name}`, (event) => handler(event.detail));
/** Resolves once the table can be played, or at once on a page that is never live. */
export const playable = new Promise((resolve) => (byId("connection") ? on("pushed", resolve) : resolve()));

export function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function copyOnto(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.textContent !== fresh.textContent) old.firstChild.data = fresh.textContent;
}

/**
 * Like `replaceChildren`, for elements that hold at most a text. It keeps the old ones if they are of the same kinds,
 * since adding an element anywhere makes the browser work out the styles of the whole page again.
 */
export function patch(layer, elements) {
  const olds = [...layer.children];
  const isAlike = (old, n) => old.tagName === elements[n].tagName && !old.firstChild === !elements[n].firstChild;
  if (olds.length !== elements.length || !olds.every(isAlike)) return layer.replaceChildren(...elements);
  for (const [n, old] of olds.entries()) copyOnto(old, elements[n]);
}

export function onClick(selector, handler) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handler(element, event);
  });
}

export function morph(target, text, swap = "innerMorph") {
  const done = htmx.swap({ text, target, sourceElement: target, swap });
  announce("drawn");
  return done;
}

/** Reads the response to a `fetch`. Resolves to null when the server cannot be reached. */
export async function replyTo(fetching) {
  try {
    const response = await fetching;
    const { ok, status } = response;
    return { ok, status, type: response.headers.get("Content-Type"), text: await response.text() };
  } catch {
    return null;
  }
}

/** Asks for a part of this view. */
export function ask(path, body) {
  const url = path.startsWith("/") ? path : `${location.pathname}/${path}`;
  return replyTo(fetch(url, { method: body ? "POST" : "GET", headers, body }));
}

/** If a proxy answered instead of the server, a command may or may not have got through. */
export const isAnswer = (status, type) => status < 500 || Boolean(type?.startsWith("text/plain"));

/** For a command, so that sending it twice plays it once. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** Wraps `ask` so that a reply which a later request has overtaken never arrives. */
export function latestOnly() {
  let latest = 0;
  return (path, body) => {
    const mine = ++latest;
    return new Promise((resolve) => ask(path, body).then((reply) => mine === latest && resolve(reply)));
  };
}

let houseRules = {};
/** The table's house rules as HTML. They are asked for again once the log shows that they may have changed. */
export async function houseRulesHtml() {
  const asOf = all('.entry:has([class*="gm_house_"], .table_undone)').at(-1)?.id ?? "";
  if (houseRules.asOf !== asOf) houseRules = { asOf, reply: page.layout && ask("house-rules/list") };
  const reply = await houseRules.reply;
  if (!reply?.ok) houseRules = {};
  return reply?.ok ? reply.text : "";
}

let toastTimer;
export function toast(sentence) {
  byId("toast").textContent = sentence;
  announce("toast", sentence);
  clearTimeout(toastTimer);
  if (sentence) toastTimer = setTimeout(() => toast(""), 7000);
}
onClick("#toast", () => toast(""));

/** Storage may be blocked, and the page works without it. */
const remembering = (storage, prefix) => ({
  get(name) {
    try {
      return JSON.parse(storage().getItem(`${prefix} ${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      storage().setItem(`${prefix} ${name}`, JSON.stringify(value));
    } catch {}
  },
});

/** How this page was arranged, across a reload. Anything unsent belongs in drafts.js. */
export const memory = remembering(() => sessionStorage, location.pathname);
/** What this tab remembers from page to page. */
export const tabMemory = remembering(() => sessionStorage, "fraytable");
/** What this browser remembers for good. */
export const settings = remembering(() => localStorage, "fraytable");

/** A browser never asks again for a script that it once failed to load, so one that can wait is not fetched offline. */
export const mayLoad = () => navigator.onLine && byId("connection").dataset.state !== "lost";
