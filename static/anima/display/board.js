// On a display, the card that is rolling and those that it strikes stand out.
import { followTheAction } from "../../js/display/action.js";
import { all, byId } from "../../js/page.js";

const cards = () => all("#board .card");

followTheAction({
  pieces: cards,
  acting: ":has(.turn.active)",
  show() {
    const rolling = byId(`card-${byId("stage").dataset.who}`);
    for (const card of cards()) card.toggleAttribute("data-ui-rolling", card === rolling);
    // Only a very crowded board scrolls.
    rolling?.scrollIntoView({ block: "nearest" });
  },
});
