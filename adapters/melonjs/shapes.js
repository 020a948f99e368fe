// The nodes that melonJS has no class for. A game draws them with the renderer's calls.

/**
 * @param {any} me
 * @param {any} renderer
 * @param {Record<string, any>} keys
 * @param {number} x
 * @param {number} y
 */
function drawShape(me, renderer, { type, width, height, points, stroke }, x, y) {
  const verb = stroke ? "stroke" : "fill";
  // A change of width ends the batch, so a filled shape leaves it alone.
  if (stroke || type === "line") renderer.lineWidth = stroke || 1;
  if (type === "rect") {
    renderer[`${verb}Rect`](x, y, width, height);
  } else if (type === "ellipse") {
    renderer[`${verb}Ellipse`](x + width / 2, y + height / 2, width / 2, height / 2);
  } else if (type === "polygon") {
    const corners = points.map((/** @type {number[]} */ point) => new me.Vector2d(...point));
    renderer[verb](new me.Polygon(x, y, corners));
  } else {
    const placed = points.map((/** @type {number[]} */ point) => [x + point[0], y + point[1]]);
    for (let end = 1; end < placed.length; end++) renderer.strokeLine(...placed[end - 1], ...placed[end]);
  }
}

/** @param {any} me */
export function shapeClass(me) {
  return class extends me.Renderable {
    updateBounds(absolute = true) {
      const bounds = super.updateBounds(absolute);
      const reach = (this.keys?.stroke ?? 0) / 2 + (this.overhang ?? 0);
      bounds.setMinMax(bounds.left - reach, bounds.top - reach, bounds.right + reach, bounds.bottom + reach);
      return bounds;
    }

    /** @param {any} renderer */
    draw(renderer) {
      renderer.setColor(this.keys.color);
      // The renderer cuts a translation to whole pixels, and not a shape's corners. Under a transform of the
      // node's own it has made that cut already.
      const { x, y } = this.pos;
      if (!this.currentTransform.isIdentity()) return drawShape(me, renderer, this.keys, x, y);
      renderer.translate(x, y);
      drawShape(me, renderer, this.keys, 0, 0);
    }
  };
}

/** @param {any} me */
export function patternClass(me) {
  return class extends me.Renderable {
    /** @param {number} dt */
    update(dt) {
      const { offset = 0, scroll = 0 } = this.keys;
      const [across, down = across] = [scroll].flat();
      if (across || down) {
        const [x, y = x] = [offset].flat();
        this.keys.offset = [x + (across * dt) / 1000, y + (down * dt) / 1000];
        this.isDirty = true;
      }
      return super.update(dt);
    }

    /** @param {any} renderer */
    draw(renderer) {
      const { pos, width, height, image } = this;
      this.pattern ??= renderer.createPattern(image, "repeat");
      // melonJS starts a pattern at its corner, so the game draws from further out and clips.
      const [x, y = x] = [this.keys.offset ?? 0].flat();
      const [left, top] = [wrapped(x, image.width), wrapped(y, image.height)];
      renderer.translate(pos.x, pos.y);
      if (left || top) renderer.clipRect(0, 0, width, height);
      renderer.drawPattern(
        this.pattern,
        -left,
        -top,
        width + image.width * Math.sign(left),
        height + image.height * Math.sign(top),
      );
    }
  };
}

/** @type {(value: number, period: number) => number} */
const wrapped = (value, period) => value - Math.floor(value / period) * period;
