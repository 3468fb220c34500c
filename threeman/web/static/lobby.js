// The screen before a game: who is playing and where they sit, the rules, care and the microphone.

import { bullets, button, byId, coloured, draw, element, hat, name, tags } from "./drawing.js";
import { openEditor } from "./editor.js";
import { invitation } from "./invitation.js";
import { menu, openSeat } from "./menus.js";
import { openNewcomer } from "./newcomer.js";
import { ask, send } from "./referee.js";
import { score } from "./score.js";
import { claim, isMine, isWide, myPlace } from "./state.js";

const SETTINGS_FIRST = 3; // the rule sets and care come before the rules in full

let link;

export function drawLobby(pad) {
  const [start] = pad.answers;
  draw("guest-list", pad.places.map(guest));
  draw(
    "starting",
    element("p", { role: "status" }, pad.prompt),
    button(start.label, () => send(start.label, start.command), { class: "gold", disabled: !start.command }),
  );
  const settings = pad.settings.map((each) => menu(each, ({ label, command }) => send(label, command)));
  draw("first-settings", settings.slice(0, SETTINGS_FIRST));
  draw("other-settings", settings.slice(SETTINGS_FIRST));
  draw("lobby-rule-set", pad.rule_set);
  draw("lobby-rules", bullets(pad.rules));
  draw("house-rules", button("Add a house rule", openEditor), button("Drop the last one", dropRule));
  drawMicrophone(pad.microphone);
  draw("lobby-last-game", pad.last_game && score("Last game", pad.last_game, pad.unit));
  link ??= ask("link").then((found) => (found ? draw("lobby-invitation", invitation(found)) : (link = null)));
}

const dropRule = () => send("drop the last rule", { intent: "drop_rule" });

function guest(place, index, places) {
  const { player, respellings } = place;
  const move = (arrow, words, by) => {
    const second = places.at((index + by) % places.length).player;
    const swap = () => send(`swap ${player} and ${second}`, { intent: "swap", first: player, second });
    return button(arrow, swap, { "aria-label": `Move ${player} ${words}`, disabled: places.length < 2 });
  };
  const face = [
    name(player),
    isMine(player) && element("span.tag", {}, "you"),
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

function unheard(player, respellings) {
  return element(
    "div.unheard.buttons",
    {},
    element("p", {}, `I don't know the name ${player}. What does it sound like?`),
    respellings.map(({ label, command }) => button(label, () => send(label, command))),
    button("Something else", () => openNewcomer(player)),
  );
}

function drawMicrophone(microphone) {
  byId("level").hidden = !microphone;
  byId("level").value = microphone?.level ?? 0;
  draw(
    "level-note",
    microphone
      ? "Talk from the farthest seat. The bar should jump."
      : "There is none. Calls are tapped or typed.",
  );
}

byId("arriving").onsubmit = async (event) => {
  event.preventDefault();
  const box = event.target.elements.player;
  const player = box.value.trim();
  const isFirstOnThisPhone = !isWide() && !myPlace();
  if (!player || !(await send(`${player} joins`, { intent: "join", player }))) return;
  if (box.value.trim() === player) box.value = "";
  if (isFirstOnThisPhone) claim(player);
};
