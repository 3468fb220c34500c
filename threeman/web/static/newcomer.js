// Joining: from the lobby's box, or from the form that adds a player to a game or says how a name sounds.

import { button, draw, element, fill, find } from "./drawing.js";
import { tell } from "./messages.js";
import { press, send } from "./referee.js";
import { showSheet } from "./sheets.js";
import { claim, currentPad, isWide, myPlace, placeOf } from "./state.js";

const SEVERAL = /,| and /;

const sheet = find("#adding", HTMLDialogElement);
const form = find("#newcomer", HTMLFormElement);
const player = find("[name=player]", HTMLInputElement, form);
const spoken = find("[name=spoken]", HTMLInputElement, form);
const after = find("[name=after]", HTMLSelectElement, form);
const isMe = find("[name=me]", HTMLInputElement, form);

/**
 * A phone is never given a seat unasked: the name may be a friend's, and its owner on water.
 * @param {string} names one, or several with commas
 * @param {{ isMe?: boolean, spoken?: string, after?: string }} how
 * @returns {Promise<boolean>} whether that is the end of the matter
 */
export async function join(names, { isMe, spoken, after } = {}) {
  const player = placeOf(names)?.player;
  if (player && !spoken) {
    sheet.close();
    tell(`${player} is at the table already. Anyone else needs a nickname.`, seatOffer(player));
    return true;
  }
  const entry = spoken ? `${names}=${spoken}` : names;
  const joined = await send(`${names} joins`, { intent: "join", player: entry, after });
  if (!joined || SEVERAL.test(names)) return joined;
  const [newcomer] = names.split("=");
  if (isMe) claim(newcomer);
  else if (isMe === undefined && !isWide() && !myPlace())
    tell(`${newcomer} has a seat.`, seatOffer(newcomer));
  return true;
}

/** @param {string} player */
const seatOffer = (player) => ({ label: "This is me", accept: () => claim(player) });

/**
 * Each seats someone who has played at this table before.
 * @param {Pad} pad
 */
export const regularButtons = ({ regulars }) =>
  regulars.map((each) => button(`+ ${each.label}`, () => press(each, `${each.label} joins`)));

/** @param {string} [seated] whose name it is to respell */
export function openNewcomer(seated) {
  draw("adding-title", seated ? "How it sounds" : "Add a player");
  form.reset();
  player.value = seated ?? "";
  player.readOnly = spoken.required = Boolean(seated);
  for (const label of [...after.labels, ...(isMe.labels ?? [])]) label.hidden = Boolean(seated);
  fill(
    after,
    currentPad().places.map((place) => element("option", {}, place.player)),
  );
  after.selectedIndex = after.length - 1;
  showSheet(sheet);
  (seated ? spoken : player).focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const how = { isMe: isMe.checked, spoken: spoken.value, after: player.readOnly ? undefined : after.value };
  if (await join(player.value.trim(), how)) sheet.close();
});
