// Pieces that the whole page draws with. Words only ever enter the page as text nodes.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} at ${selector}.`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

export const direction = find("#direction", SVGElement);

/**
 * `element("li.seat.away", { title }, child)`. Attributes and children that are null or false are left out.
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isDrawing = ["svg", "polyline", "polygon"].includes(tag);
  const made = /** @type {HTMLElement} */ (
    isDrawing ? document.createElementNS(direction.namespaceURI, tag) : document.createElement(tag)
  );
  made.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.onclick = value;
    else if (isGiven(value)) set(made, name, String(value));
  }
  made.append(...nodes(children));
  return made;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  element("button", { onclick, ...attributes }, label);

/**
 * Changes only what differs, so that a redraw loses neither the focus nor a tap that is under way.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (!(old instanceof Text))
      update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (node));
    else if (old.data !== node.textContent) old.textContent = node.textContent;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {string} id
 * @param {(Child | Child[])[]} children
 */
export const draw = (id, ...children) => fill(byId(id), ...children);

/** @param {(Child | Child[])[]} children */
const nodes = (children) =>
  children
    .flat()
    .filter(isGiven)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} node
 */
function update(old, node) {
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) set(old, name, value);
  old.onclick = node.onclick;
  fill(old, [...node.childNodes]);
}

/**
 * The page's policy forbids setting a style as an attribute.
 * @param {HTMLElement} node
 * @param {string} name
 * @param {string} value
 */
function set(node, name, value) {
  if (name === "style") node.style.cssText = value;
  else node.setAttribute(name, value);
}

/** @param {unknown} value */
const isGiven = (value) => value !== null && value !== undefined && value !== false;

const SCALES = [1, 0.9, 0.8, 0.7, 0.6];

/**
 * Makes a box's type as small as it must be to fit, through a property that the style sheets use.
 * @param {HTMLElement} box
 */
export function shrinkToFit(box, property = "--scale", fits = () => box.scrollHeight <= box.clientHeight) {
  for (const scale of SCALES) {
    box.style.setProperty(property, `${scale}`);
    if (fits()) break;
  }
}

/**
 * Steps round the colour wheel by the golden angle, so that neighbours never look alike.
 * @param {{ colour: number }} player
 */
export const coloured = ({ colour }) =>
  `--colour: hsl(${(340 + colour * 137.5) % 360} 90% ${colour % 16 < 8 ? 76 : 86}%);`;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `bold 100px ${getComputedStyle(document.body).fontFamily}`;

/**
 * In ems of bold type, with a little to spare, as small type is drawn wider. A line may break after each.
 * @param {string} player
 */
export const wordWidths = (player) =>
  (player.match(/[^ -]+-?/g) ?? [player]).map((word) => Math.ceil(ruler.measureText(word).width) / 96);

/**
 * It knows its longest word's width, so that a style sheet can fit that on a line.
 * @param {string} player
 */
export const name = (player) =>
  element("bdi.name", { style: `--word-ems: ${Math.max(...wordWidths(player))};` }, player);

/** @type {Record<string, string>} */
const HAT_NUMBERS = { "Three Man": "3", "Six Man": "6" };

/** @param {string} title */
export function hat(title) {
  const drawing = find(
    "svg",
    SVGElement,
    document.importNode(find("#hat", HTMLTemplateElement).content, true),
  );
  drawing.setAttribute("aria-label", title);
  find("text", SVGElement, drawing).textContent = HAT_NUMBERS[title];
  return drawing;
}

/** @param {string[]} lines */
export const bullets = (lines) => lines.map((line) => element("li", {}, line));

// Cells of a three by three grid, in reading order. Face 0 is a die not yet rolled.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const cells = Array.from({ length: 9 }, (_, cell) => element(PIPS[face].includes(cell) ? "i.pip" : "i"));
  return element(face ? "span.die" : "span.die.blank", {}, cells);
}
