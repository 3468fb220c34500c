// Where the seats go, so that every one is large enough for a thumb and its name can be read.

import { wordWidths } from "./drawing.js";

const MOST_IN_A_RING = 8;
const RING_PIXELS = 150; // the narrowest ring, and what each seat adds to that
const RING_PIXELS_PER_SEAT = 24;
const RING_RADIUS = 0.36; // as a share of its room, like the next
const RING_NAME_HEIGHT = 0.08;
const SMALLEST_TILE = { width: 66, height: 46 }; // with its share of the gaps
const COLUMNS = [1, 2, 3, 4, 5, 6];
const LINE_HEIGHT = 1.1;
const SPACE_EMS = 0.35;

/**
 * @typedef {{ width: number, height: number }} Box
 * @typedef {{ columns: number, rows: number }} Grid
 * @typedef {{ least: number, readable: number, most: number }} TypeSizes in pixels
 * @typedef {{ shape: string, style: string, name: Box, fits: boolean, position: (index: number) => string }} Seating
 */

/**
 * A ring if the names can be read there, or else tiles round the edge, or else rows of tiles with no felt.
 * Rows that are too many for the room scroll.
 * @param {string[]} players
 * @param {Box} room
 * @param {TypeSizes} type
 */
export function arrange(players, room, type) {
  const seats = players.length;
  /** @param {Seating} seating */
  const withNames = (seating) => {
    const sizes = players.map((player) => typeSize(player, seating.name, type));
    const strain = sizes.reduce((sum, size) => sum + size ** -4, 0); // the smallest names count most
    const most = Math.max(1, Math.floor(seating.name.height / (Math.min(...sizes) * LINE_HEIGHT)));
    return { ...seating, style: `${seating.style}; --name-lines: ${most}`, sizes, strain };
  };
  /** @type {(seatings: Seating[], least: number) => ReturnType<typeof withNames> | undefined} */
  const clearest = (seatings, least) =>
    seatings
      .filter(({ fits }) => fits)
      .map(withNames)
      .filter(({ sizes }) => Math.min(...sizes) >= least)
      .sort((a, b) => a.strain - b.strain)[0];

  const edges = COLUMNS.slice(2).map((columns) => edge(seats, columns, room, type));
  const rows = COLUMNS.map((columns) => tiles({ columns, rows: Math.ceil(seats / columns) }, room, type));
  return (
    clearest([ring(seats, room)], type.readable) ??
    clearest(edges, type.readable) ??
    clearest(rows, 0) ??
    withNames(rows.findLast(({ name }) => name.width >= SMALLEST_TILE.width) ?? rows[0])
  );
}

/** @type {(seats: number, room: Box) => Seating} */
function ring(seats, room) {
  const across = Math.min(room.width, room.height);
  const sideways = Array.from({ length: seats }, (_, index) => Math.sin((2 * Math.PI * index) / seats));
  const width = across * (0.98 - 2 * RING_RADIUS * Math.max(...sideways));
  return {
    shape: "round",
    style: `--name-width: ${width}px`,
    name: { width, height: RING_NAME_HEIGHT * across },
    fits: seats <= MOST_IN_A_RING && across >= RING_PIXELS + seats * RING_PIXELS_PER_SEAT,
    position: (index) => `--angle: ${index / seats}turn`,
  };
}

/** @type {(seats: number, columns: number, room: Box, type: TypeSizes) => Seating} */
function edge(seats, columns, room, type) {
  const grid = { columns, rows: Math.max(3, Math.ceil(seats / 2) - columns + 2) };
  const [cells, seating] = [roundTheEdge(grid), tiles(grid, room, type)];
  const fits = seating.fits && cells.length - seats <= 1; // with one gap at most
  return { ...seating, shape: "tiles edge", fits, position: (index) => `grid-area: ${cells[index]}` };
}

/** @type {(grid: Grid, room: Box, type: TypeSizes) => Seating} */
function tiles({ columns, rows }, room, type) {
  const most = room.height / SMALLEST_TILE.height;
  const inView = rows <= most ? rows : Math.max(1, Math.round(most) - 0.5); // half a row shows that there are more
  const [width, height] = [room.width / columns, room.height / inView];
  const token = Math.max(16, Math.min(0.3 * height, 0.22 * width, 1.7 * type.most));
  const margin = 0.7 * type.readable;
  return {
    shape: "tiles rows",
    style: `--columns: ${columns}; --rows: ${rows}; --in-view: ${inView}; --token: ${token}px`,
    name: { width: width - margin, height: height - token - margin / 2 },
    fits: width >= SMALLEST_TILE.width && inView === rows,
    position: () => "",
  };
}

/**
 * The largest type in which a name fits. A word is split only if it would otherwise be too small.
 * @param {string} player
 * @param {Box} box
 * @param {TypeSizes} type
 */
function typeSize(player, { width, height }, { least, readable, most }) {
  const words = wordWidths(player);
  const whole = width / Math.max(...words);
  for (let size = Math.min(whole < least ? readable : whole, most); size > least; size--)
    if (lines(words, width / size + 0.01) * size * LINE_HEIGHT <= height) return size;
  return least;
}

/**
 * How many lines some words take. All are measured in ems.
 * @param {number[]} words
 * @param {number} width
 */
function lines(words, width) {
  let [count, left] = [0, 0];
  for (const word of words) {
    if (word > left) {
      const taken = word > width ? Math.ceil(word / (width - 1)) : 1; // a split line may end a letter short
      [count, left] = [count + taken, taken * width - (taken - 1)];
    }
    left -= word + SPACE_EMS;
  }
  return count;
}

/**
 * The cells, clockwise from the top left corner.
 * @param {Grid} grid
 */
function roundTheEdge({ columns, rows }) {
  const [across, down] = [columns, rows].map((count) => Array.from({ length: count - 1 }, (_, n) => n));
  return [
    ...across.map((n) => `1 / ${1 + n}`),
    ...down.map((n) => `${1 + n} / ${columns}`),
    ...across.map((n) => `${rows} / ${columns - n}`),
    ...down.map((n) => `${rows - n} / 1`),
  ];
}
