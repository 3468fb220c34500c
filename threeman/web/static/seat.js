// A player's sheet, and the bar for the seat that this device has claimed.

import { button, byId, coloured, draw, element, shrinkToFit } from "./drawing.js";
import { buttonRow, leaving, openSheet, section } from "./menus.js";
import { openNewcomer } from "./newcomer.js";
import { send } from "./referee.js";
import { claim, currentPad, isWide, myPlace, stepAfter } from "./state.js";

let moving = Promise.resolve();

/** @param {string} player */
export function openSeat(player) {
  const isLobby = currentPad().phase === "lobby";
  const own = () =>
    buttonRow([
      myPlace()?.player === player
        ? leaving("This isn't me", claim)
        : leaving("This is me", () => claim(player)),
      isLobby && leaving("How it sounds", () => openNewcomer(player)),
    ]);
  openSheet(player, {
    path: `menu/seat?${new URLSearchParams({ player })}`,
    player,
    body: (menus) => [own(), isLobby && seatOrder(player), menus],
  });
}

/** @param {string} player */
function seatOrder(player) {
  const players = currentPad().places.map((place) => place.player);
  /** @type {(label: string, by: number) => HTMLElement} */
  const arrow = (label, by) =>
    button(label, () => move(player, by), { "data-repeats": true, disabled: players.length < 2 });
  return section(
    `Seat ${players.indexOf(player) + 1} of ${players.length}, clockwise`,
    buttonRow([arrow("Move up", -1), arrow("Move down", 1)]),
    element("p.note.one-line", {}, `After ${neighbour(player, -1)}`),
  );
}

/** @type {(player: string, by: number) => string | undefined} */
function neighbour(player, by) {
  const players = currentPad().places.map((place) => place.player);
  return players.at((players.indexOf(player) + by) % players.length);
}

/**
 * Each move waits for the last to show, or a second press would swap the same two back.
 * @type {(player: string, by: number) => void}
 */
function move(player, by) {
  moving = moving.then(async () => {
    const [{ step }, second] = [currentPad(), neighbour(player, by)];
    if (await send(`swap ${player} and ${second}`, { intent: "swap", first: player, second }))
      await stepAfter(step);
  });
}

/** @param {Place} place */
export function waterButton({ player, chose_water }, attributes = {}) {
  const command = { intent: "set_water", player, water: !chose_water };
  return button("Water", () => send(`${player}: water ${chose_water ? "off" : "on"}`, command), {
    class: "water",
    "aria-pressed": `${chose_water}`,
    ...attributes,
  });
}

/** @param {Pad} pad */
export function drawMine({ places, unit }) {
  const [bar, place] = [byId("mine"), myPlace()];
  bar.hidden = !place;
  byId("claim").hidden = Boolean(place) || !places.length || isWide();
  if (!place) return;
  const words = [place.due, place.cue].filter(Boolean).join(". ");
  bar.style.cssText = coloured(place);
  bar.classList.toggle("due", Boolean(words));
  draw(
    "mine",
    element("p", { role: "status" }, words || place.player),
    unit !== "points" && waterButton(place),
  );
  shrinkToFit(bar);
}

byId("claim").onclick = () =>
  openSheet("Which is you?", {
    body: () => [
      element("p.offer", {}, "This phone will show what is yours to do."),
      buttonRow(currentPad().places.map(({ player }) => leaving(player, () => claim(player)))),
    ],
  });
