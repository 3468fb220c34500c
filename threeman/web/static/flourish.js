// A TV marks an occasion with a banner and, unless motion is unwelcome, with things that fall.

import { byId, coloured, die, element, hat } from "./drawing.js";

const LASTS_MS = { hat: 2500, social: 2500, back_at_you: 2500, finish: 5000 };
const PIECES = 24;

let shown = 0;
let timer = 0;

/**
 * @param {Pad} pad
 * @param {boolean} isFirst a page that has only just connected has missed the occasion
 */
export function drawFlourish({ occasion, occasions }, isFirst) {
  const isNew = occasions !== shown && !isFirst;
  shown = occasions;
  if (!occasion || !isNew) return;
  const { kind, words } = occasion;
  /** @param {number} n */
  const piece = (n) =>
    element(
      "span.piece",
      { style: `${coloured({ colour: n })} --across: ${(n + 0.5) / PIECES}; --wait: ${Math.random()};` },
      kind === "hat" ? hat("Three Man") : kind === "back_at_you" ? die(1 + (n % 6)) : element("i.confetti"),
    );
  const flourish = byId("flourish");
  flourish.style.setProperty("--lasts", `${LASTS_MS[kind]}ms`);
  flourish.replaceChildren(...Array.from({ length: PIECES }, (_, n) => piece(n)), element("p", {}, words));
  clearTimeout(timer);
  timer = setTimeout(() => flourish.replaceChildren(), LASTS_MS[kind]);
}
