// A table's history as charts, and the controls that save, choose and forget a table.

import { button, coloured, die, element, find, name } from "./drawing.js";
import { openSheet, section } from "./menus.js";
import { ask, press, send } from "./referee.js";
import { placeOf } from "./state.js";

const MOST_PASSES = 8;
const DAY = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" });

/** @typedef {{ player: string, label?: Child[], value: number, words: string }} Bar */

/** @type {(count: number, unit: string) => string} */
const counted = (count, unit) => `${count} ${unit}${count === 1 ? "" : "s"}`;

export async function openHistory() {
  const stats = await ask("stats");
  if (!stats) return;
  const title = stats.table ? `History: ${stats.table}` : "History";
  openSheet(title, { path: "menu/forgetting", body: (menus) => [charts(stats), menus] });
}

/** @param {Stats} stats */
function charts({ games, rolls, players, dice, latest }) {
  if (!games) return [element("p.note", {}, "Nothing yet. A game counts once it has a roll.")];
  const records = Object.entries(players);
  /** @type {(measure: (record: PlayerRecord) => { value: number, words: string }) => Bar[]} */
  const byPlayer = (measure) => records.map(([player, record]) => ({ player, ...measure(record) }));
  const wins = byPlayer(({ wins, games }) => ({ value: wins, words: `${wins} of ${games}` }));
  const streaks = byPlayer(({ streak, best_streak: value }) => ({ value, words: `${value}, now ${streak}` }));
  const hats = byPlayer(({ hat_rolls }) => ({ value: hat_rolls, words: counted(hat_rolls, "roll") }));
  const passes = records.flatMap(([player, { passes }]) =>
    Object.entries(passes).map(([to, value]) => ({
      player,
      label: [name(player), " → ", name(to)],
      value,
      words: counted(value, "time"),
    })),
  );
  const winners = latest.map(({ started, winners }) =>
    element("li", {}, element("span.note", {}, DAY.format(new Date(started))), winners.join(", ") || "–"),
  );
  return [
    element(
      "p.note",
      {},
      `${counted(games, "game")}, ${counted(rolls, "roll")}. A game in play counts as it stands.`,
    ),
    bars("Wins", wins),
    bars(
      "Most wins in a row",
      streaks.filter(({ value }) => value > 1),
    ),
    bars("Time in the hat", hats),
    bars("Who passes the dice to whom", passes, MOST_PASSES),
    section("The dice", faces(dice.faces), element("p.note", {}, dice.verdict)),
    section("Latest winners", element("ol.winners", {}, winners)),
  ];
}

/**
 * Longest first. Someone who is not at the table has no colour.
 * @param {string} title
 * @param {Bar[]} rows
 */
function bars(title, rows, most = rows.length) {
  const shown = rows.sort((a, b) => b.value - a.value).slice(0, most);
  /** @param {Bar} row */
  const bar = ({ player, label = [name(player)], value, words }) => {
    const place = placeOf(player);
    const style = `${place ? coloured(place) : ""} --share: ${value / (shown[0].value || 1)};`;
    return element("li", { style }, element("span", {}, label), element("i"), element("b", {}, words));
  };
  return shown.length > 0 && section(title, element("ol.bars", {}, shown.map(bar)));
}

/**
 * A column for each face, and a line where fair dice would be.
 * @param {number[]} counts
 */
function faces(counts) {
  const top = Math.max(1, ...counts);
  const even = counts.reduce((sum, count) => sum + count) / counts.length;
  const columns = counts.map((count, index) =>
    element(
      "li",
      { style: `--share: ${count / top};`, "aria-label": `Face ${index + 1}: ${count}` },
      element("b", {}, count),
      element("i"),
      die(index + 1),
    ),
  );
  return element("ol.faces", { style: `--even: ${even / top};` }, columns);
}

/** @param {Pad} pad */
export function tableControls({ table, tables, phase }) {
  const box = `${phase}-table-name`;
  const save = async () => {
    const input = find(`#${box}`, HTMLInputElement);
    const name = input.value.trim();
    if (!name) return input.focus();
    if (!(await send(`save this table as ${name}`, { intent: "save_table", name }))) return;
    input.value = "";
    input.closest("dialog")?.close();
  };
  const choices = tables.map((each) =>
    button(each.label, () => press(each, `table: ${each.label}`), { "aria-pressed": `${each.on}` }),
  );
  const form = element(
    "form.row",
    {},
    element("input", {
      id: box,
      "aria-label": "A name for this table",
      placeholder: table ? "Another name" : "A name, such as Friday",
      maxlength: 40,
      autocomplete: "off",
    }),
    button("Save", () => {
      save();
      return false; // or the form would load the page again
    }),
  );
  return [choices.length > 0 && element("div.buttons", {}, choices), form];
}
