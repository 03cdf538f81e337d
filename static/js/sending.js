// Commands go by htmx POST. Each has an id, so that sending it twice plays it once.
import { all, announce, byId, headers, OFFLINE, toast } from "./page.js";

// The ids of commands that have had no answer, by their contents. A retry reuses the id.
const unanswered = new Map();
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { request } = ctx;
  request.action = `${location.pathname}/${request.action}`;
  Object.assign(request.headers, headers);
  ctx.contents = new URLSearchParams(request.body).toString();
  const again = !request.submitter?.hasAttribute("data-repeats") && unanswered.get(ctx.contents);
  unanswered.set(ctx.contents, again || newId());
  request.body.set("id", unanswered.get(ctx.contents));
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // The reply is never drawn: the push does that.
  event.preventDefault();
  if (ctx.response.status >= 500 && !ctx.response.headers.get("Content-Type")?.startsWith("text/plain")) {
    // A proxy answered, and the command may or may not have got through.
    return toast(OFFLINE);
  }
  unanswered.delete(ctx.contents);
  if (ctx.response.status >= 400) return toast(ctx.text);
  toast("");
  if (ctx.sourceElement.hasAttribute("data-clears")) clear(ctx.sourceElement, ctx.request.body);
  announce("sent", ctx.sourceElement);
});

/** Sends a command that was made by pointing at the board. */
export function send(command) {
  const button = Object.assign(document.createElement("button"), { name: "command", value: JSON.stringify(command) });
  byId("send").replaceChildren(button);
  byId("send").requestSubmit(button);
}

document.addEventListener("htmx:error", () => toast(OFFLINE));

/** Removes the text that was sent, and keeps whatever has been typed after it since. */
function clear(form, sent) {
  for (const input of all("input:not([type])", form)) {
    const text = sent.get(input.name);
    if (text && input.value.startsWith(text)) input.value = input.value.slice(text.length);
    announce("edited", input);
  }
}

// The second click of a double click would land on whichever button has taken the first one's place.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (event.detail > 1 && button && !button.hasAttribute("data-repeats")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// The Enter that confirms Japanese or Chinese input must not send the line. Safari reports it only as key 229.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
