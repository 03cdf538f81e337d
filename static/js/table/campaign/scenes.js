// The scenes in the campaign panel: what takes a file, a library or a drag.
import { sendPicked } from "../../forms/file-upload.js";
import { choose, pressAndGo } from "../../library/choices.js";
import { _ } from "../../messages.js";
import { all, ask, byId, newId, OFFLINE, on, onClick, toast } from "../../page.js";
import "../../site/balance.js";
import { send } from "../sending.js";
import { open, openAt } from "./panel.js";

const typed = (name) => document.querySelector(`.scenes [name="${name}"]`)?.value ?? "";
const folder = () => typed("folder");

// Another scene may be made in another window, and this page must stay with its own.
on("campaign-opened", (address) => {
  const { scenePage } = document.querySelector("[data-scene-page]")?.dataset ?? {};
  if (scenePage && address.endsWith("=newest")) open(`scenes?scene=${scenePage}`, { inPlace: true });
});

onClick("button[data-edit-scene]", (button) =>
  pressAndGo(button, "scenes/editor", { scene: button.dataset.editScene, folder: folder() }),
);
document.addEventListener("submit", (event) => {
  const { editScene: scene } = event.target.dataset;
  if (!scene) return;
  event.preventDefault();
  pressAndGo(event.submitter, "scenes/editor", { ...Object.fromEntries(new FormData(event.target)), scene });
});

onClick("[data-scene-from-library]", () => {
  // A retry after a lost reply must not add the scene twice.
  const id = newId();
  choose(_("A fight from your library"), "library", { purpose: "scene" }, async (source) => {
    const reply = await ask("scenes/from-library", new URLSearchParams({ source, id, folder: folder() }));
    if (reply?.ok) openAt(reply.text);
    return reply?.ok ? "" : (reply?.text ?? OFFLINE);
  });
});

document.addEventListener("change", async ({ target: input }) => {
  if (!input.matches("[data-scene-file]") || !input.files.length) return;
  const [{ name, type }] = input.files;
  const fields = { name, folder: folder(), kind: input.dataset.sceneFile, title: typed("title") };
  const address = await (fields.kind === "open" && type.startsWith("image/")
    ? openSceneOnPicture(input, fields)
    : sendPicked(input, `${location.pathname}/scenes/import?${new URLSearchParams(fields)}`));
  if (address) openAt(address);
});

async function openSceneOnPicture(input, fields) {
  const picture = await sendPicked(input, `${location.pathname}/pictures?for=map`);
  return picture && addOpenScene({ ...fields, name: fields.name.replace(/\.\w+$/, ""), picture });
}

async function addOpenScene(fields) {
  const reply = await ask("scenes/open", new URLSearchParams(fields));
  if (!reply?.ok) toast(reply?.text ?? OFFLINE);
  return reply?.ok && reply.text;
}

onClick("[data-open-scene-on]", async (button) => {
  const address = await addOpenScene({ scene: button.dataset.openSceneOn });
  if (address) openAt(address);
});

let dragged = null;
const rowAt = (event) => dragged && event.target.closest?.("#scene-list [data-scene]");

function mark(target) {
  for (const row of all("#scene-list [data-scene]")) row.toggleAttribute("data-ui-target", row === target);
}

const panel = byId("campaign");
panel.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.dataset?.scene;
  if (dragged) dataTransfer.setData("text/plain", "");
});
panel.addEventListener("dragover", (event) => {
  if (rowAt(event)) event.preventDefault();
  if (dragged) mark(rowAt(event));
});
panel.addEventListener("drop", (event) => {
  const row = rowAt(event);
  if (!row) return;
  event.preventDefault();
  if (row.dataset.scene !== dragged) send({ type: "move_scene", scene: dragged, to: row.dataset.scene });
});
panel.addEventListener("dragend", () => {
  dragged = null;
  mark(null);
});
