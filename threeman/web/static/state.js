// What the screens share: the newest pads, and the seat that this device has claimed.

import { stored } from "./stored.js";

const NOTICING_MS = 1500; // how long a guest may take to notice that the page has changed

const claimed = stored("localStorage", "claimed-seat", "");

/** @type {Pad | undefined} */
let newest;
/** @type {{ pad: Pad, until: number }[]} */
let replaced = [];

export const hasPad = () => newest !== undefined;

export function currentPad() {
  if (!newest) throw new Error("No pad has arrived yet.");
  return newest;
}

/** @param {Pad} pad */
export function setPad(pad) {
  replaced = replaced.filter(isRecent);
  if (newest && newest.step !== pad.step) replaced.push({ pad: newest, until: performance.now() });
  newest = pad;
}

/** @param {{ until: number }} shown */
const isRecent = ({ until }) => performance.now() - until < NOTICING_MS;

/** Those that were replaced so lately that the guest may still be answering them, oldest first. */
export const recentPads = () => replaced.filter(isRecent).map(({ pad }) => pad);

/** @returns {Answering} the steps that a tap begun now names */
export const answering = (pad = currentPad()) => ({ step: pad.step, seen: (recentPads()[0] ?? pad).step });

export const redraw = () => dispatchEvent(new Event("redraw"));

/** The layout that the style sheets give to a TV. */
export const isWide = () => getComputedStyle(document.body).getPropertyValue("--wide") !== "";

/** @param {string} name as it was typed */
const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} name */
export const placeOf = (name) => newest?.places.find(({ player }) => folded(player) === folded(name));

export const myPlace = () => placeOf(claimed.value);

/** With no name, gives the seat up. */
export function claim(player = "") {
  claimed.value = player;
  redraw();
}
