// "Use my phone as a microphone": turning it on, and showing plainly that it is on.

import { keepAwake, letSleep, mayLock } from "./awake.js";
import { button, byId, draw, element, find } from "./drawing.js";
import { knownLink } from "./invitation.js";
import { buttonRow, openSheet } from "./menus.js";
import { tell } from "./messages.js";
import { record } from "./recorder.js";
import { closeSheets } from "./sheets.js";
import { claim, currentPad, myPlace, redraw } from "./state.js";
import { stored } from "./stored.js";

const ARRIVING = "#microphone="; // followed by the seat, as the secure page has storage of its own
const METER_DB = 60;
const STALLED_MS = 2000;

const PROMISE =
  "Lay the phone face up on the table, with this page open. Its sound goes only to the referee, encrypted, and is never stored.";
const WARNING =
  "Your browser will warn that the connection is not private, because the referee made its own certificate: tap Advanced or Show Details, and go on to the site.";
const STALLED = "Your phone has stopped listening.";
const MAY_LOCK = "Listening, but only until the screen locks. Turn Auto-Lock off.";
/** @type {Record<string, string>} */
const FAILURES = {
  NotAllowedError:
    "The browser was not allowed the microphone. Allow it in this site's settings, and try again.",
  NotFoundError: "This device has no microphone.",
  NotReadableError: "Another app is using the microphone.",
};

/** @typedef {"" | "seat" | "middle"} Where */
/** Where the guest has said that the phone lies. It outlasts a reload, but not the tab. */
const lies = stored("sessionStorage", "microphone", /** @type {Where} */ (""));

/** @type {Promise<(() => void) | undefined> | undefined} */
let recording;
let trouble = "";
let watchdog = 0;

/** The button for it, where the referee can take a phone's sound. */
export function microphoneButton() {
  if (!knownLink()?.secure_url) return null;
  return lies.value
    ? button("Turn my microphone off", () => turn(""))
    : button("Use my phone as a microphone", offer);
}

const offer = () => openSheet("Your phone as a microphone", { body: offered });

function offered() {
  const seat = myPlace()?.player;
  const goOn = () =>
    location.assign(`${knownLink()?.secure_url}${ARRIVING}${encodeURIComponent(seat ?? "")}`);
  const choices = [
    seat ? button("Listen in front of me", () => turn("seat"), { class: "gold" }) : null,
    button("Listen from the middle of the table", () => turn("middle"), { class: !seat && "gold" }),
  ];
  const isSecure = location.protocol === "https:";
  return [
    element("p.offer", {}, PROMISE),
    !isSecure && element("p.offer", {}, WARNING),
    isSecure && !seat && element("p.offer.note", {}, "To be known by your voice, first tap “My seat”."),
    buttonRow(isSecure ? choices : [button("Go on", goOn, { class: "gold" })]),
  ];
}

/** @param {Where} where */
function turn(where) {
  lies.value = where;
  closeSheets();
  redraw();
}

export function drawOwnMicrophone() {
  if (location.hash.startsWith(ARRIVING)) arrive();
  if (currentPad().phase === "over") lies.value = "";
  // A hidden page could not show that it is listening, so it does not listen.
  const wanted = Boolean(lies.value) && !document.hidden;
  if (wanted && !recording) start();
  if (!wanted) stop();
  byId("own-microphone").hidden = !lies.value;
  byId("own-microphone").classList.toggle("troubled", Boolean(trouble) || mayLock());
  draw("own-microphone-words", trouble || (mayLock() ? MAY_LOCK : "Your phone is listening"));
  byId("own-microphone-awake").hidden = Boolean(trouble) || !mayLock() || !navigator.wakeLock;
  byId("own-level").hidden = Boolean(trouble) || mayLock();
  byId("own-microphone-retry").hidden = trouble !== STALLED;
}

function arrive() {
  const seat = decodeURIComponent(location.hash.slice(ARRIVING.length));
  history.replaceState(null, "", location.pathname);
  lies.value = ""; // an earlier choice in this tab does not answer the question
  if (seat) claim(seat);
  offer();
}

function start() {
  keepAwake();
  trouble = "Waiting for the microphone…";
  const seat = () => (lies.value === "seat" && myPlace()?.player) || "";
  recording = record({ seat, onSound, onAnswer: showTrouble, onRefusal: giveUp }).then(
    (stopping) => {
      expectSound();
      return stopping;
    },
    (error) => void giveUp(FAILURES[error.name] ?? `The microphone would not start: ${error.message}`),
  );
}

function stop() {
  letSleep();
  recording?.then((stopping) => {
    clearTimeout(watchdog);
    stopping?.();
  });
  recording = undefined;
}

/** @param {string} why */
function giveUp(why) {
  turn("");
  tell(why);
}

/** @param {string} words */
function showTrouble(words) {
  if (words === trouble) return;
  trouble = words;
  redraw();
}

/** After a call or an alarm, iOS may say that it is recording and give nothing. */
function expectSound() {
  clearTimeout(watchdog);
  watchdog = setTimeout(showTrouble, STALLED_MS, STALLED);
}

/** @param {Int16Array} piece */
function onSound(piece) {
  expectSound();
  const power = piece.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / piece.length;
  find("#own-level", HTMLMeterElement).value = Math.max(0, 1 + (10 * Math.log10(power)) / METER_DB);
}

byId("own-microphone-off").onclick = () => turn("");
byId("own-microphone-awake").onclick = () => {
  keepAwake();
  redraw();
};
byId("own-microphone-retry").onclick = () => {
  stop();
  redraw();
};
document.addEventListener("visibilitychange", redraw);
