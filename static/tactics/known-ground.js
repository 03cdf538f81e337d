// Under fog a player gets the terrain in parts, as they learn it. This puts those together.
import { all } from "../js/page.js";
import { map } from "./map.js";

map.withParts = (json) => {
  const terrain = JSON.parse(json);
  if (terrain.heights.length) return json;
  const parts = all("#terrain-parts > [data-json]").flatMap(({ dataset }) => JSON.parse(dataset.json) ?? []);
  for (const [layer, unknown] of Object.entries({ heights: "0", kinds: "?" })) {
    const rows = Array(terrain.rows).fill(unknown.repeat(terrain.columns));
    for (const { x, y, [layer]: lines } of parts) {
      for (const [n, line] of lines.entries()) {
        rows[y + n] = rows[y + n].slice(0, x) + line + rows[y + n].slice(x + line.length);
      }
    }
    terrain[layer] = rows;
  }
  for (const edges of ["walls", "windows"]) terrain[edges] = parts.flatMap((part) => part[edges]);
  return JSON.stringify(terrain);
};
