// Notices a file that is dropped, pasted or chosen. files.js does the rest, and is loaded only then.
import { pointIn } from "../js/board/gestures.js";
import { onClick } from "../js/page.js";
import { toPlace, viewCentre, viewport } from "./camera.js";
import { ground } from "./ground.js";

const PICTURES = "image/*";
const SHEETS = ".csv,.tsv,.txt,.md,.xlsx";
const ACCEPTED = { map: `${PICTURES},.dd2vtt,.uvtt,.df2vtt`, tokens: SHEETS, picture: PICTURES };
const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
// The journal and the scene list take files of their own.
const isForTheBoard = (event) => !event.defaultPrevented && !event.target.closest?.("#campaign, dialog, .upload");

async function take([...files], purpose, at = viewCentre()) {
  const hasMap = Boolean(ground.backdrop) || Boolean(document.querySelector("#walls *"));
  if (files.length) (await import("./files.js")).take(files, { purpose, at, hasMap });
}

window.addEventListener("dragover", (event) => holdsFiles(event) && isForTheBoard(event) && event.preventDefault());
window.addEventListener("drop", (event) => {
  if (!holdsFiles(event) || !isForTheBoard(event)) return;
  event.preventDefault();
  take(event.dataTransfer.files, "", viewport.contains(event.target) ? toPlace(pointIn(viewport, event)) : undefined);
});
window.addEventListener("paste", (event) => {
  if (isForTheBoard(event) && !event.target.closest?.("input, textarea")) take(event.clipboardData.files);
});
onClick("#board [data-choose]", ({ dataset: { choose } }) => {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: choose === "picture" });
  // A phone greys out every file whose ending it does not know.
  if (choose === "picture" || !matchMedia("(pointer: coarse)").matches) input.accept = ACCEPTED[choose];
  input.addEventListener("change", () => take(input.files, choose));
  input.click();
});
