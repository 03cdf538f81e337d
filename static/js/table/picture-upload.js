// Uploads a picture to the table.

import { sendPicked } from "../forms/file-upload.js";
import { announce } from "../page.js";
import { send } from "./sending.js";

document.addEventListener("change", async ({ target: input }) => {
  if (!input.matches("[data-upload]")) return;
  announce("uploading", true);
  const picture = await sendPicked(input, `${location.pathname}/pictures?for=${input.dataset.upload}`);
  announce("uploading", false);
  if (picture && input.dataset.command) send({ ...JSON.parse(input.dataset.command), picture });
  else if (picture) announce("uploaded", picture);
});
