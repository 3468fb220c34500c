// Entering dice. The first die of a roll stays on this page until the second is tapped.

import { button, die, element } from "./drawing.js";
import { sendPicks } from "./picking.js";
import { phone, send, tell } from "./referee.js";
import { redraw, state } from "./state.js";

const FACES = [1, 2, 3, 4, 5, 6];
const HOLD_MS = 20000; // after which a lone die was a slip of the thumb
const LATE_DIE_MS = 5000;

let held = null; // { face, since }
let overtaken = null; // { face, at }: a held die whose roll someone else entered
let corrects = false;
let lastThrow;
let holdTimer;

export function noticeThrow(pad) {
  if (pad.throw !== lastThrow && pad.thrower !== phone) {
    overtaken = held && { face: held.face, at: performance.now() };
    if (clearDie()) tell("Someone else got there first, so your die is cleared.");
  }
  lastThrow = pad.throw;
}

export function diceHint() {
  if (held) return `${held.face} and…`;
  return corrects && "Tap the right dice";
}

export function beginCorrection() {
  clearDie();
  corrects = true;
  redraw();
}

/** Whether there was anything to clear. */
export function clearDie() {
  const hadSome = Boolean(held || corrects);
  held = null;
  corrects = false;
  clearTimeout(holdTimer);
  return hadSome;
}

/** With a die each, a key on the keyboard is for the first who has yet to roll. */
export function tapDie(face, by = singleDice(state.pad).find(([, landed]) => !landed)?.[0]) {
  if (by) {
    send(`${by} rolled ${face}`, { intent: "total", number: face, by });
  } else if (isLateDie(face)) {
    tell("Counted already: someone else got there first.");
  } else if (held) {
    const words = `${corrects ? "correction, " : ""}${held.face} and ${face}`;
    send(words, { intent: "roll", dice: [held.face, face] }, { since: held.since, corrects });
    clearDie();
  } else {
    sendPicks();
    held = { face, since: performance.now() };
    holdTimer = setTimeout(giveUp, HOLD_MS);
  }
  overtaken = null;
  redraw();
}

/** Whether it is the other half of an overtaken roll. Taken as a first die, it would put every later roll out of step. */
function isLateDie(face) {
  if (!overtaken || performance.now() - overtaken.at > LATE_DIE_MS) return false;
  const dice = state.pad.dice ?? [];
  return !dice.includes(overtaken.face) || face === dice[1 - dice.indexOf(overtaken.face)];
}

function giveUp() {
  clearDie();
  tell("A roll needs both dice, so that one is cleared.");
  redraw();
}

const singleDice = (pad) => (corrects ? [] : pad.one_die);

export function keypads(pad) {
  const named = singleDice(pad).map(([player, landed]) => keypad(player, landed));
  return named.length ? named : keypad(undefined, held?.face);
}

function keypad(player, chosen) {
  const key = (face) =>
    button(die(face), () => tapDie(face, player), {
      "aria-label": player ? `${player}: ${face}` : `Die ${face}`,
      class: face === chosen && "held",
      "data-repeats": !player,
    });
  return element("div.keypad", {}, player && element("bdi", {}, player), FACES.map(key));
}
