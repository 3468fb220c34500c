// The rules editor. The referee supplies the choices, the read-back and the odds, so its button is the yes.

import { draw, element, fill, find } from "./drawing.js";
import { ask, send } from "./referee.js";
import { showSheet } from "./sheets.js";

const TYPING_MS = 250; // the odds take a while, so they wait for a pause

const sheet = find("#editor", HTMLDialogElement);
const form = find("#lesson", HTMLFormElement);
const roll = find("[name=roll]", HTMLSelectElement, form);
const effect = find("[name=effect]", HTMLSelectElement, form);
const amount = find("[name=amount]", HTMLSelectElement, form);
const words = find("[name=words]", HTMLInputElement, form);
const drink = find("[name=drink]", HTMLSelectElement, form);
const instead = find("[name=instead]", HTMLInputElement, form);
const teach = find("[name=teach]", HTMLButtonElement, form);

/**
 * As in threeman/views/editor.py.
 * @type {{ rolls: [string, object][], effects: [string, { text?: string } | null, boolean][], amounts: [string, unknown][], question: string, yes: string }}
 */
let choices;
let previews = 0;
let typing = 0;

export async function openEditor() {
  const offered = await ask("menu/editor"); // each time, as a game for points has other words
  if (!offered) return;
  choices = offered;
  draw("drink-question", choices.question);
  drink.options[0].text = choices.yes;
  offer(roll, choices.rolls);
  offer(effect, choices.effects);
  offer(amount, choices.amounts);
  showFields();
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
  const effects = does
    ? [{ ...does, ...(isCounted && { count }), ...(does.text && { text: words.value.trim() }) }]
    : [];
  // biome-ignore lint/suspicious/noThenProperty: it is the rules file's name for a rule's effects
  const rule = { when, then: effects, drink: !does?.text || drink.value === "yes" };
  return { intent: "teach_rule", lesson: { rule, instead: instead.checked } };
}

/** Shows the fields that the chosen effect has. New words are a drink until the table says that they are not. */
function showFields() {
  const [, does, isCounted] = choices.effects[effect.selectedIndex];
  for (const label of amount.labels) label.hidden = !isCounted;
  for (const label of [...(words.labels ?? []), ...drink.labels]) label.hidden = !does?.text;
  words.value = does?.text ?? "";
  drink.value = "yes";
}

async function preview() {
  const number = ++previews;
  teach.disabled = true; // until this very rule has been read back
  if (words.offsetParent && !words.value.trim()) return draw("preview", "Type the words.");
  const unanswered = { read_back: "Change something to try again.", odds: "" };
  const { read_back, odds } = (await ask("preview", { command: command() })) ?? unanswered;
  if (number !== previews) return;
  draw("preview", element("p", {}, read_back), element("p.note", {}, odds));
  teach.disabled = !odds;
}

effect.addEventListener("input", showFields);
form.addEventListener("input", () => {
  teach.disabled = true;
  previews++;
  clearTimeout(typing);
  typing = setTimeout(preview, TYPING_MS);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await send(`house rule: ${roll.value}, ${effect.value}`.toLowerCase(), command())) sheet.close();
});
