// Keeps the log's latest roll in sight, and large, on a board that does not show its own.
import { lively, tumble } from "../board/dice.js";
import { all, byId, on } from "../page.js";

const card = byId("last-roll");
let shown;

on("pushed", (push) => {
  const dice = byId("stage") ? null : all("#log .faces.thrown").findLast((each) => !each.closest(".undone .of-game"));
  const line = dice?.closest("summary, .event, .said");
  if (line === shown) return;
  shown = line;
  card.replaceChildren(...(line?.cloneNode(true).childNodes ?? []));
  if (lively(push)) all(".die", card).forEach(tumble);
});
