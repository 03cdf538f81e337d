// Buttons that copy a link.
import { _ } from "../messages.js";
import { byId, onClick, toast } from "../page.js";

onClick("[data-copy]", async (button) => {
  const input = byId(button.dataset.copy);
  input.select();
  // The clipboard API is missing on a plain http address in a home network.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (!copied && !document.execCommand("copy")) return toast(_("The link is selected: copy it with your keyboard."));
  button.textContent = _("Copied");
  setTimeout(() => {
    button.textContent = _("Copy");
  }, 2000);
});
