// The table: seats in a circle, the hats, the direction of play and the dice.

import { byId, die, element, seatColour } from "./drawing.js";

const MOST_NAME_CARDS = 10; // with more players, names run inwards like spokes
const HAT_NUMBERS = { "Three Man": "3", "Six Man": "6" };

let diceShown;

export function drawTable(pad) {
  const table = byId("table");
  table.classList.toggle("crowded", pad.places.length > MOST_NAME_CARDS);
  table.classList.toggle("reversed", !pad.clockwise);
  table.style.setProperty("--seats", pad.places.length);
  byId("direction").setAttribute("aria-label", `Play goes ${pad.clockwise ? "" : "counter-"}clockwise`);
  byId("seats").replaceChildren(...pad.places.map((place, index) => seat(place, index, pad)));
  drawDice(pad.dice);
}

function seat(place, index, pad) {
  const name = element("bdi", "name", place.player);
  name.title = place.player;
  const token = element("span", "token", place.drinks, element("span", "unseen", ` ${pad.unit}`));
  const hats = element("span", "hats", ...place.hats.map(hat));
  const item = element("li", "seat", name, token, hats);
  if (place.away || place.water) item.append(element("span", "tag", place.away ? "away" : "water"));
  if (place.rolling) item.append(element("span", "unseen", "has the dice"));

  const turn = index / pad.places.length;
  item.classList.toggle("rolling", place.rolling);
  item.classList.toggle("away", place.away);
  item.classList.toggle("left", turn > 0.5);
  item.style.setProperty("--angle", `${turn}turn`);
  item.style.setProperty("--colour", seatColour(index));
  return item;
}

function hat(title) {
  const drawing = byId("hat").content.firstElementChild.cloneNode(true);
  drawing.setAttribute("aria-label", title);
  drawing.querySelector("text").textContent = HAT_NUMBERS[title] ?? title[0];
  return drawing;
}

function drawDice(dice) {
  const label = dice ? `Last roll: ${dice[0]} and ${dice[1]}` : "No roll yet";
  if (label === diceShown) return; // new dice tumble in, so don't redraw old ones
  diceShown = label;
  byId("dice").setAttribute("aria-label", label);
  byId("dice").replaceChildren(...(dice ?? [0, 0]).map(die));
}
