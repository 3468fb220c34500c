// The screen for a game: what the referee said, the table, the rules and the score.

import { drawControls, isAfterAGame } from "./controls.js";
import { bullets, byId, draw, element, shrinkToFit } from "./drawing.js";
import { phone } from "./referee.js";
import { score } from "./score.js";
import { closeSheets } from "./sheets.js";
import { isWide, redraw } from "./state.js";
import { drawTable } from "./table.js";

const PAGE_MS = 9000;

let rulesPage = 0;
/** @type {{ said: string, isUnfolded: boolean } | undefined} what the guest chose for those words */
let folding;

/** @param {Pad} pad */
export function drawGame(pad) {
  if (pad.asks === phone && byId("prompt").textContent !== pad.prompt) revealQuestion();
  draw("prompt", pad.prompt);
  draw("said", withoutPrompt(pad));
  draw("nearly-heard", pad.nearly_heard ? `Nearly heard: “${pad.nearly_heard}”` : null);
  draw("calls", pad.calls.map(call));
  drawControls(pad);
  draw("rule-set", isWide() ? pad.rule_set.split(",")[0] : pad.rule_set); // a TV has no room for the options
  draw("rules", bullets(pad.rules));
  const last = isAfterAGame(pad) && pad.last_game;
  draw("night", last ? score("Last game", last) : score(pad.finish_line || "This game", pad.score));
  byId("playing").classList.toggle("after-a-game", Boolean(last));
  drawTable(pad); // once the rest has taken its room
  fitCall(pad);
  shrinkToFit(byId("night"));
  turnRules(0);
}

function revealQuestion() {
  closeSheets();
  scrollTo(0, 0);
}

/**
 * The referee's last sentence is usually the prompt, which has its own place.
 * @param {Pad} pad
 */
function withoutPrompt({ said, prompt }) {
  return said.endsWith(prompt) ? said.slice(0, said.length - prompt.length).trim() : said;
}

/** @param {Exchange} exchange */
function call({ how, heard, said }) {
  return element("li", {}, element("span.how", {}, how), element("q", {}, heard), " ", said);
}

/**
 * On a phone the box keeps its size, so that nothing moves under a thumb. Words that are too many for it
 * unfold over the seats, unless those are the answer. A long name shrinks the prompt alone.
 * @param {Pad} pad
 */
function fitCall({ picking, said }) {
  const [box, prompt, fold] = [byId("call"), byId("prompt"), byId("fold")];
  const scrolled = box.scrollTop;
  box.classList.remove("unfolded");
  fold.hidden = true;
  box.style.setProperty("--scale", "1");
  prompt.style.overflowWrap = "normal"; // smaller type is better than a split word
  shrinkToFit(prompt, "--narrow", () => prompt.scrollWidth <= prompt.clientWidth);
  prompt.style.overflowWrap = "";
  shrinkToFit(box);
  fold.hidden = isWide() || box.scrollHeight <= box.clientHeight;
  const isUnfolded = !fold.hidden && (folding?.said === said ? folding.isUnfolded : !picking);
  box.classList.toggle("unfolded", isUnfolded);
  box.scrollTop = scrolled;
  fold.setAttribute("aria-expanded", `${isUnfolded}`);
  fold.onclick = () => {
    folding = { said, isUnfolded: !isUnfolded };
    redraw();
  };
}

/**
 * Nobody can scroll a TV, so there the rules run in columns, which take turns.
 * @param {number} by
 */
function turnRules(by) {
  const rules = byId("rules");
  const width = rules.getBoundingClientRect().width;
  const pages = isWide() && width ? Math.round(rules.scrollWidth / width) : 1;
  rulesPage = (rulesPage + by) % pages;
  rules.scrollLeft = rulesPage * width;
  byId("rules-page").hidden = pages === 1;
  draw("rules-page", `${rulesPage + 1}/${pages}`);
}

byId("rules-page").onclick = () => turnRules(1);
setInterval(turnRules, PAGE_MS, 1);
