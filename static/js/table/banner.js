// Says when it is your move, in the tab's title and as you have asked, and counts the timer down.
import { _ } from "../messages.js";
import { byId, on, page, settings, toast } from "../page.js";

const isYours = () => byId("banner").matches(".yours");
let wasYours = isYours();
let clockAhead = 0;

const play = async (sound) => (await import("../board/sounds.js")).play(sound);

function notify() {
  if (document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
  const body = byId("banner").textContent.trim().replace(/\s+/g, " ");
  // Some phones allow this only from a service worker.
  try {
    new Notification(document.title, { body, tag: page.table }).onclick = () => window.focus();
  } catch {}
}

function update() {
  const title = `${byId("heading").firstElementChild.textContent} · Fraytable`;
  document.title = isYours() ? `● ${_("Your move")} · ${title}` : title;
  if (isYours() && !wasYours) {
    if (settings.get("alert-sound")) play("turn");
    if (settings.get("alert-notify")) notify();
  }
  wasYours = isYours();
  countDown();
}

function countDown() {
  if (document.querySelector("[data-due]")) import("./time-left.js").then(({ show }) => show(clockAhead));
  const timer = document.querySelector("[data-deadline]");
  if (!timer) return;
  const seconds = Math.max(0, Math.ceil((timer.dataset.deadline - Date.now() + clockAhead) / 1000));
  timer.textContent = _("{seconds} s", { seconds });
}

async function change({ target: box }) {
  if (box.checked && box.id === "alert-sound") play("turn");
  if (box.checked && box.id === "effect-sound") play("harm");
  if (box.checked && box.id === "alert-notify" && (await globalThis.Notification?.requestPermission()) !== "granted") {
    box.checked = false;
    toast(_("This browser does not allow notifications from here. They need its permission, and an https address."));
  }
  settings.set(box.id, box.checked);
}

for (const box of ["alert-sound", "alert-notify", "effect-sound"].map(byId).filter(Boolean)) {
  box.checked = settings.get(box.id);
  box.addEventListener("change", change);
}
on("pushed", (push) => {
  if (push.now) clockAhead = Date.now() - push.now;
  update();
});
setInterval(countDown, 500);
update();
