// The panel that adds a token: in the middle of the view, or wherever the map is clicked.
import { restore } from "../../js/forms/form-drafts.js";
import { _ } from "../../js/messages.js";
import { all, ask, byId, on, onClick } from "../../js/page.js";
import { send } from "../../js/table/sending.js";
import { toPlace, viewCentre, viewport } from "../camera.js";
import { selectNewcomers } from "../selection.js";
import { putDown, take } from "./in-hand.js";

const [panel, form] = [byId("token-tool"), byId("new-token")];
const emblems = () => all(":not([hidden]) > [name=emblem]", form);
// Until one is picked by hand, the emblem follows the name.
let isPicked = false;
let isAdding = false;
let suggesting;

/** The choices have room for one emblem that is not among the usual ones. */
function offer(emblem) {
  const chip = byId("suggested-emblem");
  const [input, drawing] = ["input", "use"].map((tag) => chip.querySelector(tag));
  input.value = emblem;
  drawing.setAttribute("href", drawing.getAttribute("href").replace(/[\w-]+(?=\.svg)/, emblem));
  chip.hidden = false;
  return input;
}

async function suggestEmblem() {
  const name = form.elements.name.value;
  const reply = await ask(`emblem?${new URLSearchParams({ name })}`);
  if (!reply?.ok || isPicked || name !== form.elements.name.value) return;
  const emblem = JSON.parse(reply.text);
  (emblems().find(({ value }) => value === emblem) ?? offer(emblem)).checked = true;
}

async function add(at) {
  await suggesting;
  const { name, emblem, size, hidden } = Object.fromEntries(new FormData(form));
  const standIn = emblem ? form.querySelector("[name=emblem]:checked").getAttribute("aria-label") : _("Token");
  send({ type: "add_token", name: name.trim() || standIn, emblem, size: Number(size), hidden: Boolean(hidden), at });
}

function clear() {
  form.reset();
  byId("suggested-emblem").hidden = true;
  isPicked = false;
}

export function toggled(isOpen) {
  if (!isOpen) return putDown(panel);
  // A phone's keyboard would cover the emblems.
  if (matchMedia("(pointer: fine)").matches) form.elements.name.focus();
}

// Each emblem is a file to fetch, so they wait in a template until now.
byId("new-emblems").replaceWith(byId("new-emblems").content);
restore(form);
form.addEventListener("input", ({ target }) => {
  if (target.name === "emblem") isPicked = true;
  if (target.name === "name" && !isPicked) suggesting = suggestEmblem();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  isAdding = true;
  selectNewcomers();
  add(viewCentre());
});
on("answered", ({ ok, command }) => {
  if (command.type !== "add_token" || !isAdding) return;
  isAdding = false;
  if (!ok) return;
  clear();
  panel.open = false;
  viewport.focus();
});
onClick("#place-tokens", () => {
  function end() {
    clear();
    panel.open = false;
  }
  take(panel, { hint: _("Click the map for each token."), tap: (point) => add(toPlace(point)), end });
});
onClick("#token-tool [data-done]", () => putDown(panel));
