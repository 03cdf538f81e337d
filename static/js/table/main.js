// Starts a table's page. These scripts draw, point and send: every rule is on the server.
import { all, byId, memory, on, onClick } from "../page.js";
import { connect } from "./live.js";
import "../help/announcer.js";
import "./banner.js";
import "./panels/log.js";

const { view } = document.body.dataset;
const FOR_PLAYERS = [
  "./sending.js",
  "./dock/dock.js",
  "./panels/panels.js",
  "./panels/chat.js",
  "./panels/on-demand.js",
  "../forms/form-drafts.js",
  "../help/lessons.js",
  "../help/shortcuts.js",
];
const FOR_THE_GM = ["./gm-screen.js"];

onClick("[data-rolls]", async (button) => (await import("./rolls-by-hand.js")).open(button));
onClick("[data-alerts]", async () => (await import("./alerts/dialog.js")).open());
onClick("[data-notation]", async (button) => (await import("./rolls/in-text.js")).roll(button));
onClick("[data-library]", async (button) => (await import("./from-library.js")).bring(button));
onClick("[data-edit-seat]", async (button) => (await import("./from-library.js")).edit(button));
onClick("[data-open]:not(form)", async (link, event) => {
  event.preventDefault();
  if (view !== "display") (await import("./campaign/panel.js")).follow(link);
});
on("pushing", async ({ whole, log }) => {
  if (whole || !log?.includes(' data-effect="[')) return;
  const figures = all("[data-figure]");
  (await import("../board/effects.js")).showLog(log, figures);
});

function loadForPicturesAndHandouts() {
  if (byId("portraits").dataset.json !== "{}") import("../board/portraits.js");
  if (byId("shown-handout").dataset.showing) import("./journal/shown.js");
}
on("pushed", loadForPicturesAndHandouts);
loadForPicturesAndHandouts();

// Few pages have a field for a picture, so its scripts wait until one is drawn.
const pictures = () => import("./picture-upload.js");
on("drawn", () => setTimeout(() => document.querySelector(".upload") && pictures()));
document.addEventListener("change", async ({ target }) => target.dataset.upload && (await pictures()).upload(target));

const scripts = [];
if (view !== "display") scripts.push(...FOR_PLAYERS);
if (view === "gm") scripts.push(...FOR_THE_GM);
if (memory.get("campaign") || location.hash) scripts.push("./campaign/panel.js");
await Promise.all(scripts.map((script) => import(script)));
connect();
