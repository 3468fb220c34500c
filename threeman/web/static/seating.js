// Where the seats go, so that every one is in view and large enough for a thumb.

const MOST_IN_A_RING = 10;
const RING_PIXELS = 150; // the narrowest ring, and what each seat adds to that
const RING_PIXELS_PER_SEAT = 24;
const FEWEST_ROUND_THE_EDGE = 7; // fewer would leave it full of gaps
const TILE = { width: 84, height: 46 }; // the smallest, with its share of the gaps
const COLUMNS = [2, 3, 4, 5, 6];

/**
 * A ring if there is room, or else tiles round the edge, or else rows of tiles with no room for the felt.
 * @param {number} seats
 * @param {{ width: number, height: number }} room
 * @returns {{ shape: string, style: string, position: (index: number) => string }}
 */
export function arrange(seats, { width, height }) {
  if (seats <= MOST_IN_A_RING && Math.min(width, height) >= RING_PIXELS + seats * RING_PIXELS_PER_SEAT) {
    const style = `--name-width: ${seats <= 4 ? 38 : seats <= 8 ? 25 : 21}cqmin`;
    return { shape: "round", style, position: (index) => `--angle: ${index / seats}turn` };
  }

  /** @param {Grid} grid */
  const roominess = ({ columns, rows }) =>
    Math.min(width / columns / TILE.width, height / rows / TILE.height);
  /** @param {Grid[]} grids */
  const roomiest = (grids) => grids.reduce((best, grid) => (roominess(grid) > roominess(best) ? grid : best));

  const edge = roomiest(
    COLUMNS.slice(1).map((columns) => ({ columns, rows: Math.max(3, Math.ceil(seats / 2) - columns + 2) })),
  );
  if (seats >= FEWEST_ROUND_THE_EDGE && roominess(edge) >= 1) {
    const cells = roundTheEdge(edge);
    const position = (/** @type {number} */ index) =>
      `grid-area: ${cells[Math.round((index * cells.length) / seats)]}`;
    return { shape: "tiles edge", style: gridStyle(edge), position };
  }
  const rows = roomiest(COLUMNS.map((columns) => ({ columns, rows: Math.ceil(seats / columns) })));
  return { shape: "tiles rows", style: gridStyle(rows), position: () => "" };
}

/** @typedef {{ columns: number, rows: number }} Grid */

/** @param {Grid} grid */
const gridStyle = ({ columns, rows }) => `--columns: ${columns}; --rows: ${rows}`;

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
