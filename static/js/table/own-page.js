// Starts a player's own page.

import { all, byId, onClick } from "../page.js";
import { connect } from "./live.js";
import "./banner.js";
import "./panels/notes.js";
import "../board/portraits.js";
import "./journal/shown.js";
import "../help/tips.js";

onClick("#print", () => window.print());
onClick("[data-notation]", async (button) => (await import("./rolls/in-text.js")).roll(button));
onClick("[data-sheet]", (link) => byId(`sheet-${link.dataset.sheet}`)?.scrollIntoView());
onClick('[data-open^="journal?page="]', (link, event) => {
  event.preventDefault();
  const id = link.dataset.open.split("=")[1];
  location.assign(byId(`page-${id}`) ? `#page-${id}` : `handouts?page=${id}#page-${id}`);
});
window.addEventListener("beforeprint", () => {
  for (const handout of all(".handout > details")) handout.open = true;
  for (const picture of all(".handout img")) picture.loading = "eager";
});
connect();
