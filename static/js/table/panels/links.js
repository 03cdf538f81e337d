// The invite and personal links. Each showing mints new keys, so they load only when looked at.
import { ask, byId, morph, OFFLINE, on, onClick, page, toast } from "../../page.js";
import "../../forms/copying.js";

let loaded = false;

async function load(fields = {}) {
  if (!byId("links")) return;
  loaded = true;
  const reply = await ask("links", new URLSearchParams(fields));
  loaded = Boolean(reply?.ok);
  if (loaded) morph(byId("links"), reply.text);
  else toast(reply?.text ?? OFFLINE);
}

on("shown", (panel) => panel === "people" && !loaded && load());
on("sent", (form) => form.id === "address" && load());
if (page.tab === "people") load();

onClick("[data-replace-link]", async (button) => {
  await load({ replace: button.dataset.replaceLink });
  if (loaded) button.closest("details").open = false;
});
