// The form that adds a player to a game, or says how a name in the lobby sounds.

import { byId, draw, element, fill } from "./drawing.js";
import { send } from "./referee.js";
import { state } from "./state.js";

const form = byId("newcomer");
const { player, spoken, after } = form.elements;

export function openNewcomer(seated) {
  draw("adding-title", seated ? "How it sounds" : "Add a player");
  if (seated || state.pad.places.some((place) => place.player.toLowerCase() === player.value.toLowerCase()))
    form.reset();
  player.value = seated ?? player.value; // a name that was refused is still there to put right
  player.readOnly = spoken.required = after.parentElement.hidden = Boolean(seated);
  fill(
    after,
    state.pad.places.map((place) => element("option", {}, place.player)),
  );
  after.selectedIndex = after.length - 1;
  byId("adding").showModal();
  (seated ? spoken : player).focus();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const entry = spoken.value ? `${player.value}=${spoken.value}` : player.value;
  if (
    await send(`${player.value} joins`, {
      intent: "join",
      player: entry,
      after: player.readOnly ? null : after.value,
    })
  )
    byId("adding").close();
};
