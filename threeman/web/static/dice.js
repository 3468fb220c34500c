// Entering dice. The first die of a roll stays on this page, and the roll answers the step at which it was begun.

import { button, die, element } from "./drawing.js";
import { phone, send, tell } from "./referee.js";
import { answering, currentPad, recentPads, redraw } from "./state.js";
import { stored } from "./stored.js";

const FACES = [1, 2, 3, 4, 5, 6];
const HOLD_MS = 20000; // after which a lone die was a slip of the thumb
const OTHER_HALF_MS = 4000; // how long the second die of an overtaken roll may still come

/**
 * A roll that is half entered, or a correction.
 * @typedef {object} Entry
 * @property {Answering} begun
 * @property {number} moved the pad's, as last looked at
 * @property {number} until when it lapses
 * @property {number} [face] the first die
 * @property {Correctable} [corrects]
 * @property {boolean} [isOvertaken] someone else has moved play on, and the guest has been told
 */
const entry = stored("sessionStorage", "dice", /** @type {Entry | null} */ (null));
let timer = 0;

const underWay = () => (entry.value?.isOvertaken ? null : entry.value);

/** @param {Partial<Entry>} changes to the entry, which is begun if need be */
function enter(changes, lasts = HOLD_MS) {
  const earlier = underWay() ?? { begun: answering(), moved: currentPad().throw };
  entry.value = { ...earlier, until: Date.now() + lasts, ...changes };
}

/** @param {Pad} pad */
export function keepUp({ moved_by, throw: moved }) {
  const held = underWay();
  if (held && !held.corrects && held.moved !== moved) {
    const isOvertaken = moved_by !== phone;
    enter({ moved, isOvertaken }, isOvertaken ? OTHER_HALF_MS : HOLD_MS);
    if (isOvertaken) tell(`Your ${held.face} is cleared: the game moved on first.`);
  }
  clearTimeout(timer);
  if (entry.value) timer = setTimeout(lapse, entry.value.until - Date.now());
}

function lapse() {
  if (underWay())
    tell(
      entry.value?.corrects ? "Nothing was corrected." : "A roll needs both dice, so that one is cleared.",
    );
  clearDice();
}

export function clearDice() {
  entry.value = null;
  redraw();
}

export function diceHint() {
  const { face, corrects } = underWay() ?? {};
  if (face) return `${face} and…`;
  return corrects && `Not ${corrects.label}, but…`;
}

/** What an undo takes back before it reaches the referee. */
export function unsent() {
  const { face, corrects } = underWay() ?? {};
  return corrects ? "correction" : face && `the ${face}`;
}

/** @param {Correctable} corrects */
export function beginCorrection(corrects) {
  entry.value = null;
  enter({ corrects });
  redraw();
}

/**
 * With a die each, a key on the keyboard is for the first who has yet to roll.
 * @param {number} face
 * @param {string} [by]
 */
export function tapDie(face, by = nextToRoll(singleDice())) {
  const held = entry.value;
  const missed = !by && !held && lastSingleDie(face);
  if (by) finish(`${by} rolled ${face}`, { intent: "total", number: face, by }, underWay());
  else if (missed)
    send(`${missed.by} rolled ${face}`, { intent: "total", number: face, by: missed.by }, missed.begun);
  else if (held?.face && (!held.isOvertaken || isOtherHalf(held.face, face)))
    finish(`${held.face} and ${face}`, { intent: "roll", dice: [held.face, face] }, held);
  else enter({ face });
  redraw();
}

/**
 * @param {string} words
 * @param {Command} command
 * @param {Entry | null} held
 */
function finish(words, command, held) {
  const corrects = Boolean(held?.corrects);
  send(corrects ? `correction, ${words}` : words, command, { ...(held?.begun ?? answering()), corrects });
  entry.value = null;
}

/**
 * Whether a die finishes an overtaken roll. Taken as a first die, it would put every later roll out of step.
 * @param {number} first
 * @param {number} second
 */
function isOtherHalf(first, second) {
  const dice = currentPad().dice;
  return !dice?.includes(first) || second === dice[1 - dice.indexOf(first)];
}

/**
 * The named row that a die was meant for, if someone else has just entered it and the rows have gone.
 * @param {number} face
 */
function lastSingleDie(face) {
  const { dice, moved_by } = currentPad();
  const named = recentPads().findLast((pad) => pad.one_die.length);
  if (!named || moved_by === phone || (named.one_die.length > 1 && !dice?.includes(face))) return null;
  const by = named.one_die.length > 1 ? named.one_die[dice?.lastIndexOf(face) ?? 0][0] : named.one_die[0][0];
  return { by, begun: answering(named) };
}

const singleDice = () => (underWay()?.corrects ?? currentPad()).one_die;

/** @param {SingleDice} rows */
const nextToRoll = (rows) => (rows.find(([, face]) => !face) ?? rows.at(0))?.[0];

export function keypads() {
  const named = singleDice().map(([player, face]) => keypad(face, player));
  return named.length ? named : keypad(underWay()?.face);
}

/**
 * @param {number | null} [chosen]
 * @param {string} [player]
 */
function keypad(chosen, player) {
  const keys = FACES.map((face) =>
    button(die(face), () => tapDie(face, player), {
      "aria-label": player ? `${player}: ${face}` : `Die ${face}`,
      class: face === chosen && "held",
      "data-repeats": !player,
    }),
  );
  return element(player ? "div.keypad.named" : "div.keypad", {}, player && element("bdi", {}, player), keys);
}
