// Works out every open roll again from its seed, here in the browser. docs/dice.md gives the method.

import { sha256 } from "../../vendor/js-sha256/sha256.min.js";
import { _, n_ } from "../messages.js";
import { ask, byId, OFFLINE, onClick } from "../page.js";

const ALL_VALUES = 2n ** 256n;
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
const grouped = (count) => count.toLocaleString(document.documentElement.lang);
const dice = (n) => n_("{count} die", "{count} dice", n, { count: grouped(n) });

function face(seed, number, sides) {
  const fairLimit = ALL_VALUES - (ALL_VALUES % BigInt(sides));
  for (let attempt = 0; ; attempt++) {
    const digest = sha256.hmac(seed, `${number}:${attempt}`);
    const value = BigInt(`0x${digest}`);
    if (value < fairLimit) return Number(value % BigInt(sides)) + 1;
  }
}

function verdict({ seeds }) {
  let [checked, unchecked] = [0, 0];
  for (const { hash, since, revealed, rolls } of seeds) {
    const count = rolls.reduce((sum, roll) => sum + roll.faces.length, 0);
    if (!revealed) {
      unchecked += count;
      continue;
    }
    const seed = bytesOf(revealed);
    if (sha256(seed) !== hash)
      return _("The seed from step {step} is not the one whose hash was shown.", { step: since });
    for (const { seq, by, sides, faces, first } of rolls) {
      const due = faces.map((_face, n) => face(seed, first + n, sides)).join(" ");
      const given = faces.join(" ");
      if (due !== given)
        return _("Step {seq}: {by} was given {given}, but the seed gives {due}.", { seq, by, given, due });
    }
    checked += count;
  }
  if (!checked && !unchecked) return _("Nobody has rolled in the open yet, so there is nothing to check.");
  if (!checked) return _("Nothing can be checked yet. The seed for {dice} is not revealed.", { dice: dice(unchecked) });
  const passed = _("This browser checked {dice}, and every one matches its seed.", { dice: dice(checked) });
  const rest = _("The seed for another {dice} is not revealed.", { dice: dice(unchecked) });
  return unchecked ? `${passed} ${rest}` : passed;
}

onClick("#check-dice", async (button) => {
  const say = (sentence) => {
    byId("verdict").textContent = sentence;
  };
  say(_("Checking…"));
  const revealed = button.hasAttribute("data-reveals") ? await ask("reveal", new URLSearchParams()) : { ok: true };
  const reply = revealed?.ok ? await ask("record.json") : revealed;
  if (revealed?.ok && revealed.text) byId("seed-list").innerHTML = revealed.text;
  say(reply?.ok ? verdict(JSON.parse(reply.text)) : (reply?.text ?? OFFLINE));
});
