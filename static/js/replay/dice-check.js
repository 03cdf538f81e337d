// Works out every open roll again from its seed, here in the browser. docs/dice.md gives the method.
import { sha256 } from "../../vendor/js-sha256/sha256.min.js";
import { ask, byId, OFFLINE, onClick } from "../page.js";

const ALL_VALUES = 2n ** 256n;
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
const dice = (count) => `${count.toLocaleString("en")} ${count === 1 ? "die" : "dice"}`;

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
    if (sha256(seed) !== hash) return `The seed from step ${since} is not the one whose hash was shown.`;
    for (const { seq, by, sides, faces, first } of rolls) {
      const due = faces.map((_, n) => face(seed, first + n, sides)).join(" ");
      if (due !== faces.join(" ")) return `Step ${seq}: ${by} was given ${faces.join(" ")}, but the seed gives ${due}.`;
    }
    checked += count;
  }
  if (!checked && !unchecked) return "Nobody has rolled in the open yet, so there is nothing to check.";
  if (!checked) return `Nothing can be checked yet. The seed for ${dice(unchecked)} is not revealed.`;
  const rest = unchecked ? ` The seed for another ${dice(unchecked)} is not revealed.` : "";
  return `This browser checked ${dice(checked)}, and every one matches its seed.${rest}`;
}

onClick("#check-dice", async (button) => {
  const say = (sentence) => {
    byId("verdict").textContent = sentence;
  };
  say("Checking…");
  const revealed = button.hasAttribute("data-reveals") ? await ask("reveal", new URLSearchParams()) : { ok: true };
  const reply = revealed?.ok ? await ask("record.json") : revealed;
  if (revealed?.ok && revealed.text) byId("seed-list").innerHTML = revealed.text;
  say(reply?.ok ? verdict(JSON.parse(reply.text)) : (reply?.text ?? OFFLINE));
});
