// Keeps the page in step with the table.

import { io } from "../../vendor/socket.io/socket.io.esm.min.js";
import { _ } from "../messages.js";
import { announce, byId, morph, OFFLINE, page, toast } from "../page.js";
import { forgetPanes, updatePanes, useSocket } from "./socket.js";

const WORDS = { live: _("Live"), lost: _("Reconnecting…"), refused: _("Not connected") };

function showConnection(state) {
  const isBack = state === "live" && byId("connection").dataset.state !== "live";
  if (isBack && byId("toast").textContent === OFFLINE) toast("");
  byId("connection").dataset.state = state;
  byId("connection").textContent = WORDS[state];
}

function apply(push) {
  if (push.layout !== page.layout) return location.reload();
  announce("pushing", push);
  for (const [id, html] of Object.entries(push.regions)) {
    if (byId(id)) morph(byId(id), html, "outerMorph");
  }
  // A page that is up to date when it connects is sent no region, and its scripts start from what it was loaded with.
  if (push.whole) announce("drawn");
  // Until now the boards have put off asking for their lights, which would have taken a request.
  page.connected = true;
  updatePanes(push.panes);
  announce("pushed", push);
  page.seq = push.seq;
  showConnection("live");
}

// While the server has lost its database.
const RETRY_MS = 2000;
const GESTURE_MS = 50;
let socket;
let queued;

/** Tells the others of a ping, a ruler or a drag. Of several that come quickly, the first and the last are sent. */
export function gesture(message) {
  if (queued !== undefined) {
    queued = message;
    return;
  }
  if (socket?.connected) socket.emit("gesture", message);
  queued = null;
  setTimeout(() => {
    const last = queued;
    queued = undefined;
    if (last) gesture(last);
  }, GESTURE_MS);
}

let isGmScreenOpen = false;
/** The GM screen is pushed only while it is open. */
export function watchScreen(shown) {
  isGmScreenOpen = shown;
  if (socket?.connected) socket.emit("screen", shown);
}

export function connect() {
  socket = io({
    path: `${page.root}/socket.io`,
    query: { table: page.table },
    auth: { table: page.table, view: page.view, csrf: page.csrf, language: document.documentElement.lang },
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: 3000,
  });
  useSocket(socket);
  // Socket.IO replays nothing, so after any doubt the page asks for everything.
  let expected = null;
  const sync = () => {
    expected = null;
    forgetPanes();
    if (!socket.connected) return;
    // The first time, the server still knows what it drew this page with, and sends only what has changed.
    socket.emit("sync", { gm_screen: isGmScreenOpen, page: page.drawn ?? "", hidden: document.hidden });
    delete page.drawn;
  };

  socket.on("connect", sync);
  socket.on("push", (push) => {
    if (push.whole || push.n === expected) {
      expected = push.n + 1;
      apply(push);
    } else if (expected !== null) {
      sync();
    }
  });
  socket.on("again", () => setTimeout(sync, RETRY_MS));
  socket.on("gesture", (seen) => announce("gesture", seen));
  // The page that loads instead says why.
  socket.on("dismissed", () => location.reload());
  socket.on("disconnect", () => {
    forgetPanes();
    showConnection("lost");
  });
  socket.on("connect_error", (error) => {
    const again = error.data?.again;
    showConnection(socket.active || again ? "lost" : "refused");
    if (again) setTimeout(() => socket.connect(), RETRY_MS);
    else if (!socket.active) toast(_("{problem} Reload the page to try again.", { problem: error.message }));
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? socket.emit("hidden") : sync()));
  window.addEventListener("online", sync);
  window.addEventListener("pageshow", (event) => event.persisted && socket.connect());
}
