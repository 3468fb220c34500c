// Pieces that the whole page draws with. Words only ever enter the page as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that a screen reader doesn't say it again. */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Steps round the colour wheel by the golden angle, so that neighbours never look alike. */
export const seatColour = (seat) => `hsl(${(340 + seat * 137.5) % 360} 90% 76%)`;

// Cells of a three by three grid, in reading order. Face 0 is a die not yet rolled.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(face) {
  const cells = Array.from({ length: 9 }, (_, cell) => element("i", PIPS[face].includes(cell) ? "pip" : ""));
  return element("span", face ? "die" : "die blank", ...cells);
}
