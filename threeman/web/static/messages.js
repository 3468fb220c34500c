// Words for this device alone, and news of trouble. Each screen and sheet has a tray for them.

import { button, byId, element, fill, find } from "./drawing.js";
import { isWide, redraw } from "./state.js";

const REPLY_MS = 6000;
const OFFER_MS = 15000;

/** @typedef {{ label: string, accept: () => unknown }} Offer */

/** @type {{ words: string, offer?: Offer } | undefined} */
let reply;
let timer = 0;
let dismissed = "";

/**
 * In a sheet, the words stay until it is closed, as their going would move its buttons.
 * @param {string} words
 * @param {Offer} [offer]
 */
export function tell(words, offer) {
  reply = { words, offer };
  clearTimeout(timer);
  const sheet = document.querySelector("dialog[open]");
  if (sheet) sheet.addEventListener("close", () => reply?.words === words && dropReply(), { once: true });
  else timer = setTimeout(dropReply, offer ? OFFER_MS : REPLY_MS);
  redraw();
}

export function dropReply() {
  reply = undefined;
  redraw();
}

/** @param {string} notice which shows for as long as it holds, or until it is dismissed */
export function drawMessages(notice) {
  if (notice !== dismissed) dismissed = "";
  const dismiss = () => {
    dismissed = notice;
    redraw();
  };
  const screen = !isWide() && document.querySelector("main:not([hidden])");
  const sheet = document.querySelector("dialog[open]");
  const tray = find(".tray", HTMLElement, sheet || screen || byId("top"));
  if (!tray.contains(byId("messages"))) tray.append(byId("messages"));
  fill(byId("notice"), notice && !dismissed && !sheet ? message(notice, dismiss) : null);
  fill(byId("reply"), reply && message(reply.words, dropReply, reply.offer));
}

/**
 * @param {string} words
 * @param {() => void} dismiss
 * @param {Offer} [offer]
 */
function message(words, dismiss, offer) {
  const accept = () => {
    dismiss();
    offer?.accept();
  };
  return [
    element("p", {}, words),
    offer && button(offer.label, accept, { class: "gold" }),
    button("✕", dismiss, { "aria-label": "Dismiss", class: "dismiss" }),
  ];
}
