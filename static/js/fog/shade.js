// Turns the server's masks into a small picture, which a board stretches over its ground.

const MOST_DOTS_A_SIDE = 480;
const MOST_DOTS_A_CELL = 4;
// How much of the ground is hidden where it is unknown, remembered, and seen without a light. The GM gets a tint.
const PLAYER = { colour: [9, 11, 18], unknown: 1, remembered: 0.68, unlit: 0.42 };
const GM = { colour: [24, 22, 68], unknown: 0.52, remembered: 0.3, unlit: 0.12 };
const GLOW = 0.17;

async function unpacked(packed, cells) {
  const mask = new Uint8Array(cells);
  if (!packed) return mask;
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bits = new Uint8Array(await new Response(stream).arrayBuffer());
  return mask.map((_each, cell) => (bits[cell >> 3] >> (7 - (cell & 7))) & 1);
}

/** For each dot: how bright the strongest light is there, from 0 to 1, and which light that is. */
function brightness(lights, width, height, dot) {
  const [strength, source] = [new Float32Array(width * height), new Uint16Array(width * height)];
  for (const [n, { at, range }] of lights.entries()) {
    const [cx, cy, reach] = [at[0] / dot, at[1] / dot, range / dot];
    for (let y = Math.max(0, Math.floor(cy - reach)); y < Math.min(height, cy + reach); y++) {
      for (let x = Math.max(0, Math.floor(cx - reach)); x < Math.min(width, cx + reach); x++) {
        const here = 1 - ((x + 0.5 - cx) ** 2 + (y + 0.5 - cy) ** 2) / reach ** 2;
        if (here <= strength[y * width + x]) continue;
        strength[y * width + x] = here;
        source[y * width + x] = n;
      }
    }
  }
  return { strength, source };
}

/** For each dot, whether the map's edge or one of these walls, which lie between tiles, is to its left and above it. */
function bordersOf(walls, width, height, dots) {
  const [left, above] = [new Uint8Array(width * height + 1), new Uint8Array(width * (height + 1))];
  for (let y = 0; y <= height; y++) left[y * width] = 1;
  above.fill(1, 0, width).fill(1, width * height);
  for (const [[x, y], [endX]] of walls) {
    const [side, stride] = x === endX ? [left, width] : [above, 1];
    for (let n = 0; n < dots; n++) side[(y * width + x) * dots + n * stride] = 1;
  }
  return { left, above, width };
}

/** Combines each value with its neighbours, across and then down, but not over a border. */
function filtered(values, { left, above, width }, combine) {
  const [across, both] = [new Float32Array(values.length), new Float32Array(values.length)];
  for (let n = 0; n < values.length; n++) {
    across[n] = combine(values[left[n] ? n : n - 1], values[n], values[left[n + 1] ? n : n + 1]);
  }
  for (let n = 0; n < values.length; n++) {
    both[n] = combine(across[above[n] ? n : n - width], across[n], across[above[n + width] ? n : n + width]);
  }
  return both;
}

const darkest = (a, b, c) => Math.max(a, b, c);
const mean = (a, b, c) => (a + b + c) / 3;
const channels = (colour) => [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));

export const dotsOf = ({ columns, rows }) =>
  Math.max(1, Math.min(MOST_DOTS_A_CELL, Math.floor(MOST_DOTS_A_SIDE / Math.max(columns, rows))));

/** The server's value, with each mask as a byte for each cell. */
export async function sightOf(value) {
  const cells = value.lattice.columns * value.lattice.rows;
  const masks = [value.seen, value.known, value.lit];
  const [seen, known, lit] = await Promise.all(masks.map((packed) => unpacked(packed, cells)));
  return { ...value, seen, known, lit };
}

/** An image with `dotsOf(lattice)` pixels along each side of a cell. */
export function shadeOf({ lattice, dark, tint, lights, seen, known, lit }, { isTiled, walls }) {
  const { columns, rows, cell } = lattice;
  const look = tint ? GM : PLAYER;
  const dots = dotsOf(lattice);
  const [width, height] = [columns * dots, rows * dots];
  const { strength, source } = brightness(dark ? lights : [], width, height, cell / dots);

  let [hidden, glow] = [new Float32Array(width * height), new Float32Array(width * height)];
  for (let n = 0; n < hidden.length; n++) {
    const at = Math.floor(n / width / dots) * columns + Math.floor((n % width) / dots);
    const light = lit[at] ? strength[n] : 0;
    if (seen[at]) hidden[n] = dark ? look.unlit * (1 - light) : 0;
    else hidden[n] = known[at] ? look.remembered : look.unknown;
    glow[n] = GLOW * light ** 3;
  }
  // The edge is softened inwards, so that it never shows where the picture is cut.
  // Without tiles it is wider, to smooth away the steps between cells.
  // On tiles it is sharp at a wall, or a corridor would be all edge.
  const borders = bordersOf((isTiled && walls?.()) || [], width, height, dots);
  const spread = !isTiled && dots > 2 ? 2 : 1;
  for (let pass = 0; pass < spread; pass++) hidden = filtered(hidden, borders, darkest);
  for (let pass = 0; pass < spread * Math.ceil(dots / 2) + spread - 1; pass++) hidden = filtered(hidden, borders, mean);
  if (dark) glow = filtered(glow, borders, mean);

  const image = new ImageData(width, height);
  const colours = lights.map(({ colour }) => channels(colour));
  for (let n = 0; n < hidden.length; n++) {
    const shine = glow[n] * (1 - hidden[n]);
    const share = shine && shine / (shine + hidden[n]);
    const colour = share ? colours[source[n]] : look.colour;
    for (let channel = 0; channel < 3; channel++) {
      image.data[4 * n + channel] = look.colour[channel] * (1 - share) + colour[channel] * share;
    }
    image.data[4 * n + 3] = 255 * (hidden[n] + shine);
  }
  return image;
}
