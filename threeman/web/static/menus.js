// The sheets that open over a screen. The referee says which buttons they have, and what each one sends.

import { beginCorrection } from "./dice.js";
import { bullets, button, draw, element, find } from "./drawing.js";
import { openEditor } from "./editor.js";
import { charts, tableControls } from "./history.js";
import { invitation } from "./invitation.js";
import { microphoneButton } from "./microphone.js";
import { openNewcomer } from "./newcomer.js";
import { ask, press, request } from "./referee.js";
import { score } from "./score.js";
import { showSheet } from "./sheets.js";
import { claim, currentPad, myPlace, placeOf } from "./state.js";

const sheet = find("#sheet", HTMLDialogElement);

/**
 * @typedef {object} Sheet
 * @property {(menus: HTMLElement[]) => (Child | Child[])[]} body
 * @property {string} [path] where its menus come from
 * @property {string} [player] whom it is about
 */
/** @type {Sheet & { menus: Menu[], step?: number } | undefined} */
let shown;

/**
 * @param {Menu} menu
 * @param {(choice: Button) => unknown} choose
 */
export function menu({ title, buttons, lines }, choose) {
  const choices = buttons.map((each) =>
    button(
      each.note ? [element("b", {}, each.label), element("small", {}, each.note)] : each.label,
      () => choose(each),
      { disabled: !each.command, "aria-pressed": each.on !== null && `${each.on}` },
    ),
  );
  return section(title, lines.length ? element("ul.bullets", {}, bullets(lines)) : row(choices));
}

/** @type {(title: string, body: Child) => HTMLElement} */
const section = (title, body) => element("div.menu", {}, element("h2", {}, title), body);

/** @param {Child[]} buttons */
const row = (buttons) => element("div.buttons", {}, buttons);

/**
 * A button that closes the sheet first.
 * @param {string} label
 * @param {() => unknown} then
 */
function leaving(label, then) {
  return button(label, () => {
    sheet.close();
    then();
  });
}

/**
 * @param {string} title
 * @param {Sheet} opened
 */
function open(title, opened) {
  shown = { ...opened, menus: [] };
  draw("sheet-title", title);
  draw("sheet-body");
  showSheet(sheet);
  sheet.scrollTop = 0;
  drawSheet();
}

/** The open sheet follows the game, so that it shows what other phones have changed. */
export function drawSheet() {
  if (!sheet.open || !shown) return;
  const { body, menus, player } = shown;
  if (player && !placeOf(player)) return sheet.close();
  draw("sheet-body", ...body(menus.map((each) => menu(each, (choice) => choose(each, choice, player)))));
  loadMenus(shown);
}

/** @param {NonNullable<typeof shown>} opened */
async function loadMenus(opened) {
  const { step } = currentPad();
  if (!opened.path || opened.step === step) return;
  opened.step = step;
  const answer = await request(opened.path);
  if (opened.step !== step) return;
  if (answer?.ok) {
    opened.menus = JSON.parse(answer.text);
    drawSheet();
  } else {
    opened.step = undefined; // so that the next pad tries again
  }
}

/**
 * A switch leaves the sheet open. Anything else closes it, so that the answer can be seen.
 * @param {Menu} menu
 * @param {Button} choice
 * @param {string} [player]
 */
function choose({ title }, choice, player) {
  if (choice.on === null) sheet.close();
  press(choice, [player, choice.on !== null && title, choice.label].filter(Boolean).join(": "));
}

/** @param {string} player */
export function openSeat(player) {
  const own = () =>
    row([
      myPlace()?.player === player
        ? leaving("This isn't me", claim)
        : leaving("This is me", () => claim(player)),
      currentPad().phase === "lobby" && leaving("How it sounds", () => openNewcomer(player)),
    ]);
  open(player, {
    path: `menu/seat?${new URLSearchParams({ player })}`,
    player,
    body: (menus) => [own(), menus],
  });
}

/**
 * To someone who joins under a name that is seated already.
 * @param {string} player
 */
export function offerSeat(player) {
  const body = () => [
    element(
      "p.offer",
      {},
      `${player} is at the table already. If that is someone else, join with a nickname.`,
    ),
    row([leaving("This is me", () => claim(player))]),
  ];
  open(player, { player, body });
}

export function openMore() {
  open("More", {
    path: "menu/table",
    body: (menus) => [moreButtons(currentPad()), menus, players(currentPad())],
  });
}

/** @param {Pad} pad */
function moreButtons({ correctable, last_game }) {
  return row([
    correctable && leaving(`Correct ${correctable.label}`, () => beginCorrection(correctable)),
    leaving("Add a player", openNewcomer),
    leaving("Add a house rule", openEditor),
    button("Rules and care", () => open("Rules and care", { path: "menu/settings", body: (menus) => menus })),
    button("What to say", () => open("What to say", { path: "menu/help", body: (menus) => menus })),
    button("Invite", () => open("Invite", { body: () => [element("div.invitation", {}, invitation())] })),
    button("History", openHistory),
    button("Save the table", openSaving),
    microphoneButton(),
    last_game && button("Last game", openLastGame),
  ]);
}

/** @param {Pad} pad */
const players = ({ places }) =>
  section("Players", row(places.map(({ player }) => button(player, () => openSeat(player)))));

export async function openHistory() {
  const stats = await ask("stats");
  if (!stats) return;
  const title = stats.table ? `History: ${stats.table}` : "History";
  open(title, { path: "menu/forgetting", body: (menus) => [charts(stats), menus] });
}

function openSaving() {
  const about = (/** @type {Pad} */ { table }) =>
    table ? `This table is saved as ${table}.` : "A name keeps this table's people, rules and results.";
  open("Save the table", {
    body: () => [element("p.offer", {}, about(currentPad())), tableControls(currentPad())],
  });
}

export function openLastGame() {
  const { last_game } = currentPad();
  open("The score", {
    body: () => [element("div.score", {}, last_game && score("Last game", last_game))],
  });
}
