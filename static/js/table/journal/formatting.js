// The editor's buttons, which write Markdown, links and the GM's parts so that nobody needs their syntax.
import { _ } from "../../messages.js";
import { byId, latestOnly, OFFLINE, onClick, toast } from "../../page.js";

const askForTitles = latestOnly();
const textBox = () => byId("page-form").elements.text;
const selectedIn = (box) => box.value.slice(box.selectionStart, box.selectionEnd);

/** Replaces the selection, and leaves `inner` selected. */
function write(before, inner, after = "") {
  const box = textBox();
  const start = box.selectionStart + before.length;
  box.focus();
  // This keeps the browser's own undo, which setting the value would empty.
  if (!document.execCommand("insertText", false, before + inner + after)) {
    box.setRangeText(before + inner + after);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.setSelectionRange(start, start + inner.length);
}

function selectWholeLines(box) {
  const { value, selectionStart, selectionEnd } = box;
  const end = value.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  box.setSelectionRange(value.slice(0, selectionStart).lastIndexOf("\n") + 1, end < 0 ? value.length : end);
  return selectedIn(box);
}

onClick("#page-form [data-wrap]", ({ dataset: { wrap } }) => write(wrap, selectedIn(textBox()), wrap));
onClick("#page-form [data-start]", ({ dataset: { start } }) => {
  write(selectWholeLines(textBox()).replace(/^/gm, start), "");
});
// It hides the selected lines. With none selected, it starts a part after the line that the caret is in.
onClick("#page-gm-part", () => {
  const box = textBox();
  const hasSelection = Boolean(selectedIn(box));
  const lines = selectWholeLines(box);
  if (hasSelection) write(":::gm\n", lines, "\n:::");
  else write(lines ? `${lines}\n:::gm\n` : ":::gm\n", "", "\n:::");
});

function showLinking(shown) {
  byId("page-linking").hidden = !shown;
  byId("page-link").setAttribute("aria-expanded", shown);
}

function choiceOf({ title, folder, name }) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "chip", value: name });
  button.append(title, " ", Object.assign(document.createElement("small"), { textContent: folder }));
  return button;
}

async function offerPages() {
  const reply = await askForTitles(`journal/titles?${new URLSearchParams({ q: byId("page-link-query").value })}`);
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  const choices = JSON.parse(reply.text).map(choiceOf);
  byId("page-link-choices")?.replaceChildren(...(choices.length ? choices : [_("No page has such a title.")]));
}

onClick("#page-link", () => {
  showLinking(byId("page-linking").hidden);
  if (byId("page-linking").hidden) return;
  Object.assign(byId("page-link-query"), { value: "" }).focus();
  byId("page-link-choices").replaceChildren();
  offerPages();
});
// Selected words become the link's label.
onClick("#page-link-choices button", ({ value: name }) => {
  const [, before, label, after] = selectedIn(textBox()).match(/^(\s*)(.*?)(\s*)$/s);
  const link = label && label !== name ? `${name}|${label.replace(/[[\]\n]/g, " ")}` : name;
  showLinking(false);
  write(`${before}[[${link}]]${after}`, "");
});
document.addEventListener("input", ({ target }) => target.id === "page-link-query" && offerPages());
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "page-link-query" || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("page-link-choices").querySelector("button")?.click();
});
