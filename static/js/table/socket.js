// Asks the server by the table's socket, which costs it far less than a request. A request is the fallback.

import { announce, ask, headers } from "../page.js";

// The server takes messages of up to 10 kB.
const MAX_BODY = 9000;
const PATIENCE_MS = 5000;
let socket = null;
const panes = new Map();

export function useSocket(opened) {
  socket = opened;
}

/** Resolves to the server's reply, or to null if a request must be made instead. */
async function bySocket(event, message, body) {
  if (!socket?.connected || body.length > MAX_BODY) return null;
  try {
    return await socket.timeout(PATIENCE_MS).emitWithAck(event, message);
  } catch {
    return null;
  }
}

const asReply = ({ status, text = "" }) => ({ ok: status < 400, status, type: "text/plain", text });

/** Like `fetch`. A command has an id, so it is played once even if it goes both ways. */
export async function postCommand(body, signal) {
  const text = new URLSearchParams(body).toString();
  const reply = await bySocket("command", text, text);
  const response = reply
    ? new Response(reply.text ?? "", { status: reply.status, headers: { "Content-Type": "text/plain" } })
    : await fetch(`${location.pathname}/commands`, {
        method: "POST",
        headers,
        body: new URLSearchParams(text),
        signal,
      });
  announce("replied", { ok: response.ok, text: reply?.text ?? `Status ${response.status}` });
  return response;
}

/** A part of the page that the server draws only while it is open. webapp/render/panes.py names them. */
export class Pane {
  #name;
  #serial = 0;
  // The form that the server is keeping up to date, and the promise of its latest reply.
  #kept = null;

  constructor(name) {
    this.#name = name;
    panes.set(name, this);
  }

  /** Resolves as `ask` does, or never if it is asked again first. Asking for what is open already costs nothing. */
  ask(fields) {
    const form = new URLSearchParams(fields).toString();
    if (this.#kept?.form !== form) {
      this.#serial += 1;
      this.#kept = { form };
      this.#kept.reply = this.#request(this.#kept);
    }
    const serial = this.#serial;
    return new Promise((resolve) => this.#kept.reply.then((reply) => serial === this.#serial && resolve(reply)));
  }

  close() {
    if (this.#kept && socket?.connected) socket.emit("pane", { name: this.#name });
    this.#serial += 1;
    this.#kept = null;
  }

  /** With what a push brought. */
  update(drawn) {
    if (this.#kept && drawn.serial === this.#serial) this.#kept.reply = Promise.resolve(asReply(drawn));
  }

  /** The server no longer keeps it up to date. */
  forget() {
    this.#kept = null;
  }

  async #request(kept) {
    const drawn = await bySocket("pane", { name: this.#name, serial: this.#serial, form: kept.form }, kept.form);
    if (drawn) return asReply(drawn);
    if (this.#kept === kept) this.forget();
    return ask(this.#name, new URLSearchParams(kept.form));
  }
}

export function updatePanes(drawn = []) {
  for (const each of drawn) panes.get(each.name)?.update(each);
}

export function forgetPanes() {
  for (const pane of panes.values()) pane.forget();
}
