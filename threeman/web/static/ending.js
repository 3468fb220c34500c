// The screen after a game. It stays when the referee has gone.

import { button, draw, element, find, shrinkToFit } from "./drawing.js";
import { openHistory } from "./history.js";
import { knownLink } from "./invitation.js";
import { press } from "./referee.js";
import { score } from "./score.js";

/** @param {Pad} pad */
export function drawEnding({ last_game, answers, said }) {
  draw(
    "result",
    last_game ? score("That's the game", last_game) : element("h2", {}, "The lobby has closed"),
    said ? element("p.note", { role: "status" }, said) : null,
  );
  const flag = knownLink()?.shared ? "--share" : "--web";
  const gone = `The referee has stopped. The next game appears here if the host runs “threeman play ${flag}”.`;
  const choices = answers.map((answer, place) =>
    button(answer.label, () => press(answer), { class: !place && "gold" }),
  );
  draw("next", choices.length ? [...choices, button("History", openHistory)] : element("p.note", {}, gone));
  shrinkToFit(find("#result", HTMLElement));
}
