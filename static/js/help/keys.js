// Shortcuts of a single key. They can be switched off, since speech input sets them off by accident.
import { _ } from "../messages.js";
import { byId, mayLoad, on, settings, toast } from "../page.js";

/** A letter key that types no Latin letter or other shortcut stands for the letter that a US keyboard has there. */
export function keyOf({ key, code }) {
  if (key === "؟") return "?";
  const isPlain = /^[\p{Script=Latin}?+=-]+$/u.test(key) && !["Dead", "Process"].includes(key);
  return (!isPlain && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

export function onKeys(handler) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea, dialog[open] *");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (keyOf(event) === "?" || settings.get("shortcuts") !== false) handler(keyOf(event), event);
  });
}

/** Most people never use the board's cursor, so its script is loaded only at the first sign of a keyboard. */
export function onCursor(load) {
  const cursor = byId("cursor");
  if (!cursor) return;
  let started = false;

  function start() {
    if (started || !mayLoad()) return;
    started = true;
    load().catch(() => toast(_("The board’s cursor could not be loaded. Reload the page to use it.")));
  }
  const startIfFocused = () => document.activeElement === cursor && start();

  document.addEventListener("keydown", start);
  cursor.addEventListener("focus", start);
  on("pushed", startIfFocused);
  startIfFocused();
}
