// What the screens share: the newest pads, and the seat that this device has claimed.

import { stored } from "./stored.js";

const NOTICING_MS = 1500; // how long a guest may take to notice that the page has changed

const claimed = stored("localStorage", "claimed-seat", "");

/** @type {Pad | undefined} */
let newest;
/** @type {{ pad: Pad, until: number }[]} */
let replaced = [];
/** @type {(() => void)[]} */
const waiting = [];

export const hasPad = () => newest !== undefined;

export function currentPad() {
  if (!newest) throw new Error("No pad has arrived yet.");
  return newest;
}

/** @param {Pad} pad */
export function setPad(pad) {
  replaced = replaced.filter(isRecent);
  if (newest && newest.step !== pad.step) {
    replaced.push({ pad: newest, until: performance.now() });
    setTimeout(redraw, NOTICING_MS + 1);
    for (const resume of waiting.splice(0)) resume();
  }
  newest = pad;
}

/**
 * @param {number} step
 * @returns {Promise<void>} once the page shows another
 */
export const stepAfter = (step) =>
  new Promise((resume) => (currentPad().step === step ? waiting.push(resume) : resume()));

/** @param {{ until: number }} shown */
const isRecent = ({ until }) => performance.now() - until < NOTICING_MS;

/** Those that were replaced so lately that the guest may still be answering them, oldest first. */
export const recentPads = () => replaced.filter(isRecent).map(({ pad }) => pad);

/** @returns {Answering} the steps that a tap begun now names */
export const answering = (pad = currentPad()) => ({ step: pad.step, seen: (recentPads()[0] ?? pad).step });

export const redraw = () => dispatchEvent(new Event("redraw"));

/** The layout that the style sheets give to a TV. */
export const isWide = () => getComputedStyle(document.body).getPropertyValue("--wide") !== "";

const spellings = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** @param {string} name whatever its capitals, accents and signs */
export const placeOf = (name) =>
  newest?.places.find(({ player }) => player === name) ??
  newest?.places.find(({ player }) => spellings.compare(player, name) === 0);

export const myPlace = () => placeOf(claimed.value);

/** With no name, gives the seat up. */
export function claim(player = "") {
  claimed.value = player;
  redraw();
}
