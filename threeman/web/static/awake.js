// Keeps the screen on, since a phone that locks stops listening.

import { redraw } from "./state.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let asked;
let isRefused = false;

export const mayLock = () => isRefused;

/** WebKit grants it only just after a tap, so it must be called with nothing awaited since. */
export function keepAwake() {
  letSleep();
  const asking = (navigator.wakeLock?.request("screen") ?? Promise.reject()).catch(() => undefined);
  const refuse = () => {
    if (asked !== asking) return;
    isRefused = true;
    redraw();
  };
  asked = asking;
  asking.then((lock) => (lock ? lock.addEventListener("release", refuse) : refuse()));
}

export function letSleep() {
  asked?.then((lock) => lock?.release());
  [asked, isRefused] = [undefined, false];
}
