// Starts a table's page. These scripts draw, point and send: every rule is on the server.
import { connect } from "./live.js";
import "./log.js";

if (document.body.dataset.view !== "display") {
  await Promise.all(["sending", "drafts", "panels", "links", "dock", "forms"].map((name) => import(`./${name}.js`)));
}
connect();
