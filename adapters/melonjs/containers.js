// Containers, which can be baked. melonJS's render target for a game's own use is a 2D canvas.

/** @typedef {import("./game.js").MelonGame} MelonGame */

/**
 * @param {any} object
 * @returns {any[]}
 */
export const descendantsOf = ({ children = [] }) =>
  children.flatMap((/** @type {any} */ child) => [child, ...descendantsOf(child)]);

/**
 * Draws as if a camera saw each of them.
 * @param {any[]} objects
 * @param {() => void} draw
 */
export function drawUnculled(objects, draw) {
  const culled = objects.filter(({ inViewport }) => !inViewport);
  for (const object of culled) object.inViewport = true;
  draw();
  for (const object of culled) object.inViewport = false;
}

/** @param {MelonGame} game */
export function containerClass({ me, app, meters }) {
  return class extends me.Container {
    /** @type {any} Draws into `ownTexture`. */
    baker = undefined;
    bakedCount = -1;

    updateBounds(absolute = true) {
      // Or its children would be culled by where they were. `enableChildBoundsUpdate` would see to that too,
      // but also cull a container without a size as a whole.
      for (const child of this.children ?? []) child.updateBounds(absolute);
      return super.updateBounds(absolute);
    }

    /**
     * @param {any} renderer
     * @param {any} viewport
     */
    draw(renderer, viewport) {
      if (!this.keys.bake) return super.draw(renderer, viewport);
      const baked = descendantsOf(this);
      const baker = this.baker ?? this.makeBaker();
      if (baked.length !== this.bakedCount || baked.some(({ isDirty }) => isDirty)) {
        this.bakedCount = baked.length;
        this.ownTexture.clear();
        baker.translate(-this.pos.x, -this.pos.y);
        drawUnculled(baked, () => super.draw(baker, viewport));
        this.ownTexture.invalidate(app.renderer);
      }
      renderer.drawImage(this.ownTexture.canvas, this.pos.x, this.pos.y);
    }

    makeBaker() {
      const { subPixel, antiAlias } = app.settings;
      const { width, height } = this;
      this.baker = new me.CanvasRenderer({
        width,
        height,
        subPixel,
        antiAlias,
        transparent: true,
        textureSeamFix: false,
      });
      this.baker.destroy(); // Or it would clear the canvas on each change of stage.
      this.ownTexture = this.baker.renderTarget;
      meters.countQuads(this.baker, "drawImage");
      return this.baker;
    }
  };
}
