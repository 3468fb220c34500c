// A double tap counts once, whatever has come under the thumb since. Drinks and moves are meant to repeat.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

let last = { timeStamp: -Infinity, clientX: 0, clientY: 0, repeats: false };

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  const { timeStamp, clientX, clientY, target, detail } = event;
  // Neither the keyboard nor the browser's own controls are held back.
  if (!detail || !(target instanceof Element) || target.closest("label, input, select")) return;
  const repeats = Boolean(target.closest("[data-repeats]"));
  const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PIXELS;
  if (isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS && !(repeats && last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { timeStamp, clientX, clientY, repeats };
  }
}

addEventListener("click", dropSecondTap, { capture: true });
