// The log's search, the dice tray, private notes and conditional fields load when first wanted, or with a draft.
import { drafts } from "../../forms/drafts.js";
import { byId, on, onClick, page } from "../../page.js";

const tray = () => import("./dice-tray.js");
const notes = () => import("./notes.js");
const fields = () => document.querySelector("[data-when]") && import("../../forms/conditional-fields.js");
const mayBeARoll = () => /[/／[［]/.test(byId("chat-text").value);

byId("log-search").addEventListener("input", async () => (await import("./search.js")).searchSoon());
byId("chat").addEventListener("input", () => mayBeARoll() && tray());
onClick("#tray-toggle", async () => (await tray()).toggle());
on("shown", (panel) => panel === "notes" && notes());
on("drawn", () => setTimeout(fields));
fields();
if (drafts.get("dice tray") || mayBeARoll()) tray();
if (drafts.get("notes") || page.tab === "notes") notes();
