// Steps through a table's history. Each frame reaches the board scripts as a push would.
import { _ } from "../messages.js";
import "../forms/copying.js";
import "../board/portraits.js";
import "../help/tips.js";
import { showLog } from "../board/effects.js";
import { all, announce, ask, byId, morph, OFFLINE, onClick, page, toast } from "../page.js";

const ADDRESS_MS = 320;
// On the last of the moves that someone missed, before they return to play.
const LINGER_MS = 2500;
const stops = JSON.parse(page.stops);
const scrub = byId("scrub");
let shown = scrub.valueAsNumber;
let busy = false;
let timer;
let addressTimer;

function draw(frame, animated) {
  const figures = all("[data-figure]");
  for (const [id, html] of Object.entries(frame.regions)) {
    if (byId(id)) morph(byId(id), html, "outerMorph");
  }
  byId("log").innerHTML = frame.log;
  announce("pushed", { ...frame, whole: !animated });
  if (animated) showLog(byId(`entry-${frame.seq}`)?.outerHTML ?? "", figures);
  page.seq = frame.seq;
}

function settle() {
  byId("place").textContent = _("{step} of {steps}", { step: shown, steps: stops.length });
  byId("log-scroll").scrollTop = byId("log-scroll").scrollHeight;
}

function addressOf(seq) {
  const address = new URL(location);
  address.searchParams.set("at", seq);
  return address;
}

/** So that a reload keeps the place. Safari refuses to change the address more than a few times a second. */
function rememberPlace() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", addressOf(stops[shown - 1])), ADDRESS_MS);
}

/** One request at a time, since each is for what has changed since the last. */
async function catchUp() {
  if (busy) return;
  busy = true;
  while (shown !== scrub.valueAsNumber) {
    const wanted = scrub.valueAsNumber;
    const reply = await ask(`frame?seq=${stops[wanted - 1]}&since=${page.seq}`);
    if (!reply?.ok) {
      toast(reply?.text ?? OFFLINE);
      scrub.value = shown;
      play(false);
      break;
    }
    const frame = JSON.parse(reply.text);
    // An open scene and a fight each have their own board, and its scripts.
    if (frame.ruleset && frame.ruleset !== page.ruleset) {
      clearTimeout(addressTimer);
      return location.replace(addressOf(frame.seq));
    }
    draw(frame, wanted === shown + 1);
    shown = wanted;
    settle();
    rememberPlace();
  }
  busy = false;
}

function go(to) {
  scrub.value = { first: 1, back: scrub.valueAsNumber - 1, next: scrub.valueAsNumber + 1, last: stops.length }[to];
  return catchUp();
}

const playing = () => byId("play").getAttribute("aria-pressed") === "true";
const atEnd = () => scrub.valueAsNumber === stops.length;

function play(on) {
  clearTimeout(timer);
  byId("play").setAttribute("aria-pressed", on);
  byId("play").textContent = on ? _("Pause") : _("Play");
}

async function returnToPlay() {
  await ask("watched", new URLSearchParams({ seq: page.catchingUpTo }));
  location.replace(byId("to-table").href);
}

async function advance(to) {
  await go(to);
  if (page.catchingUpTo && playing() && atEnd()) {
    timer = setTimeout(returnToPlay, LINGER_MS);
    return;
  }
  play(playing() && !atEnd());
  if (playing()) timer = setTimeout(advance, Number(byId("speed").value), "next");
}

onClick("#play", () => {
  play(!playing());
  if (playing()) advance(atEnd() ? "first" : "next");
});
onClick("[data-go]", (button) => {
  play(false);
  go(button.dataset.go);
});
scrub.addEventListener("input", () => {
  play(false);
  catchUp();
});

onClick("[data-share]", async ({ dataset: { share } }) => {
  const reply = await ask("share", new URLSearchParams(share ? { withdraw: "all" } : {}));
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  byId("link-replay").value = reply.text;
  byId("shared").hidden = !reply.text;
  if (share) toast(_("No shared link opens this table’s games now."));
});
settle();

if (page.catchingUpTo) {
  onClick("#to-table", (_link, event) => {
    event.preventDefault();
    returnToPlay();
  });
  play(true);
  timer = setTimeout(advance, Number(byId("speed").value), "next");
}
