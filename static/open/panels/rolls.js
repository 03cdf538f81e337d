// A token's rolls: their odds beforehand, and the result for someone who cannot see the log just now.
import { _ } from "../../js/messages.js";
import { all, ask, byId, latestOnly, on, onClick, page } from "../../js/page.js";

const PAUSE_MS = 250;
const SHOWN_MS = 12000;
const askLatest = latestOnly();
let oddsTimer;
let resultTimer;
let asked = null;

/** With no dice, the chart goes. */
export function showOdds(slot, token, dice) {
  clearTimeout(oddsTimer);
  slot.dataset.uiDice = dice;
  if (!dice.trim()) return slot.replaceChildren();
  oddsTimer = setTimeout(async () => {
    const command = JSON.stringify({ type: "roll_for", token, dice });
    const reply = await askLatest("tray/forecast", new URLSearchParams({ command }));
    if (slot.dataset.uiDice === dice) slot.innerHTML = reply?.ok ? reply.text : "";
  }, PAUSE_MS);
}

export const closeResult = () => byId("roll-result")?.remove();

function button(textContent, className, attributes) {
  const made = Object.assign(document.createElement("button"), { textContent, className });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function showResult(sentence) {
  closeResult();
  const card = Object.assign(document.createElement("div"), { id: "roll-result", className: "event", role: "status" });
  const total = sentence.querySelector(".total").textContent;
  card.append(sentence);
  if (/^[1-9]\d*$/.test(total) && !("forOrder" in sentence.dataset) && byId("log")?.hasAttribute("data-ui-applies")) {
    card.append(button(_("Apply"), "small", { "data-total": total }));
  }
  card.append(button("×", "quiet", { "aria-label": _("Close") }));
  document.body.append(card);
  clearTimeout(resultTimer);
  resultTimer = setTimeout(closeResult, SHOWN_MS);
}

onClick("button[data-roller]", ({ dataset }) => {
  asked = { roller: dataset.roller, after: Number(page.seq) };
});
onClick("#roll-result button", closeResult);
on("answered", async ({ ok, command }) => {
  if (!ok || command.type !== "roll_for" || !asked || byId("chat")?.offsetParent) return;
  const { roller, after } = asked;
  const reply = await ask("log");
  const { content } = Object.assign(document.createElement("template"), { innerHTML: reply?.ok ? reply.text : "" });
  const isTheOne = (line) => line.dataset.roller === roller && Number(line.closest(".entry").dataset.seq) > after;
  const sentence = all("[data-roller]", content).findLast(isTheOne);
  if (sentence) showResult(sentence);
});
