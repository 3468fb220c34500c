// A game's score: the awards, each player's running total on one scale, and the standings.

import { coloured, element, name } from "./drawing.js";

const MOST_LINES = 8; // with more players, each has a small chart of their own

/**
 * @param {string} title
 * @param {Score} score
 */
export function score(title, { rolls, standings, awards, unit }) {
  const last = rolls.at(-1) ?? 0;
  const top = 2 * Math.ceil(Math.max(2, ...standings.flatMap(({ totals }) => totals)) / 2);
  const isShared = standings.length <= MOST_LINES;

  /** @param {Standing} standing */
  const points = ({ totals }) =>
    totals.map((total, at) => `${(100 * rolls[at]) / (last || 1)},${100 * (1 - total / top)}`).join(" ");
  /**
   * Each line is shifted by its own width or so, and players who are level show side by side.
   * @param {Standing} standing
   * @param {number} rank
   */
  const line = (standing, rank) =>
    plot(
      element("polyline", { points: points(standing) }),
      `${coloured(standing)} --shift: ${rank - (standings.length - 1) / 2};`,
    );
  /** @param {Standing} standing */
  const area = (standing) => plot(element("polygon", { points: `0,100 ${points(standing)} 100,100` }));
  /** @param {Standing} standing */
  const tile = (standing) =>
    element(
      standing.gone ? "li.gone" : "li",
      { style: coloured(standing) },
      !isShared && area(standing),
      name(standing.player),
      element("b", {}, standing.totals.at(-1)),
      standing.points > 0 &&
        element("span.tag", {}, `${standing.points} point${standing.points > 1 ? "s" : ""}`),
    );
  const scale = element(
    "div.scale",
    {},
    [top, top / 2, 0].map((total) => element("span", {}, total)),
  );
  const span = `${unit} over ${last} ${last === 1 ? "roll" : "rolls"}${isShared ? "" : `, each from 0 to ${top}`}`;
  return [
    element("h2", {}, title, " ", element("span", {}, span)),
    awards.length > 0 && element("ul.awards", {}, awards.map(award)),
    isShared &&
      element("div.chart", { "aria-hidden": "true" }, scale, element("div.lines", {}, standings.map(line))),
    element(isShared ? "ol.standings" : "ol.standings.many", {}, standings.map(tile)),
  ];
}

/**
 * @param {Element} shape
 * @param {string} [style]
 */
function plot(shape, style) {
  return element(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true", style },
    shape,
  );
}

/** @param {Score["awards"][number]} award */
function award([title, players]) {
  return element("li", {}, element("span", {}, title), element("b", {}, players.join(", ")));
}
