// Sends a file, with its progress. It takes XMLHttpRequest, since fetch reports none.
import { headers, OFFLINE } from "../page.js";

/** Resolves to the reply, or to null once the problem is shown in `box`. */
export function sendFile(box, address, file) {
  const [progress, problem] = ["progress", ".problem"].map((part) => box.querySelector(part));
  const request = new XMLHttpRequest();
  request.open("POST", address);
  for (const header of Object.entries({ ...headers, "Content-Type": "application/octet-stream" })) {
    request.setRequestHeader(...header);
  }
  request.upload.onprogress = (event) => Object.assign(progress, { max: event.total, value: event.loaded });
  // With no value the bar only says that work goes on, which it does while the server reads the file.
  request.upload.onload = () => progress.removeAttribute("value");
  [progress.hidden, progress.value, problem.textContent] = [false, 0, ""];
  return new Promise((resolve) => {
    request.onloadend = () => {
      progress.hidden = true;
      const ours = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      if (request.status !== 200) problem.textContent = ours ? request.responseText : OFFLINE;
      resolve(request.status === 200 ? request.responseText : null);
    };
    request.send(file);
  });
}

/** The same, for the file that was picked in an input. */
export async function sendPicked(input, address, [file] = input.files) {
  const box = input.closest(".upload");
  input.value = "";
  if (!file) return null;
  if (file.size > Number(input.dataset.most)) {
    box.querySelector(".problem").textContent = input.dataset.tooLarge;
    return null;
  }
  input.disabled = true;
  const reply = await sendFile(box, address, file);
  input.disabled = false;
  return reply;
}
