// The rules editor. The referee supplies the choices, the read-back and the odds.

import { byId, draw, element, fill } from "./drawing.js";
import { ask, send } from "./referee.js";

const form = byId("lesson");
const { roll, effect, amount, instead, teach } = form.elements;

let choices;
let previews = 0;

export async function openEditor() {
  choices ??= await ask("menu/editor");
  if (!choices) return;
  for (const [box, list] of [
    [roll, choices.rolls],
    [effect, choices.effects],
    [amount, choices.amounts],
  ]) {
    fill(
      box,
      list.map(([label]) => element("option", {}, label)),
    );
  }
  byId("editor").showModal();
  preview();
}

function command() {
  const [, when] = choices.rolls[roll.selectedIndex];
  const [, does, isCounted] = choices.effects[effect.selectedIndex];
  const [, count] = choices.amounts[amount.selectedIndex];
  amount.disabled = !isCounted;
  const then = does ? [isCounted ? { ...does, count } : does] : [];
  return { intent: "teach_rule", lesson: { rule: { when, then }, instead: instead.checked } };
}

async function preview() {
  const number = ++previews;
  const { read_back, odds } = (await ask("preview", { command: command() })) ?? {};
  if (number !== previews) return;
  draw("preview", element("p", {}, read_back), element("p.note", {}, odds));
  teach.disabled = !odds;
}

form.onchange = preview;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (await send(`house rule: ${roll.value}, ${effect.value}`.toLowerCase(), command()))
    byId("editor").close();
};
