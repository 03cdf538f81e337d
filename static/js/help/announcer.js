// Reads each new line of the log to a screen reader, whichever panel is in sight. The banner announces the turns.
import { _ } from "../messages.js";
import { all, byId, on } from "../page.js";

const KEPT = 12;

export function say(textContent) {
  byId("announcer").append(Object.assign(document.createElement("p"), { textContent }));
  if (byId("announcer").childElementCount > KEPT) byId("announcer").firstElementChild.remove();
}

function inWords(event) {
  const sentence = event.querySelector("summary") ?? event;
  const faces = all(".die", sentence).map((die) => die.getAttribute("aria-label") ?? die.textContent);
  for (const aside of all(".die, .by", sentence)) aside.remove();
  const dice = faces.length ? _("Dice: {faces}.", { faces: faces.join(", ") }) : "";
  return `${sentence.textContent} ${dice}`.replace(/\s+/g, " ").trim();
}

on("pushed", (push) => {
  if (push.whole || !push.log) return;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: push.log });
  say(all(".entry > *", content).map(inWords).join(" "));
});
