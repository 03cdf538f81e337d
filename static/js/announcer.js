// Reads each new line of the log to a screen reader, whichever panel is in sight. The banner announces the turns.
import { all, byId, on } from "./page.js";

const KEPT = 12;

function inWords(note) {
  const sentence = note.querySelector("summary") ?? note;
  for (const die of all("[role=img]", sentence)) die.replaceWith(` ${die.getAttribute("aria-label")} `);
  return sentence.textContent.replace(/\s+/g, " ").trim();
}

on("pushed", (push) => {
  if (push.whole || !push.log) return;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: push.log });
  const textContent = all(".entry > *", content).map(inWords).join(" ");
  byId("announcer").append(Object.assign(document.createElement("p"), { textContent }));
  if (byId("announcer").childElementCount > KEPT) byId("announcer").firstElementChild.remove();
});
