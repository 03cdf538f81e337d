// The chronicle's dates, in the reader's own time zone, and marking its news as read.
import { all, ask, OFFLINE, on, onClick, toast } from "../../page.js";

const DATES = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

function writeDates() {
  for (const time of all("#chronicle time:empty")) time.textContent = DATES.format(Number(time.dataset.at));
}

on("drawn", writeDates);
on("campaign-opened", writeDates);
onClick("#news-read", async () => {
  const reply = await ask("news/read", new URLSearchParams());
  if (!reply?.ok) toast(reply?.text ?? OFFLINE);
});
