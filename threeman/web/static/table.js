// The table: the seats, the hats, who drinks now, the direction of play and the dice.

import { button, byId, coloured, die, direction, draw, element, hat, name } from "./drawing.js";
import { send } from "./referee.js";
import { openSeat } from "./seat.js";
import { arrange } from "./seating.js";
import { answering, currentPad, isWide, recentPads } from "./state.js";

let diceShown = "";

/** @param {Pad} pad */
export function drawTable(pad) {
  const { places, clockwise } = pad;
  const table = byId("table");
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const type = isWide()
    ? { least: 0.85 * rem, readable: 0.9 * rem, most: 1.5 * rem }
    : { least: 10, readable: 12, most: 18 };
  const players = places.map((place) => place.player);
  const { shape, style, sizes, position } = arrange(players, table.getBoundingClientRect(), type);
  table.className = clockwise ? shape : `${shape} reversed`;
  table.style.cssText = style;
  direction.setAttribute("aria-label", `Play goes ${clockwise ? "" : "counter-"}clockwise`);
  draw(
    "seats",
    places.map((place, index) => seat(place, `--name-size: ${sizes[index]}px; ${position(index)}`, pad)),
  );
  drawDice(pad);
}

/**
 * @param {Place} place
 * @param {string} style
 * @param {Pad} pad
 */
function seat(place, style, { picking, unit }) {
  const { player, rolling, drinks_now, dealt } = place;
  const isAnswer = Boolean(picking?.players.includes(player));
  const face = [
    element(
      "span.label",
      {},
      name(player),
      element(
        "span.tags",
        {},
        place.tags.map((tag) => element("span.tag", {}, tag)),
      ),
    ),
    element("span.token", {}, place.drinks, element("span.unseen", {}, ` ${unit}`)),
    element("span.hats", {}, place.hats.map(hat)),
    drinks_now > 0 &&
      element("b.drinks-now", { "data-count": drinks_now }, element("span", {}, place.due.split(",")[0])),
    dealt > 0 && element("b.dealt", {}, `+${dealt}`),
    rolling && element("span.unseen", {}, "has the dice"),
  ];
  const tappable = button(face, () => tapSeat(player), { "data-repeats": isAnswer && picking?.deals });
  const item = element("li.seat", { style: coloured(place) + style }, tappable);
  item.classList.toggle("rolling", rolling);
  item.classList.toggle("drinking", drinks_now > 0);
  item.classList.toggle("answer", isAnswer);
  item.classList.toggle("away", place.tags.includes("away"));
  return item;
}

/**
 * It answers the open question, or one that has only just been closed.
 * @param {string} player
 */
function tapSeat(player) {
  const asked = [...recentPads(), currentPad()].findLast(({ picking }) => picking?.players.includes(player));
  if (!asked) openSeat(player);
  else send(asked.picking?.deals ? `1 to ${player}` : player, { intent: "seat", player }, answering(asked));
}

/**
 * A TV's header has the dice when its table has no room for them.
 * @param {Pad} pad
 */
function drawDice({ dice, throw: number, tumbling }) {
  const isNew = `${number} ${dice}` !== diceShown; // new dice tumble in, so old ones are not redrawn
  diceShown = `${number} ${dice}`;
  for (const tray of document.querySelectorAll(".dice")) {
    tray.classList.toggle("tumbling", tumbling);
    tray.setAttribute("aria-label", dice ? `Last roll: ${dice[0]} and ${dice[1]}` : "No roll yet");
    if (isNew) tray.replaceChildren(...(dice ?? [0, 0]).map(die));
  }
}
