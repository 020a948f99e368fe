import { watchWebAudio } from "./audio.js";

/** Counts what the probe cannot see from WebGL. */
export class Meters {
  totals = { updates: 0, quads: 0, updatedNodes: 0, poolHits: 0, poolMisses: 0 };
  webAudio = watchWebAudio();

  /** @param {any} me */
  constructor(me) {
    me.event.on(me.event.WORLD_STEP, () => this.totals.updates++);
    this.countQuads(me.QuadBatcher.prototype, "addQuad");
  }

  /**
   * @param {any} owner
   * @param {string} method that draws one
   */
  countQuads(owner, method) {
    const { totals } = this;
    const draw = owner[method];
    owner[method] = function () {
      totals.quads++;
      return draw.apply(this, arguments);
    };
  }

  /**
   * @param {any} world
   * @param {import("./audio.js").Clip[]} clips
   */
  gauges(world, clips) {
    const culledNodes = culledIn(world).length;
    if (clips.length === 0) return { culledNodes };
    const audioPlaying = clips.reduce((sum, { playing }) => sum + playing, 0);
    // A stream is an audio element, and what the browser holds for it does not show.
    if (clips.some(({ isStreamed }) => isStreamed)) return { culledNodes, audioPlaying };
    const { bytes, voices } = this.webAudio;
    return { culledNodes, audioPlaying, audioPooled: voices.size - audioPlaying, audioBytes: bytes };
  }
}

/**
 * @param {any} container
 * @returns {any[]} the scene's nodes that the last step tested, and found outside every camera
 */
export function culledIn({ children = [] }) {
  return children.flatMap((/** @type {any} */ child) => [
    ...(child.keys && !child.inViewport ? [child] : []),
    ...(child.inViewport || child.alwaysUpdate ? culledIn(child) : []),
  ]);
}
