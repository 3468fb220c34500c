// The sheet of menus that opens over a screen. The referee says which buttons they have, and what each one sends.

import { bullets, button, draw, element, find } from "./drawing.js";
import { press, request } from "./referee.js";
import { showSheet } from "./sheets.js";
import { currentPad, placeOf } from "./state.js";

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
 * @param {Button} choice
 * @param {(choice: Button) => unknown} choose
 */
export function choiceButton(choice, choose = press) {
  const { label, note, command, on } = choice;
  const face = note ? [element("b", {}, label), element("small", {}, note)] : label;
  return button(face, () => choose(choice), { disabled: !command, "aria-pressed": on !== null && `${on}` });
}

/**
 * @param {Menu} menu
 * @param {(choice: Button) => unknown} choose
 */
export function menu({ title, buttons, lines }, choose = press) {
  const choices = buttons.map((each) => choiceButton(each, choose));
  return section(title, lines.length ? element("ul.bullets", {}, bullets(lines)) : buttonRow(choices));
}

/** @type {(title: string, ...body: Child[]) => HTMLElement} */
export const section = (title, ...body) => element("div.menu", {}, element("h2", {}, title), body);

/** @param {Child[]} buttons */
export const buttonRow = (buttons) => element("div.buttons", {}, buttons);

/**
 * A button that closes the sheet first.
 * @param {string} label
 * @param {() => unknown} then
 */
export function leaving(label, then) {
  return button(label, () => {
    sheet.close();
    then();
  });
}

/**
 * @param {string} title
 * @param {Sheet} opened
 */
export function openSheet(title, opened) {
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
