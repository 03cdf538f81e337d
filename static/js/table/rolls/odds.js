// The chart of a roll's odds, while it is being typed or picked.

import { latestOnly } from "../../page.js";
import { styled } from "./styles.js";

const PAUSE_MS = 250;
const askLatest = latestOnly();
let timer;
let wanted = "";

/** `line` is a line of chat. With none, the chart goes. */
export function showOdds(slot, line) {
  clearTimeout(timer);
  wanted = line;
  if (!line) return slot.replaceChildren();
  timer = setTimeout(async () => {
    const reply = await askLatest("tray/odds", new URLSearchParams({ line }));
    await styled;
    if (line === wanted) slot.innerHTML = reply?.ok ? reply.text : "";
  }, PAUSE_MS);
}
