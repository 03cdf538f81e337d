// Puts each piece's picture in place of its emblem, wherever that is drawn.
import { all, byId, on, svg } from "../page.js";

let crops;

/** Until its crop is moved, a tall picture shows its top, where the head is. */
function inSvg(slot, address, crop) {
  if (slot.shown === `${address} ${crop}`) return;
  slot.shown = `${address} ${crop}`;
  const box = { x: -1, y: -1, width: 2, height: 2, preserveAspectRatio: "xMidYMin slice" };
  const moved = crop === null ? {} : { "data-crop": crop, "data-radius": 1 };
  slot.replaceChildren(...(address ? [svg("image", { href: address, ...box, ...moved })] : []));
}

function apply() {
  const portraits = new Map(Object.entries(JSON.parse(byId("portraits").dataset.json)));
  for (const slot of all("[data-portrait]")) {
    const [picture, crop] = portraits.get(slot.dataset.portrait) ?? [];
    const address = picture ? `pictures/${picture}` : "";
    if (slot instanceof SVGElement) inSvg(slot, address, crop);
    else if (address || slot.style.backgroundImage)
      slot.style.background = address && `url("${address}") ${crop ?? 50}% ${crop ?? 0}% / cover`;
    slot.toggleAttribute("data-ui-pictured", Boolean(address));
  }
  if (document.querySelector("[data-crop]")) crops ??= import("./crop.js");
  crops?.then(({ showCrops }) => showCrops());
}

let due = false;
on("drawn", async () => {
  if (due) return;
  due = true;
  // One push draws many regions.
  await Promise.resolve();
  due = false;
  apply();
});
apply();
