// The screen before a game: who is playing and where they sit, the rules, care and the microphone.

import { bullets, button, byId, coloured, draw, element, find, hat, name, tags } from "./drawing.js";
import { openEditor } from "./editor.js";
import { tableControls } from "./history.js";
import { invitation } from "./invitation.js";
import { menu, openHistory, openSeat } from "./menus.js";
import { microphoneButton } from "./microphone.js";
import { hasNoSeat, join, openNewcomer } from "./newcomer.js";
import { press, send } from "./referee.js";
import { score } from "./score.js";
import { myPlace } from "./state.js";

const SETTINGS_FIRST = 3; // the rule sets and care come before the rules in full

/** @param {Pad} pad */
export function drawLobby(pad) {
  const [start] = pad.answers;
  draw("guests-hint", `clockwise; tap a name for ${pad.unit === "points" ? "the hat" : "water or a limit"}`);
  draw("guest-list", pad.places.map(guest));
  draw(
    "starting",
    element("p", { role: "status" }, pad.prompt),
    button(start.label, () => press(start), { class: "gold", disabled: !start.command }),
  );
  draw("lobby-table", tableControls(pad), button("History", openHistory));
  const settings = pad.settings.map((each) => menu(each, press));
  draw("first-settings", settings.slice(0, SETTINGS_FIRST));
  draw("other-settings", settings.slice(SETTINGS_FIRST));
  draw("lobby-rule-set", pad.rule_set);
  draw("lobby-rules", bullets(pad.rules));
  draw(
    "house-rules",
    button("Add a house rule", openEditor),
    button("Drop the last one", dropRule),
    button("Bring back earlier ones", restoreRules),
  );
  drawMicrophone(pad.microphone);
  draw("lobby-last-game", pad.last_game && score("Last game", pad.last_game));
  draw("lobby-invitation", invitation());
}

const dropRule = () => send("drop the last rule", { intent: "drop_rule" });
const restoreRules = () => send("bring back the house rules", { intent: "restore_rules" });

/**
 * @param {Place} place
 * @param {number} index
 * @param {Place[]} places
 */
function guest(place, index, places) {
  const { player, respellings } = place;
  /** @type {(arrow: string, words: string, by: number) => HTMLElement} */
  const move = (arrow, words, by) => {
    const second = places[(index + by + places.length) % places.length].player;
    const swap = () => send(`swap ${player} and ${second}`, { intent: "swap", first: player, second });
    return button(arrow, swap, { "aria-label": `Move ${player} ${words}`, disabled: places.length < 2 });
  };
  const face = [
    name(player),
    myPlace() === place && element("span.tag", {}, "you"),
    place.hats.map(hat),
    tags(place),
  ];
  return element(
    "li",
    { style: coloured(place) },
    element(
      "div.row",
      {},
      element("button.guest", { onclick: () => openSeat(player) }, ...face),
      move("↑", "up", -1),
      move("↓", "down", 1),
    ),
    respellings && unheard(player, respellings),
  );
}

/**
 * @param {string} player
 * @param {Button[]} respellings
 */
function unheard(player, respellings) {
  return element(
    "div.unheard.buttons",
    {},
    element("p", {}, `I don't know the name ${player}. What does it sound like?`),
    respellings.map((form) => button(form.label, () => press(form))),
    button("Something else", () => openNewcomer(player)),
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
    microphone
      ? "Talk from the farthest seat. The bar should jump."
      : "There is none. Calls are tapped or typed.",
  );
}

byId("arriving").onsubmit = async (event) => {
  event.preventDefault();
  const box = find("#arriving input", HTMLInputElement);
  const names = box.value.trim();
  if (names && (await join(names, { isMe: hasNoSeat() })) && box.value.trim() === names) box.value = "";
};
