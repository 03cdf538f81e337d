// Explains a `data-term` from the rules reference, and shows a `title` to a keyboard or a finger, as browsers do not.
import { all, ask, houseRulesHtml, on, page } from "../page.js";

const HOVER_MS = 350;
const PRESS_MS = 500;
const EXPLAINED = '[data-term], [title]:not([title=""])';
const tip = Object.assign(document.createElement("div"), { id: "tip", role: "tooltip", popover: "manual" });
let reference;
let subject = null;
let timer;
let pressed = false;
let tabbing = false;

const parsed = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content;

async function meaning(term) {
  reference ??= ask(`${page.root}/rules/${page.ruleset}`).then((reply) => {
    if (!reply?.ok) reference = null;
    return parsed(reply?.ok ? reply.text : "");
  });
  const entry = `dt#term-${term}, dt#rule-${term}`;
  const [builtIn, own] = await Promise.all([reference, houseRulesHtml()]);
  const name = parsed(own).querySelector(entry) ?? builtIn.querySelector(entry);
  if (!name) return [];
  const heading = Object.assign(document.createElement("b"), { textContent: `${name.textContent}. ` });
  return [heading, ...name.nextElementSibling.cloneNode(true).childNodes];
}

function hide() {
  clearTimeout(timer);
  if (subject?.getAttribute("aria-describedby") === tip.id) subject.removeAttribute("aria-describedby");
  subject = null;
  tip.remove();
}

async function show(element) {
  hide();
  subject = element;
  const words = element.dataset.term ? await meaning(element.dataset.term) : [element.title];
  if (subject !== element || !words.length) return;
  tip.replaceChildren(...words);
  document.body.append(tip);
  tip.showPopover?.();
  if (element.dataset.term) element.setAttribute("aria-describedby", tip.id);
  const [box, { offsetWidth: width, offsetHeight: height }] = [element.getBoundingClientRect(), tip];
  tip.style.left = `${Math.max(4, Math.min(innerWidth - width - 4, box.x + box.width / 2 - width / 2))}px`;
  tip.style.top = `${box.y > height + 10 ? box.y - height - 6 : box.bottom + 6}px`;
}

/** A card that is being offered as a target is clicked for that alone. */
const explained = (event, selector = EXPLAINED) =>
  event.target.closest("[data-ui-open][data-piece]") ? null : event.target.closest(selector);

function hovered(event) {
  const element = explained(event, "[data-term]");
  if (event.pointerType === "touch" || (element && element === subject)) return;
  hide();
  if (element) timer = setTimeout(show, HOVER_MS, element);
}

function focused({ target }) {
  // A button that the page has put the focus on would cover the board at every turn.
  const element = target.closest(tabbing ? EXPLAINED : "[data-term]");
  if (element && target.matches(":focus-visible")) show(element);
}

document.addEventListener("pointerover", hovered);
document.addEventListener("focusin", focused);
document.addEventListener("focusout", hide);

// A tap on a button presses it, so a button explains itself when it is held.
function pressedDown(event) {
  hide();
  pressed = false;
  const element = event.pointerType === "touch" && explained(event);
  const held = () => {
    pressed = true;
    show(element);
  };
  if (element) timer = setTimeout(held, PRESS_MS);
}

const tapped = (element) => element && !element.matches("button, a, label:not(.chip)") && show(element);

document.addEventListener("pointerdown", pressedDown);
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => clearTimeout(timer));
document.addEventListener("contextmenu", (event) => {
  if (event.pointerType === "touch" && explained(event)) event.preventDefault();
});
window.addEventListener(
  "click",
  (event) => {
    const element = event.detail && explained(event);
    if (pressed && event.detail) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.pointerType === "touch") {
      tapped(element);
    }
  },
  true,
);

document.addEventListener("keydown", ({ key }) => {
  tabbing = key === "Tab" || key?.startsWith("Arrow");
  if (key === "Escape") hide();
});
document.addEventListener("scroll", ({ target }) => subject && target.contains(subject) && hide(), true);
on("drawn", () => requestAnimationFrame(() => subject && !subject.getClientRects().length && hide()));

/** At a table, the first pointer or key loads this script, and the latest may have reached something meanwhile. */
export function catchUp(latest, isStillDown) {
  tabbing ||= latest.key === "Tab";
  if (latest.type === "keydown") focused({ target: document.activeElement });
  else if (latest.pointerType !== "touch") hovered({ target: all(":hover").at(-1) ?? document.body });
  else if (isStillDown) pressedDown(latest);
  else tapped(explained(latest));
}
