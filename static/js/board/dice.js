// Dice in motion, for every board.
export const TUMBLE_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const isCalm = () => calm.matches || document.hidden;

/** Whether a push is worth animating: it is news, someone is looking, and they do not mind motion. */
export const lively = (push) => !push.whole && !isCalm();

export function tumble(die, index) {
  const turn = (index % 2 ? -1 : 1) * (200 + index * 35);
  die.animate([{ transform: `translateY(-1.5rem) rotate(${turn}deg) scale(0.4)`, opacity: 0 }, {}], {
    duration: TUMBLE_MS,
    easing: "cubic-bezier(0.2, 0.9, 0.3, 1.15)",
  });
}
