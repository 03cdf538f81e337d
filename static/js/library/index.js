// The library's own page: making something, importing, and its link.

import { sendFile, sendPicked } from "../forms/file-upload.js";
import { leaving } from "../forms/form-drafts.js";
import { _ } from "../messages.js";
import { ask, byId, morph, OFFLINE, onClick, page, toast } from "../page.js";
import { choose, postAndGo } from "./choices.js";
import "../forms/copying.js";
import "../forms/conditional-fields.js";

const importAddress = (name) => `${byId("importing").dataset.address}?${new URLSearchParams({ name })}`;
const preview = (address) => address && location.assign(address);
const importFiles = (files) =>
  files.length && sendPicked(byId("import-file"), importAddress(files[0].name), files).then(preview);

onClick("[data-new]", ({ dataset, textContent }) =>
  choose(textContent, dataset.new, {}, (source) => postAndGo(dataset.new, { source })),
);
onClick("[data-library-link]", async ({ dataset: { libraryLink } }) => {
  const reply = await ask(`${page.root}/library/link`, new URLSearchParams(libraryLink ? { replace: "" } : {}));
  if (reply?.ok) morph(byId("library-link"), reply.text, "innerHTML");
  else toast(reply?.text ?? OFFLINE);
});

if (byId("importing")) {
  byId("import-file").addEventListener("change", ({ target }) => importFiles([...target.files]));
  byId("pasting")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const address = await sendFile(event.target, importAddress(_("Pasted roster")), new Blob([byId("pasted").value]));
    if (address) leaving(event.target);
    preview(address);
  });
  for (const name of ["dragover", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop") byId("importing").scrollIntoView();
      if (name === "drop") importFiles([...event.dataTransfer.files]);
    });
  }
}
