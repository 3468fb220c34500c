// The rules editor. The referee supplies the choices, the read-back and the odds, so its button is the yes.

import { draw, element, fill, find } from "./drawing.js";
import { ask, send } from "./referee.js";
import { showSheet } from "./sheets.js";

const sheet = find("#editor", HTMLDialogElement);
const form = find("#lesson", HTMLFormElement);
const roll = find("[name=roll]", HTMLSelectElement, form);
const effect = find("[name=effect]", HTMLSelectElement, form);
const amount = find("[name=amount]", HTMLSelectElement, form);
const instead = find("[name=instead]", HTMLInputElement, form);
const teach = find("[name=teach]", HTMLButtonElement, form);

/**
 * As in threeman/views/editor.py.
 * @type {{ rolls: [string, object][], effects: [string, object | null, boolean][], amounts: [string, unknown][] }}
 */
let choices;
let previews = 0;

export async function openEditor() {
  choices ??= await ask("menu/editor");
  if (!choices) return;
  offer(roll, choices.rolls);
  offer(effect, choices.effects);
  offer(amount, choices.amounts);
  showSheet(sheet);
  preview();
}

/**
 * @param {HTMLSelectElement} box
 * @param {[string, ...unknown[]][]} labelled
 */
function offer(box, labelled) {
  fill(
    box,
    labelled.map(([label]) => element("option", {}, label)),
  );
}

function command() {
  const [, when] = choices.rolls[roll.selectedIndex];
  const [, does, isCounted] = choices.effects[effect.selectedIndex];
  const [, count] = choices.amounts[amount.selectedIndex];
  amount.disabled = !isCounted;
  const effects = does ? [isCounted ? { ...does, count } : does] : [];
  // biome-ignore lint/suspicious/noThenProperty: it is the rules file's name for a rule's effects
  return { intent: "teach_rule", lesson: { rule: { when, then: effects }, instead: instead.checked } };
}

async function preview() {
  const number = ++previews;
  teach.disabled = true; // until this very rule has been read back
  const { read_back, odds } = (await ask("preview", { command: command() })) ?? {};
  if (number !== previews) return;
  draw("preview", element("p", {}, read_back), element("p.note", {}, odds));
  teach.disabled = !odds;
}

form.onchange = preview;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await send(`house rule: ${roll.value}, ${effect.value}`.toLowerCase(), command())) sheet.close();
});
