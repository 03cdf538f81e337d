// Every form and button that sends a command is an htmx POST. Each has an id, so that sending it twice plays it once.
import { drafts } from "../forms/drafts.js";
import { sending } from "../forms/form-drafts.js";
import { announce, byId, isAnswer, newId, OFFLINE, toast } from "../page.js";
import { postCommand } from "./socket.js";

// The commands that have had no answer, by their contents. A retry reuses the id.
const unanswered = new Map(drafts.get("unanswered"));

/** A form outlives a reload, and so must its id. A button pressed after a reload is a new command. */
function storeUnanswered() {
  const ofForms = [...unanswered].filter(([, { drafted }]) => drafted);
  drafts.set("unanswered", ofForms);
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { request } = ctx;
  ctx.fetch = (_address, { body, signal }) => postCommand(body, signal);
  ctx.contents = new URLSearchParams(request.body).toString();
  ctx.dropDraft = sending(ctx.sourceElement);
  const again = !request.submitter?.hasAttribute("data-repeats") && unanswered.get(ctx.contents);
  const id = again?.id ?? newId();
  unanswered.set(ctx.contents, { id, drafted: ctx.sourceElement !== byId("send") });
  storeUnanswered();
  request.body.set("id", id);
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // The reply is never drawn: the push does that.
  event.preventDefault();
  if (!isAnswer(ctx.response.status, ctx.response.headers.get("Content-Type"))) return toast(OFFLINE);
  unanswered.delete(ctx.contents);
  storeUnanswered();
  const ok = ctx.response.status < 400;
  announce("answered", { ok, command: JSON.parse(ctx.request.body.get("command")) });
  if (!ok) return toast(ctx.text);
  toast("");
  ctx.dropDraft();
  announce("sent", ctx.sourceElement);
});

/** Sends a command that was made by pointing at the board. */
export function send(command) {
  const button = Object.assign(document.createElement("button"), { name: "command", value: JSON.stringify(command) });
  byId("send").replaceChildren(button);
  byId("send").requestSubmit(button);
}

document.addEventListener("htmx:error", () => toast(OFFLINE));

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
