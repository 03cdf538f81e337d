// Shows each picture whose crop has been moved. `data-crop` is how far along its longer side, from 0 to 100.
import { all } from "../page.js";

const sizes = new Map();

function sizeOf(address) {
  if (!sizes.has(address)) {
    const picture = Object.assign(new Image(), { src: address });
    const measure = () => [picture.naturalWidth, picture.naturalHeight];
    const loaded = picture.decode().then(measure, () => [1, 1]);
    sizes.set(address, loaded);
  }
  return sizes.get(address);
}

/** SVG has no `object-position`, so the whole picture is laid under a round window of `data-radius`. */
async function slide(image) {
  const size = await sizeOf(image.getAttribute("href"));
  const [radius, along] = [Number(image.dataset.radius), image.dataset.crop / 100];
  if (Number.isNaN(along)) return;
  const [width, height] = size.map((length) => (2 * radius * length) / Math.min(...size));
  const [x, y] = [width, height].map((length) => radius + (length - 2 * radius) * along);
  for (const [name, value] of Object.entries({ x: -x, y: -y, width, height })) image.setAttribute(name, value);
  image.style.clipPath = `circle(${radius}px at ${x}px ${y}px) fill-box`;
}

export function showCrops() {
  for (const picture of all("[data-ui-cropped]:not([data-crop])")) {
    picture.removeAttribute("style");
    picture.removeAttribute("data-ui-cropped");
  }
  for (const picture of all("[data-crop]")) {
    picture.toggleAttribute("data-ui-cropped", true);
    if (picture instanceof SVGElement) slide(picture);
    else picture.style.objectPosition = `${picture.dataset.crop}% ${picture.dataset.crop}%`;
  }
}
