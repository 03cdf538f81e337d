// The Cards tab. The server draws it, and this adds what only a browser can do.

import { sendPicked } from "../../js/forms/file-upload.js";
import { _ } from "../../js/messages.js";
import { all, byId, on, onClick } from "../../js/page.js";
import { send } from "../../js/table/sending.js";

onClick("[data-check-shuffle]", async (button) => {
  const { verdict } = await import("./shuffle-check.js");
  button.closest("details").querySelector('[role="status"]').textContent = verdict(button.dataset.checkShuffle);
});

// A toast fades before a long list can be mended.
on("toast", (sentence) => {
  if (sentence && byId("list-problem")) byId("list-problem").textContent = sentence;
});

// The log is out of sight while this tab is open, so a table's latest result is shown beneath it.
const results = new Map();

function showResults() {
  for (const table of all(".random-table")) {
    const [shown, latest] = [table.querySelector(".rolled"), results.get(table.getAttribute("aria-label"))];
    if (shown.firstChild !== latest) shown.replaceChildren(...(latest ? [latest] : []));
  }
}

on("drawn", () => setTimeout(showResults));
on("pushed", (push) => {
  if (push.whole || !push.log?.includes("data-rolled-on")) return;
  const lines = new DOMParser().parseFromString(push.log, "text/html");
  for (const roll of all("[data-rolled-on]", lines)) results.set(roll.dataset.rolledOn, roll);
  showResults();
});

// A saved table opens at its rows, to show how they were read.
on("answered", ({ command }) => {
  const editor = byId("table-editor");
  if (command.type !== "write_table" || !editor) return;
  editor.dataset.ask = new URLSearchParams({ rows: editor.elements.name.value.trim().replace(/\s+/g, " ") });
});

const nameOf = (file) =>
  file.name
    .replace(/\.\w+$/, "")
    .replaceAll("_", " ")
    .trim() || "?";

/** Resolves to null once a problem is shown. */
async function uploadedCards(input) {
  const files = [...input.files].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const [count, problem] = ["output", ".problem"].map((part) => byId("card-pictures").querySelector(part));
  const limit = Number(input.dataset.mostCards);
  if (files.length > limit) {
    problem.textContent = _("A deck has at most {limit} cards.", { limit });
    return null;
  }
  const cards = [];
  for (const file of files) {
    count.textContent = `${cards.length + 1} / ${files.length}`;
    const picture = await sendPicked(input, `${location.pathname}/pictures?for=portrait`, [file]);
    count.textContent = "";
    if (!picture) {
      problem.prepend(`${file.name}: `);
      return null;
    }
    cards.push({ name: nameOf(file), picture });
  }
  return cards;
}

document.addEventListener("change", async ({ target: input }) => {
  if (!input.matches("#card-pictures input")) return;
  const { form } = input;
  const cards = await uploadedCards(input);
  if (cards?.length) send({ type: "save_deck", name: form.elements.name.value.trim() || "Picture cards", cards });
});

on("answered", ({ ok, command }) => {
  if (!ok || command.type !== "save_deck") return;
  byId("deck-editor")?.reset();
  byId("deck-editor")?.querySelector('button[data-ask=""]').click();
});
