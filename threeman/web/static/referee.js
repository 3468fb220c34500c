// Talking to the referee. A tap is sent until it is answered, even after a reload, and is played only once.

import { byId, draw, element } from "./drawing.js";
import { answering, myPlace } from "./state.js";
import { stored } from "./stored.js";

const ATTEMPT_MS = 4000;
const RETRY_MS = 500;
const PATIENCE_MS = 15000; // for all the attempts at one tap, or for a question that is asked once
const BUSY = [429, 503];
const REPLY_MS = 6000;
const MOST_REPLIES = 2;
const LONGEST_WORDS = 200;

const randomName = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

const ownName = stored("sessionStorage", "phone", "");
ownName.value ||= `phone-${randomName()}`;
export const phone = ownName.value;

const unanswered = stored("sessionStorage", "unanswered", /** @type {Sent[]} */ ([]));
let queue = Promise.resolve(true);

/**
 * @param {string} words what the screens show of it
 * @param {Command} command
 * @param {Answering & { corrects?: boolean }} begun
 * @returns {Promise<boolean>} whether it counted
 */
export function send(words, command, { step, seen, corrects } = answering()) {
  const short = [...words].slice(0, LONGEST_WORDS).join("");
  const tap = {
    id: randomName(),
    phone,
    words: short,
    command,
    step,
    seen,
    corrects,
    seat: myPlace()?.player,
  };
  unanswered.value = [...unanswered.value, tap];
  return enqueue(tap);
}

/** @param {Button} pressed */
export const press = ({ label, command }, words = label) => command && send(words, command);

/**
 * One at a time, so that a slow network cannot shuffle them.
 * @param {Sent} tap
 */
function enqueue(tap) {
  const deadline = performance.now() + PATIENCE_MS;
  drawUnanswered();
  queue = queue
    .then(() => deliver(tap, deadline))
    .finally(() => {
      unanswered.value = unanswered.value.filter(({ id }) => id !== tap.id);
      drawUnanswered();
    });
  return queue;
}

/**
 * @param {Sent} tap
 * @param {number} deadline
 */
async function deliver(tap, deadline) {
  do {
    const answer = await request("tap", tap);
    if (answer && !BUSY.includes(answer.status)) {
      if (!answer.ok) tell(answer.text);
      return answer.ok;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  } while (performance.now() < deadline);
  tell(`“${tap.words}” may not have reached the referee. Check the table before you try again.`);
  return false;
}

function drawUnanswered() {
  const words = unanswered.value.map((tap) => tap.words);
  draw("pending", words.length > 0 && `Sending ${words.join(", ")}…`);
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} the answer, or null once the guest has been told why there is none
 */
export async function ask(path, body) {
  const answer = await request(path, body, PATIENCE_MS);
  if (answer?.ok) return JSON.parse(answer.text);
  tell(answer?.text ?? "The referee can't be reached.");
  return null;
}

/**
 * Null if the referee can't be reached.
 * @param {string} path
 * @param {object} [body]
 */
export async function request(path, body, patience = ATTEMPT_MS) {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), patience);
  try {
    const posting = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(path, { ...posting, signal: attempt.signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * To this guest alone. In a form, the words stay until it is closed.
 * @param {string} words
 */
export function tell(words) {
  const [replies, line] = [byId("reply"), element("p", {}, words)];
  const sheet = document.querySelector("dialog[open]");
  (sheet ?? byId("top")).append(replies);
  const earlier = [...replies.children].filter((told) => told.textContent !== words);
  replies.replaceChildren(...(sheet ? [] : earlier.slice(1 - MOST_REPLIES)), line);
  if (sheet?.querySelector(".fields")) sheet.addEventListener("close", () => line.remove(), { once: true });
  else setTimeout(() => line.remove(), REPLY_MS);
}

unanswered.value.forEach(enqueue);
