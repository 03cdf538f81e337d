// Draws what the server says to show over the table: rings, the sight arc, a path and where it ends.
import { all, byId, svg } from "../js/page.js";

const ARC_CM = 1500;
const HANDLE_CM = 2.2;

const circle = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });
const line = (kind, places) => svg("polyline", { class: kind, points: places.join(" ") });
const turned = ({ at, facing }) => `translate(${at}) rotate(${facing})`;

/** What is within `radius` of a square base, or of a point if there is no box. */
function around(kind, { at, radius, box }) {
  if (!box) return circle(kind, at, radius);
  const [x, y, transform] = [-box[0] - radius, -box[1] - radius, turned({ at, facing: box[2] })];
  return svg("rect", { class: kind, x, y, width: -2 * x, height: -2 * y, rx: radius, transform });
}

const base = (kind, { at, radius, across, facing }) =>
  around(kind, across ? { at, radius: 0, box: [radius, across, facing] } : { at, radius });

export function handleOf({ at, radius, facing }) {
  const [angle, reach] = [(facing * Math.PI) / 180, radius + HANDLE_CM];
  return [at[0] + Math.cos(angle) * reach, at[1] + Math.sin(angle) * reach];
}

/** Labels fan out toward the middle of the table, so that they stay on it and off each other. */
function ringLabel({ kind, at, radius, label, box }) {
  const reach = radius + (box?.[1] ?? 0);
  const { width, depth } = byId("terrain").dataset;
  const angle = Math.atan2(depth / 2 - at[1], width / 2 - at[0]) + ({ move: -0.5, aura: 0.7 }[kind] ?? 0.1);
  const [x, y] = [at[0] + Math.cos(angle) * reach, at[1] + Math.sin(angle) * reach];
  return svg("text", { class: `ring-label ${kind}`, x, y }, label);
}

export function draw(overlay) {
  const { rings = [], arc, ghost, turns, path, waypoints = [], line: shot, pairs, label, problem } = overlay ?? {};
  const bad = problem ? " bad" : "";
  const under = rings.map((ring) => around(`ring ${ring.kind}`, ring));
  const over = rings.filter((ring) => ring.label).map(ringLabel);
  if (arc) {
    const d = `M0 ${-ARC_CM}A${ARC_CM} ${ARC_CM} 0 0 1 0 ${ARC_CM}z`;
    const { width, depth: height } = byId("terrain").dataset;
    // A nested picture ends at its own edge, which here is the table's.
    under.unshift(svg("svg", { class: "clipped", width, height }));
    under[0].append(svg("path", { class: "arc", d, transform: turned(arc) }));
  }
  if (arc && turns) over.push(circle("handle", handleOf(arc), 0.7));
  // While a split is being changed, its outlines take the place of the suggested ones.
  const outlines = overlay?.outlines;
  byId("outlines").style.visibility = outlines ? "hidden" : "";
  under.push(...(outlines ?? []).map((places) => svg("polygon", { class: "outline", points: places.join(" ") })));
  if (path) under.push(line(`path${bad}`, path));
  if (shot) under.push(line(`shot${bad}`, shot));
  over.push(...waypoints.map((place) => circle("waypoint", place, 0.45)));
  if (ghost) {
    const d = `M${ghost.radius} -.5l.7 .5l-.7 .5z`;
    over.push(base(`ghost${bad}`, ghost), svg("path", { class: "ghost", d, transform: turned(ghost) }));
    if (label)
      over.push(
        svg("text", { class: `length${bad}`, x: ghost.at[0], y: ghost.at[1] - ghost.radius, dy: "-0.6em" }, label),
      );
  }
  byId("under").replaceChildren(...under);
  byId("over").replaceChildren(...over);
  for (const link of all("[data-pair]")) {
    link.toggleAttribute("data-ui-kept", pairs ? pairs.includes(link.dataset.pair) : link.matches(".kept"));
  }
}
