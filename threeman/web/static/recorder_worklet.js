// Runs on the browser's audio thread, and hands the microphone's sound to the page in 16-bit pieces.

const PIECE_SECONDS = 0.05;

// TypeScript has no types for this thread's own globals.
const {
  AudioWorkletProcessor: Processor,
  registerProcessor: register,
  sampleRate: rate,
} = /** @type {any} */ (globalThis);

class Recorder extends Processor {
  piece = new Int16Array(Math.round(PIECE_SECONDS * rate));
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[samples = new Float32Array()]]) {
    for (const sample of samples) {
      this.piece[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.filled < this.piece.length) continue;
      this.port.postMessage(this.piece);
      this.filled = 0;
    }
    return true;
  }
}

register("recorder", Recorder);
