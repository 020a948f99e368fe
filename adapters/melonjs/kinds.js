// melonJS's classes, with what a game adds to them: an update that moves, a flag that hides, and hooks that
// count events.

import { containerClass } from "./containers.js";
import { cameraClass } from "./cameras.js";
import { emitterClass } from "./emitters.js";
import { DEFAULT_KEYS, placeMask, setBodyVelocity } from "./properties.js";
import { patternClass, shapeClass } from "./shapes.js";
import { boxedText } from "./texts.js";

/** @typedef {import("./game.js").MelonGame} MelonGame */

/**
 * @param {any} Base
 * @param {MelonGame} game
 */
function scripted(Base, game) {
  return class extends Base {
    /** @type {Record<string, any>} What has been set, in the scenario's terms. */
    keys = { ...DEFAULT_KEYS };
    /** What the scenario can ask of it that melonJS has no field for. */
    extras = { lifeMs: 0, updates: 0, collisions: 0, lives: 0, instance: ++game.instances };

    /** @param {number} dt */
    update(dt) {
      if (!this.keys || !dt) return super.update(dt); // A camera also updates itself, outside any step.
      const { keys, pos } = this;
      const { velocity, spin, turn, countPerSecond, alwaysRedraw } = keys;
      const seconds = dt / 1000;
      this.extras.updates++;
      if (this.ancestor) game.meters.totals.updatedNodes++;
      if (!this.body && (velocity[0] || velocity[1]))
        pos.set(pos.x + velocity[0] * seconds, pos.y + velocity[1] * seconds, pos.z);
      if (spin) game.set(this, { rotation: keys.rotation + spin * seconds });
      if (turn) game.set(this, { yaw: (keys.yaw ?? 0) + turn * seconds });
      if (countPerSecond) game.set(this, { value: (keys.value ?? 0) + countPerSecond * seconds });
      const hasChanged = super.update(dt);
      if (!this.children) game.symptoms.afterUpdate(this, hasChanged);
      return hasChanged || alwaysRedraw;
    }

    // melonJS has no flag that hides a node, and submits a transparent one. So the game skips these three.

    /** @param {any} renderer */
    preDraw(renderer) {
      if (!this.keys.visible) return;
      if (this.mask) placeMask(this, game.me);
      // In a scene, a node that blends normally takes its container's mode.
      const own = this.keys.blend;
      if (own === "normal") this.blendMode = renderer.getBlendMode();
      super.preDraw(renderer);
      this.blendMode = own;
    }

    /**
     * @param {any} renderer
     * @param {any} viewport
     */
    draw(renderer, viewport) {
      const isShown = viewport?.shows?.(this) ?? true;
      if (this.keys.visible && isShown) super.draw(renderer, viewport);
    }

    /** @param {any} renderer */
    postDraw(renderer) {
      if (this.keys.visible) super.postDraw(renderer);
      this.isDirty = false;
    }

    onCollision() {
      this.extras.collisions++;
      return true;
    }

    onActivateEvent() {
      super.onActivateEvent();
      game.roster.activated(this);
      setBodyVelocity(this, this.keys.velocity, game);
      if (!this.children?.length) this.fill?.();
    }

    onDeactivateEvent() {
      super.onDeactivateEvent();
      game.roster.deactivated(this);
    }

    onDestroyEvent() {
      this.ownTexture?.destroy(game.app.renderer);
      game.roster.destroyed(this);
    }
  };
}

/**
 * @param {MelonGame} game
 * @returns {Record<string, any>}
 */
export function makeKinds(game) {
  const { me } = game;
  const { Sprite, ColorLayer, Mesh, InstancedMesh } = me;
  const bases = {
    ...{ Sprite, ColorLayer, Mesh, InstancedMesh },
    Text: boxedText(me, me.Text),
    BitmapText: boxedText(me, me.BitmapText),
    Container: containerClass(game),
    Emitter: emitterClass(game),
    Shape: shapeClass(me),
    Pattern: patternClass(me),
    Camera: cameraClass(me),
  };
  return Object.fromEntries(Object.entries(bases).map(([name, Base]) => [name, scripted(Base, game)]));
}
