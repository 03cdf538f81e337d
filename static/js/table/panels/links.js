// The invite and personal links. Each showing mints new keys, so they load only when looked at.
import { ask, byId, morph, OFFLINE, on, onClick, toast } from "../../page.js";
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

const holder = byId("links")?.closest("[data-panel]").dataset.panel;
on("shown", (panel) => panel === holder && !loaded && load());
on("sent", (form) => form.id === "address" && load());
load();

onClick("[data-replace-link]", async (button) => {
  await load({ replace: button.dataset.replaceLink });
  if (loaded) button.closest("details").open = false;
});
