// Puts each piece's picture in place of its emblem, wherever that is drawn.
import { all, byId, on, svg } from "../page.js";

function inSvg(slot, address) {
  if ((slot.firstElementChild?.getAttribute("href") ?? "") === address) return;
  const image = svg("image", {
    href: address,
    x: -1,
    y: -1,
    width: 2,
    height: 2,
    preserveAspectRatio: "xMidYMid slice",
  });
  slot.replaceChildren(...(address ? [image] : []));
}

function apply() {
  const portraits = new Map(Object.entries(JSON.parse(byId("portraits").dataset.json)));
  for (const slot of all("[data-portrait]")) {
    const picture = portraits.get(slot.dataset.portrait);
    const address = picture ? `pictures/${picture}` : "";
    if (slot instanceof SVGElement) inSvg(slot, address);
    else if (address || slot.style.backgroundImage)
      slot.style.background = address && `url("${address}") center / cover`;
    slot.toggleAttribute("data-ui-pictured", Boolean(address));
  }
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
