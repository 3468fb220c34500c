// The screen that stays when the referee has gone.

import { draw, element, find, shrinkToFit } from "./drawing.js";
import { knownLink } from "./invitation.js";
import { score } from "./score.js";

/** @param {Pad} pad */
export function drawEnding({ last_game }) {
  const result = last_game ? score("That's the game", last_game) : element("h2", {}, "The lobby has closed");
  const flag = knownLink()?.shared ? "--share" : "--web";
  const after = `Get home safely. The next game appears here if the host starts it with “threeman play ${flag}”.`;
  draw("over", element("section.card.score", { tabindex: 0 }, result), element("p.note", {}, after));
  shrinkToFit(find("#over .score", HTMLElement));
}
