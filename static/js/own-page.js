// Starts a player's own page.
import { connect } from "./live.js";
import { all, byId, onClick } from "./page.js";
import "./banner.js";
import "./notes.js";
import "./portraits.js";
import "./spotlight.js";
import "./tips.js";

onClick("#print", () => window.print());
onClick("[data-sheet]", (link) => byId(`sheet-${link.dataset.sheet}`)?.scrollIntoView());
window.addEventListener("beforeprint", () => {
  for (const handout of all(".handout > details")) handout.open = true;
  for (const picture of all(".handout img")) picture.loading = "eager";
});
connect();
