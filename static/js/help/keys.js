// Shortcuts of a single key. They can be switched off, since speech input sets them off by accident.
import { byId, settings } from "../page.js";

export function onKeys(handler) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea, dialog[open] *");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "?" || settings.get("shortcuts") !== false) handler(event.key.toLowerCase(), event);
  });
}

/** Most people never use the board's cursor, so its script is loaded only at the first sign of a keyboard. */
export function onCursor(load) {
  if (!byId("cursor")) return;
  document.addEventListener("keydown", load, { once: true });
  byId("cursor").addEventListener("focus", load, { once: true });
  if (document.activeElement === byId("cursor")) load();
}
