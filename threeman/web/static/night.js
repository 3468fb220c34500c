// The night so far: a line for each player's running total, with the standings as its key.

import { byId, element, seatColour, write } from "./drawing.js";

export function drawNight({ night, places, unit }) {
  const points = [[0, []], ...night];
  const rolls = points.at(-1)[0];
  const most = Math.max(1, ...night.flatMap(([, drinks]) => drinks));

  const lines = places.map((_, seat) => {
    const line = document.createElementNS(byId("chart").namespaceURI, "polyline");
    const path = points.map(([roll, drinks]) => [roll / (rolls || 1), 1 - (drinks[seat] ?? 0) / most]);
    line.setAttribute("points", path.map(([x, y]) => `${100 * x},${100 * y}`).join(" "));
    line.setAttribute("stroke", seatColour(seat));
    return line;
  });
  byId("chart").replaceChildren(...lines);
  write("night-span", `${unit} over ${rolls} ${rolls === 1 ? "roll" : "rolls"}`);

  const ranked = [...places.entries()].sort(([, a], [, b]) => b.drinks - a.drinks);
  byId("standings").replaceChildren(...ranked.map(standing));
}

function standing([seat, place]) {
  const item = element("li", "", element("bdi", "", place.player), element("b", "", place.drinks));
  item.style.setProperty("--colour", seatColour(seat));
  return item;
}
