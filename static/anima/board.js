// Anima's board: dice tumble when thrown and travel to their trays, and the whole fits its space.
import { lively, TUMBLE_MS, tumble } from "../js/board/dice.js";
import { all, byId, on, page } from "../js/page.js";

const wounds = () => new Map(all(".card").map((card) => [card, all(".hurt", card).length]));
let seen = { ...byId("stage").dataset };
let woundsSeen = wounds();

function travel(die, tray, delay) {
  const [from, to] = [die.getBoundingClientRect(), tray.getBoundingClientRect()];
  const copy = die.cloneNode();
  copy.classList.add("travelling");
  copy.setAttribute("aria-hidden", "true");
  Object.assign(copy.style, { left: `${from.x}px`, top: `${from.y}px`, fontSize: getComputedStyle(die).fontSize });
  document.body.append(copy);
  const shift = `translate(${to.x + to.width / 2 - from.x}px, ${to.y - from.y - from.height / 4}px) scale(0.4)`;
  const frames = [{ opacity: 1 }, { transform: shift, opacity: 0.8 }];
  copy.animate(frames, { duration: 550, delay, easing: "ease-in-out" }).finished.finally(() => copy.remove());
}

function animate(now) {
  const thrown = now.roll !== seen.roll;
  if (thrown) all("#stage .thrown").forEach(tumble);
  if (now.gain && now.gain !== seen.gain) {
    setTimeout(collect, thrown ? TUMBLE_MS + 100 : 0, now);
  }
  for (const [card, count] of wounds()) {
    if (count > woundsSeen.get(card)) card.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 350);
  }
}

function collect(roll) {
  if (byId("stage").dataset.gain !== roll.gain || !byId("stage").offsetParent) return;
  for (const pool of ["strike", "charge"]) {
    const tray = byId(`card-${roll.who}`)?.querySelector(`[data-tray="${pool}"]`);
    const dice = tray ? all(`#stage .die.${pool}`).slice(0, Number(roll[pool])) : [];
    for (const [index, die] of dice.entries()) travel(die, tray, index * 60);
  }
}

on("pushed", (push) => {
  const now = { ...byId("stage").dataset };
  if (lively(push)) animate(now);
  seen = now;
  woundsSeen = wounds();
});

// A display cannot scroll, and nobody should have to, so the board is as large as will fit.
const slot = document.querySelector(".board-slot");
const SMALLEST = page.view === "display" ? 0.4 : 0.64;
const LARGEST = 1.2;
// At a scale of 1, four cards in a row are at ease in this many pixels.
const EASY_WIDTH = 840;
function fit() {
  let scale = Math.max(1, Math.min(LARGEST, slot.clientWidth / EASY_WIDTH));
  do {
    slot.style.setProperty("--fit", scale);
    scale -= 0.04;
  } while (scale >= SMALLEST && slot.scrollHeight > slot.clientHeight + 1);
}
on("pushed", fit);
document.fonts.ready.then(fit);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(slot, { box: "border-box" });

// A board that is too crowded even for that follows whoever is acting or being aimed at.
let followed;
function follow() {
  const acting = document.querySelector("[data-actor][data-ui-on][data-rank='0']");
  const card = document.querySelector("#board [data-ui-picked]") ?? byId(`card-${acting?.dataset.actor}`);
  if (card !== followed) card?.scrollIntoView({ block: "nearest", inline: "nearest" });
  followed = card;
}
for (const change of ["actor", "drawn"]) on(change, () => requestAnimationFrame(follow));
