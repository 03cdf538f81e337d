// A roll in a page or a scene. Its result is shown on the button too, since the log may be out of sight.

import { ask, OFFLINE, toast } from "../../page.js";

export async function roll(button) {
  button.dataset.uiTotal = "…";
  const shown = button.closest("#campaign, .gm-part") ? "" : "true";
  const reply = await ask("tray/roll", new URLSearchParams({ dice: button.dataset.notation, shown }));
  if (reply?.ok) {
    button.dataset.uiTotal = reply.text;
  } else {
    delete button.dataset.uiTotal;
    toast(reply?.text ?? OFFLINE);
  }
}
