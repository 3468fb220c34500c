// Pieces that the whole page draws with. Words only ever enter the page as text nodes.

export const byId = (id) => document.getElementById(id);

/** `element("li.seat.away", { title }, child)`. Attributes and children that are null or false are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isDrawing = ["svg", "polyline", "polygon"].includes(tag);
  const made = isDrawing
    ? document.createElementNS(byId("direction").namespaceURI, tag)
    : document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) if (isGiven(value)) set(made, name, value);
  made.append(...children.flat().filter(isGiven));
  return made;
}

export const button = (label, onclick, attributes = {}) =>
  element("button", { onclick, ...attributes }, label);

/** Changes only what differs, so that a redraw loses neither the focus nor a tap that is under way. */
export function fill(parent, ...children) {
  const wanted = children
    .flat()
    .filter(isGiven)
    .map((child) => (child instanceof Node ? child : new Text(child)));
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (!(old instanceof Text)) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

export const draw = (id, ...children) => fill(byId(id), ...children);

function update(old, node) {
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) set(old, name, value);
  old.onclick = node.onclick;
  fill(old, [...node.childNodes]);
}

function set(node, name, value) {
  if (name === "onclick") node.onclick = value;
  else if (name === "style")
    node.style.cssText = value; // the page's policy forbids the attribute
  else node.setAttribute(name, value);
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** Steps round the colour wheel by the golden angle, so that neighbours never look alike. */
export const coloured = ({ colour }) =>
  `--colour: hsl(${(340 + colour * 137.5) % 360} 90% ${colour % 16 < 8 ? 76 : 86}%);`;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold 100px ${getComputedStyle(document.body).fontFamily}`;

/** It knows the width of its longest word, so that a style sheet can fit that on a line. */
export function name(player) {
  const ems = Math.max(...player.match(/[^ -]+-?/g).map((word) => ruler.measureText(word).width / 100));
  return element("bdi.name", { style: `--ems: ${ems.toFixed(2)};` }, player);
}

const HAT_NUMBERS = { "Three Man": "3", "Six Man": "6" };

export function hat(title) {
  const drawing = byId("hat").content.firstElementChild.cloneNode(true);
  drawing.setAttribute("aria-label", title);
  drawing.querySelector("text").textContent = HAT_NUMBERS[title];
  return drawing;
}

export const tags = (place) =>
  element(
    "span.tags",
    {},
    place.tags.map((tag) => element("span.tag", {}, tag)),
  );

export const bullets = (lines) => lines.map((line) => element("li", {}, line));

// Cells of a three by three grid, in reading order. Face 0 is a die not yet rolled.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(face) {
  const cells = Array.from({ length: 9 }, (_, cell) => element(PIPS[face].includes(cell) ? "i.pip" : "i"));
  return element(face ? "span.die" : "span.die.blank", {}, cells);
}
