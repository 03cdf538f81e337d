// The side panel's tabs, and the sheet and rules that load into it.
import {
  all,
  announce,
  ask,
  byId,
  houseRulesHtml,
  memory,
  morph,
  OFFLINE,
  on,
  onClick,
  page,
  toast,
} from "../../page.js";
import { Pane } from "../socket.js";

// On a wide screen the board is always in sight, so its tab stands for the log.
const wide = matchMedia("(min-width: 861px)");
const sheet = new Pane("sheet");
let gameTabs;
let piece = memory.get("piece") ?? "";

export async function show(tab) {
  page.tab = tab;
  memory.set("tab", tab);
  const panel = tab === "board" ? "log" : tab;
  for (const section of all("[data-panel]")) section.hidden = section.dataset.panel !== panel;
  for (const button of all(".tabs button")) {
    button.setAttribute("aria-pressed", button.dataset.show === (wide.matches ? panel : tab));
  }
  if (wide.matches || tab !== "board") markUnread(panel, false);
  announce("shown", panel);
  if (panel.startsWith("game-")) gameTabs ??= import("./game-tab.js");
  gameTabs?.then(({ turnTo }) => turnTo(panel));
  if (panel === "sheet") await loadSheet();
  else sheet.close();
  if (panel === "rules") await loadRules();
}

/** Sets whose sheet the Sheet tab holds, without turning to it. */
export async function selectSheet(id) {
  piece = id;
  memory.set("piece", id);
  if (page.tab === "sheet") await loadSheet();
}

export async function showSheet(id) {
  await selectSheet(id);
  if (page.tab !== "sheet") await show("sheet");
}

async function loadSheet() {
  const reply = await sheet.ask({ piece });
  if (reply?.ok) morph(byId("sheet"), reply.text);
}

async function loadHouseRules() {
  const [list, html] = [byId("house-rules"), await houseRulesHtml()];
  if (html && html !== list.shown) Object.assign(list, { shown: html, innerHTML: html });
}
on("pushed", () => byId("house-rules")?.checkVisibility() && loadHouseRules());

async function loadRules() {
  await loadHouseRules();
  if (byId("rules").childElementCount) return;
  const reply = await ask(`${page.root}/rules/${page.ruleset}`);
  if (reply?.ok) morph(byId("rules"), reply.text);
  else toast(OFFLINE);
}

function markUnread(panel, unread) {
  document.querySelector(`.tabs [data-show="${panel}"]`)?.classList.toggle("unread", unread);
}

onClick("[data-show]", (button) => show(button.dataset.show));
onClick("[data-sheet]", (button) => showSheet(button.dataset.sheet));
onClick("[data-rule]", async (link, event) => {
  // The log may hold lines of a game that is not the one in play.
  link.target = "_blank";
  if (!link.pathname.endsWith(`/${page.ruleset}`)) return;
  event.preventDefault();
  await show("rules");
  for (const rule of all(".cited")) rule.classList.remove("cited");
  byId(link.dataset.rule)?.classList.add("cited");
  byId(link.dataset.rule)?.scrollIntoView({ block: "start" });
});

on("pushed", (push) => {
  if (page.tab === "sheet") loadSheet();
  const news = push.whole ? "" : (push.log ?? "");
  if (/class="(said|event table_(rolled|emote))/.test(news) && !byId("log").offsetParent) markUnread("log", true);
  const [, newPage] = news.match(/data-open="(journal[^"]*)" data-handout/) ?? [];
  if (newPage && !byId("campaign").checkVisibility()) byId("campaign-toggle").dataset.unread = newPage;
});
const short = matchMedia("(max-height: 500px)");
short.onchange = () => import("../sideways.js");
if (short.matches) short.onchange();
wide.addEventListener("change", () => show(page.tab));
show(document.querySelector(`.tabs [data-show="${memory.get("tab")}"]`)?.dataset.show ?? page.tab);
