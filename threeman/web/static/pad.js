// Shows the screen for each pad that the referee sends.

import "./double_taps.js";
import { byId, draw } from "./drawing.js";
import { drawEnding } from "./ending.js";
import { follow } from "./feed.js";
import { drawFlourish } from "./flourish.js";
import { drawGame } from "./game.js";
import { knownLink, learnLink } from "./invitation.js";
import { drawLobby } from "./lobby.js";
import { drawSheet } from "./menus.js";
import { drawMessages } from "./messages.js";
import { drawOwnMicrophone } from "./microphone.js";
import { drawMine } from "./seat.js";
import { closeSheets } from "./sheets.js";
import { currentPad, hasPad, isWide, setPad } from "./state.js";

const SCREENS = { lobby: drawLobby, playing: drawGame, over: drawEnding };

let isConnected = true;
let refusal = "";

/** @type {(pad: Pad, isFirst: boolean) => void} */
function onPad(pad, isFirst) {
  if (!hasPad() || pad.phase !== currentPad().phase) {
    for (const phase in SCREENS) byId(phase).hidden = phase !== pad.phase;
    closeSheets();
    scrollTo(0, 0);
  }
  setPad(pad);
  if (isFirst) learnLink();
  drawScreen();
  drawFlourish(pad, isFirst);
}

function drawScreen() {
  if (hasPad()) {
    drawOwnMicrophone();
    drawMine(currentPad());
  }
  drawStatus();
  if (!hasPad()) return;
  SCREENS[currentPad().phase](currentPad());
  drawSheet();
}

/** @param {boolean} connected */
function onConnection(connected, why = "") {
  if (connected === isConnected && why === refusal) return;
  [isConnected, refusal] = [connected, why];
  drawScreen();
}

function drawStatus() {
  const pad = hasPad() ? currentPad() : undefined;
  const [words, isWell] = status(pad);
  draw("connection", words);
  byId("connection").classList.toggle("live", isWell);
  const trouble = isConnected ? pad?.notice : unreachable();
  drawMessages(refusal || (!hasGone(pad) && trouble) || "");
  const header = byId("top").offsetHeight + byId("own-microphone").offsetHeight;
  document.body.style.setProperty("--header", `${header}px`);
  document.body.style.setProperty("--notice", `${isWide() ? 0 : byId("notice").offsetHeight}px`);
}

/**
 * @param {Pad} [pad]
 * @returns {[words: string, isWell: boolean]}
 */
function status(pad) {
  if (!isConnected && !hasGone(pad)) return ["Not connected", false];
  if (pad?.phase === "over") return ["Game over", true];
  if (!pad?.microphone) return ["Taps only", true];
  const { listening, phones } = pad.microphone;
  const withPhones = phones.length ? `: ${phones.length} phone${phones.length > 1 ? "s" : ""}` : "";
  return listening ? [`Listening${withPhones}`, true] : ["Not listening", false];
}

/** @param {Pad} [pad] */
const hasGone = (pad) => pad?.phase === "over" && !pad.answers.length;

function unreachable() {
  if (knownLink()?.may_change && navigator.onLine)
    return "The referee has stopped. “threeman resume” brings this page back.";
  return "The referee can't be reached. Check your Wi-Fi, or tell the host.";
}

addEventListener("redraw", drawScreen);
addEventListener("resize", drawScreen);
follow(onPad, onConnection);
