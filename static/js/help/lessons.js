// The hints of a game's first scenario. Each says, as a selector, what the page must hold for it to apply.
import { all, byId, on, onClick, page, settings } from "../page.js";

const box = byId("lesson");
const lessons = all("[data-when]", byId("lessons").content);
const key = `lessons ${page.ruleset}`;
let read = settings.get(key) ?? [];
let wanted = settings.get("hints") ?? true;
const shown = new Set();
let current;
let moved = false;

const applies = (lesson) => document.querySelector(lesson.dataset.when);

function update() {
  const next = wanted ? lessons.find((lesson) => !read.includes(lesson.id) && applies(lesson)) : undefined;
  if (next !== current) box.firstElementChild.replaceChildren(...(next?.cloneNode(true).childNodes ?? []));
  current = next;
  if (current) shown.add(current);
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
  shown.clear();
  if (wanted) remember([]);
  update();
}

onClick("#lesson-read", () => {
  remember([...read, current.id]);
  update();
});
onClick("#lessons-off", () => want(false));
byId("show-hints").addEventListener("change", ({ target }) => want(target.checked));
// A hint has done its work once the player's own move has ended the moment that it was about.
document.addEventListener("submit", ({ target }) => {
  moved ||= target.id !== "chat";
  if (current && target.matches(current.dataset.when)) remember([...read, current.id]);
});
on("pushed", () => {
  if (moved) {
    const past = [...shown].filter((lesson) => !applies(lesson)).map(({ id }) => id);
    remember([...new Set([...read, ...past])]);
  }
  moved = false;
  update();
});
on("composed", update);
update();
