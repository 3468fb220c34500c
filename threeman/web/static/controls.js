// The buttons. Each sends the line that a player could have typed, with the step that it answers.

import { byId, die, element, write } from "./drawing.js";

const REPLY_MS = 4000;
const LATE_DIE_MS = 2000; // a second die tapped this soon after the game moved on belongs to the old roll

let step = 0;
let firstDie = null; // { face, step } between the two taps of a roll
let choicesShown;
let replyTimer;

export function drawControls(pad) {
  step = pad.step;
  if (firstDie && firstDie.step !== step) {
    const overtaken = firstDie;
    setTimeout(() => firstDie === overtaken && holdDie(null), LATE_DIE_MS);
  }
  drawChoices(pad.choices);
}

function drawChoices(choices) {
  const wanted = JSON.stringify(choices);
  if (wanted === choicesShown) return; // redrawing would take the keyboard's focus away
  choicesShown = wanted;
  const hadFocus = byId("choices").contains(document.activeElement);
  byId("choices").replaceChildren(...choices.map(({ label, line }) => button(label, () => send(line, step))));
  if (hadFocus) (byId("choices").firstChild ?? keys[0]).focus();
}

function button(face, press) {
  const made = element("button", "", face);
  made.addEventListener("click", press);
  return made;
}

function tapDie(face) {
  if (!firstDie) return holdDie({ face, step });
  send(`rolled ${firstDie.face} and ${face}`, firstDie.step);
  holdDie(null);
}

function holdDie(held) {
  firstDie = held;
  write("hint", held ? `${held.face} and…` : "Tap both dice");
  byId("clear").hidden = !held;
  keys.forEach((key, index) => key.classList.toggle("held", index + 1 === held?.face));
}

/** Resolves to whether the line counted. */
async function send(line, step) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("tap", { method: "POST", headers, body: JSON.stringify({ line, step }) });
    reply(await response.text());
    return response.ok;
  } catch {
    reply("The referee can't be reached. Try again.");
    return false;
  }
}

function reply(text) {
  write("reply", text);
  clearTimeout(replyTimer);
  replyTimer = setTimeout(() => write("reply", ""), REPLY_MS);
}

const keys = [1, 2, 3, 4, 5, 6].map((face) => {
  const key = button(die(face), () => tapDie(face));
  key.setAttribute("aria-label", `Die ${face}`);
  return key;
});
byId("keypad").append(...keys);

byId("clear").addEventListener("click", () => {
  keys[firstDie.face - 1].focus();
  holdDie(null);
});
byId("undo").addEventListener("click", () => send("undo", step));
byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await send(byId("line").value, step)) byId("line").value = "";
});
addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (target === byId("line") || repeat || ctrlKey || metaKey || altKey) return;
  if (key === "Escape") holdDie(null);
  if (/^[1-6]$/.test(key)) tapDie(Number(key));
});
