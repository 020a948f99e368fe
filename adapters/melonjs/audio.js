/** An audio asset. */
export class Clip {
  /** @type {Set<number>} The ids of the voices that were started. */
  voices = new Set();

  /**
   * @param {import("./assets.js").Loading} loading
   * @param {import("../host/types.js").Asset} asset
   * @param {string} name
   */
  constructor(loading, { url, options }, name) {
    this.audio = loading.me.audio;
    this.name = name;
    this.isStreamed = options.stream === true || options.preload === false;
    const format = url.slice(url.lastIndexOf(".") + 1).toLowerCase();
    if (!this.audio.init(format)) loading.unsupported("this browser has no audio");
    // The loader adds the name and an extension to `src`, which make a query of no effect.
    loading.request("audio", `${url}?`, { ...options, name, format: [format] });
  }

  /** @param {boolean} loop */
  play(loop) {
    this.voices.add(this.audio.play(this.name, loop));
  }

  stop() {
    this.audio.stop(this.name);
  }

  get seconds() {
    return this.audio.duration(this.name);
  }

  get playing() {
    return [...this.voices].filter((id) => this.audio.playing(this.name, id)).length;
  }
}

/**
 * melonJS keeps its samples and voices to itself, so they are counted where it asks the browser for them. A
 * voice is a gain node that feeds the master gain.
 */
export function watchWebAudio() {
  const seen = { bytes: 0, voices: new Set() };
  const { decodeAudioData } = AudioContext.prototype;
  const { connect, disconnect } = GainNode.prototype;
  AudioContext.prototype.decodeAudioData = async function (/** @type {ArrayBuffer} */ encoded) {
    const samples = await decodeAudioData.call(this, encoded);
    seen.bytes += samples.length * samples.numberOfChannels * Float32Array.BYTES_PER_ELEMENT;
    return samples;
  };
  Object.assign(GainNode.prototype, {
    /** @param {AudioNode} destination */
    connect(destination) {
      if (destination instanceof GainNode) seen.voices.add(this);
      return Reflect.apply(connect, this, arguments);
    },
    disconnect() {
      seen.voices.delete(this);
      return Reflect.apply(disconnect, this, arguments);
    },
  });
  return seen;
}
