// 2D cameras.

/** @typedef {import("./game.js").MelonGame} MelonGame */

/** @param {any} me */
export function cameraClass(me) {
  return class extends me.Camera2d {
    /** @param {any} object a mesh belongs to its lens; see lenses.js */
    shows(object) {
      return !object.lens;
    }

    /**
     * @param {any} object
     * @param {boolean} [floating]
     */
    isVisible(object, floating) {
      return this.shows(object) && super.isVisible(object, floating);
    }

    /** @param {number} [dt] */
    update(dt) {
      // `roundedFrom` is set while `target` is a point of the game's own.
      if (this.roundedFrom) this.target?.set(Math.round(this.roundedFrom.x), Math.round(this.roundedFrom.y));
      return super.update(dt);
    }

    /**
     * @param {any} renderer
     * @param {any} world
     */
    draw(renderer, world) {
      if (this.keys.background) {
        renderer.save();
        renderer.clipRect(this.screenX, this.screenY, this.width, this.height);
        renderer.clearColor(this.keys.background);
        renderer.restore();
      }
      super.draw(renderer, world);
    }
  };
}

/**
 * @param {MelonGame} game
 * @param {any} camera
 * @param {{follow: string | null, damping?: number, wholePixels?: boolean}} keys
 */
export function follow(game, camera, { follow: name, damping = 1, wholePixels = false }) {
  const target = name === null ? undefined : game.find(name).at(-1);
  camera.unfollow();
  if (!target) return;
  const everywhere = Number.MAX_SAFE_INTEGER;
  camera.setBounds(-everywhere / 2, -everywhere / 2, everywhere, everywhere);
  camera.setDeadzone(0, 0);
  // The deadzone is in the world's pixels, and melonJS centres it as if there were no zoom.
  camera.deadzone.pos.set(camera.width / camera.zoom / 2, camera.height / camera.zoom / 2);
  camera.roundedFrom = wholePixels ? target.pos : undefined;
  const { x, y } = camera.pos;
  camera.follow(wholePixels ? new game.me.Vector2d() : target, camera.AXIS.BOTH, damping);
  // melonJS jumps to a new target, where a scene's camera sets off from where it stands.
  if (damping < 1) camera.pos.set(x, y);
  else camera.update();
}
