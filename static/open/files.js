// Files that are dropped or pasted on the page, or chosen by a button: a map, a spreadsheet, or tokens' pictures.
import { sendFile } from "../js/forms/file-upload.js";
import { _ } from "../js/messages.js";
import { byId, page, toast } from "../js/page.js";
import { send } from "../js/table/sending.js";

const MAX_NAME = 40;
const isGm = page.view === "gm";
const isPicture = (file) => file.type.startsWith("image/");
const stem = (file) => file.name.replace(/\.[^.]*$/, "").replace(/[\s_-]+/g, " ");

async function upload(path, file) {
  const box = byId("file-box");
  box.querySelector("output").textContent = _("Sending {name}…", { name: file.name });
  box.hidden = false;
  const reply = await sendFile(box, `${location.pathname}/${path}`, file);
  box.hidden = true;
  if (reply === null) toast(box.querySelector(".problem").textContent);
  return reply;
}

async function bring(file) {
  const route = isPicture(file) ? "map-picture" : "file";
  const change = await upload(`${route}?name=${encodeURIComponent(file.name)}`, file);
  if (change && isPicture(file)) toast(_("If the picture has a grid of its own, press Map, then Line up the grid."));
  if (change === "import_tokens") toast(_("The tokens are on the map, hidden. Select them to reveal them."));
}

async function makeTokens(files, at) {
  for (const file of files) {
    const picture = await upload("pictures?for=portrait", file);
    if (!picture) return;
    send({ type: "add_token", name: stem(file).trim().slice(0, MAX_NAME) || "Token", picture, at });
  }
}

/** Resolves to "map", "token" or "". */
function askWhatFor() {
  const dialog = byId("picture-use");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** `purpose` is "map", "tokens" or "picture" if a button has said, and `at` is where on the map they fell. */
export async function take(files, { purpose, at, hasMap }) {
  if (!byId("file-box")) return toast(_("Take a seat to play."));
  const [pictures, others] = [files.filter(isPicture), files.filter((file) => !isPicture(file))];
  if (others.length && !isGm) return toast(_("Only the GM can bring a map or a spreadsheet. A picture makes a token."));
  for (const file of others) await bring(file);
  if (!pictures.length) return;
  let use = isGm && pictures.length === 1 && purpose !== "picture" ? "map" : "token";
  if (use === "map" && hasMap && purpose !== "map") use = await askWhatFor();
  if (use === "map") await bring(pictures[0]);
  if (use === "token") await makeTokens(pictures, at);
}
