// The sheets that open over a screen. The referee says which buttons they have, and what each one sends.

import { bullets, button, byId, draw, element } from "./drawing.js";
import { openEditor } from "./editor.js";
import { invitation } from "./invitation.js";
import { openNewcomer } from "./newcomer.js";
import { ask, send } from "./referee.js";
import { score } from "./score.js";
import { claim, isMine, state } from "./state.js";

const sheet = byId("sheet");
let opened = 0; // counts the sheets, so that a slow answer is not drawn on a later one

export function menu({ title, buttons, lines }, press) {
  const choice = (each) =>
    element(
      "button",
      {
        onclick: () => press(each),
        disabled: !each.command,
        "aria-pressed": each.on !== null && `${each.on}`,
      },
      each.note ? [element("b", {}, each.label), element("small", {}, each.note)] : each.label,
    );
  return section(title, lines.length ? element("ul.bullets", {}, bullets(lines)) : row(buttons.map(choice)));
}

const section = (title, ...body) => element("div.menu", {}, element("h2", {}, title), ...body);
const row = (buttons) => element("div.buttons", {}, buttons);

/** Closes the sheet first. */
const leaving = (label, then) => button(label, () => (sheet.close(), then()));

function open(title, ...body) {
  draw("sheet-title", title);
  draw("sheet-body");
  draw("sheet-body", ...body);
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  return ++opened;
}

/** A switch leaves the sheet open. Anything else closes it, so that the answer can be seen. */
async function openMenus(title, path, { before = [], after = [], about = "" } = {}) {
  const number = open(title);

  async function load() {
    const menus = (await ask(path)) ?? [];
    if (number === opened)
      draw(
        "sheet-body",
        before,
        menus.map((each) => menu(each, (choice) => press(each, choice))),
        after,
      );
  }

  async function press({ title }, { label, command, on }) {
    if (on === null) sheet.close();
    await send(on === null ? about + label : `${about}${title}: ${label}`, command);
    if (on !== null) await load();
  }

  await load();
}

export function openSeat(player) {
  const mine = isMine(player) ? leaving("This isn't me", claim) : leaving("This is me", () => claim(player));
  const sound = state.pad.phase === "lobby" && leaving("How it sounds", () => openNewcomer(player));
  openMenus(player, `menu/seat?${new URLSearchParams({ player })}`, {
    before: [row([mine, sound])],
    about: `${player}: `,
  });
}

export function openMore(beginCorrection) {
  const { places, last_game, unit } = state.pad;
  const others = row([
    leaving("Correct the last roll", beginCorrection),
    leaving("Add a player", openNewcomer),
    leaving("Add a house rule", openEditor),
    button("Rules and care", () => openMenus("Rules and care", "menu/settings")),
    button("What to say", () => openMenus("What to say", "menu/help")),
    button("Invite", openInvitation),
    last_game &&
      button("Last game", () =>
        open("The score", element("div.score", {}, score("Last game", last_game, unit))),
      ),
  ]);
  const players = section("Players", row(places.map(({ player }) => button(player, () => openSeat(player)))));
  openMenus("More", "menu/table", { before: [others], after: [players] });
}

async function openInvitation() {
  const link = await ask("link");
  if (link) open("Invite", element("div.invitation", {}, invitation(link)));
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { top, bottom, left, right } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}
