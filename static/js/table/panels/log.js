// Adds to the log without moving someone who is reading further up.
import { _ } from "../../messages.js";
import { all, ask, byId, OFFLINE, on, onClick, page, toast } from "../../page.js";

const log = byId("log");
const scroller = byId("log-scroll");
const seqOf = (entry) => Number(entry?.dataset.seq ?? 0);
let following = true;
// A roll that comes this soon after one's own command is taken to be one's own.
const OWN_ROLL_MS = 1500;
let sentAt = -OWN_ROLL_MS;

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

// Only scrolling up stops the following. The log also scrolls when it grows or is resized.
const size = () => `${scroller.clientWidth} ${scroller.clientHeight}`;
let lastTop = 0;
let lastSize = size();
scroller.addEventListener("scroll", () => {
  // Lines that wrap anew, as when a phone is turned, move it up before the observer below hears of that.
  if (size() !== lastSize) return;
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
  if (scroller.clientHeight) following = atEnd || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
new ResizeObserver(() => {
  lastSize = size();
  follow();
  lastTop = scroller.scrollTop;
}).observe(scroller);

on("saying", () => {
  following = true;
  follow();
});
on("sent", () => (sentAt = performance.now()));

on("pushed", (push) => {
  const entries = parse(push.log ?? "");
  following ||= performance.now() - sentAt < OWN_ROLL_MS && entries.some((entry) => entry.querySelector(".faces"));
  // After a long absence the latest page may not reach back to what is here.
  if (push.older && seqOf(entries[0]) > seqOf(log.lastElementChild)) {
    log.replaceChildren();
    byId("older")?.removeAttribute("hidden");
  }
  const last = seqOf(log.lastElementChild);
  log.append(...entries.filter((entry) => seqOf(entry) > last));
  if (entries.length) strikeOutUndone();
  if ("page-checksum" in push.regions && page.view !== "gm") dropLostPages();
  follow();
  const hasWhisper = (push.whole ? [log] : entries).some((part) => part.querySelector(".whisper"));
  if (byId("chat") && (hasWhisper || (push.whole && !byId("older").hidden))) {
    const wasWatched = !push.whole && following && byId("chat")?.offsetParent && !document.hidden;
    import("./whispers.js").then(({ check }) => check(push.seq, wasWatched, loadOlder));
  }
});

/** The line that names a page leaves with the page. */
async function dropLostPages() {
  const links = all(".table_handout [data-handout]");
  const reply = links.length && (await ask("journal/ids"));
  if (!reply?.ok) return;
  const held = JSON.parse(reply.text).map(String);
  for (const { dataset, parentElement } of links) {
    if (dataset.handout && !held.includes(dataset.handout)) parentElement.closest(".entry").remove();
  }
}

/** Walks back from the latest entry. Each undo skips the entries since the step that it went back to. */
function strikeOutUndone() {
  let standing = Number.POSITIVE_INFINITY;
  for (const entry of log.querySelector("[data-back-to]") ? [...log.children].reverse() : []) {
    const undone = seqOf(entry) > standing;
    entry.classList.toggle("undone", undone);
    if (!undone) standing = Number(entry.querySelector("[data-back-to]")?.dataset.backTo ?? standing);
  }
}

function addLink(line, textContent, attributes) {
  const button = Object.assign(document.createElement("button"), { textContent, className: "link back" });
  for (const [name, value] of Object.entries(attributes)) button.setAttribute(name, value);
  line.lastElementChild.append(button);
}

// A line gets its buttons when it is first opened. Whoever may change the game can go back to before any line.
log.addEventListener(
  "toggle",
  ({ target: line }) => {
    const seq = seqOf(line.closest(".entry")) - 1;
    if (!seq || !byId("send") || line.querySelector(".back")) return;
    if (line.matches(".roll")) addLink(line, _("Roll again or cancel…"), { "data-rolls": "" });
    if (!scroller.hasAttribute("data-restores")) return;
    const value = JSON.stringify({ type: "restore", seq });
    addLink(line, _("Go back to before this"), { form: "send", name: "command", value });
  },
  true,
);

async function loadOlder(button) {
  const first = log.firstElementChild;
  const reply = await ask(`log?before=${seqOf(first)}`);
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  if (first !== log.firstElementChild) return;
  const entries = parse(reply.text);
  const below = scroller.scrollHeight - scroller.scrollTop;
  log.prepend(...entries);
  button.hidden = !entries.length || seqOf(entries[0]) === 1;
  scroller.scrollTop = scroller.scrollHeight - below;
  strikeOutUndone();
}

onClick("#older", loadOlder);
const nearTheTop = new IntersectionObserver(
  ([{ isIntersecting, target }]) => isIntersecting && !following && loadOlder(target),
  {
    root: scroller,
    rootMargin: "200px",
  },
);
for (const button of all("#older")) nearTheTop.observe(button);
strikeOutUndone();
