// The hints of a game's first scenario. Each says, as a selector, what the page must hold for it to apply.
import { all, byId, on, onClick, page, settings } from "./page.js";

const box = byId("lesson");
const lessons = all("[data-when]", byId("lessons").content);
const wide = matchMedia("(min-width: 861px)");
const key = `lessons ${page.ruleset}`;
let read = settings.get(key) ?? [];
let wanted = settings.get("hints") ?? true;
let current;

function update() {
  const applies = ({ id, dataset }) => !read.includes(id) && document.querySelector(dataset.when);
  const next = wanted ? lessons.find(applies) : undefined;
  if (next !== current) box.firstElementChild.replaceChildren(...(next?.cloneNode(true).childNodes ?? []));
  current = next;
  box.hidden = !current;
  byId("show-hints").checked = wanted;
}

function remember(ids) {
  read = ids;
  settings.set(key, read);
}

function want(hints) {
  wanted = hints;
  settings.set("hints", wanted);
  if (wanted) remember([]);
  update();
}

// Beside the board where there is room, so that the board does not move as hints come and go.
const place = () => document.querySelector(wide.matches ? ".side" : ".dock").prepend(box);

onClick("#lesson-read", () => [remember([...read, current.id]), update()]);
onClick("#lessons-off", () => want(false));
byId("show-hints").addEventListener("change", ({ target }) => want(target.checked));
// Making a move, or opening its form, shows that its hint is no longer needed.
const actedOn = () => current && box.getClientRects().length && remember([...read, current.id]);
document.addEventListener("submit", ({ target }) => target.id === "chat" || actedOn());
onClick("[data-offer]:not(.closed)", actedOn);
on("pushed", update);
on("composed", update);
wide.addEventListener("change", place);
place();
update();
