// What a click or a drag on the table means, and what is drawn for the selected figure.

import { pointIn } from "../js/board/gestures.js";
import { all, byId, on, onClick, page } from "../js/page.js";
import { close, composing, pickPlace } from "../js/table/dock/composer.js";
import { chooseActor, currentActor } from "../js/table/dock/dock.js";
import { selectSheet } from "../js/table/panels/panels.js";
import { send } from "../js/table/sending.js";
import { Pane } from "../js/table/socket.js";
import { brief } from "./brief.js";
import { camera, reveal, toPlace } from "./camera.js";
import { compose, dragBase, dragFreely, dragging, dragHandle, meaning, named } from "./dragging.js";
import { apart, figureNear, figureOf, figures } from "./figures.js";
import { draw, handleOf } from "./overlay.js";

const tabletop = byId("tabletop");
const overlayPane = new Pane("overlay");
let selected = currentActor() ?? "";
// Whether the player picked it. Only then is a click on an enemy an order, rather than a look.
let inHand = false;
let drawn = null;
let pinned = false;

const form = () => document.querySelector(".composer");
const field = (name) => (form() ? new FormData(form()).getAll(name) : []);
const isMoving = () => /\.(move|charge|engage|pursue)$/.test(field("offer")[0]);
const reach = (event) => (event.pointerType === "touch" ? 16 : 4);
const freeHand = () => byId("move-freely")?.checked;
const sideOf = (figure) => figure.classList.contains("side-0");

function show(overlay) {
  drawn = overlay;
  if (!dragging()) draw(overlay);
}

async function refresh() {
  for (const figure of figures()) figure.toggleAttribute("data-ui-selected", figure.dataset.figure === selected);
  brief(figureOf(selected));
  byId("pin").hidden = !(isMoving() && field("offer")[0].endsWith(".move"));
  byId("pin").setAttribute("aria-pressed", pinned);
  if (form() || !figureOf(selected)) {
    overlayPane.close();
    return show(JSON.parse(form()?.dataset.overlay ?? "null"));
  }
  if (!page.connected) return;
  const reply = await overlayPane.ask({ piece: selected });
  if (reply?.ok && !composing() && figureOf(selected)) show(JSON.parse(reply.text));
}

function select(id, byHand) {
  [selected, inHand] = [id, byHand];
  if (id) selectSheet(id);
  refresh();
}

function pick(figure) {
  if (!chooseActor(figure.dataset.figure)) select(figure.dataset.figure, true);
}

/** The second tap of "tap, then tap". It opens the form, where a drop would have moved at once. */
async function goTo(where) {
  const via = [...field("via[]"), ...(pinned ? field("to") : [])];
  const [offer] = field("offer");
  const meant = await meaning(selected, [...via, where]);
  if (!meant) return;
  if (meant.command.type === "place" && !meant.overlay.problem) {
    close();
    return send(meant.command);
  }
  // What the player has chosen stands: only a walk and a run follow the length.
  const [pace] = field("pace");
  if (meant.command.pace && pace && (pace === "cover" || !meant.at_once)) meant.command.pace = pace;
  // A flier that is left on the ground may still take off to get there.
  const [level] = field("altitude");
  if (meant.command.pace && level && (level !== "0" || figureOf(selected).matches(".aloft"))) {
    meant.command.altitude = level;
  }
  if (meant.command.how && offer?.endsWith(".engage")) meant.offer = offer;
  pinned = false;
  await compose(meant);
}

/** Joining a figure to another combat also takes it out of the one where it was one of several. */
function toggleLink(link) {
  const [kept, pair] = [all("[data-pair][data-ui-kept]").map((each) => each.dataset.pair), link.dataset.pair];
  const linksOf = (id) => kept.filter((each) => each.split("+").includes(id));
  const leaves = (old) => old.split("+").some((id) => !pair.split("+").includes(id) && linksOf(id).length > 1);
  const left = pair
    .split("+")
    .map(linksOf)
    .find((links) => links.length === 1 && leaves(links[0]));
  const pairs = kept.includes(pair)
    ? kept.filter((each) => each !== pair)
    : [...kept.filter((each) => each !== left?.[0]), pair];
  return compose({ offer: byId("links-between").dataset.offerKey, command: { pairs } });
}

function clickFigure(figure) {
  const [me, id] = [figureOf(selected), figure.dataset.figure];
  const atEnemy = me?.matches("[data-draggable]:not(.placing), .concealed") && sideOf(me) !== sideOf(figure);
  const offered = (key) => byId(`move-${selected}.${key}`)?.matches(":not(.closed)");
  if (composing() && !isMoving() && !me?.matches(".placing")) return pickPlace(id);
  if (atEnemy && inHand && !composing() && offered("fire")) {
    return compose({ offer: `${selected}.fire`, command: { target: id } });
  }
  if (atEnemy && (composing() || (inHand && ["charge", "engage", "pursue"].some(offered)))) return goTo(id);
  close();
  pick(figure);
}

function clickGround(place) {
  const me = figureOf(selected);
  if (freeHand() && me && !me.matches(".placing")) return send({ type: "put", figure: selected, to: named(place) });
  if (field("toward").length || drawn?.picks_ground) return pickPlace(named(place));
  if (composing() && !isMoving() && !me?.matches(".placing")) return;
  const mobile = byId(`move-${selected}.place`) || byId(`move-${selected}.move`)?.matches(":not(.closed)");
  if (mobile && (inHand || composing())) return goTo(named(place));
  select(currentActor() ?? "", false);
}

export const selectedFigure = () => figureOf(selected);

/** For the keyboard, which cannot stray: so the figure that the table selected need not be picked first. */
export function clickAt(place) {
  const figure = figureNear(place, 0);
  inHand ||= !figure;
  if (figure) clickFigure(figure);
  else clickGround(place);
}

export function grab(point, event) {
  const place = toPlace(point);
  const onHandle =
    drawn?.turns && apart(place, handleOf(drawn.arc)) * camera.scale < Math.max(10, reach(event), camera.scale);
  if (onHandle && !figureNear(place, 0)) return dragHandle(selected, drawn.arc, refresh);
  const movable = figures().filter((figure) => freeHand() || figure.matches("[data-draggable], .concealed"));
  const figure = figureNear(place, reach(event), movable);
  if (!figure) return null;
  brief(figure);
  const free = figure.matches(".concealed") || (freeHand() && !figure.matches(".placing"));
  const done = () => (composing() ? refresh() : pick(figure));
  const gesture = free ? dragFreely(figure, done) : dragBase(figure, place, done);
  return { ...gesture, drop: (where) => [pick(figure), gesture.drop(where)] };
}

tabletop.addEventListener("click", (event) => {
  const place = toPlace(pointIn(tabletop, event));
  const link = byId("links-between").dataset.offerKey && event.target.closest("[data-pair]");
  // While a place is being picked, a click beside a base means the ground there.
  const figure = figureNear(place, isMoving() ? 0 : reach(event));
  if (link) toggleLink(link);
  else if (figure) clickFigure(figure);
  else {
    clickGround(place);
    if (event.target.dataset.about) brief(event.target);
  }
});
tabletop.addEventListener("keydown", (event) => {
  if (event.target.dataset.figure && ["Enter", " "].includes(event.key) && !dragging()) {
    event.preventDefault();
    clickFigure(event.target);
  }
});
tabletop.addEventListener("pointermove", (event) => {
  if (event.buttons) return;
  const figure = figureNear(toPlace(pointIn(tabletop, event)), reach(event));
  tabletop.style.cursor = figure?.hasAttribute("data-draggable") ? "grab" : figure ? "pointer" : "";
  brief(figure ?? event.target.closest("[data-about]") ?? figureOf(selected));
});
tabletop.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && brief(figureOf(selected)));

// A side or waypoints picked for one target would make no sense for another.
byId("composer").addEventListener(
  "change",
  (event) => {
    if (event.target.name === "target") for (const input of all("[data-unseen]", form())) input.remove();
  },
  true,
);
onClick("#move-freely", async () => (await import("./free-hand.js")).show());
onClick("#pin", () => {
  pinned = !pinned;
  refresh();
});
on("actor", (byHand) => select(currentActor() ?? "", byHand));
on("composed", () => {
  pinned &&= composing();
  if (field("offer").length && figureOf(currentActor())) selected = currentActor();
  refresh();
  const concerned = form() && (drawn?.path ?? drawn?.line);
  if (concerned) reveal(concerned);
});
on("pushed", refresh);
refresh();
