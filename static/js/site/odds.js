// Works the odds out again as the question is typed.
import { all, byId, latestOnly, OFFLINE } from "../page.js";

const form = byId("question");
const ask = latestOnly();
let timer;

async function update() {
  const address = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
  const reply = await ask(address);
  if (reply?.ok || reply?.status === 400) byId("answer").innerHTML = reply.text;
  else byId("answer").textContent = reply?.text ?? OFFLINE;
  history.replaceState(null, "", address);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, 200);
});
// Something may have been typed while this script was still loading.
if (
  all("input, option", form).some(
    (field) => field.selected !== field.defaultSelected || (field.defaultValue ?? field.value) !== field.value,
  )
)
  update();
