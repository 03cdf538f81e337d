// Private notes, saved as they are typed. What has not been saved yet outlives a reload.

import { drafts } from "../../forms/drafts.js";
import { _ } from "../../messages.js";
import { ask, byId, OFFLINE } from "../../page.js";

const PAUSE_MS = 600;
const RETRY_MS = 4000;
const box = byId("private-notes");
let saved = { text: "", version: "" };
let timer;
let busy = false;

function later(ms) {
  clearTimeout(timer);
  timer = setTimeout(exchange, ms);
}

/** Saves what has changed here, or else fetches what may have changed on another device. */
async function exchange() {
  if (busy) return later(PAUSE_MS);
  busy = true;
  const text = box.value;
  const reply = await ask(
    "notes",
    text === saved.text ? undefined : new URLSearchParams({ text, version: saved.version }),
  );
  busy = false;
  byId("notes-state").textContent = reply?.ok ? _("Saved. Nobody else can read them.") : (reply?.text ?? OFFLINE);
  if (!reply?.ok) return reply?.status === 422 || later(RETRY_MS);
  box.disabled = false;
  const stored = JSON.parse(reply.text);
  // If more was typed meanwhile, lines from elsewhere are left to be merged in by the next save.
  if (box.value !== text && stored.text !== text) return later(0);
  saved = stored;
  if (box.value !== text) return later(0);
  if (text !== saved.text) box.value = saved.text;
  drafts.discard("notes");
}

if (box) {
  const unsaved = drafts.get("notes");
  if (unsaved) [box.value, saved, box.disabled] = [unsaved.text, unsaved.saved, false];
  box.addEventListener("input", () => {
    drafts.set("notes", { text: box.value, saved });
    byId("notes-state").textContent = _("Saving…");
    later(PAUSE_MS);
  });
  window.addEventListener("focus", () => box.disabled || later(0));
  // They are fetched when they first come into sight.
  new ResizeObserver(() => box.offsetParent && box.disabled && exchange()).observe(box);
  if (unsaved) exchange();
}
