// What the screens share: the newest pad, and the seat that this device has claimed.

const CLAIM = "seat";

export const state = { pad: null };

export const redraw = () => dispatchEvent(new Event("redraw"));

/** The layout that the style sheets give to a TV. */
export const isWide = () => getComputedStyle(document.body).getPropertyValue("--wide") !== "";

export const isMine = (player) => localStorage.getItem(CLAIM) === player.toLowerCase();

export const myPlace = () => state.pad.places.find((place) => isMine(place.player));

/** With no name, gives the seat up. */
export function claim(player = "") {
  localStorage.setItem(CLAIM, player.toLowerCase());
  redraw();
}
