// The invite and personal links. Each showing mints new keys, so they load only when looked at.
import { ask, byId, morph, OFFLINE, on, onClick, page, toast } from "./page.js";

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
onClick("[data-copy]", async (button) => {
  const input = byId(button.dataset.copy);
  input.select();
  // The clipboard API is missing on a plain http address in a home network.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (!copied && !document.execCommand("copy")) return toast("The link is selected: copy it with your keyboard.");
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy";
  }, 2000);
});
