// Talking to the referee. Commands have the shapes that threeman/web/taps.py lists.

import { byId, draw } from "./drawing.js";

const PATIENCE_MS = 8000;
const LONGEST_TAP_SECONDS = 60;
const REPLY_MS = 5000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

export const phone = `phone-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

const waiting = []; // the words of each call that has not been answered yet
let queue = Promise.resolve();
let replyTimer;
let lastTap = { timeStamp: -Infinity };

export const isWaiting = () => waiting.length > 0;

/** `since` is when the call was begun. Resolves to whether it counted. */
export function send(words, command, { since = performance.now(), corrects = false } = {}) {
  const seconds = () => Math.min((performance.now() - since) / 1000, LONGEST_TAP_SECONDS);
  return inOrder(words, () =>
    ask("tap", { phone, words: shortened(words), command, corrects, seconds: seconds() }),
  );
}

export const sendLine = (line) => inOrder(line, () => ask("line", { phone, line }));

const shortened = (words) => [...words].slice(0, 200).join("");

/** One at a time, so that a slow network cannot shuffle them. */
function inOrder(words, post) {
  waiting.push(words);
  drawWaiting();
  queue = queue.then(post).finally(() => {
    waiting.shift();
    drawWaiting();
  });
  return queue;
}

const drawWaiting = () => draw("pending", isWaiting() && `Sending ${waiting.join(", ")}…`);

/** Resolves to the answer, or tells the user why there is none and resolves to null. */
export async function ask(path, body) {
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { ...posting, signal: AbortSignal.timeout(PATIENCE_MS) });
    const text = await response.text();
    if (response.ok) return text ? JSON.parse(text) : true;
    tell(text);
  } catch {
    tell("The referee can't be reached. Check the table before you try again.");
  }
  return null;
}

export function tell(text) {
  (document.querySelector("dialog[open]") ?? document.querySelector("header")).append(byId("reply"));
  draw("reply", text);
  clearTimeout(replyTimer);
  replyTimer = setTimeout(() => draw("reply"), REPLY_MS);
}

// A double tap counts once, whatever has come under the thumb since. Dice and drinks are meant to repeat.
function dropSecondTap(event) {
  const { timeStamp, clientX, clientY, target, detail } = event;
  const repeats = Boolean(target.closest("[data-repeats]"));
  const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS;
  if (!detail || target.closest("label, input, select")) return; // the keyboard, or the browser's own controls
  if (isNear && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && !(repeats && lastTap.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { timeStamp, clientX, clientY, repeats };
  }
}

addEventListener("click", dropSecondTap, { capture: true });
