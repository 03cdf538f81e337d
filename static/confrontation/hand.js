// The hand of cards, put in order by dragging, by clicking two to swap them, or with the arrow keys.

import { drafts } from "../js/forms/drafts.js";
import { say } from "../js/help/announcer.js";
import { _ } from "../js/messages.js";
import { all, on, onClick } from "../js/page.js";

const DRAG_PIXELS = 6;
const cardId = (item) => item.firstElementChild.value;
let held = null;

const remember = (hand) => drafts.set(hand.id, [...hand.children].map(cardId), hand.id);

function restore() {
  for (const hand of all("[data-hand]:not([data-ui-restored])")) {
    hand.toggleAttribute("data-ui-restored", true);
    const order = drafts.get(hand.id);
    const place = (item) => order.indexOf(cardId(item));
    if (order) hand.append(...[...hand.children].sort((a, b) => place(a) - place(b)));
  }
}

function moveTo(item, other) {
  const later = item.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  other[later ? "after" : "before"](item);
  remember(item.parentElement);
}

document.addEventListener("pointerdown", (event) => {
  const item = event.target.closest("[data-hand] li");
  held = item && { item, x: event.clientX, y: event.clientY, dragged: false };
});
document.addEventListener("pointermove", (event) => {
  if (!held || !event.buttons) return;
  held.dragged ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_PIXELS;
  held.item.classList.toggle("held", held.dragged);
  const over = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-hand] li");
  if (held.dragged && over !== held.item && over?.parentElement === held.item.parentElement) moveTo(held.item, over);
});
for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, () => held?.item.classList.remove("held"));
}

onClick("[data-hand] .card", (card, event) => {
  if (held?.dragged && event.detail) return;
  const hand = card.closest("[data-hand]");
  const first = hand.querySelector('[aria-pressed="true"]');
  (first ?? card).setAttribute("aria-pressed", !first);
  if (!first || first === card) return;
  const [a, b] = [first.parentElement, card.parentElement];
  hand.append(...[...hand.children].map((item) => (item === a ? b : item === b ? a : item)));
  remember(hand);
  card.focus();
});
document.addEventListener("keydown", (event) => {
  const item = event.target.closest("[data-hand] li");
  const other = { ArrowLeft: item?.previousElementSibling, ArrowRight: item?.nextElementSibling }[event.key];
  if (!other) return;
  moveTo(item, other);
  event.target.focus();
  const cards = [...item.parentElement.children];
  say(_("Now card {place} of {count}.", { place: cards.indexOf(item) + 1, count: cards.length }));
});
on("drawn", restore);
restore();
