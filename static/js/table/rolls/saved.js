// The rolls that a person keeps as buttons in the dice tray, and the dialog that edits them.

import { keep } from "../../forms/form-drafts.js";
import { ask, byId, morph, OFFLINE, on, onClick, toast } from "../../page.js";
import { say } from "../panels/chat.js";
import { showOdds } from "./odds.js";
import { styled } from "./styles.js";

const dialog = byId("help-dialog");
const isEditing = () => dialog.open && byId("saved-rolls-editor");

export async function load() {
  const [reply] = await Promise.all([ask("tray/saved"), styled]);
  if (reply?.ok) await morph(byId("saved-rolls"), reply.text);
}

async function drawEditor() {
  const reply = await ask("tray/editor");
  if (reply?.ok) await morph(byId("help-dialog-contents"), reply.text);
  else toast(reply?.text ?? OFFLINE);
  return reply?.ok;
}

const showOddsOf = (field) => showOdds(byId("saved-roll-odds"), field.value.trim() && `/roll ${field.value}`);

onClick("[data-says]", (button) => say(button.dataset.says));
onClick("#edit-saved-rolls", async () => {
  byId("help-dialog-contents").replaceChildren();
  if (!(await drawEditor())) return;
  const form = byId("new-saved-roll");
  // It starts with the dice that are picked or typed.
  form.elements.dice.value ||= byId("roll-odds").querySelector("figcaption b")?.textContent ?? "";
  keep(form);
  showOddsOf(form.elements.dice);
  dialog.showModal();
  byId("help-dialog-title").focus();
});
dialog.addEventListener("input", ({ target }) => isEditing() && target.name === "dice" && showOddsOf(target));

// The page's own message would be behind the dialog.
on("toast", (sentence) => {
  if (!isEditing()) return;
  byId("saved-rolls-problem").textContent = sentence;
  if (!sentence) return;
  showOdds(byId("saved-roll-odds"), "");
  byId("saved-rolls-problem").scrollIntoView({ block: "nearest" });
});
on("answered", ({ ok, command }) => {
  if (!ok || !["keep_roll", "forget_roll"].includes(command.type)) return;
  load();
  if (!isEditing()) return;
  showOdds(byId("saved-roll-odds"), "");
  drawEditor();
});
// They may have been changed on another device.
window.addEventListener("focus", () => byId("dice-tray").hidden || load());
