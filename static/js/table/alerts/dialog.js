// The dialog in which a person sets up their alerts. It is loaded when first opened.
import { all, ask, byId, morph, OFFLINE, onClick, toast } from "../../page.js";
import { canPush, isAllowed, mustInstall, subscribe } from "./subscription.js";

const POLL_MS = 700;
const dialog = byId("help-dialog");
const contents = byId("help-dialog-contents");
let poll;
let latest = 0;

export async function open() {
  const reply = await ask("alerts");
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  contents.replaceChildren();
  await draw(reply.text);
  dialog.showModal();
  byId("help-dialog-title").focus();
}

function thisBrowser() {
  if (canPush) return isAllowed() ? "able allowed" : "able unasked";
  if (!window.isSecureContext) return "insecure";
  return mustInstall ? "install" : "unable";
}

async function draw(html) {
  const typed = byId("webhook-url")?.value ?? "";
  await morph(contents, html);
  if (byId("webhook-url")) byId("webhook-url").value = typed;
  const states = thisBrowser().split(" ");
  for (const part of all("[data-browser]", contents)) part.hidden = !states.includes(part.dataset.browser);
  clearTimeout(poll);
  if (contents.querySelector("[data-testing]")) poll = setTimeout(() => request("alerts"), POLL_MS);
}

const isOpen = () => dialog.open && byId("away-alerts");

/** Resolves to the sentence that says why it failed, if it did. */
async function request(path, body) {
  const serial = ++latest;
  const reply = isOpen() && (await ask(path, body));
  if (!reply?.ok) return reply?.text ?? OFFLINE;
  if (serial === latest && isOpen()) await draw(reply.text);
}

function report(section, problem) {
  if (section.isConnected) section.querySelector("[role=alert]").textContent = problem ?? "";
}

async function change(control, action, fields) {
  const section = control.closest("section");
  report(section, await request(`alerts/${action}`, new URLSearchParams(fields)));
  if (isOpen() && !dialog.contains(document.activeElement)) section.querySelector("button, input")?.focus();
}

onClick("[data-alert-action]", (button) => change(button, button.dataset.alertAction, { channel: button.value }));
onClick("[data-push-key]", async (button) => {
  try {
    await change(button, "browser", await subscribe(button.dataset.pushKey, "afresh" in button.dataset));
  } catch (error) {
    report(button.closest("section"), error.message);
  }
});
contents.addEventListener("change", ({ target }) => {
  if (target.form?.id === "alert-kinds") change(target, "kinds", new FormData(target.form));
});
contents.addEventListener("submit", (event) => {
  if (event.target.id !== "webhook") return;
  event.preventDefault();
  change(event.target, "webhook", new FormData(event.target));
});
