// The controls of a game: dice, answers, undo and the typed line. They keep their places.

import { clearDice, diceHint, keepUp, keypads, tapDie, unsent } from "./dice.js";
import { button, byId, draw, element, find } from "./drawing.js";
import { openLastGame, openMore } from "./menus.js";
import { press, send } from "./referee.js";
import { currentPad, hasPad, isWide } from "./state.js";

const line = find("#line", HTMLInputElement);
const undo = find("#undo", HTMLButtonElement);

/** @param {Pad} pad */
export function drawControls(pad) {
  keepUp(pad);
  draw(
    "asking",
    element("h2", { id: "hint" }, diceHint() || pad.hint),
    pad.answers.map((answer) => button(answer.label, () => press(answer), { class: "gold" })),
    isAfterAGame(pad) && !isWide() && button("Last game", openLastGame),
  );
  draw("keypads", keypads());
  draw("undoes", unsent() || pad.undoes);
  undo.disabled = !(unsent() || pad.undoes);
  line.placeholder = pad.wants_rule ? "The rule is…" : "Type a call";
  line.classList.toggle("wanted", pad.wants_rule);
}

/** @param {Pad} pad */
export const isAfterAGame = (pad) => pad.last_game !== null && pad.score.rolls.at(-1) === 0;

undo.onclick = () => (unsent() ? clearDice() : send(`undo ${currentPad().undoes}`, { intent: "undo" }));
byId("more").onclick = openMore;

byId("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (line.readOnly) return;
  line.readOnly = true;
  if (await send(line.value, { intent: "line", is_rule: currentPad().wants_rule })) line.value = "";
  line.readOnly = false;
};

addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  const isTyping = target instanceof Element && target.closest("input, dialog");
  if (!hasPad() || currentPad().phase !== "playing" || isTyping || repeat || ctrlKey || metaKey || altKey)
    return;
  if (key === "Escape") clearDice();
  if (/^[1-6]$/.test(key)) tapDie(Number(key));
});
