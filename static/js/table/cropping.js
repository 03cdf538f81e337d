// The control on a sheet that moves a portrait's crop: a slider, and a preview that can be dragged.
import { all, on } from "../page.js";
import { send } from "./sending.js";

const partsOf = (control) => ["img", "input"].map((tag) => control.querySelector(tag));

function preview(control) {
  const [picture, slider] = partsOf(control);
  picture.style.objectPosition = `${slider.value}% ${slider.value}%`;
}

function save(control) {
  send({ ...JSON.parse(control.dataset.command), crop: partsOf(control)[1].valueAsNumber });
}

/** Until it is moved, a tall picture shows its top, where the head is, and a wide one its middle. */
async function setUp(control) {
  const [picture, slider] = partsOf(control);
  await picture.decode().catch(() => {});
  const { naturalWidth: width, naturalHeight: height } = picture;
  control.style.display = width === height ? "none" : "flex";
  if (control.matches(":active") || document.activeElement === slider) return;
  slider.value = slider.defaultValue || (height > width ? 0 : 50);
  preview(control);
}

function drag(control, start) {
  const [picture, slider] = partsOf(control);
  const [from, isTall] = [slider.valueAsNumber, picture.naturalHeight > picture.naturalWidth];
  const shape = picture.naturalHeight / picture.naturalWidth;
  const overhang = picture.clientWidth * ((isTall ? shape : 1 / shape) - 1);
  picture.setPointerCapture(start.pointerId);
  picture.onpointermove = (event) => {
    const moved = isTall ? event.clientY - start.clientY : event.clientX - start.clientX;
    slider.value = from - (100 * moved) / overhang;
    preview(control);
  };
  picture.onlostpointercapture = () => {
    picture.onpointermove = null;
    if (slider.valueAsNumber !== from) save(control);
  };
}

for (const [name, handler] of Object.entries({ input: preview, change: save })) {
  document.addEventListener(name, ({ target }) => target.matches(".cropping input") && handler(target.closest("div")));
}
document.addEventListener("pointerdown", (event) => {
  if (event.target.matches(".cropping img")) drag(event.target.parentElement, event);
});
const setUpAll = () => all(".cropping").forEach(setUp);
on("drawn", () => setTimeout(setUpAll));
setUpAll();
document.head.append(
  Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: new URL("../../css/cropping.css", import.meta.url),
  }),
);
