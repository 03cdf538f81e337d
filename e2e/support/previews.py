"""Makes the home page's picture of a game from a page that shows its board."""

import io

from PIL import Image

WINDOW = {"width": 1320, "height": 990}
SIZE = (600, 450)
# The part of the window to keep, in shares of it: the left edge, the top edge, and the width and height alike.
CROPS = {"confrontation": (0.36, 0.26, 0.54), "tactics": (0.2, 0.17, 0.62), "open": (0.13, 0.11, 0.52)}
# The picture serves every language, so its words are left out, or drawn as bars.
BOARD_ALONE = """
body { grid-template: "board" 100% / 100% !important; }
body > :not(.board-slot), #field > :not(#viewport, #tabletop, #scenery, #map-viewport), #piece-names, .unit .tags,
#tabletop :is(#over, #sights) text, .token .name, .mark.text, .card :is(small, .marks, .states, .award),
.wounds::before, #stage :is(.caption, .result), #goals, .card:nth-child(n + 3) { display: none !important; }
#middle { grid-template-columns: 1fr !important; }
.pools { zoom: 2.05 !important; }
#stage { min-height: 0 !important; background: none !important; box-shadow: none !important; }
#stage .roll { font-size: 3.4rem !important; }
.card .name { width: 80%; height: 0.6rem; border-radius: 1rem; background: var(--line); color: transparent; }
.tray { grid-template-columns: 0 1fr auto; color: transparent; }
"""
ADD_STYLE = """(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  document.adoptedStyleSheets = [sheet];
}"""
SETTLE_MS = 1500


def save(page, game_id):
    page.evaluate(ADD_STYLE, BOARD_ALONE)
    page.set_viewport_size(WINDOW)
    left, top, share = CROPS.get(game_id, (0, 0, 1))
    width, height = WINDOW.values()
    box = (left * width, top * height, (left + share) * width, (top + share) * height)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.wait_for_timeout(SETTLE_MS)
        picture = Image.open(io.BytesIO(page.screenshot())).resize(SIZE, Image.Resampling.LANCZOS, box)
        picture.save(f"static/{game_id}/preview-{scheme}.webp", quality=72, method=6)
