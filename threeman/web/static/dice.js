// The keys for dice. Each tap is a whole call, so they hold nothing.

import { button, die, element } from "./drawing.js";

const FACES = [1, 2, 3, 4, 5, 6];
// Each higher die has a run of keys in its own colour. In this order, the runs fill three rows of seven.
const HIGHER_DICE = [6, 1, 5, 2, 4, 3];
const ROLLS = HIGHER_DICE.flatMap((high) => FACES.slice(0, high).map((low) => [high, low]));

/**
 * A key for each of the 21 rolls.
 * @param {(dice: number[]) => unknown} choose
 * @param {number[] | null} marked
 */
export function rollKeys(choose, marked) {
  const keys = ROLLS.map(([high, low]) =>
    button([die(high), die(low)], () => choose([high, low]), {
      "aria-label": `${high} and ${low}`,
      "aria-current": marked?.length === 2 && Math.max(...marked) === high && Math.min(...marked) === low,
      "data-higher": high,
    }),
  );
  return element("div.roll-keys", {}, keys);
}

/**
 * A row of keys for each player who has a single die.
 * @param {(face: number, player: string) => unknown} choose
 * @param {SingleDice} rows
 */
export function dieKeys(choose, rows) {
  /** @param {SingleDice[number]} row */
  const row = ([player, marked]) =>
    element(
      "div",
      {},
      element("bdi", {}, player),
      FACES.map((face) =>
        button(die(face), () => choose(face, player), {
          "aria-label": `${player}: ${face}`,
          "aria-current": face === marked,
        }),
      ),
    );
  return element("div.die-keys", {}, rows.map(row));
}
