// Draws each pad that the referee sends. Its fields are those of threeman/views/pad.py.

import { drawControls } from "./controls.js";
import { byId, element, write } from "./drawing.js";
import { follow } from "./feed.js";
import { drawNight } from "./night.js";
import { drawTable } from "./table.js";

const TEXT_SCALES = [1, 0.9, 0.8, 0.72, 0.66, 0.6, 0.55, 0.5, 0.45];

function draw(pad) {
  write("prompt", pad.prompt);
  write("said", withoutPrompt(pad));
  write("heard", pad.heard);
  write("notice", pad.notice);
  write("rules-title", pad.rule_set);
  byId("rules").replaceChildren(...pad.rules.map((rule) => element("li", "", rule)));
  drawTable(pad);
  drawNight(pad);
  drawControls(pad);
  fitText();
}

/** The referee's last sentence is usually the prompt, which has its own place. */
function withoutPrompt({ said, prompt }) {
  return said.endsWith(prompt) ? said.slice(0, said.length - prompt.length).trim() : said;
}

/** Nobody can scroll a TV, so text shrinks until it fits. On a phone these boxes grow instead. */
function fitText() {
  for (const box of [byId("play"), byId("rulebook")]) {
    for (const scale of TEXT_SCALES) {
      box.style.fontSize = `${scale}rem`;
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }
}

function showConnection(live) {
  write("connection", live ? "Live" : "Reconnecting…");
  byId("connection").classList.toggle("live", live);
}

addEventListener("resize", fitText);
follow(draw, showConnection);
