// Answering by tapping seats. Drinks add up on this page, and go to the referee as one call.

import { button } from "./drawing.js";
import { isWaiting, send } from "./referee.js";
import { redraw, state } from "./state.js";

let picks = []; // a name for each tap
let question;
let isSent = false; // so that a tap too many is not the start of a second hand-out

const picking = () => state.pad.picking;
export const isDealing = () => picking()?.intent === "give_drinks";
export const canPick = (player) => Boolean(picking()?.players.includes(player));
export const picksOf = (player) => (isDealing() ? picks.filter((name) => name === player).length : 0);

export function noticeQuestion(pad) {
  const now = JSON.stringify([pad.throw, pad.picking]);
  if (now === question) return;
  question = now;
  isSent = false;
  if (isDealing() || !pad.picking || !isWaiting()) picks = [];
}

export function pickingHint() {
  if (!picking()) return null;
  return isDealing() && picks.length ? `${picking().most - picks.length} to go` : picking().hint;
}

export function pick(player) {
  const { intent, most, chosen } = picking();
  if (isDealing()) {
    if (!isSent && picks.push(player) === most) sendPicks();
  } else {
    // The last tap may still be on its way, so it counts along with those that the referee knows of.
    const earlier = isWaiting() && picks.length ? picks : chosen;
    if (earlier.includes(player)) return;
    picks = [...earlier, player].slice(-most);
    send(picks.join(" and "), { intent, players: picks });
  }
  redraw();
}

export function restButton() {
  if (!isDealing() || !picks.length) return null;
  const last = picks.at(-1);
  return button(`${new Set(picks).size > 1 ? "Rest" : "All"} to ${last}`, () => sendPicks(last), {
    class: "gold",
  });
}

export async function sendPicks(getsTheRest) {
  if (!isDealing() || !picks.length) return;
  const shares = [...new Set(picks)].map((player) => [
    player,
    player === getsTheRest ? null : picksOf(player),
  ]);
  const words = shares.map(([player, count]) => `${count ?? "the rest"} to ${player}`).join(", ");
  picks = [];
  isSent = true;
  if (!(await send(words, { intent: "give_drinks", shares }))) isSent = false;
}

/** Whether there were drinks to take back. */
export function clearPicks() {
  return isDealing() && picks.splice(0).length > 0;
}
