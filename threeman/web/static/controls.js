// The controls of a game: dice, answers, undo and the typed line. They keep their places.

import { beginCorrection, clearDie, diceHint, keypads, noticeThrow, tapDie } from "./dice.js";
import { button, byId, draw, element } from "./drawing.js";
import { openMore } from "./menus.js";
import { clearPicks, noticeQuestion, pickingHint, restButton } from "./picking.js";
import { send, sendLine } from "./referee.js";
import { redraw, state } from "./state.js";

export function drawControls(pad) {
  noticeThrow(pad);
  noticeQuestion(pad);
  const usual = pad.one_die.length ? "Tap each die by name" : "Tap both dice";
  const answers = pad.answers.map(({ label, command }) =>
    button(label, () => send(label, command), { class: "gold" }),
  );
  draw("asking", element("h2", { id: "hint" }, diceHint() || pickingHint() || usual), restButton(), answers);
  draw("keypads", keypads(pad));
  byId("line").placeholder = pad.wants_rule ? "The rule is…" : "Type a call";
  byId("line").classList.toggle("wanted", pad.wants_rule);
}

/** Whether there was anything on this page that the referee has not been sent. */
function takeBack() {
  const hadSome = clearDie() || clearPicks();
  redraw();
  return hadSome;
}

byId("undo").onclick = () => takeBack() || send("undo", { intent: "undo" });
byId("more").onclick = () => openMore(beginCorrection);

byId("typing").onsubmit = async (event) => {
  event.preventDefault();
  const box = byId("line");
  if (box.readOnly) return;
  box.readOnly = true;
  if (await sendLine(box.value)) box.value = "";
  box.readOnly = false;
};

addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (
    state.pad?.phase !== "playing" ||
    target.closest("input, dialog") ||
    repeat ||
    ctrlKey ||
    metaKey ||
    altKey
  )
    return;
  if (key === "Escape") takeBack();
  if (/^[1-6]$/.test(key)) tapDie(Number(key));
});
