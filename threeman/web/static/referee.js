// Talking to the referee. A tap is sent until it is answered, even after a reload, and is played only once.

import { draw } from "./drawing.js";
import { dropReply, tell } from "./messages.js";
import { answering, myPlace } from "./state.js";
import { stored } from "./stored.js";

const ATTEMPT_MS = 4000;
const RETRY_MS = 500;
const PATIENCE_MS = 15000; // for all the attempts at one tap, or for a question that is asked once
const BUSY = [429, 503];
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
  dropReply(); // which was about an earlier tap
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
      if (!answer.ok) tell(answer.text, replacement(tap, answer.headers.get("Replace-At")));
      return answer.ok;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  } while (performance.now() < deadline);
  tell(`“${tap.words}” may not have reached the referee. Check the table before you try again.`);
  return false;
}

/**
 * Dice that disagree with another phone's can be sent again, as a correction of them.
 * @param {Sent} tap
 * @param {string | null} step
 */
function replacement({ words, command }, step) {
  const begun = { step: Number(step), seen: Number(step), corrects: true };
  return step ? { label: "Use mine", accept: () => send(`correction, ${words}`, command, begun) } : undefined;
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
export async function request(path, body, timeout = ATTEMPT_MS) {
  try {
    const posting = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(path, { ...posting, signal: AbortSignal.timeout(timeout) });
    const { ok, status, headers } = response;
    return { ok, status, headers, text: await response.text() };
  } catch {
    return null;
  }
}

unanswered.value.forEach(enqueue);
