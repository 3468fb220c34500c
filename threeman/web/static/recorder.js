// Records this phone's microphone and sends the sound to the referee, a piece at a time.

import { phone } from "./referee.js";

const RATE = 16000;
const MOST_WAITING = 8; // pieces: older sound is too late to be of use
const ATTEMPT_MS = 1500;
const RETRY_MS = 500;
const BUSY = [429, 503];
// The referee evens out the levels and removes its own voice. The browser's ways would fight that.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/**
 * @typedef {object} Recording
 * @property {() => string} seat where the phone lies
 * @property {(piece: Int16Array) => void} onSound
 * @property {(advice: string) => void} onAnswer empty while all is well
 * @property {(why: string) => void} onRefusal
 */

/**
 * Throws if the browser will not give its microphone.
 * @param {Recording} recording
 * @returns {Promise<() => void>} what stops it
 */
export async function record(recording) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { ...UNPROCESSED, channelCount: 1 } });
  const source = sourceOf(stream);
  const context = /** @type {AudioContext} */ (source.context);
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
  try {
    await context.audioWorklet.addModule("recorder_worklet.js");
  } catch (error) {
    stop();
    throw error;
  }
  const recorder = new AudioWorkletNode(context, "recorder", {
    channelCount: 1,
    channelCountMode: "explicit",
  });
  const send = sender(context, recording);
  recorder.port.onmessage = ({ data }) => {
    recording.onSound(data);
    send(data);
  };
  source.connect(recorder).connect(context.destination); // it plays only silence, but Safari runs nothing else
  context.resume();
  return stop;
}

/** @param {MediaStream} stream */
function sourceOf(stream) {
  const context = new AudioContext({ sampleRate: RATE });
  try {
    return context.createMediaStreamSource(stream);
  } catch {
    context.close(); // Firefox records only at the device's own rate
    return new AudioContext().createMediaStreamSource(stream);
  }
}

/**
 * One request at a time, with all that has been recorded since the last.
 * @param {AudioContext} context
 * @param {Recording} recording
 * @returns {(piece: Int16Array<ArrayBuffer>) => Promise<void>}
 */
function sender(context, recording) {
  /** @type {Int16Array<ArrayBuffer>[]} */
  let waiting = [];
  let recorded = 0;
  let isSending = false;

  return async (piece) => {
    waiting = [...waiting, piece].slice(-MOST_WAITING);
    recorded += piece.length;
    if (isSending) return;
    isSending = true;
    while (waiting.length && context.state !== "closed") {
      const sound = new Int16Array(waiting.length * piece.length);
      for (const [place, each] of waiting.splice(0).entries()) sound.set(each, place * piece.length);
      const label = {
        phone,
        seat: recording.seat(),
        rate: `${context.sampleRate}`,
        start: `${recorded - sound.length}`,
      };
      await post(new URLSearchParams(label), sound, recording);
    }
    isSending = false;
  };
}

/**
 * @param {URLSearchParams} label
 * @param {Int16Array<ArrayBuffer>} body
 * @param {Recording} recording
 */
async function post(label, body, { onAnswer, onRefusal }) {
  try {
    const signal = AbortSignal.timeout(ATTEMPT_MS);
    const response = await fetch(`sound?${label}`, { method: "POST", body, signal });
    const words = await response.text();
    if (response.ok || BUSY.includes(response.status)) onAnswer(words);
    else onRefusal(words);
  } catch {
    onAnswer("Your phone's sound isn't reaching the referee.");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
