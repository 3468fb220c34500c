// What a game keeps under More.

import { button, element } from "./drawing.js";
import { openEditor } from "./editor.js";
import { openHistory, tableControls } from "./history.js";
import { openInvitation } from "./invitation.js";
import { buttonRow, leaving, openSheet, section } from "./menus.js";
import { microphoneButton } from "./microphone.js";
import { openNewcomer, regularButtons } from "./newcomer.js";
import { score } from "./score.js";
import { openSeat } from "./seat.js";
import { currentPad } from "./state.js";

export function openMore() {
  openSheet("More", {
    path: "menu/table",
    body: (menus) => [moreButtons(currentPad()), menus, players(currentPad())],
  });
}

/** @type {(title: string, path: string) => HTMLElement} */
const opening = (title, path) => button(title, () => openSheet(title, { path, body: (menus) => menus }));

/** @param {Pad} pad */
function moreButtons({ last_game }) {
  return buttonRow([
    leaving("Add a player", openNewcomer),
    leaving("Add a house rule", openEditor),
    opening("Rules and care", "menu/settings"),
    opening("What to say", "menu/help"),
    button("Invite", openInvitation),
    button("History", openHistory),
    button("Save the table", openSaving),
    microphoneButton(),
    last_game && button("Last game", openLastGame),
  ]);
}

/** @param {Pad} pad */
const players = (pad) =>
  section(
    "Players",
    buttonRow([
      ...pad.places.map(({ player }) => button(player, () => openSeat(player))),
      ...regularButtons(pad),
    ]),
  );

function openSaving() {
  const about = (/** @type {Pad} */ { table }) =>
    table ? `This table is saved as ${table}.` : "A name keeps this table's people, rules and results.";
  openSheet("Save the table", {
    body: () => [element("p.offer", {}, about(currentPad())), tableControls(currentPad())],
  });
}

export function openLastGame() {
  const { last_game } = currentPad();
  openSheet("The score", {
    body: () => [element("div.score", {}, last_game && score("Last game", last_game))],
  });
}
