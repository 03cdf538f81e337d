// Starts a table's page. These scripts draw, point and send: every rule is on the server.
import { connect } from "./live.js";
import "./announcer.js";
import "./banner.js";
import "./log.js";
import "./portraits.js";
import "./spotlight.js";

const { view } = document.body.dataset;
const FOR_PLAYERS = [
  "sending",
  "chat",
  "panels",
  "links",
  "dock",
  "forms",
  "search",
  "tray",
  "uploads",
  "notes",
  "shelf",
  "throws",
  "tips",
  "lessons",
  "shortcuts",
];
const wanted = [...(view === "display" ? [] : FOR_PLAYERS), ...(view === "gm" ? ["screen", "handout-editor"] : [])];
await Promise.all(wanted.map((name) => import(`./${name}.js`)));
connect();
