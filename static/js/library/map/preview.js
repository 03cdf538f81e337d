// Giving an imported map its picture: it is uploaded, and the preview is drawn again with it.

import { sendPicked } from "../../forms/file-upload.js";
import { byId, page } from "../../page.js";
import "../../forms/picture-drop.js";
import "../../forms/conditional-fields.js";

const [form, input] = [byId("map-preview"), byId("map-picture")];

async function givePicture() {
  form.elements.add.disabled = true;
  const name = await sendPicked(input, `${page.root}/library/pictures`);
  form.elements.add.disabled = false;
  if (!name) return;
  form.elements.picture.value = name;
  form.submit();
}

input?.addEventListener("change", givePicture);
// It may have been picked while this script was still loading.
if (input?.files.length) givePicture();
