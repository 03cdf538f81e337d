// On a phone the dock neither scrolls nor takes the board's room. It leaves things out, in this order, until it fits.
import { all, on } from "../../page.js";

const LEFT_OUT = ["notes", "actors", "extras", "banner", "details"];
const LEAST_BOARD_SHARE = 0.55;
const phone = matchMedia("(max-width: 600px), (max-height: 500px)");
let frame;

function fits() {
  const { offsetWidth, offsetHeight } = document.querySelector(".board-slot");
  const scrolls = all(".dock, .choices").some((part) => part.scrollHeight > part.clientHeight + 1);
  return !scrolls && !(offsetWidth && offsetWidth * offsetHeight < LEAST_BOARD_SHARE * innerWidth * innerHeight);
}

function fit() {
  const { dataset } = document.body;
  if (dataset.uiWithout !== "") dataset.uiWithout = "";
  for (const part of phone.matches ? LEFT_OUT : []) {
    if (fits()) return;
    dataset.uiWithout += ` ${part}`;
  }
}

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

for (const change of ["drawn", "actor", "shown"]) on(change, fitSoon);
for (const type of ["resize", "change", "toggle"]) addEventListener(type, fitSoon, true);
fitSoon();
