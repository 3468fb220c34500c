// Follows the referee. Every message is the whole pad, so catching up is only a matter of connecting again.
// It uses EventSource because WebKit holds back the chunks of a streamed fetch.

import { request } from "./referee.js";

const RETRY_MS = 1000;
const SILENCE_MS = 12000; // more than two of the server's pulses

/**
 * @param {(pad: Pad, isFirst: boolean) => void} onPad with whether it is the first of its connection
 * @param {(isConnected: boolean, refusal?: string) => void} onConnection with the server's words, if it refused
 */
export function follow(onPad, onConnection) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /**
   * @param {number} delay
   * @param {() => void} next
   */
  function after(delay, next) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  function connect() {
    source?.close();
    // A browser allows itself six connections to one server, so a hidden tab gives its own back.
    if (document.hidden) return clearTimeout(timer);
    source = new EventSource("events");
    let pads = 0;
    source.addEventListener("pulse", alive);
    source.onerror = lost;
    source.onmessage = ({ data }) => {
      alive();
      onPad(JSON.parse(data), pads++ === 0);
    };
    after(SILENCE_MS, lost);
  }

  function alive() {
    after(SILENCE_MS, lost);
    onConnection(true);
  }

  async function lost() {
    const failed = source;
    failed?.close();
    clearTimeout(timer);
    const answer = await request("events/room"); // an EventSource does not say why it failed
    if (source !== failed) return;
    onConnection(false, answer && !answer.ok ? answer.text : undefined);
    after(RETRY_MS, connect);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
}
