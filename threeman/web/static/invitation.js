// How another phone gets here.

import { button, element } from "./drawing.js";
import { ask } from "./referee.js";

export function invitation({ url, shared, may_change }) {
  if (!shared) {
    const how = "This page is for this computer alone. For phones too, run “threeman play --share”.";
    return [element("h2", {}, "Phones"), element("p.note", {}, how)];
  }
  return [
    element("h2", {}, "Scan to join"),
    element("img", { src: "qr.svg", alt: "The link as a QR code" }),
    element("p.note", {}, url),
    may_change && button("Change the link", changeLink),
  ];
}

async function changeLink() {
  if (!confirm("Every phone will have to scan the code again. Change the link?")) return;
  const link = await ask("link", {});
  if (link) location.replace(new URL(link.url).pathname);
}
