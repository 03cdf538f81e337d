// The form for a page, with its preview. Each page has its own draft, until that is saved or discarded.
// A draft holds the version that it started from, so the server can merge it however late it is sent.
import { drafts } from "../../forms/drafts.js";
import { _ } from "../../messages.js";
import { byId, latestOnly, on, onClick } from "../../page.js";
import "./formatting.js";

const FIELDS = ["title", "text", "picture", "folder"];
const PREVIEW_MS = 150;
const THUMBNAIL_WIDTH = 400;
const askForPreview = latestOnly();
// The form that was last filled, its page's key, and the page as it was then. A new page's key is "new".
let [form, key, base] = [null, "", null];
let [thumbnail, sent, timer] = ["", null, 0];

const allDrafts = () => drafts.get("pages") ?? {};
const sourceNow = () => JSON.parse(byId("page-editor").dataset.saved);
const typed = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
const differ = (one, other) => FIELDS.some((name) => (one[name] ?? "") !== (other[name] ?? ""));

function setDraft(name, draft) {
  drafts.set("pages", { ...allDrafts(), [name]: draft });
}

function preview() {
  const { title, text, picture } = typed();
  const [image, prose] = [form.querySelector(".preview img"), form.querySelector(".preview .prose")];
  form.querySelector(".preview h2").textContent = title;
  image.hidden = byId("page-drop-picture").hidden = !picture;
  // Until it is saved, a player may not fetch even their own picture.
  const address = thumbnail || `pictures/${picture}`;
  if (picture && image.getAttribute("src") !== address) image.src = address;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const reply = await askForPreview("preview", new URLSearchParams({ text }));
    if (reply?.ok) prose.innerHTML = reply.text;
  }, PREVIEW_MS);
}

function stateOf(source, draft) {
  if (!source && draft) {
    return _("This page was deleted, or you may no longer edit it. Your text is still here: save it as a new page.");
  }
  if (!source) return _("This page is not there, or you may not edit it.");
  if (source.version !== base.version) {
    return _("Someone has saved this page since you began. When you save, your changes are merged with theirs.");
  }
  if (!/^<{7}$/m.test(source.text)) return "";
  return _("Two people changed the same lines. Keep what you want, and delete the lines of arrows and equals signs.");
}

/** Sets what saving would do, and says so. */
function showState() {
  const [source, draft] = [sourceNow(), allDrafts()[key]];
  const page = source?.page ?? 0;
  const command = page ? { type: "save_page", page, version: base.version } : { type: "save_page" };
  form.elements.command.value = JSON.stringify(command);
  form.setAttribute("data-then", `journal?page=${page || "latest"}`);
  form.elements.folder.disabled = byId("page-folder").hidden = Boolean(page);
  const folder = new URLSearchParams({ folder: source?.folder ?? "" });
  byId("page-leave").dataset.open = page ? `journal?page=${page}` : `journal?${folder}`;
  byId("page-save").textContent = source ? _("Save") : _("Save as a new page");
  byId("page-discard").hidden = !draft;
  for (const part of form.querySelectorAll("#page-save, .writing, .preview")) part.hidden = !source && !draft;
  const state = stateOf(source, draft);
  if (byId("page-state").textContent !== state) byId("page-state").textContent = state;
  byId("page-state").hidden = !state;
}

function fill() {
  [form, key] = [byId("page-form"), byId("page-editor").dataset.key];
  const draft = allDrafts()[key];
  base = draft?.base ?? sourceNow() ?? {};
  thumbnail = draft?.thumbnail ?? "";
  for (const name of FIELDS) form.elements[name].value = (draft ?? base)[name] ?? "";
  preview();
}

function keep() {
  setDraft(key, differ(typed(), base) ? { ...typed(), base, thumbnail } : undefined);
  preview();
  showState();
}

function listDrafts(list) {
  const kept = Object.entries(allDrafts()).filter(([, draft]) => draft);
  const listed = JSON.stringify(kept.map(([name, { title }]) => [name, title]));
  if (list.dataset.uiListed === listed) return;
  list.dataset.uiListed = listed;
  const buttons = kept.map(([name, { title }]) => {
    const textContent = title ? _("Unsaved draft: {title}", { title }) : _("Unsaved draft");
    const button = Object.assign(document.createElement("button"), { className: "link", textContent });
    button.dataset.open = `journal?edit=${name}`;
    return button;
  });
  list.replaceChildren(...buttons);
  list.hidden = !kept.length;
}

on("drawn", () => {
  if (byId("page-drafts")) listDrafts(byId("page-drafts"));
  if (!byId("page-editor")) return;
  const isAnother = form !== byId("page-form") || key !== byId("page-editor").dataset.key;
  // Until something is typed, the form follows what others save.
  const isBehind = !allDrafts()[key] && JSON.stringify(sourceNow() ?? {}) !== JSON.stringify(base);
  if (isAnother || isBehind) fill();
  showState();
});

document.addEventListener("input", ({ target }) => target.form === form && FIELDS.includes(target.name) && keep());
document.addEventListener(
  "submit",
  ({ target }) => {
    if (target === form) sent = { key, ...typed() };
  },
  true,
);
on("sent", (source) => {
  const draft = source.id === "page-form" && allDrafts()[sent.key];
  // What was typed while it was on its way stays a draft.
  if (draft && !differ(draft, sent)) setDraft(sent.key, undefined);
});
document.addEventListener("change", ({ target: choice }) => {
  if (!choice.matches(".folder-field select")) return;
  const field = choice.form.elements.folder;
  [field.value, choice.value] = [choice.value, ""];
  for (const changed of [choice, field]) changed.dispatchEvent(new Event("input", { bubbles: true }));
});
onClick("#page-discard", () => {
  setDraft(key, undefined);
  fill();
  showState();
  byId("page-leave").focus();
});

async function thumbnailOf(file) {
  try {
    const bitmap = await createImageBitmap(file, { resizeWidth: THUMBNAIL_WIDTH, resizeQuality: "medium" });
    const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/webp");
  } catch {
    return "";
  }
}

// The picture that is being uploaded, and the form that it is for.
let picked = null;
document.addEventListener(
  "change",
  ({ target }) => {
    if (target.type !== "file") return;
    picked = target.form === form && target.files[0] ? { form, small: thumbnailOf(target.files[0]) } : null;
  },
  true,
);
on("uploading", (busy) => {
  if (picked?.form.isConnected) byId("page-save").disabled = busy;
});
on("uploaded", async (picture) => {
  const upload = picked;
  if (!upload?.form.isConnected) return;
  form.elements.picture.value = picture;
  thumbnail = await upload.small;
  if (upload.form.isConnected) keep();
});
onClick("#page-drop-picture", () => {
  [form.elements.picture.value, thumbnail] = ["", ""];
  keep();
});
// Following a link would leave the editor.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("#page-form .preview [data-open]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
