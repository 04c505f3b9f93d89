// The sounds, made from noise and sine waves as they are needed.

/** @type {Record<string, { notes: number[], gap: number, ring: number, volume: number }>} */
const CHIMES = {
  opening: { notes: [392, 587], gap: 0.04, ring: 0.16, volume: 0.09 },
  flag: { notes: [988], gap: 0, ring: 0.08, volume: 0.07 },
  win: { notes: [523, 659, 784, 1047, 1319], gap: 0.09, ring: 0.8, volume: 0.11 },
};
const EXPLOSION_SECONDS = 1.2;

export class Speaker {
  /** @type {AudioContext?} */
  #context = null;
  #isAwake = false;
  /** @type {Set<AudioScheduledSourceNode>} */
  #playing = new Set();

  /** Opening the sound device is slow, so it is best done before the first click. */
  prepare() {
    return (this.#context ??= new AudioContext());
  }

  /** A browser lets a page sound only after this was called in answer to the user. */
  wake() {
    const context = this.prepare();
    this.#isAwake = true;
    // With no sound device the game goes on in silence.
    if (context.state === "suspended") context.resume().catch(() => {});
  }

  /** @param {string} name one of a scene's sounds */
  play(name) {
    if (name === "silence") this.#playing.forEach((source) => source.stop());
    else if (!this.#context || !this.#isAwake || document.hidden) return;
    else if (name === "explosion") this.#explode(this.#context);
    else if (name in CHIMES) this.#chime(this.#context, CHIMES[name]);
  }

  close() {
    this.#context?.close();
  }

  /** @type {(context: AudioContext, chime: (typeof CHIMES)[string]) => void} */
  #chime(context, { notes, gap, ring, volume }) {
    notes.forEach((frequency, place) => {
      const tone = new OscillatorNode(context, { frequency });
      this.#fade(tone, tone, context.currentTime + place * gap, ring, volume);
    });
  }

  /** A crack of noise that dulls as it dies, over a falling thump. */
  #explode(/** @type {AudioContext} */ context) {
    const now = context.currentTime;
    const buffer = context.createBuffer(1, EXPLOSION_SECONDS * 22_050, 22_050);
    const samples = buffer.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
    const noise = new AudioBufferSourceNode(context, { buffer });
    const muffle = new BiquadFilterNode(context, { type: "lowpass" });
    muffle.frequency.setValueAtTime(3200, now).exponentialRampToValueAtTime(140, now + 0.8);
    this.#fade(noise, noise.connect(muffle), now, EXPLOSION_SECONDS, 0.6);

    const thump = new OscillatorNode(context);
    thump.frequency.setValueAtTime(128, now).exponentialRampToValueAtTime(38, now + 0.3);
    this.#fade(thump, thump, now, 0.7, 0.4);
  }

  /**
   * Play `source`, as it comes out of `output`, and let it die away.
   * @param {AudioScheduledSourceNode} source
   * @param {AudioNode} output
   * @param {number} start
   * @param {number} seconds
   * @param {number} volume
   */
  #fade(source, output, start, seconds, volume) {
    const envelope = new GainNode(source.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + 0.004)
      .exponentialRampToValueAtTime(volume / 200, start + seconds);
    output.connect(envelope).connect(source.context.destination);
    this.#playing.add(source);
    source.onended = () => this.#playing.delete(source);
    source.start(start);
    source.stop(start + seconds);
  }
}
