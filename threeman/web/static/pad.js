// Shows the screen for each pad that the referee sends. Its fields are those of threeman/views/pad.py.

import { byId, draw } from "./drawing.js";
import { drawEnding } from "./ending.js";
import { follow } from "./feed.js";
import { drawGame } from "./game.js";
import { drawLobby } from "./lobby.js";
import { state } from "./state.js";

const SCREENS = { lobby: drawLobby, playing: drawGame, over: drawEnding };

let trouble = "";

function onPad(pad) {
  if (pad.phase !== state.pad?.phase) {
    for (const phase in SCREENS) byId(phase).hidden = phase !== pad.phase;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    scrollTo(0, 0);
  }
  state.pad = pad;
  drawScreen();
}

function drawScreen() {
  drawStatus();
  if (state.pad) SCREENS[state.pad.phase](state.pad);
}

function onTrouble(why) {
  if (why === trouble) return;
  trouble = why;
  drawStatus();
}

function drawStatus() {
  const [words, isWell] = status();
  draw("connection", words);
  byId("connection").classList.toggle("live", isWell);
  draw("notice", state.pad?.phase !== "over" && (trouble || state.pad?.notice || null));
}

function status() {
  const { phase, microphone } = state.pad ?? {};
  if (phase === "over") return ["Game over", true];
  if (trouble) return ["Not connected", false];
  if (!microphone) return ["Taps only", true];
  return microphone.listening ? ["Listening", true] : ["Not listening", false];
}

addEventListener("redraw", drawScreen);
addEventListener("resize", drawScreen);
follow(onPad, onTrouble);
