// The controls of a game: dice, answers, undo and the typed line. They keep their places.

import { dieKeys, rollKeys } from "./dice.js";
import { button, byId, draw, element, find } from "./drawing.js";
import { openLastGame, openMore } from "./more.js";
import { phone, press, send } from "./referee.js";
import { openRolls } from "./rolls.js";
import { answering, currentPad, hasPad, isWide, recentPads } from "./state.js";

const line = find("#line", HTMLInputElement);
const undo = find("#undo", HTMLButtonElement);

/** @param {Pad} pad */
export function drawControls(pad) {
  draw(
    "asking",
    element("h2", { id: "hint" }, pad.hint),
    pad.answers.map((answer) => button(answer.label, () => press(answer), { class: "gold" })),
    isAfterAGame(pad) && !isWide() && button("Last game", openLastGame),
  );
  draw("keys", keys(padForKeys(pad)));
  byId("keys").classList.toggle("unasked", !pad.wants_dice);
  draw("undoes", pad.undoes);
  undo.disabled = !pad.undoes;
  find("#rolls", HTMLButtonElement).disabled = !pad.rolls.length;
  line.placeholder = pad.wants_rule ? "The rule" : "A call";
  line.classList.toggle("wanted", pad.wants_rule);
}

/**
 * When someone else calls for other keys, the old ones stay for a moment, as a thumb may be on its way to them.
 * @param {Pad} pad
 */
function padForKeys(pad) {
  const holders = (/** @type {Pad} */ { one_die }) => one_die.map(([player]) => player).join();
  const recent = recentPads().filter(({ phase }) => phase === "playing");
  const isOwnDoing = [...recent.slice(1), pad].every(({ moved_by }) => moved_by === phone);
  return (!isOwnDoing && recent.findLast((each) => holders(each) !== holders(pad))) || pad;
}

/** @param {Pad} pad whose step the keys answer */
function keys(pad) {
  /** @type {(dice: number[]) => unknown} */
  const roll = (dice) => send(dice.join(" and "), { intent: "roll", dice }, answering(pad));
  /** @type {(face: number, by: string) => unknown} */
  const oneDie = (face, by) =>
    send(`${by} rolled ${face}`, { intent: "total", number: face, by }, answering(pad));
  return pad.one_die.length ? dieKeys(oneDie, pad.one_die) : rollKeys(roll, pad.dice);
}

/** @param {Pad} pad */
export const isAfterAGame = (pad) => pad.last_game !== null && pad.score.rolls.at(-1) === 0;

undo.onclick = () => send(`undo ${currentPad().undoes}`, { intent: "undo" });
byId("rolls").onclick = openRolls;
byId("more").onclick = openMore;

byId("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (line.readOnly) return;
  line.readOnly = true;
  if (await send(line.value, { intent: "line", is_rule: currentPad().wants_rule })) line.value = "";
  line.readOnly = false;
};

// On a keyboard, a digit begins a typed roll from anywhere on the page.
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  const isPlaying = hasPad() && currentPad().phase === "playing" && !document.querySelector("dialog[open]");
  if (isPlaying && /^[1-6]$/.test(key) && !(ctrlKey || metaKey || altKey)) line.focus();
});
