// The table: the seats, the hats, the direction of play and the dice.

import { byId, coloured, die, draw, element, hat, name, tags } from "./drawing.js";
import { openSeat } from "./menus.js";
import { canPick, isDealing, pick, picksOf } from "./picking.js";

// Beyond these, names would not fit round a circle, and the players sit along a long table.
const MOST_IN_A_RING = 8;
const LONGEST_IN_A_RING = 11;

let diceShown;

export function drawTable(pad) {
  const { places, clockwise } = pad;
  const isRound =
    places.length <= MOST_IN_A_RING && places.every(({ player }) => player.length <= LONGEST_IN_A_RING);
  const rows = Math.ceil(places.length / 2);
  byId("table").className = `${isRound ? "round" : "long"} ${clockwise ? "" : "reversed"}`;
  byId("table").style.setProperty("--rows", rows);
  byId("direction").setAttribute("aria-label", `Play goes ${clockwise ? "" : "counter-"}clockwise`);
  const position = (index) => {
    const [row, column] = index < rows ? [index + 1, 3] : [2 * rows - index, 1];
    return isRound ? `--angle: ${index / places.length}turn` : `grid-area: ${row} / ${column}`;
  };
  draw(
    "seats",
    places.map((place, index) => seat(place, position(index), pad.unit)),
  );
  drawDice(pad);
}

function seat(place, position, unit) {
  const { player, rolling } = place;
  const [isAnswer, picks] = [canPick(player), picksOf(player)];
  const face = element(
    "button",
    { onclick: () => (isAnswer ? pick(player) : openSeat(player)), "data-repeats": isAnswer && isDealing() },
    name(player),
    element("span.token", {}, place.drinks, element("span.unseen", {}, ` ${unit}`)),
    element("span.hats", {}, place.hats.map(hat)),
    tags(place),
    picks > 0 && element("b.picks", {}, `+${picks}`),
    rolling && element("span.unseen", {}, "has the dice"),
  );
  const item = element("li.seat", { style: coloured(place) + position }, face);
  item.classList.toggle("rolling", rolling);
  item.classList.toggle("answer", isAnswer);
  item.classList.toggle("away", place.tags.includes("away"));
  return item;
}

function drawDice({ dice, throw: number, tumbling }) {
  byId("dice").classList.toggle("tumbling", tumbling);
  if (`${number} ${dice}` === diceShown) return; // new dice tumble in, so don't redraw old ones
  diceShown = `${number} ${dice}`;
  byId("dice").setAttribute("aria-label", dice ? `Last roll: ${dice[0]} and ${dice[1]}` : "No roll yet");
  byId("dice").replaceChildren(...(dice ?? [0, 0]).map(die));
}
