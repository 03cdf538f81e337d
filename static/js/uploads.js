// Uploads a picture, with its progress. It takes XMLHttpRequest, since fetch reports none.
import { announce, headers, OFFLINE } from "./page.js";
import { send } from "./sending.js";

function upload(input) {
  const [file] = input.files;
  const [progress, problem] = ["progress", ".problem"].map((part) => input.closest(".upload").querySelector(part));
  input.value = "";
  if (!file) return;
  problem.textContent = file.size > Number(input.dataset.most) ? input.dataset.tooLarge : "";
  if (problem.textContent) return;

  const request = new XMLHttpRequest();
  request.open("POST", `${location.pathname}/pictures?for=${input.dataset.upload}`);
  for (const header of Object.entries({ ...headers, "Content-Type": "application/octet-stream" })) {
    request.setRequestHeader(...header);
  }
  request.upload.onprogress = (event) => Object.assign(progress, { max: event.total, value: event.loaded });
  // With no value the bar only says that work goes on, which it does while the server converts the picture.
  request.upload.onload = () => progress.removeAttribute("value");
  request.onloadend = () => {
    [progress.hidden, input.disabled] = [true, false];
    announce("uploading", false);
    const ours = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (request.status !== 200) problem.textContent = ours ? request.responseText : OFFLINE;
    else if (input.dataset.command) send({ ...JSON.parse(input.dataset.command), picture: request.responseText });
    else announce("uploaded", request.responseText);
  };
  [progress.hidden, progress.value, input.disabled] = [false, 0, true];
  announce("uploading", true);
  request.send(file);
}

document.addEventListener("change", (event) => event.target.matches("[data-upload]") && upload(event.target));
