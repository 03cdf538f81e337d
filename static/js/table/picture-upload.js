// Uploads a picture to the table. It is loaded once the page has a field for one.

import { sendPicked } from "../forms/file-upload.js";
import { announce } from "../page.js";
import { send } from "./sending.js";
import "../forms/picture-drop.js";
import "./cropping.js";

export async function upload(input) {
  announce("uploading", true);
  const picture = await sendPicked(input, `${location.pathname}/pictures?for=${input.dataset.upload}`);
  announce("uploading", false);
  if (picture && input.dataset.command) send({ ...JSON.parse(input.dataset.command), picture });
  else if (picture) announce("uploaded", picture);
}
