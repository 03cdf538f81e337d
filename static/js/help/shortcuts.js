// The keys and skip links that every table has.

import { _ } from "../messages.js";
import { announce, ask, byId, morph, OFFLINE, on, onClick, page, settings, toast } from "../page.js";
import { show, turnToBoardTab } from "../table/panels/panels.js";
import { focusAction } from "./focus.js";
import { onCursor, onKeys } from "./keys.js";

async function load(path) {
  const reply = await ask(path);
  if (reply?.ok) morph(byId("help-dialog-contents"), reply.text);
  else toast(reply?.text ?? OFFLINE);
  return reply?.ok;
}

async function openHelp(path) {
  if (!(await load(path))) return;
  if (byId("use-shortcuts")) byId("use-shortcuts").checked = settings.get("shortcuts") !== false;
  byId("help-dialog").showModal();
  byId("help-dialog-title").focus();
}

function turnToBoard() {
  announce("board-wanted");
  turnToBoardTab();
}

function goToPanel(tab, focus) {
  show(tab);
  (focus ?? document.querySelector(`[data-panel="${tab}"]`)).focus();
}

/** Only the focus goes there, since one stray key should not take a move back. */
function goToUndo() {
  const button = document.querySelector("#undo button");
  if (button) button.focus();
  else toast(_("There is nothing for you to undo."));
}

const JUMPS = {
  a: () => {
    turnToBoard();
    focusAction();
  },
  b: () => {
    turnToBoard();
    byId("cursor")?.focus();
  },
  w: () => page.layout.startsWith("game") && openHelp("board-text"),
  c: () => goToPanel("log", byId("chat-text")),
  s: () => goToPanel("sheet"),
  r: () => goToPanel("rules"),
  u: goToUndo,
  "?": () => openHelp("shortcuts"),
};

onKeys((key, event) => {
  if (!JUMPS[key]) return;
  event.preventDefault();
  JUMPS[key]();
});
if (!byId("drawings")) onCursor(() => import("../board/card-cursor.js"));
onClick("[data-jump]", (button) => JUMPS[button.dataset.jump]());
onClick("#banner.yours", (_banner, event) => event.target.closest(".link") || turnToBoard());
onClick("#use-shortcuts", (box) => settings.set("shortcuts", box.checked));
byId("chat-text").addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && JUMPS.a());
on("pushed", () => byId("help-dialog").open && byId("board-text") && load("board-text"));
