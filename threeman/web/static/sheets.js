// Opening and closing the dialogs. Back closes one, and so does a tap beside it.

import { dropReply } from "./messages.js";
import { redraw } from "./state.js";

const dialogs = document.querySelectorAll("dialog");

/** @param {HTMLDialogElement} dialog */
export function showSheet(dialog) {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  if (dialog.open) return;
  closeSheets();
  dialog.showModal();
  dropReply();
}

export function closeSheets() {
  for (const dialog of dialogs) dialog.close();
}

addEventListener("popstate", closeSheets);

for (const dialog of dialogs) {
  dialog.addEventListener("close", redraw);
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { top, bottom, left, right } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}
