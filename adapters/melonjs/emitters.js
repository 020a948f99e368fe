// Particle emitters.

import { RADIANS } from "../common/geometry.js";
import { Random } from "../host/values.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */

/** melonJS gives a particle's speed in pixels a step. */
const STEPS_A_SECOND = 60;

/** @param {any} range a pair, or one number for both ends */
const endsOf = (range) => (Array.isArray(range) ? range : [range, range]);

/** @param {MelonGame} game */
export function emitterClass({ me, meters }) {
  return class extends me.ParticleEmitter {
    /** @param {number} count */
    addParticles(count) {
      const recycled = Math.min(count, me.getPool("particle").size());
      meters.totals.poolHits += recycled;
      meters.totals.poolMisses += count - recycled;
      // Particles draw from Math.random, so that is where a seed goes.
      const { random } = Math;
      if (this.seeded) Math.random = () => this.seeded.uniform(0, 1);
      super.addParticles(count);
      Math.random = random;
    }

    /**
     * `burstParticles` would end the stream, and pass the capacity.
     * @param {number} count
     */
    emit(count) {
      this.addParticles(Math.min(count, this.settings.totalParticles - this.getChildren().length));
    }

    /** @param {number} dt */
    update(dt) {
      const hasChanged = super.update(dt);
      // melonJS fades every particle.
      if (!this.keys.fade) for (const particle of this.getChildren()) particle.alpha = 1;
      return hasChanged;
    }
  };
}

/**
 * @param {MelonGame} game
 * @param {import("../host/types.js").SceneNode} node
 */
export function makeEmitter({ kinds, assets }, node) {
  const {
    image,
    tint,
    capacity = 100,
    rate = 0,
    particleMs = 1000,
    speed = 60,
    angle = [0, 360],
    gravity = 0,
  } = node;
  const [slowest, fastest] = endsOf(speed).map((value) => value / STEPS_A_SECOND);
  const [from, to] = endsOf(angle).map((degrees) => -degrees * RADIANS);
  const [wind, fall] = endsOf(gravity).map((value) => value / STEPS_A_SECOND ** 2);
  const [minLife, maxLife] = endsOf(particleMs);
  const emitter = new kinds.Emitter(0, 0, {
    image: assets[image].image,
    tint,
    totalParticles: capacity,
    minLife,
    maxLife,
    wind,
    gravity: fall,
    speed: (slowest + fastest) / 2,
    speedVariation: (fastest - slowest) / 2,
    minEndScale: 1,
    maxEndScale: 1,
    angle: (from + to) / 2,
    angleVariation: Math.abs(to - from) / 2,
    frequency: 1000 / Math.min(rate || 1, STEPS_A_SECOND),
    maxParticles: Math.ceil(rate / STEPS_A_SECOND),
  });
  if (node.seed !== undefined) emitter.seeded = new Random(node.seed);
  if (rate > 0) emitter.streamParticles();
  return emitter;
}
