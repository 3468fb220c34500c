// How another phone gets here.

import { button, element } from "./drawing.js";
import { openSheet } from "./menus.js";
import { ask, request } from "./referee.js";
import { currentPad, redraw } from "./state.js";

const RETRY_MS = 2000;

/** @type {Link | undefined} */
let link;

export const knownLink = () => link;

/** On each connection, as the referee may have been started again with other flags. */
export async function learnLink() {
  const answer = await request("link");
  if (!answer?.ok) return void setTimeout(learnLink, RETRY_MS);
  link = JSON.parse(answer.text);
  redraw();
}

export function invitation() {
  if (!link) return [];
  if (!link.shared) {
    const command = currentPad().phase === "lobby" ? "play" : "resume";
    const how = `This page is for this computer alone. For phones too, stop the referee and run “threeman ${command} --share”. Nothing is lost.`;
    return [element("h2", {}, "Phones"), element("p.note", {}, how)];
  }
  return [
    element("h2", {}, "Scan to join"),
    element("img", { src: `qr.svg?${encodeURIComponent(link.url)}`, alt: "The link as a QR code" }),
    element("p.note", {}, link.url),
    link.may_change && button("Change the link", changeLink),
  ];
}

export const openInvitation = () =>
  openSheet("Invite", { body: () => [element("div.invitation", {}, invitation())] });

async function changeLink() {
  if (!confirm("Every phone will have to scan the code again. Change the link?")) return;
  const changed = await ask("link", {});
  if (changed) location.replace(new URL(changed.url).pathname);
}
