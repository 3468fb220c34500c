// The screen before a game. It has what most tables need; a phone keeps the rest in sheets, and a TV beside it.

import { bullets, button, byId, coloured, draw, element, find, hat, name } from "./drawing.js";
import { openEditor } from "./editor.js";
import { openHistory, tableControls } from "./history.js";
import { invitation, openInvitation } from "./invitation.js";
import { buttonRow, choiceButton, menu, openSheet, section } from "./menus.js";
import { microphoneButton } from "./microphone.js";
import { openLastGame } from "./more.js";
import { join, regularButtons } from "./newcomer.js";
import { press, send } from "./referee.js";
import { score } from "./score.js";
import { openSeat, waterButton } from "./seat.js";
import { currentPad, isWide } from "./state.js";

const SETTINGS_FIRST = 3; // the rule sets and care come before the rules in full

/** @param {Pad} pad */
export function drawLobby(pad) {
  draw(
    "guest-list",
    pad.places.map((place) => guest(place, pad.unit !== "points")),
  );
  draw("regulars", regularButtons(pad));
  draw("lobby-said", pad.said);
  draw(
    "basics",
    pad.basics.map((each) => choiceButton(each)),
  );
  drawMicrophone(pad.microphone);
  draw(
    "folded",
    folded("Rules", pad.rule_set.replace(/ rules\b/, ""), ruleChoices),
    folded("Table", pad.table || "Not saved", tableChoices),
    button("Invite", openInvitation),
  );
  draw(
    "starting",
    element("p", { role: "status" }, pad.prompt),
    pad.answers.map((answer) =>
      button(answer.label, () => press(answer), {
        class: answer === pad.answers.at(-1) && "gold",
        disabled: !answer.command,
      }),
    ),
  );
  draw("choosing", isWide() && [section("The table", ...tableChoices(pad)), ...ruleChoices(pad)]);
  draw("lobby-last-game", isWide() && pad.last_game && score("Last game", pad.last_game));
  draw("lobby-invitation", isWide() && invitation());
}

/**
 * @param {string} title
 * @param {string} chosen
 * @param {(pad: Pad) => Child[]} choices
 */
function folded(title, chosen, choices) {
  const unfold = () => openSheet(title, { body: () => choices(currentPad()) });
  return button([title, " ", element("small.one-line", {}, chosen)], unfold);
}

/** @param {Pad} pad */
function tableChoices(pad) {
  const past = [
    button("History", openHistory),
    pad.last_game && !isWide() && button("Last game", openLastGame),
  ];
  const about = element("p.note", {}, "A name keeps a table's people, rules and results.");
  return [element("div.table-controls", {}, about, tableControls(pad), buttonRow(past))];
}

/** @param {Pad} pad */
function ruleChoices({ settings, rule_set, rules }) {
  const menus = settings.map((each) => menu(each));
  const houseRules = buttonRow([
    button("Add a house rule", openEditor),
    button("Drop the last one", () => send("drop the last rule", { intent: "drop_rule" })),
    button("Bring back earlier ones", () => send("bring back the house rules", { intent: "restore_rules" })),
  ]);
  const inForce = section(rule_set, element("ul.bullets.offer", {}, bullets(rules)), houseRules);
  return [...menus.slice(0, SETTINGS_FIRST), inForce, ...menus.slice(SETTINGS_FIRST)];
}

/**
 * @param {Place} place
 * @param {boolean} offersWater
 */
function guest(place, offersWater) {
  const { player, hats, chose_water } = place;
  const tags = place.tags.filter((tag) => !(tag === "water" && chose_water));
  const face = [name(player), ...hats.map(hat), ...tags.map((tag) => element("span.tag", {}, tag))];
  return element(
    "li",
    { style: coloured(place) },
    button(face, () => openSeat(player), { class: "guest" }),
    offersWater && waterButton(place, { "aria-label": `Water for ${player}` }),
  );
}

/** @param {MicrophoneState | null} microphone */
function drawMicrophone(microphone) {
  const level = find("#level", HTMLMeterElement);
  draw("phone-microphone", microphoneButton());
  level.hidden = !microphone;
  level.value = microphone?.level ?? 0;
  draw(
    "level-note",
    microphone ? "Talk, and the bar should jump." : "No microphone: calls are tapped or typed.",
  );
}

byId("arriving").onsubmit = async (event) => {
  event.preventDefault();
  const box = find("#arriving input", HTMLInputElement);
  const names = box.value.trim();
  if (names && (await join(names)) && box.value.trim() === names) box.value = "";
};
