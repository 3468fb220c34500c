// The last rolls, and the sheet in which one of them is put right or taken back.

import { dieKeys, rollKeys } from "./dice.js";
import { button, die, element } from "./drawing.js";
import { buttonRow, drawSheet, openSheet } from "./menus.js";
import { send } from "./referee.js";
import { closeSheets } from "./sheets.js";
import { currentPad } from "./state.js";

const CHANGED = "Someone has just changed that roll.";

/** The list does not follow the game, or a new roll would push another under a thumb. */
export function openRolls() {
  const { rolls } = currentPad();
  const about = "The latest is first. Tap one to put it right.";
  openSheet("Last rolls", {
    body: () => [element("p.note", {}, about), element("ol.rolls", {}, rolls.map(item))],
  });
}

/** @param {PastRoll} roll */
function item(roll) {
  const dice = roll.numbers.map((number) => (number > 6 ? element("b", {}, number) : die(number)));
  const face = [element("bdi", {}, roll.by.join(" and ")), ...dice];
  const repairing = button(face, () => openRepair(roll), { "aria-label": title(roll) });
  return element("li", {}, repairing);
}

/** @param {PastRoll} roll */
const title = ({ by, numbers }) => `${by.join(" and ")}: ${numbers.join(" and ")}`;

/** @param {PastRoll} roll */
function openRepair(roll) {
  const chosen = [...roll.numbers];
  const whose = `${roll.by.join(" and ")}'s roll`;

  /** @param {number[]} [numbers] none to take it back */
  function repair(numbers) {
    closeSheets();
    const words = numbers ? `${whose} was ${numbers.join(" and ")}` : `take back ${whose}`;
    send(words, { ...roll.repair, numbers });
  }

  /** @type {(face: number, player: string) => void} */
  function choose(face, player) {
    chosen[roll.by.indexOf(player)] = face;
    if (roll.by.length === 1) repair(chosen);
    else drawSheet();
  }

  const choices = () => [
    element("p.offer", {}, roll.singly ? "What did each die show?" : "What was it really?"),
    roll.singly
      ? dieKeys(
          choose,
          roll.by.map((player, place) => [player, chosen[place]]),
        )
      : rollKeys(repair, roll.numbers),
    buttonRow([
      button("Take it back", () => repair()),
      roll.by.length > 1 &&
        button("Correct both", () => repair(chosen), {
          class: "gold",
          disabled: `${chosen}` === `${roll.numbers}`,
        }),
    ]),
  ];
  const stands = () => currentPad().rolls.some((each) => JSON.stringify(each) === JSON.stringify(roll));
  openSheet(title(roll), { body: () => (stands() ? choices() : [element("p.offer", {}, CHANGED)]) });
}
