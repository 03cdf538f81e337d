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
const wide = matchMedia("(min-width: 861px) and (min-height: 501px)");
const sheet = new Pane("sheet");
let gameTabs;
let piece = memory.get("piece") ?? "";

function fold(folded) {
  document.body.toggleAttribute("data-ui-folded", folded);
  byId("fold").setAttribute("aria-expanded", !folded);
}

function showMore(shown) {
  if (!shown && byId("other-tabs").contains(document.activeElement)) byId("more-tabs").focus();
  byId("more-tabs").setAttribute("aria-expanded", shown);
}

const panelOf = (tab) => (tab === "board" ? "log" : tab);

function markTab() {
  const tab = wide.matches ? panelOf(page.tab) : page.tab;
  for (const button of all(".tabs [data-show]")) button.setAttribute("aria-pressed", button.dataset.show === tab);
  markUnread(tab, false);
}

/** On a small screen the board and the actions are a tab of their own. */
export const turnToBoardTab = () => wide.matches || page.tab === "board" || show("board");

export async function show(tab) {
  fold(false);
  page.tab = tab;
  memory.set("tab", tab);
  const panel = panelOf(tab);
  for (const section of all("[data-panel]")) section.hidden = section.dataset.panel !== panel;
  markTab();
  announce("shown", panel);
  if (byId(`tab-${panel}`)) gameTabs ??= import("./game-tab.js");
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
  if (!byId("sheet").offsetParent) await show("sheet");
}

async function loadSheet() {
  const reply = await sheet.ask({ piece });
  if (reply?.ok) morph(byId("sheet"), reply.text);
}

async function loadHouseRules() {
  const [list, html] = [byId("house-rules"), await houseRulesHtml()];
  if (html && html !== list.shown) Object.assign(list, { shown: html, innerHTML: html });
}
on("pushed", () => byId("house-rules")?.offsetWidth && loadHouseRules());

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
onClick("body", (_body, { target }) => showMore(target.matches('#more-tabs[aria-expanded="false"]')));
onClick("#fold", (button) => fold(button.getAttribute("aria-expanded") === "true"));
on("column-wanted", () => {
  fold(false);
  turnToBoardTab();
});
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
  if (/class="(said|event table_(rolled|emote))/.test(news) && !byId("chat").offsetParent) markUnread("log", true);
  const [, newPage] = news.match(/data-open="(journal[^"]*)" data-handout/) ?? [];
  if (newPage && !byId("campaign").offsetWidth) byId("campaign-toggle").dataset.unread = newPage;
});
wide.addEventListener("change", () => {
  // A tablet that is turned upright goes on showing the board.
  if (page.tab === "log") page.tab = "board";
  markTab();
});
show(document.querySelector(`.tabs [data-show="${memory.get("tab")}"]`)?.dataset.show ?? page.tab);
