// The campaign panel. It is loaded when first opened, and the server draws all that is in it.
//
// data-open="journal?page=3" on a button or link opens that address. On a form, it opens with the form's fields as they
// are typed. data-then on a form or button opens an address, or the "board", once its command is accepted.
// data-needs="css/a.css js/b.js" names the static files that an element needs. They are loaded before it is shown.
import { all, announce, byId, memory, morph, OFFLINE, on, onClick, page, toast } from "../../page.js";
import { turnToBoardTab } from "../panels/panels.js";
import { Pane } from "../socket.js";

const TYPING_MS = 200;
const [panel, toggle] = [byId("campaign"), byId("campaign-toggle")];
const pane = new Pane("campaign");
const loaded = new Map();
let address = "";
let drawn = "";

function load(file) {
  const href = new URL(`../../../${file}`, import.meta.url).href;
  if (file.endsWith(".js")) return import(href);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}

function loadNeeds(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const needs = all("[data-needs]", template.content).flatMap((element) => element.dataset.needs.split(" "));
  const files = ["css/campaign.css", ...needs];
  for (const file of files) if (!loaded.has(file)) loaded.set(file, load(file));
  return Promise.all(files.map((file) => loaded.get(file)));
}

/** Resolves to whether it could be drawn. */
async function draw() {
  const asked = address;
  const [section, query] = asked.split(/\?(.*)/s);
  const reply = await pane.ask([["section", section], ...new URLSearchParams(query)]);
  if (!reply?.ok) {
    toast(reply?.text ?? OFFLINE);
    return false;
  }
  await loadNeeds(reply.text);
  if (asked !== address) return false;
  if (reply.text !== drawn) {
    drawn = reply.text;
    await morph(panel, reply.text);
  }
  return true;
}

const latestScene = () => all(".entry:has(.table_scene, .table_fight, .table_rests)").at(-1)?.id ?? "";

/** The panel hides the board, so a player is told when the GM has put something else there. */
function markNewScene() {
  const isNew = !panel.hidden && page.view !== "gm" && memory.get("scene behind") !== latestScene();
  byId("scene-changed").hidden = !isNew;
}

/** With `inPlace`, the scroll and the focus stay where they are. */
export async function open(wanted, { inPlace = false } = {}) {
  const earlier = address;
  address = wanted;
  if (!(await draw())) {
    if (address === wanted) address = earlier;
    return;
  }
  if (!memory.get("campaign")) memory.set("scene behind", latestScene());
  memory.set("campaign", address || "?");
  if (!inPlace) turnToBoardTab();
  panel.hidden = false;
  markNewScene();
  delete toggle.dataset.unread;
  toggle.setAttribute("aria-expanded", true);
  if (!inPlace) {
    const section = panel.querySelector(".campaign-section");
    section.scrollTop = 0;
    (section.querySelector("[data-first]") ?? section).focus();
  }
  announce("campaign-opened", address);
}

/** For the address of this table with "#campaign=" and then an address in the panel. */
export const openAt = (url) => open(url.split("#campaign=")[1]);

export function close() {
  if (document.activeElement.closest("#campaign, #scene-changed")) toggle.focus();
  panel.hidden = true;
  markNewScene();
  toggle.setAttribute("aria-expanded", false);
  memory.set("campaign", "");
  pane.close();
}

export function follow(link) {
  if (link !== toggle) return open(link.dataset.open, { inPlace: link.hasAttribute("data-in-place") });
  if (panel.offsetWidth) return close();
  // What was open last time may be gone.
  return open(toggle.dataset.unread ?? address).then(() => panel.hidden && open(""));
}

function openWith(form) {
  const joint = form.dataset.open.includes("?") ? "&" : "?";
  open(form.dataset.open + joint + new URLSearchParams(new FormData(form)), { inPlace: true });
}

let typing;
panel.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.open) return;
  clearTimeout(typing);
  typing = setTimeout(() => form.isConnected && openWith(form), TYPING_MS);
});

let next = null;
document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    next = submitter?.dataset.then ?? form.dataset.then ?? null;
    if (!form.dataset.open || form.hasAttribute("hx-post")) return;
    event.preventDefault();
    openWith(form);
  },
  true,
);
on("sent", () => {
  if (next === "board") close();
  else if (next !== null) open(next);
  next = null;
});

on("pushed", () => panel.hidden || draw());
on("pushed", markNewScene);
on("board-wanted", close);
onClick('#campaign-close, [data-closes-campaign], #screen-toggle, [data-show="board"]', close);
panel.addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.form && close());
if (location.hash.startsWith("#campaign=")) {
  openAt(location.hash);
  history.replaceState(null, "", location.pathname);
} else if (memory.get("campaign")) open(memory.get("campaign"));
