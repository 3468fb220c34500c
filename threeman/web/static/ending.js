// The screen that stays when the referee has gone.

import { draw, element } from "./drawing.js";
import { score } from "./score.js";

export function drawEnding({ last_game, unit }) {
  const result = last_game
    ? score("That's the game", last_game, unit)
    : element("h2", {}, "The lobby has closed");
  const after = "Get home safely. If there is another game this evening, it will appear here.";
  draw("over", element("section.card.score", { tabindex: 0 }, result), element("p.note", {}, after));
}
