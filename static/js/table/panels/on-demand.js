// The log's search, the dice tray and private notes load when they are first used, or have a draft.
import { drafts } from "../../forms/drafts.js";
import { byId, on, onClick, page } from "../../page.js";

const tray = () => import("./dice-tray.js");
const notes = () => import("./notes.js");
const mayBeARoll = () => /[/／[［]/.test(byId("chat-text").value);

byId("log-search").addEventListener("input", async () => (await import("./search.js")).searchSoon());
byId("chat").addEventListener("input", () => mayBeARoll() && tray());
onClick("#tray-toggle", async () => (await tray()).toggle());
on("shown", (panel) => panel === "notes" && notes());
if (drafts.get("dice tray") || mayBeARoll()) tray();
if (drafts.get("notes") || page.tab === "notes") notes();
